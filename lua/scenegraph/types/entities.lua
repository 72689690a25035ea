---@meta _
-- # Entities, hierarchy and paths
-- A path is names joined by dots. It is relative if it starts with `.`, `[this]` or `[parent]`.
-- `Name[2]` is the second sibling of that name, and a backslash escapes `.`, `[` and itself.

---A node of the scene graph. An entity is always the same Lua value, so it can key a table.
---```lua
---local health = { [e] = 100 }
---print(health[world:Find("Ship")]) --> 100
---```
---@class sg.Entity
---Its name, which is any string. Siblings may have the same one.
---```lua
---child.Name = "Laser"
---print(child.EntityPath) --> Ship.Laser
---```
---@field Name string
---A number that is unique in its world. An id is never used again, except after a `Restore`. Read
---only.
---```lua
---print(world:GetEntity(child.Id).Name) --> Gun
---```
---@field Id integer
---The world that owns it. Read only.
---```lua
---print(e.World == world) --> true
---```
---@field World sg.World
---A table for the script's own state. `Clone` copies it and `Save` stores it.
---```lua
---e.Data.Health = 80
---```
---@field Data table
---Its parent. Assigning it is the same as `SetParent`.
---```lua
---child.Parent = world:GetSimulationEntity()
---print(child.EntityPath) --> Gun
---```
---@field Parent sg.Entity?
---A new array of its children, as from `GetEntities`. Read only.
---```lua
---print(#e.ChildEntities) --> 1
---```
---@field ChildEntities sg.Entity[]
---The absolute path that finds it, or nil outside the scene. Read only.
---```lua
---child.Name = "Gun.001"
---print(child.EntityPath) --> Ship.Gun\.001
---```
---@field EntityPath string?
---False ends the subtree's simulation and hides it from groups, rays, overlaps and `GetVisible`.
---Transforms and paths still work. This is the entity's own flag; `IsSimulating` takes its
---ancestors into account.
---```lua
---e.Enabled = false
---```
---@field Enabled boolean
local Entity = {}

---False once it is destroyed or its world is closed. All other members then raise, except
---`IsSimulating`.
---```lua
---print(e:IsValid()) --> true
---```
---@return boolean
function Entity:IsValid() end

---The root of the scene, or nil if the entity is outside it.
---```lua
---print(world:entity{}:GetSimulationEntity()) --> nil
---```
---@return sg.Entity?
function Entity:GetSimulationEntity() end

---Its parent, or nil for the root and for the top of a subtree that is outside the scene.
---```lua
---print(child:GetParent().Name) --> Ship
---```
---@return sg.Entity?
function Entity:GetParent() end

---Makes it the last child of `parent`, at once. It keeps any origin that was set. It also keeps its
---local transform, unless you pass `KeepGlobal`.
---```lua
---child:SetParent(world:GetSimulationEntity(), { KeepGlobal = true })
---print(child:GetLocalPosition()) --> 10.0 1.0 0.0
---```
---@param parent sg.Entity
---@param options? sg.KeepOptions
function Entity:SetParent(parent, options) end

---Makes `child` its last child, as `child:SetParent` would.
---```lua
---e:AddChild(world:entity{ Name = "Shield" })
---```
---@param child sg.Entity
---@param options? sg.KeepOptions
function Entity:AddChild(child, options) end

---As `AddChild`, for a list. If one cannot be added, none is.
---```lua
---e:AddEntities{ world:entity{}, world:entity{} }
---print(#e:GetEntities()) --> 3
---```
---@param entities sg.Entity[]
---@param options? sg.KeepOptions
function Entity:AddEntities(entities, options) end

---A new array of its children, oldest first.
---```lua
---print(e:GetEntities()[1].Name) --> Gun
---```
---@return sg.Entity[]
function Entity:GetEntities() end

---Iterates over the children that it has now. The loop may edit anything, and skips what it has
---destroyed.
---```lua
---for part in e:Children() do print(part.Name) end --> Gun
---```
---@return (fun():sg.Entity?)
function Entity:Children() end

---As `Children`, for everything below it, depth first.
---```lua
---for part in e:Descendants() do print(part.EntityPath) end --> Ship.Gun
---```
---@return (fun():sg.Entity?)
function Entity:Descendants() end

---The first child with exactly that name, which is not read as a path.
---```lua
---print(e:FindChild("Gun") == child) --> true
---```
---@param name string
---@return sg.Entity?
function Entity:FindChild(name) end

---As `FindChild`, at any depth.
---```lua
---print(world:GetSimulationEntity():FindDescendant("Gun") == child) --> true
---```
---@param name string
---@return sg.Entity?
function Entity:FindDescendant(name) end

---Finds an entity by its path. Only a relative path starts at this entity, so a child is `".Gun"`,
---not `"Gun"`.
---```lua
---print(child:Find("[parent]").Name, e:Find(".Gun").Name) --> Ship Gun
---```
---@param path string
---@return sg.Entity?
---@return string? message
function Entity:Find(path) end

---A path that finds `other` from here. It is relative if both are under one top-level entity.
---```lua
---print(child:PathTo(e)) --> [parent]
---```
---@param other sg.Entity
---@return string?
---@return string? message
function Entity:PathTo(other) end

---Takes a child out of the scene and returns it, without destroying it. It gives nil if there is no
---such child.
---```lua
---print(e:RemoveChild("Gun"):IsValid()) --> true
---```
---@param child sg.Entity|string|integer The child itself, its name or its `Id`.
---@return sg.Entity?
function Entity:RemoveChild(child) end

---Takes the subtree out of the scene and returns the entity. It lives until destroyed.
---```lua
---child:RemoveFromParent()
---print(world:Stats().Detached) --> 1
---```
---@return sg.Entity
function Entity:RemoveFromParent() end

---Destroys it and everything below it. Entities that had one of them as an origin stay in place.
---```lua
---e:Destroy()
---print(child:IsValid()) --> false
---```
function Entity:Destroy() end

---Copies the subtree with its components and `Data`. A reference to an entity, a component or a
---model in the subtree leads to its copy. Plain tables are copied, and so are objects whose
---metatable is registered. Anything else that a field holds is shared with the original: registered
---values, other tables with a metatable, events, groups, routines, timers, tweens and playbacks.
---```lua
---print(e:Clone{ Name = "Wingman" }:FindChild("Gun").EntityPath) --> Wingman.Gun
---```
---@param spec? sg.CloneSpec What to change in the copy, which by default has the same parent.
---`Data`, `Tags`, `Components` and `Children` add to what is copied.
---@return sg.Entity
function Entity:Clone(spec) end

---The names in its subtree, indented by depth.
---```lua
---print(child:Dump()) --> Gun
---```
---@return string
function Entity:Dump() end

---What a copy is given: any key of a `sg.EntitySpec`, and one more.
---@class (exact) sg.CloneSpec: sg.EntitySpec
---@field Playing? boolean A copied model goes on from the same point of its clips. Default false.

---What a change of parent or origin keeps.
---@class (exact) sg.KeepOptions
---@field KeepGlobal? boolean Rewrites the local transform so that the entity does not move.
