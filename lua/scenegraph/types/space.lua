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
---@field Center sg.Vector3Like Moves the shape. Default zero.
---@field Size sg.Vector3Like|number Of a box, from side to side. Default 1.
---@field Radius number Of a sphere or a capsule. Default 0.5.
---@field Height number Of a capsule, along Y and with its caps. Default 2.
---With true or a filter, the entity's components get `OnOverlapBegin` and `OnOverlapEnd`, and
---queries pass it over unless they ask for triggers. A filter is replaced as a whole.
---@field Trigger boolean|sg.Filter
---Triggers notice it along the way that it has moved in a tick. `ResetInterpolation` marks a
---teleport. Default false.
---@field Continuous boolean

---Which entities count.
---@class (exact) sg.Filter
---@field Tag? string|string[] Only those that have one of these, or are under one that has.
---@field Component? sg.ComponentClass The same for a class, or a subclass of it.
---@field Without? string|string[] Not those that have one of these tags, or are under one that has.
---@field Ignore? sg.Entity|sg.Entity[] Not these entities, or anything under them.
---@field Triggers? boolean Triggers too.

---@class sg.World
local World = {}

---The nearest hit, its distance in world units, and a unit normal against the ray; or nil. A ray
---does not hit a solid that it starts inside. Of several at one distance, the lowest id wins.
---```lua
---e:AddComponents{ sg.collider_component{ Size = 4 } }
---print(world:Raycast({ 0, 0, 0 }, { 1, 0, 0 })) --> entity 'Ship' 8.0 -1.0 0.0 0.0
---```
---@param from sg.Target
---@param direction sg.Vector3Like Of any length but zero.
---@param maxDistance? number Default `math.huge`.
---@param filter? sg.Filter
---@return sg.Entity?
---@return number distance
---@return number nx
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
---@param from sg.Target
---@param direction sg.Vector3Like Of any length but zero.
---@param maxDistance? number Default `math.huge`.
---@param filter? sg.Filter
---@param entities? sg.Entity[] An array to reuse.
---@param distances? number[] Another.
---@return sg.Entity[] entities
---@return number[] distances
---@overload fun(self: sg.World, x: number, y: number, z: number, ...): sg.Entity[], number[]
---@overload fun(self: sg.World, from: sg.Target, dx: number, ...): sg.Entity[], number[]
function World:RaycastAll(from, direction, maxDistance, filter, entities, distances) end

---As `Raycast`, for a moving ball; the normal points from the contact to its centre. A ball that
---already touches a shape hits it at 0 if it moves further in, and is free to move along it or
---away. A zero direction asks for the deepest overlap.
---```lua
---e:AddComponents{ sg.collider_component{ Size = 4 } }
---print(world:SphereCast(0, 0, 0, 0.5, 1, 0, 0)) --> entity 'Ship' 7.5 -1.0 0.0 0.0 0.0
---```
---@param from sg.Target
---@param radius number
---@param direction sg.Vector3Like
---@param maxDistance? number Default `math.huge`.
---@param filter? sg.Filter
---@return sg.Entity?
---@return number distance
---@return number nx
---@return number ny
---@return number nz
---@return number depth How far the ball is inside the shape as it starts.
---@overload fun(self: sg.World, x: number, y: number, ...): sg.Entity?, number, number, number, number, number
---@overload fun(self: sg.World, from: sg.Target, r: number, dx: number, ...): sg.Entity?, ...: number
function World:SphereCast(from, radius, direction, maxDistance, filter) end

---The entities whose shapes meet a ball, sorted by id. Pass `out` to reuse an array.
---```lua
---child:AddComponents{ sg.collider_component{ Shape = "sphere" } }
---print(world:OverlapSphere(e, 1)[1].Name) --> Gun
---```
---@param center sg.Target
---@param radius number
---@param filter? sg.Filter
---@param out? sg.Entity[]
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
---@param filter? sg.Filter
---@param out? sg.Entity[]
---@return sg.Entity[]
function Entity:GetOverlaps(filter, out) end

---The box along the world's axes around the meshes of its subtree, as they are drawn, hidden and
---disabled ones included; or nil if there is none.
---```lua
---child:AddComponents{ sg.mesh_component{ Bounds = { Min = { -1, -1, -1 }, Max = { 1, 1, 1 } } } }
---print((e:GetBounds())) --> vector3{Left=9, Up=0, Forward=-1}
---```
---@return sg.Vector3? min
---@return sg.Vector3? max
function Entity:GetBounds() end
