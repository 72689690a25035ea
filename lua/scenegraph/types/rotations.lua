---@meta _
-- # Rotations
-- A positive angle turns counter-clockwise, seen from the tip of the axis.

---A unit quaternion. One with all four signs flipped is the same turn, and compares equal.
---```lua
---local quarter = sg.MakeRotationDegrees({ Up = 1 }, 90)
---print(sg.vector3{ Forward = 1 } * quarter) --> about vector3{Left=1, Up=0, Forward=0}
---```
---@class sg.Rotation
---@operator mul(sg.RotationLike): sg.Rotation
---@field X number The axis's X, times the sine of half the angle.
---@field Y number The axis's Y, times the same sine.
---@field Z number The axis's Z, times the same sine.
---@field W number The cosine of half the angle.
local Rotation = {}

---The four numbers.
---```lua
---print(sg.rotation(0, 1, 0, 0):Unpack()) --> 0.0 1.0 0.0 0.0
---```
---@return number x
---@return number y
---@return number z
---@return number w
function Rotation:Unpack() end

---The turn that undoes this one.
---```lua
---local r = sg.rotation(0, 1, 0, 0)
---print(r * r:Invert() == sg.IdentityRotation()) --> true
---```
---@return sg.Rotation
function Rotation:Invert() end

---The unit axis of the turn.
---```lua
---print(sg.rotation(0, 1, 0, 1):GetAxis().Up) --> about 1
---```
---@return sg.Vector3
function Rotation:GetAxis() end

---How far it turns about `GetAxis`: half a turn at most.
---```lua
---print(sg.rotation(0, 1, 0, 1):GetAngleDegrees()) --> about 90
---```
---@return number
function Rotation:GetAngleDegrees() end

---How far it turns about `GetAxis`: half a turn at most.
---```lua
---print(sg.rotation(0, 1, 0, 1):GetAngleRadians()) --> about 1.571
---```
---@return number
function Rotation:GetAngleRadians() end

---The angles from which `sg.MakeRotationFromEulerDegrees` makes this rotation.
---```lua
---print(sg.rotation(1, 0, 0, 1):GetEulerDegrees()) --> about 90 0 0
---```
---@return number left
---@return number up
---@return number forward
function Rotation:GetEulerDegrees() end

---The angles from which `sg.MakeRotationFromEulerRadians` makes this rotation.
---```lua
---print(sg.rotation(1, 0, 0, 1):GetEulerRadians()) --> about 1.571 0 0
---```
---@return number left
---@return number up
---@return number forward
function Rotation:GetEulerRadians() end

---The angles from which `sg.MakeRotationFromYawPitchRoll` makes this rotation.
---```lua
---print(sg.rotation(0, 1, 0, 1):GetYawPitchRoll()) --> about 1.571 0 0
---```
---@return number yaw
---@return number pitch
---@return number roll
function Rotation:GetYawPitchRoll() end

---Where +X points after the turn.
---```lua
---print(sg.rotation(0, 1, 0, 1):GetLeftAxis():Unpack()) --> about 0 0 -1
---```
---@return sg.Vector3
function Rotation:GetLeftAxis() end

---Where +Y points after the turn.
---```lua
---print(sg.rotation(0, 1, 0, 1):GetUpAxis():Unpack()) --> about 0 1 0
---```
---@return sg.Vector3
function Rotation:GetUpAxis() end

---Where +Z points after the turn.
---```lua
---print(sg.rotation(0, 1, 0, 1):GetForwardAxis():Unpack()) --> about 1 0 0
---```
---@return sg.Vector3
function Rotation:GetForwardAxis() end

---A rotation, or a table for `sg.rotation`.
---@alias sg.RotationLike sg.Rotation|number[]|{ X: number, Y: number, Z: number, W: number }

---@class sg
local sg = {}

---Makes a rotation from a quaternion of any length but zero.
---```lua
---print(sg.rotation(0, 2, 0, 0).Y) --> 1.0
---```
---@param x number
---@param y number
---@param z number
---@param w number
---@return sg.Rotation
---@overload fun(quaternion?: sg.RotationLike): sg.Rotation
function sg.rotation(x, y, z, w) end

