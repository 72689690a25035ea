---@meta _
-- # Moving and aiming
-- These calls allow for origins that are rotated, scaled or mirrored. With plain numbers they
-- allocate nothing.

---`"object"` is the entity's own axes, in world units. `"inertial"` is its origin's axes and units.
---`"world"` is the world's.
---@alias sg.Space "object"|"inertial"|"world"

---Which of its own axes an entity calls forward.
---@alias sg.Facing "+Z"|"-Z"

---A point in the world, or an entity, which stands for its global position. Three plain numbers
---will also do.
---@alias sg.Target sg.Entity|sg.Vector3Like

---@class sg.Entity
---The axis that `GetForward`, `LookAt` and `MoveForward` go by.
---```lua
---e.Facing = "-Z"
---print(e:GetForward()) --> about 0 0 -1
---```
---@field Facing sg.Facing
local Entity = {}

---Moves it along the axes of a space.
---```lua
---e:Translate("world", 0, 2, 0)
---```
---@param space sg.Space
---@param x number
---@param y number
---@param z number
---@overload fun(self: sg.Entity, space: sg.Space, offset: sg.Vector3Like)
function Entity:Translate(space, x, y, z) end

---Turns it on the spot, about the axes of a space.
---```lua
---e:Rotate("object", sg.MakeRotationDegrees({ Up = 1 }, 90))
---```
---@param space sg.Space
---@param rotation sg.RotationLike
---@overload fun(self: sg.Entity, space: sg.Space, x: number, y: number, z: number, w: number)
function Entity:Rotate(space, rotation) end

---Turns it on the spot, about that space's X axis.
---```lua
---e:RotateX("object", math.pi / 2)
---print(e:GetForward()) --> about 0 -1 0
---```
---@param space sg.Space
---@param angle number
function Entity:RotateX(space, angle) end

---Turns it on the spot, about that space's Y axis.
---```lua
---e:RotateY("object", math.pi / 2)
---print(e:GetForward()) --> about 1 0 0
---```
---@param space sg.Space
---@param angle number
function Entity:RotateY(space, angle) end

---Turns it on the spot, about that space's Z axis.
---```lua
---e:RotateZ("object", math.pi / 2)
---print(e:GetUp()) --> about -1 0 0
---```
---@param space sg.Space
---@param angle number
function Entity:RotateZ(space, angle) end

---Swings it about a line in the world, turning it as it goes.
---```lua
---e:RotateAround({ 0, 0, 0 }, { Up = 1 }, math.pi / 2)
---print(e:GetGlobalPosition()) --> about 0 0 -10
---```
---@param point sg.Target A point on the line.
---@param axis sg.Vector3Like The line's direction, in the world.
---@param angle number
---@overload fun(self: sg.Entity, x: number, y: number, z: number, ...)
---@overload fun(self: sg.Entity, point: sg.Target, x: number, y: number, z: number, angle: number)
function Entity:RotateAround(point, axis, angle) end

---The X, Y and Z axes of a space as unit world directions, three numbers each.
---```lua
---print(e:GetAxes("object")) --> about 1 0 0 0 1 0 0 0 1
---```
---@param space sg.Space
---@return number ...
function Entity:GetAxes(space) end

---Sets the local rotation: `roll` about Z first, then `pitch` about X, then `yaw` about Y.
---```lua
---e:SetEuler(math.pi / 2, 0, 0)
---print(e:GetForward()) --> about 1 0 0
---```
---@param yaw number
---@param pitch number
---@param roll number
function Entity:SetEuler(yaw, pitch, roll) end

---The local rotation as angles for `SetEuler`. Pitch is between -pi/2 and pi/2; at either end, roll
---is 0.
---```lua
---e:SetEuler(0.1, 0.2, 0.3)
---print(e:GetEuler()) --> about 0.1 0.2 0.3
---```
---@return number yaw
---@return number pitch
---@return number roll
function Entity:GetEuler() end

---The local turn about Y, as `GetEuler` gives it.
---```lua
---e:SetEuler(0.1, 0.2, 0.3)
---print(e:GetYaw()) --> about 0.1
---```
---@return number
function Entity:GetYaw() end

---The local turn about X, as `GetEuler` gives it.
---```lua
---e:SetEuler(0.1, 0.2, 0.3)
---print(e:GetPitch()) --> about 0.2
---```
---@return number
function Entity:GetPitch() end

---The local turn about Z, as `GetEuler` gives it.
---```lua
---e:SetEuler(0.1, 0.2, 0.3)
---print(e:GetRoll()) --> about 0.3
---```
---@return number
function Entity:GetRoll() end

---The unit world direction that it faces.
---```lua
---print(e:GetForward()) --> about 0 0 1
---```
---@return number x
---@return number y
---@return number z
function Entity:GetForward() end

---The unit world direction of its right hand: its -X when it faces +Z, its +X when it faces -Z.
---```lua
---print(e:GetRight()) --> about -1 0 0
---```
---@return number x
---@return number y
---@return number z
function Entity:GetRight() end

---The unit world direction of its +Y.
---```lua
---print(e:GetUp()) --> about 0 1 0
---```
---@return number x
---@return number y
---@return number z
function Entity:GetUp() end

---Turns it to face the target. A target at its own position changes nothing.
---```lua
---e:LookAt(0, 0, 0)
---print(e:GetForward()) --> about -1 0 0
---```
---@param target sg.Target
---@param up? sg.Vector3Like The world direction that its top should lean towards. Default +Y.
---@overload fun(self: sg.Entity, x: number, y: number, z: number, up?: sg.Vector3Like)
function Entity:LookAt(target, up) end

