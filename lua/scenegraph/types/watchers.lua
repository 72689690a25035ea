---@meta _
-- # Watchers
-- A watcher keeps a physics engine, a renderer or a network in step with the scene. A poll costs
-- what changed, however large the world is.

---@class sg.World
local World = {}

---Makes a watcher. It starts from the scene as it is, so its first poll gives what changed since.
---```lua
---local watcher = world:Watch()
---e:SetLocalPosition(1, 2, 3)
---print(#watcher:Poll()) --> 2
---```
---@return sg.Watcher
function World:Watch() end

---Any number can watch one world, each at its own pace.
---```lua
---local physics, network = world:Watch(), world:Watch()
---child:MoveForward(1)
---print(#physics:Poll(), #network:Poll()) --> 1 1
---```
---@class sg.Watcher
local Watcher = {}

---Runs `Update`, and gives the net changes since the last poll, in the three arrays if you pass
---them. `moved` has each entity in the scene that entered or may have a new global transform.
---Disabling an entity does not make it leave. Apply `left` first: after a `Restore`, one id can
---both leave and enter.
---```lua
---local watcher, id = world:Watch(), child.Id
---child:Destroy()
---world:Spawn{ Name = "Crate" }
---local moved, entered, left = watcher:Poll()
---print(#moved, entered[1].Name, left[1] == id) --> 1 Crate true
---```
---@param moved? sg.Entity[]
---@param entered? sg.Entity[]
---@param left? integer[]
---@return sg.Entity[] moved
---@return sg.Entity[] entered
---@return integer[] left The ids of those that were destroyed or taken out of the scene.
function Watcher:Poll(moved, entered, left) end

---Ends it, as collecting it does. An open watcher adds a little to the cost of every move.
---```lua
---world:Watch():Close()
---```
function Watcher:Close() end
