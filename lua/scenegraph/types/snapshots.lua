---@meta _
-- # Snapshots
-- A snapshot holds a game in progress, in memory, for rollback, replays and undo.

---@class sg
local sg = {}

---Names a value that is part of your program and not of the game's state, and returns the value. It
---may be a metatable, a function, an event, a constant table, or a userdata such as a sound. A file
---holds only the name, which `Load` looks up. `Clone`, class defaults and `Restore` share it. A
---table whose metatable is registered is saved, copied and rewound as a plain table is. If the name
---is registered again, earlier values still save under it, and `Load` gives the newest.
---```lua
---local Bag = sg.Register("Bag", {})
---e.Data.Bag = setmetatable({ Gold = 10 }, Bag)
---print(e:Clone().Data.Bag == e.Data.Bag) --> false
---```
---@generic T
---@param name string
---@param value T
---@return T
function sg.Register(name, value) end

---Names fields of a class, and of its subclasses, that `Save` leaves out and `Restore` leaves alone.
---`OnResume` is the place to make them again. The name `"OnSimulate"` says that this task may start
---again from its first line, so `Save` accepts it while it waits.
---```lua
---local siren = sg.component:Extend("siren")
---sg.Transient(siren, "Sound")
---```
---@param class sg.Component
---@param ... string The fields' names.
function sg.Transient(class, ...) end

---@class sg.World
local World = {}

---Takes a snapshot, between ticks. It holds all that a saved game does. Tables that fields or
---`Data` reach are copied, and other values, such as functions, are kept by reference. It raises if
---a task is waiting, or if it finds an object whose metatable is not registered.
---```lua
---local snapshot = world:Snapshot()
---world:Tick()
---print(world:Snapshot(snapshot) == snapshot) --> true
---```
---@param reuse? sg.Snapshot An earlier snapshot of this world to overwrite, which makes no garbage.
---@return sg.Snapshot
function World:Snapshot(reuse) end

---Rewinds the world in place, between ticks, and runs no hook. Entities that were destroyed after
---the snapshot come back, and references to them work again. Those spawned after it stop being
---valid. If you spawn them again they get the same ids, but the old references stay invalid. Tasks
---that started after the snapshot are dropped.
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
