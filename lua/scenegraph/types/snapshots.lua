---@meta _
-- # Snapshots
-- A snapshot holds a game in progress, in memory, for rollback, replays and undo.

---@class sg.World
local World = {}

---Takes a snapshot, between ticks. Giving it one of this world to `reuse` makes no garbage. It holds
---all that `Save{Resume=true}` does, with the contents of every plain table that fields or `Data`
---reach; other values, functions among them, are kept by reference. It raises while a task waits.
---```lua
---local snapshot = world:Snapshot()
---world:Tick()
---print(world:Snapshot(snapshot) == snapshot) --> true
---```
---@param reuse? sg.Snapshot
---@return sg.Snapshot
function World:Snapshot(reuse) end

---Rewinds the world in place, between ticks, and runs no hook. What was destroyed since is valid
---again, through the same handles. What was spawned since is not, and the same calls then give the
---same ids again; an old handle never names the newcomer. Tasks started since are dropped.
---```lua
---local snapshot = world:Snapshot()
---e:Destroy()
---world:Restore(snapshot)
---print(child.EntityPath) --> Ship.Gun
---```
---@param snapshot sg.Snapshot
function World:Restore(snapshot) end

---One moment of one world. Snapshots can be restored many times, in any order.
---```lua
---world:Tick(0.5)
---print(world:Snapshot()) --> snapshot at 0.5 s
---```
---@class sg.Snapshot
