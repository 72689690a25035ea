---@meta _
-- # Watchers
-- A watcher keeps a physics engine, a renderer or a network in step with the scene. A poll's cost
-- depends on how much has changed, and not on the size of the world.

---@class sg.World
local World = {}

---Makes a watcher. Its first poll reports what has changed since this call.
---```lua
---local bodies = world:Watch{ Tag = "body" }
---child:AddTag("body")
---e:MoveForward(1)
---local moved, entered = bodies:Poll()
---print(#moved, entered[1] == child) --> 1 true
---```
---@param filter? sg.WatchFilter Limits it to entities that have the `Tag` and the `Component`. One
---that gains or loses either counts as entering or leaving.
---@return sg.Watcher
function World:Watch(filter) end

---Which entities a watcher reports. An ancestor's tags and components do not count.
---@class (exact) sg.WatchFilter
---@field Tag? string|string[] Only those that have this tag, or any one of these.
---@field Component? sg.ComponentClass Only those that have a component of this class.

---Reports a world's changes. A world may have any number of watchers, each polled at its own pace.
---```lua
---local physics, network = world:Watch(), world:Watch()
---child:MoveForward(1)
---print(#physics:Poll(), #network:Poll()) --> 1 1
---```
---@class sg.Watcher
local Watcher = {}

---Runs `Update`, and gives the net changes since the last poll. Apply `left` first: after a
---`Restore`, one id can both leave and enter. Disabling an entity does not make it leave, but puts
---it in `changed`. [Physics](physics.md) has two complete examples.
---```lua
---local watcher, id = world:Watch(), child.Id
---child:Destroy()
---world:Spawn{ Name = "Crate" }
---local moved, entered, left = watcher:Poll()
---print(#moved, entered[1].Name, left[1] == id) --> 1 Crate true
---```
---@param moved? sg.Entity[] An array to empty and fill, in place of a new one.
---@param entered? sg.Entity[] Likewise.
---@param left? integer[] Likewise.
---@param changed? sg.Entity[] Likewise. If you pass only the other three, this result is nil.
---@return sg.Entity[] moved The entities that entered, or that may have a new global transform.
---@return sg.Entity[] entered Those that came into the scene.
---@return integer[] left The ids of those that were destroyed or taken out of the scene.
---@return sg.Entity[] changed Those that stayed, but were enabled or disabled (directly or by an
---ancestor), or whose collider, mesh, light or camera was added, edited or removed.
---@return boolean restored Whether a `Restore` has happened since the last poll.
function Watcher:Poll(moved, entered, left, changed) end

---Ends it now, without waiting for the collector. An open watcher adds a little to the cost of
---every move.
---```lua
---world:Watch():Close()
---```
function Watcher:Close() end
