---@meta _
-- # Columns and groups
-- A column reads or writes one number of one entity. A group does one job on many entities in a
-- single call.

---@class sg.World
---The transforms, number by number. Read only.
---```lua
---print(world.Columns.WorldX[child]) --> 10.0
---```
---@field Columns sg.Columns
local World = {}

---Makes a group.
---```lua
---print(#world:Group{ e, child }) --> 2
---```
---@param entities? sg.Entity[] Its first members. Default none.
---@return sg.Group
function World:Group(entities) end

---One number of every entity's transform, indexed by the entity. Neither a read nor a write
---allocates.
---@alias sg.Column table<sg.Entity, number>

---The columns whose names start with `World` are global, and read only. The four rotation columns
---keep exactly what you write, so you can set them one at a time. The entity's rotation is that
---quaternion, normalised.
---```lua
---local heights = world.Columns.OffsetY
---heights[e] = heights[e] + 2
---print(world.Columns.WorldY[child]) --> 3.0
---```
---@class sg.Columns
---@field OffsetX sg.Column Local position.
---@field OffsetY sg.Column Local position.
---@field OffsetZ sg.Column Local position.
---@field RotationX sg.Column Local rotation.
---@field RotationY sg.Column Local rotation.
---@field RotationZ sg.Column Local rotation.
---@field RotationW sg.Column Local rotation.
---@field ScaleX sg.Column Local scale.
---@field ScaleY sg.Column Local scale.
---@field ScaleZ sg.Column Local scale.
---@field WorldX sg.Column Global position.
---@field WorldY sg.Column Global position.
---@field WorldZ sg.Column Global position.
---@field WorldRotationX sg.Column Global rotation.
---@field WorldRotationY sg.Column Global rotation.
---@field WorldRotationZ sg.Column Global rotation.
---@field WorldRotationW sg.Column Global rotation.
---@field WorldScaleX sg.Column Global scale.
---@field WorldScaleY sg.Column Global scale.
---@field WorldScaleZ sg.Column Global scale.

---An ordered set of entities. Its methods act on each member in turn. They skip one that is
---disabled, or whose origin has a zero scale. Members keep their indices until `Compact`.
---```lua
---local group = world:Group{ e, child }
---child:Destroy()
---print(#group, group[1].Name, group[2]) --> 2 Ship false
---```
---@class sg.Group
---@operator len: integer
---@field [integer] sg.Entity|false False where a member was removed or destroyed.
local Group = {}

---Adds the entity at the end, unless it is a member already.
---```lua
---print(world:Group():Add(e)) --> true
---```
---@param entity sg.Entity
---@return boolean added
function Group:Add(entity) end

---Removes the entity. Its index holds false until `Compact`.
---```lua
---print(world:Group{ e }:Remove(child)) --> false
---```
---@param entity sg.Entity
---@return boolean removed
function Group:Remove(entity) end

---Whether the entity is a member.
---```lua
---print(world:Group{ e }:Contains(child)) --> false
---```
---@param entity sg.Entity
---@return boolean
function Group:Contains(entity) end

---Closes the gaps, keeping the order.
---```lua
---local group = world:Group{ e, child }
---group:Remove(e)
---group:Compact()
---print(#group, group[1].Name) --> 1 Gun
---```
function Group:Compact() end

---`Entity:Translate` for each member.
---```lua
---world:Group{ e }:Translate("world", 0, -1, 0)
---```
---@param space sg.Space
---@param x number
---@param y number
---@param z number
---@overload fun(self: sg.Group, space: sg.Space, offset: sg.Vector3Like)
function Group:Translate(space, x, y, z) end

---`Entity:Rotate` for each member.
---```lua
---world:Group{ e }:Rotate("object", sg.MakeRotationDegrees({ Up = 1 }, 5))
---```
---@param space sg.Space
---@param rotation sg.RotationLike
---@overload fun(self: sg.Group, space: sg.Space, x: number, y: number, z: number, w: number)
function Group:Rotate(space, rotation) end

---`Entity:MoveForward` for each member.
---```lua
---world:Group{ e }:MoveForward(2)
---```
---@param distance number
function Group:MoveForward(distance) end

---`Entity:MoveTowards` for each member.
---```lua
---world:Group{ e }:MoveTowards(0, 0, 0, 4)
---```
---@param target sg.Target
---@param maxDistance number
---@overload fun(self: sg.Group, x: number, y: number, z: number, maxDistance: number)
function Group:MoveTowards(target, maxDistance) end

---`Entity:LookAt` for each member.
---```lua
---world:Group{ e }:LookAt(0, 0, 0)
---```
---@param target sg.Target
---@param up? sg.Vector3Like The world direction that each member's top should lean towards. Default
---+Y.
---@overload fun(self: sg.Group, x: number, y: number, z: number, up?: sg.Vector3Like)
function Group:LookAt(target, up) end

---The member closest to a point, or nil if no member is enabled.
---```lua
---print(world:Group{ e, child }:Nearest(10, 5, 0)) --> entity 'Ship.Gun' 4.0
---```
---@param point sg.Target
---@return sg.Entity?
---@return number? distance
---@overload fun(self: sg.Group, x: number, y: number, z: number): sg.Entity?, number?
function Group:Nearest(point) end

---As `Nearest`, but nil if that member is further than `maxDistance`.
---```lua
---print(world:Group{ e, child }:NearestWithin(10, 5, 0, 3)) --> nil
---```
---@param point sg.Target
---@param maxDistance number
---@return sg.Entity?
---@return number? distance
---@overload fun(self: sg.Group, x: number, y: number, z: number, maxDistance: number): sg.Entity?, number?
function Group:NearestWithin(point, maxDistance) end

---The members no further than `radius` from a point.
---```lua
---print(#world:Group{ e, child }:Within(e, 0.5)) --> 1
---```
---@param point sg.Target
---@param radius number
---@param out? sg.Entity[] An array to empty and fill, in place of a new one.
---@return sg.Entity[]
---@overload fun(self: sg.Group, x: number, y: number, z: number, radius: number, out?: sg.Entity[]): sg.Entity[]
function Group:Within(point, radius, out) end

---Sets the local position of every member.
---```lua
---world:Group{ e, child }:SetLocalPositions{ 1, 0, 0, 0, 2, 0 }
---print(child:GetGlobalPosition()) --> 1.0 2.0 0.0
---```
---@param positions number[] The x, y and z for each index of the group in turn.
function Group:SetLocalPositions(positions) end

---The global x, y and z for each index of the group in turn. An index that holds false gives zeros.
---```lua
---print(table.unpack(world:Group{ e, child }:GetGlobalPositions())) --> 10.0 0.0 0.0 10.0 1.0 0.0
---```
---@param out? number[] An array to empty and fill, in place of a new one.
---@return number[]
function Group:GetGlobalPositions(out) end