---No turn at all.
---```lua
---print(sg.IdentityRotation().W) --> 1.0
---```
---@return sg.Rotation
function sg.IdentityRotation() end

---A turn about an axis, which need not have length 1.
---```lua
---print(sg.MakeRotationDegrees({ Up = 1 }, 90):Unpack()) --> about 0 0.707 0 0.707
---```
---@param axis sg.Vector3Like
---@param angle number
---@return sg.Rotation
function sg.MakeRotationDegrees(axis, angle) end

---A turn about an axis, which need not have length 1.
---```lua
---print(sg.MakeRotationRadians({ Up = 1 }, math.pi / 2):Unpack()) --> about 0 0.707 0 0.707
---```
---@param axis sg.Vector3Like
---@param angle number
---@return sg.Rotation
function sg.MakeRotationRadians(axis, angle) end

---Three turns about the fixed axes: X first, then Y, then Z.
---```lua
---print(sg.MakeRotationFromEulerDegrees(0, 90, 0):Unpack()) --> about 0 0.707 0 0.707
---```
---@param left number
---@param up number
---@param forward number
---@return sg.Rotation
function sg.MakeRotationFromEulerDegrees(left, up, forward) end

---Three turns about the fixed axes: X first, then Y, then Z.
---```lua
---print(sg.MakeRotationFromEulerRadians(0, math.pi / 2, 0):Unpack()) --> about 0 0.707 0 0.707
---```
---@param left number
---@param up number
---@param forward number
---@return sg.Rotation
function sg.MakeRotationFromEulerRadians(left, up, forward) end

---The rotation that `Entity:SetEuler` sets: roll about Z first, then pitch about X, then yaw about
---Y.
---```lua
---print(sg.MakeRotationFromYawPitchRoll(math.pi, 0, 0):Unpack()) --> about 0 1 0 0
---```
---@param yaw number
---@param pitch number
---@param roll number
---@return sg.Rotation
function sg.MakeRotationFromYawPitchRoll(yaw, pitch, roll) end

---The smallest turn that takes one direction to another.
---```lua
---print(sg.MakeShortestRotationBetween({ Left = 1 }, { Up = 1 }):GetAngleDegrees()) --> about 90
---```
---@param from sg.Vector3Like
---@param to sg.Vector3Like
---@return sg.Rotation
function sg.MakeShortestRotationBetween(from, to) end

---The rotation that points +Z along `forward`.
---```lua
---print(sg.MakeLookRotation{ Left = 5 }:GetForwardAxis():Unpack()) --> about 1 0 0
---```
---@param forward sg.Vector3Like
---@param up? sg.Vector3Like The direction that +Y should lean towards. Default +Y.
---@return sg.Rotation
function sg.MakeLookRotation(forward, up) end

---Blends two rotations at a steady rate along the shorter arc.
---```lua
---print(sg.Slerp({ 0, 0, 0, 1 }, { 0, 1, 0, 1 }, 0.5):GetAngleDegrees()) --> about 45
---```
---@param a sg.RotationLike
---@param b sg.RotationLike
---@param t number 0 gives `a` and 1 gives `b`.
---@return sg.Rotation
function sg.Slerp(a, b, t) end

---The size of the smallest turn between two rotations.
---```lua
---print(sg.AngularDistanceDegrees({ 0, 0, 0, 1 }, { 0, 1, 0, 1 })) --> about 90
---```
---@param a sg.RotationLike
---@param b sg.RotationLike
---@return number
function sg.AngularDistanceDegrees(a, b) end

---The size of the smallest turn between two rotations.
---```lua
---print(sg.AngularDistanceRadians({ 0, 0, 0, 1 }, { 0, 1, 0, 1 })) --> about 1.571
---```
---@param a sg.RotationLike
---@param b sg.RotationLike
---@return number
function sg.AngularDistanceRadians(a, b) end