---The distance to the target, in world units.
---```lua
---print(e:DistanceTo(child)) --> 1.0
---```
---@param target sg.Target
---@return number
---@overload fun(self: sg.Entity, x: number, y: number, z: number): number
function Entity:DistanceTo(target) end

---Moves it the way it faces, in world units.
---```lua
---e:MoveForward(3)
---print(e:GetGlobalPosition()) --> 10.0 0.0 3.0
---```
---@param distance number
function Entity:MoveForward(distance) end

---Steps towards the target and never past it.
---```lua
---print(e:MoveTowards(0, 0, 0, 4)) --> 6.0
---```
---@param target sg.Target
---@param maxDistance number The longest step, in world units.
---@return number remaining The distance that is left, which is 0 on arrival.
---@overload fun(self: sg.Entity, x: number, y: number, z: number, maxDistance: number): number
function Entity:MoveTowards(target, maxDistance) end

---Turns it towards the target, and never past it.
---```lua
---print(e:TurnTowards({ 0, 0, 0 }, 1, { Axis = { Up = 1 } })) --> about 0.571
---```
---@param target sg.Target
---@param maxAngle number The most that it turns in this call.
---@param options? sg.TurnOptions
---@return number remaining The angle that is left. It stays above 0 if `Min` or `Max` is in the
---way.
---@overload fun(self: sg.Entity, x: number, y: number, z: number, maxAngle: number, options?: sg.TurnOptions): number
function Entity:TurnTowards(target, maxAngle, options) end

---Moves it smoothly towards the target, leaving `exp(-rate * dt)` of the gap. Call it in every
---tick; the motion does not depend on the tick rate.
---```lua
---e:Damp({ 0, 0, 0 }, math.log(2), 1)
---print(e:GetGlobalPosition()) --> about 5 0 0
---```
---@param target sg.Target
---@param rate number How fast the gap closes: at 1, about 63% of it in a second.
---@param dt number The seconds that have passed.
---@overload fun(self: sg.Entity, x: number, y: number, z: number, rate: number, dt: number)
function Entity:Damp(target, rate, dt) end

---As `Damp`, for its global rotation.
---```lua
---e:DampRotation(sg.MakeRotationRadians({ Up = 1 }, 1), math.log(2), 1)
---print(e:GetYaw()) --> about 0.5
---```
---@param rotation sg.RotationLike
---@param rate number How fast the gap closes: at 1, about 63% of it in a second.
---@param dt number The seconds that have passed.
---@overload fun(self: sg.Entity, x: number, y: number, z: number, w: number, rate: number, dt: number)
function Entity:DampRotation(rotation, rate, dt) end

---Converts a point from its own space to the world.
---```lua
---e:SetLocalScale(2)
---print(e:TransformPoint(0, 0, 1)) --> 10.0 0.0 2.0
---```
---@param x number
---@param y number
---@param z number
---@return number x
---@return number y
---@return number z
---@overload fun(self: sg.Entity, v: sg.Vector3Like): sg.Vector3
function Entity:TransformPoint(x, y, z) end

---As `TransformPoint`, without the translation.
---```lua
---e:SetLocalScale(2)
---print(e:TransformVector(0, 0, 1)) --> 0.0 0.0 2.0
---```
---@param x number
---@param y number
---@param z number
---@return number x
---@return number y
---@return number z
---@overload fun(self: sg.Entity, v: sg.Vector3Like): sg.Vector3
function Entity:TransformVector(x, y, z) end

---As `TransformVector`, but the length does not change.
---```lua
---e:SetLocalScale(2)
---print(e:TransformDirection(0, 0, 1)) --> 0.0 0.0 1.0
---```
---@param x number
---@param y number
---@param z number
---@return number x
---@return number y
---@return number z
---@overload fun(self: sg.Entity, v: sg.Vector3Like): sg.Vector3
function Entity:TransformDirection(x, y, z) end

---Converts a point from the world to its own space.
---```lua
---e:SetLocalScale(2)
---print(e:InverseTransformPoint(0, 0, 1)) --> -5.0 0.0 0.5
---```
---@param x number
---@param y number
---@param z number
---@return number x
---@return number y
---@return number z
---@overload fun(self: sg.Entity, v: sg.Vector3Like): sg.Vector3
function Entity:InverseTransformPoint(x, y, z) end

---As `InverseTransformPoint`, without the translation.
---```lua
---e:SetLocalScale(2)
---print(e:InverseTransformVector(0, 0, 1)) --> 0.0 0.0 0.5
---```
---@param x number
---@param y number
---@param z number
---@return number x
---@return number y
---@return number z
---@overload fun(self: sg.Entity, v: sg.Vector3Like): sg.Vector3
function Entity:InverseTransformVector(x, y, z) end

---As `InverseTransformVector`, but the length does not change.
---```lua
---e:SetLocalScale(2)
---print(e:InverseTransformDirection(0, 0, 1)) --> 0.0 0.0 1.0
---```
---@param x number
---@param y number
---@param z number
---@return number x
---@return number y
---@return number z
---@overload fun(self: sg.Entity, v: sg.Vector3Like): sg.Vector3
function Entity:InverseTransformDirection(x, y, z) end

---A hinge for `TurnTowards`.
---@class (exact) sg.TurnOptions
---@field Axis? sg.Vector3Like The only axis to turn about, in the space of the entity's origin.
---@field Min? number The least angle about `Axis`. At 0 the entity has no local rotation.
---@field Max? number The greatest angle about `Axis`.
