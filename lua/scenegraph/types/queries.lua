---@meta _
-- # Tags, queries and events
-- Queries return new arrays. A descendant query includes the entity itself and goes depth first. An
-- ancestor query starts at its parent and goes up.

---@class sg.Entity
local Entity = {}

---Gives it a tag.
---```lua
---e:AddTag("enemy")
---```
---@param tag string
function Entity:AddTag(tag) end

---Takes a tag away, if it has it.
---```lua
---e:RemoveTag("enemy")
---```
---@param tag string
function Entity:RemoveTag(tag) end

---Whether it has the tag.
---```lua
---print(world:Spawn{ Tags = { "enemy" } }:ContainsTag("enemy")) --> true
---```
---@param tag string
---@return boolean
function Entity:ContainsTag(tag) end

---A new array of its tags, sorted.
---```lua
---print(table.unpack(world:Spawn{ Tags = { "red", "enemy" } }:GetTags())) --> enemy red
---```
---@return string[]
function Entity:GetTags() end

---Itself and everything below it.
---```lua
---print(#e:FindDescendantEntities()) --> 2
---```
---@return sg.Entity[]
function Entity:FindDescendantEntities() end

---The components of that class in its subtree.
---```lua
---child:AddComponents{ sg.spot_light_component{} }
---print(#e:FindDescendantComponents(sg.light_component)) --> 1
---```
---@generic T: sg.Component
---@param class T
---@return T[]
function Entity:FindDescendantComponents(class) end

---The entities in its subtree that hold a component of that class.
---```lua
---child:AddComponents{ sg.spot_light_component{} }
---print(e:FindDescendantEntitiesWithComponent(sg.light_component)[1].Name) --> Gun
---```
---@param class sg.ComponentClass
---@return sg.Entity[]
function Entity:FindDescendantEntitiesWithComponent(class) end

---The entities in its subtree that have the tag.
---```lua
---child:AddTag("target")
---print(e:FindDescendantEntitiesWithTag("target")[1].Name) --> Gun
---```
---@param tag string
---@return sg.Entity[]
function Entity:FindDescendantEntitiesWithTag(tag) end

---Everything above it, up to and including the simulation entity.
---```lua
---print(#child:FindAncestorEntities()) --> 2
---```
---@return sg.Entity[]
function Entity:FindAncestorEntities() end

---The components of that class above it.
---```lua
---e:AddComponents{ sg.spot_light_component{} }
---print(#child:FindAncestorComponents(sg.light_component)) --> 1
---```
---@generic T: sg.Component
---@param class T
---@return T[]
function Entity:FindAncestorComponents(class) end

---The entities above it that hold a component of that class.
---```lua
---e:AddComponents{ sg.spot_light_component{} }
---print(child:FindAncestorEntitiesWithComponent(sg.light_component)[1].Name) --> Ship
---```
---@param class sg.ComponentClass
---@return sg.Entity[]
function Entity:FindAncestorEntitiesWithComponent(class) end

---The entities above it that have the tag.
---```lua
---e:AddTag("target")
---print(child:FindAncestorEntitiesWithTag("target")[1].Name) --> Ship
---```
---@param tag string
---@return sg.Entity[]
function Entity:FindAncestorEntitiesWithTag(tag) end

---Calls `OnReceive` on its components, and then on those of each ancestor. It stops after an entity
---that consumes the event, by returning true from that hook.
---```lua
---print(child:SendUp{ Damage = 5 }) --> false
---```
---@param event any
---@return boolean consumed
function Entity:SendUp(event) end

---Calls `OnReceive` on the components of its subtree. If an entity consumes the event, its
---descendants do not get it, but the rest of the subtree still does.
---```lua
---print(e:SendDown("power off")) --> false
---```
---@param event any
---@return boolean consumed
function Entity:SendDown(event) end
