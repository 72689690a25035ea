---@meta _
-- # Asking about space
-- Every answer is about where things are now, and only what is simulating is found. A point or a
-- direction is a vector3, a table or three numbers; a point may also be an entity.

---@class sg
---@field collider_component sg.ColliderComponent A shape for rays, overlaps and triggers.

---A shape in its entity's own space. It requires a `transform_component`.
---```lua
---e:AddComponents{ sg.collider_component{ Shape = "capsule", Height = 1.8, Center = { Up = 0.9 } } }
---```
---@class sg.ColliderComponent: sg.Component
---@overload fun(fields?: table): sg.ColliderComponent
---`"mesh"` is the triangles of the entity's `mesh_component`, as a surface with two sides. A mesh
---that is skinned or morphed, or has no geometry, counts as its solid box. Default `"box"`.
---@field Shape "box"|"sphere"|"capsule"|"mesh"
---@field Center sg.Vector3Like The shape's offset from the entity. Default zero.
---@field Size sg.Vector3Like|number Of a box, from side to side. Default 1.
---@field Radius number Of a sphere or a capsule. Default 0.5.
---@field Height number Of a capsule, along Y and with its caps. Default 2.
---True, or a filter for what it notices, makes it a trigger. The entity's components then get
---`OnOverlapBegin` and `OnOverlapEnd`, and queries skip it unless they ask for triggers. To change
---the filter, assign a new one.
---@field Trigger boolean|sg.Filter
---If true, a trigger notices it even if it passes right through in one tick. Call
---`ResetInterpolation` after a teleport. Default false.
---@field Continuous boolean

---Which entities count.
---@class (exact) sg.Filter
---@field Tag? string|string[] Only entities with one of these tags, and their descendants.
---Only entities with a component of this class, and their descendants.
---@field Component? sg.ComponentClass
---@field Without? string|string[] Not entities with one of these tags, nor their descendants.
---@field Ignore? sg.Entity|sg.Entity[] Not these entities, nor their descendants.
---@field Triggers? boolean If true, triggers count too.

---@class sg.World
local World = {}

---The nearest entity that a ray hits, or nil. A ray does not hit a solid that it starts inside. Of
---several hits at one distance, the lowest id wins.
---```lua
---e:AddComponents{ sg.collider_component{ Size = 4 } }
---print(world:Raycast({ 0, 0, 0 }, { 1, 0, 0 })) --> entity 'Ship' 8.0 -1.0 0.0 0.0
---```
---@param from sg.Target Where the ray starts.
---@param direction sg.Vector3Like Which way it goes, in the world. It may have any length but zero.
---@param maxDistance? number How far to look, in world units. Default `math.huge`.
---@param filter? sg.Filter Which colliders count. Default all but triggers.
---@return sg.Entity?
---@return number distance From `from` to the hit, in world units.
---@return number nx With `ny` and `nz`, the unit normal at the hit. It faces the ray.
---@return number ny
---@return number nz
---@overload fun(self: sg.World, x: number, y: number, z: number, ...): sg.Entity?, number, number, number, number
---@overload fun(self: sg.World, from: sg.Target, dx: number, ...): sg.Entity?, number, number, number, number
function World:Raycast(from, direction, maxDistance, filter) end

---Each entity that the ray hits, once, nearest first, and the distance to each.
---```lua
---e:AddComponents{ sg.collider_component{ Size = 4 } }
---local entities, distances = world:RaycastAll({ 0, 0, 0 }, { 1, 0, 0 })
---print(#entities, entities[1].Name, distances[1]) --> 1 Ship 8.0
---```
---@param from sg.Target Where the ray starts.
---@param direction sg.Vector3Like Which way it goes, in the world. It may have any length but zero.
---@param maxDistance? number How far to look, in world units. Default `math.huge`.
---@param filter? sg.Filter Which colliders count. Default all but triggers.
---@param entities? sg.Entity[] An array to empty and fill, in place of a new one.
---@param distances? number[] Likewise, for the distances.
---@return sg.Entity[] entities
---@return number[] distances
---@overload fun(self: sg.World, x: number, y: number, z: number, ...): sg.Entity[], number[]
---@overload fun(self: sg.World, from: sg.Target, dx: number, ...): sg.Entity[], number[]
function World:RaycastAll(from, direction, maxDistance, filter, entities, distances) end

---As `Raycast`, for a moving ball. A ball that already touches a shape is free to move along it or
---away from it. If it moves further in, it hits at distance 0.
---```lua
---e:AddComponents{ sg.collider_component{ Size = 4 } }
---print(world:SphereCast(0, 0, 0, 0.5, 1, 0, 0)) --> entity 'Ship' 7.5 -1.0 0.0 0.0 0.0
---```
---@param from sg.Target Where the ball's centre starts.
---@param radius number
---@param direction sg.Vector3Like Which way it moves, in the world. Zero asks for the deepest
---overlap.
---@param maxDistance? number How far to look, in world units. Default `math.huge`.
---@param filter? sg.Filter Which colliders count. Default all but triggers.
---@return sg.Entity?
---@return number distance How far the ball can move.
---@return number nx With `ny` and `nz`, the unit normal, from the contact to the ball's centre.
---@return number ny
---@return number nz
---@return number depth How far the ball is inside the shape at the start.
---@overload fun(self: sg.World, x: number, y: number, ...): sg.Entity?, number, number, number, number, number
---@overload fun(self: sg.World, from: sg.Target, r: number, dx: number, ...): sg.Entity?, ...: number
function World:SphereCast(from, radius, direction, maxDistance, filter) end

---The entities whose shapes meet a ball, sorted by id.
---```lua
---child:AddComponents{ sg.collider_component{ Shape = "sphere" } }
---print(world:OverlapSphere(e, 1)[1].Name) --> Gun
---```
---@param center sg.Target
---@param radius number
---@param filter? sg.Filter Which colliders count. Default all but triggers.
---@param out? sg.Entity[] An array to empty and fill, in place of a new one.
---@return sg.Entity[]
---@overload fun(self: sg.World, x: number, y: number, z: number, radius: number, ...): sg.Entity[]
function World:OverlapSphere(center, radius, filter, out) end

---@class sg.Entity
local Entity = {}

---The other entities whose shapes meet its collider, sorted by id. Two `"mesh"` colliders never
---meet. It raises if the entity has no collider, and finds nothing unless it is simulating.
---```lua
---e:AddComponents{ sg.collider_component{ Size = 2 } }
---child:AddComponents{ sg.collider_component{} }
---print(e:GetOverlaps()[1].Name) --> Gun
---```
---@param filter? sg.Filter Which colliders count. Default all but triggers.
---@param out? sg.Entity[] An array to empty and fill, in place of a new one.
---@return sg.Entity[]
function Entity:GetOverlaps(filter, out) end

---The corners of the axis-aligned box around the meshes of its subtree, or nil if it has none.
---Meshes count as they are drawn, even if they are hidden or disabled.
---```lua
---child:AddComponents{ sg.mesh_component{ Bounds = { Min = { -1, -1, -1 }, Max = { 1, 1, 1 } } } }
---print((e:GetBounds())) --> vector3{Left=9, Up=0, Forward=-1}
---```
---@return sg.Vector3? min
---@return sg.Vector3? max
function Entity:GetBounds() end
