---@meta _
-- # Characters
-- A character is a capsule that walks through the colliders. Up is the world's +Y, and lengths are
-- in world units.

---@class sg
---@field character_component sg.CharacterComponent Walks its entity through the colliders.

---Walks its entity through the colliders once a tick, after tasks and before `Physics`. Its shape
---is the entity's collider. An entity with no collider gets a capsule of radius 0.4 and height 1.8
---that stands on its position. Writing the entity's position teleports it.
---```lua
---local character = sg.character_component{ Velocity = { 0, 0, 3 } }
---world:Spawn{ Components = { character } }
---```
---@class sg.CharacterComponent: sg.Component
---@overload fun(fields?: table): sg.CharacterComponent
---The horizontal velocity that it should move at, in world space. Its Y is not used. Default zero.
---@field Velocity sg.Vector3Like
---@field VerticalSpeed number Gravity changes it; write it to jump. It is 0 on the ground.
---@field Gravity number Its downward acceleration. Default 20.
---It walks up and down steps of this height without leaving the ground. Default 0.35.
---@field StepHeight number
---@field MaxSlope number In radians. It slides down anything steeper. Default 50 degrees.
---What it collides with. Default: everything but triggers. Its own subtree never counts.
---@field Filter sg.Filter?
---@field Ground sg.Entity? Read only: what it stood on after its last move, or nil.
local CharacterComponent = {}

---The unit normal of the ground that it stands on, or 0, 1, 0 if it has none.
---```lua
---local character = sg.character_component{}
---world:Spawn{ Components = { character } }
---print(character:GetGroundNormal()) --> 0.0 1.0 0.0
---```
---@return number x
---@return number y
---@return number z
function CharacterComponent:GetGroundNormal() end

---How fast it really moved in the last tick, in the world. That includes what carried or pushed it,
---and leaves out a teleport.
---```lua
---local character = sg.character_component{ Velocity = { 0, 0, 3 }, Gravity = 0 }
---world:Spawn{ Components = { character } }
---world:Tick(0.5)
---print(character:GetActualVelocity()) --> 0.0 0.0 3.0
---```
---@return number x
---@return number y
---@return number z
function CharacterComponent:GetActualVelocity() end

---@class sg.World
local World = {}

---As `SphereCast`, for the entity's own box, sphere or capsule, moved from where it is. It never
---hits that entity's subtree. It raises if the entity has no collider, or a `"mesh"` one.
---```lua
---e:AddComponents{ sg.collider_component{ Size = 4 } }
---local crate = world:Spawn{ Components = { sg.collider_component{ Size = 2 } } }
---print(world:ShapeCast(crate, { 1, 0, 0 }, 20)) --> entity 'Ship' 7.0 -1.0 0.0 0.0 0.0
---```
---@param entity sg.Entity
---@param direction sg.Vector3Like Which way it moves, in the world. Zero asks for the deepest
---overlap.
---@param maxDistance? number How far to look, in world units. Default `math.huge`.
---@param filter? sg.Filter Which colliders count. Default all but triggers.
---@return sg.Entity?
---@return number distance How far the shape can move.
---@return number nx
---@return number ny
---@return number nz
---@return number depth How far the shape is inside the other at the start.
---@overload fun(self: sg.World, entity: sg.Entity, dx: number, ...): sg.Entity?, ...: number
function World:ShapeCast(entity, direction, maxDistance, filter) end
