---@meta _
-- # Local and global transforms
-- A local transform is relative to the entity's origin: its parent, unless it was given another. A
-- global read always reflects every write before it. Every setter adds a `transform_component` if
-- the entity lacks one. A global setter raises if the entity's origin has a zero scale. The methods
-- that take and give plain numbers allocate nothing. You may assign a plain table to a field, but
-- reading it always gives a vector, a rotation or a transform.

---@class sg.Entity
---Its transform relative to its origin.
---```lua
---child.LocalTransform = child.LocalTransform:With{ Scale = 2 }
---```
---@field LocalTransform sg.TransformLike
---The translation of `LocalTransform`.
---```lua
---print(child.LocalPosition) --> vector3{Left=0, Up=1, Forward=0}
---```
---@field LocalPosition sg.Vector3Like
---The rotation of `LocalTransform`.
---```lua
---child.LocalRotation = sg.MakeRotationDegrees({ Up = 1 }, 45)
---```
---@field LocalRotation sg.RotationLike
---The scale of `LocalTransform`.
---```lua
---child.LocalScale = sg.vector3(2, 1, 1)
---```
---@field LocalScale sg.ScaleLike
---Its transform relative to the world.
---```lua
---child.GlobalTransform = child.GlobalTransform:With{ Scale = 2 }
---```
---@field GlobalTransform sg.TransformLike
---The translation of `GlobalTransform`.
---```lua
---print(child.GlobalPosition) --> vector3{Left=10, Up=1, Forward=0}
---```
---@field GlobalPosition sg.Vector3Like
---The rotation of `GlobalTransform`.
---```lua
---child.GlobalRotation = sg.MakeRotationDegrees({ Up = 1 }, 45)
---```
---@field GlobalRotation sg.RotationLike
---The scale of `GlobalTransform`.
---```lua
---child.GlobalScale = sg.vector3(2, 1, 1)
---```
---@field GlobalScale sg.ScaleLike
---If true, its descendants and followers are placed by multiplying matrices, as in glTF. An uneven
---scale then shears a rotated child.
---```lua
---e.Affine = true
---```
---@field Affine boolean
local Entity = {}

---Its transform relative to its origin. The identity if it has no `transform_component`.
---```lua
---print(child:GetLocalTransform().Translation) --> vector3{Left=0, Up=1, Forward=0}
---```
---@return sg.Transform
function Entity:GetLocalTransform() end

---Replaces all three parts. A part that the table leaves out goes back to its default.
---```lua
---child:SetLocalTransform{ Translation = { Up = 3 }, Scale = 2 }
---```
---@param transform sg.TransformLike
function Entity:SetLocalTransform(transform) end

---`LocalPosition` as plain numbers.
---```lua
---print(child:GetLocalPosition()) --> 0.0 1.0 0.0
---```
---@return number x
---@return number y
---@return number z
function Entity:GetLocalPosition() end

---Sets `LocalPosition` alone.
---```lua
---child:SetLocalPosition(0, 2, 0)
---```
---@param x number
---@param y number
---@param z number
---@overload fun(self: sg.Entity, position: sg.Vector3Like)
function Entity:SetLocalPosition(x, y, z) end

---`LocalRotation` as plain numbers.
---```lua
---print(child:GetLocalRotation()) --> 0.0 0.0 0.0 1.0
---```
---@return number x
---@return number y
---@return number z
---@return number w
function Entity:GetLocalRotation() end

---Sets `LocalRotation` alone. The quaternion is normalised.
---```lua
---child:SetLocalRotation(0, 1, 0, 1)
---```
---@param x number
---@param y number
---@param z number
---@param w number
---@overload fun(self: sg.Entity, rotation: sg.RotationLike)
function Entity:SetLocalRotation(x, y, z, w) end

---`LocalScale` as plain numbers.
---```lua
---print(child:GetLocalScale()) --> 1.0 1.0 1.0
---```
---@return number x
---@return number y
---@return number z
function Entity:GetLocalScale() end

---Sets `LocalScale` alone.
---```lua
---child:SetLocalScale(2)
---```
---@param x number
---@param y number
---@param z number
---@overload fun(self: sg.Entity, scale: sg.ScaleLike)
function Entity:SetLocalScale(x, y, z) end

---Its transform relative to the world. Without a `transform_component` it is where its parent is.
---```lua
---print(child:GetGlobalTransform().Translation) --> vector3{Left=10, Up=1, Forward=0}
---```
---@return sg.Transform
function Entity:GetGlobalTransform() end

---Replaces all three parts. A part that the table leaves out goes back to its default.
---```lua
---child:SetGlobalTransform{ Translation = { Up = 3 }, Scale = 2 }
---```
---@param transform sg.TransformLike
function Entity:SetGlobalTransform(transform) end

---`GlobalPosition` as plain numbers.
---```lua
---print(child:GetGlobalPosition()) --> 10.0 1.0 0.0
---```
---@return number x
---@return number y
---@return number z
function Entity:GetGlobalPosition() end

---Sets `GlobalPosition` alone.
---```lua
---child:SetGlobalPosition(0, 2, 0)
---```
---@param x number
---@param y number
---@param z number
---@overload fun(self: sg.Entity, position: sg.Vector3Like)
function Entity:SetGlobalPosition(x, y, z) end

---`GlobalRotation` as plain numbers.
---```lua
---print(child:GetGlobalRotation()) --> 0.0 0.0 0.0 1.0
---```
---@return number x
---@return number y
---@return number z
---@return number w
function Entity:GetGlobalRotation() end

---Sets `GlobalRotation` alone. The quaternion is normalised.
---```lua
---child:SetGlobalRotation(0, 1, 0, 1)
---```
---@param x number
---@param y number
---@param z number
---@param w number
---@overload fun(self: sg.Entity, rotation: sg.RotationLike)
function Entity:SetGlobalRotation(x, y, z, w) end

---`GlobalScale` as plain numbers.
---```lua
---print(child:GetGlobalScale()) --> 1.0 1.0 1.0
---```
---@return number x
---@return number y
---@return number z
function Entity:GetGlobalScale() end

---Sets `GlobalScale` alone.
---```lua
---child:SetGlobalScale(2)
---```
---@param x number
---@param y number
---@param z number
---@overload fun(self: sg.Entity, scale: sg.ScaleLike)
function Entity:SetGlobalScale(x, y, z) end

---Its global transform as seen from `other`.
---```lua
---print(e:GetTransformRelativeTo(child).Translation.Up) --> -1.0
---```
---@param other sg.Entity
---@return sg.Transform
function Entity:GetTransformRelativeTo(other) end

---The float64 matrix from its own space to the world, as it is now. It includes any shear and
---`PostTransformMatrix`.
---```lua
---print(child:ComputeWorldTransformMatrix()[13]) --> 10.0
---```
---@return sg.Matrix
function Entity:ComputeWorldTransformMatrix() end

---`LocalTransform` in the XY plane. A positive angle turns +X towards +Y.
---```lua
---print(child:GetLocalTransform2D()) --> 0.0 1.0 0.0 1.0 1.0
---```
---@return number x
---@return number y
---@return number angle
---@return number sx
---@return number sy
function Entity:GetLocalTransform2D() end

---Sets `LocalTransform` in the XY plane. The Z position and scale do not change.
---```lua
---child:SetLocalTransform2D(3, 4, math.pi / 2)
---```
---@param x number
---@param y number
---@param angle? number The turn about Z. By default the rotation does not change.
---@param sx? number The X scale. By default it does not change.
---@param sy? number The Y scale. By default it does not change.
function Entity:SetLocalTransform2D(x, y, angle, sx, sy) end

---`GlobalTransform` in the XY plane. A positive angle turns +X towards +Y.
---```lua
---print(child:GetGlobalTransform2D()) --> 10.0 1.0 0.0 1.0 1.0
---```
---@return number x
---@return number y
---@return number angle
---@return number sx
---@return number sy
function Entity:GetGlobalTransform2D() end

---Sets `GlobalTransform` in the XY plane. The Z position and scale do not change.
---```lua
---child:SetGlobalTransform2D(3, 4, math.pi / 2)
---```
---@param x number
---@param y number
---@param angle? number The turn about Z. By default the rotation does not change.
---@param sx? number The X scale. By default it does not change.
---@param sy? number The Y scale. By default it does not change.
function Entity:SetGlobalTransform2D(x, y, angle, sx, sy) end
