---@meta _
-- # Vectors
-- Vectors, rotations, transforms and matrices are immutable. Wherever a call expects one, you may
-- pass the table that its constructor takes.

---A point, a direction or a scale. `*` and `/` take a number, or a vector to work axis by axis.
---```lua
---local v = sg.vector3(1, 2, 3)
---print(v * 2 - { Up = 4 }) --> vector3{Left=2, Up=0, Forward=6}
---print(v.Left, v.Y, v.Z) --> 1.0 2.0 3.0
---```
---@class sg.Vector3
---@operator add(sg.Vector3Like): sg.Vector3
---@operator sub(sg.Vector3Like): sg.Vector3
---@operator mul(number|sg.Vector3Like|sg.Rotation|sg.Transform|sg.Matrix): sg.Vector3
---@operator div(number|sg.Vector3Like): sg.Vector3
---@operator unm: sg.Vector3
---@field Left number Along X.
---@field Up number Along Y.
---@field Forward number Along Z.
---@field X number Another name for `Left`.
---@field Y number Another name for `Up`.
---@field Z number Another name for `Forward`.
local Vector3 = {}

---The three numbers.
---```lua
---print(sg.vector3{ Up = 2 }:Unpack()) --> 0.0 2.0 0.0
---```
---@return number x
---@return number y
---@return number z
function Vector3:Unpack() end

---The distance from zero.
---```lua
---print(sg.vector3(3, 4, 0):Length()) --> 5.0
---```
---@return number
function Vector3:Length() end

---The square of the length.
---```lua
---print(sg.vector3(3, 4, 0):LengthSquared()) --> 25.0
---```
---@return number
function Vector3:LengthSquared() end

---The same direction at length 1. The zero vector gives itself.
---```lua
---print(sg.vector3(0, 5, 0):MakeUnitVector()) --> vector3{Left=0, Up=1, Forward=0}
---```
---@return sg.Vector3
function Vector3:MakeUnitVector() end

---A vector, or a table for `sg.vector3`.
---@alias sg.Vector3Like sg.Vector3|number[]|table<sg.Axis, number>

---Each axis has two names.
---@alias sg.Axis "Left"|"Up"|"Forward"|"X"|"Y"|"Z"

---One number scales all three axes. An axis that a table omits is 1.
---@alias sg.ScaleLike sg.Vector3Like|number

---@class sg
local sg = {}

---Makes a vector. An axis that a table omits is 0.
---```lua
---print(sg.vector3{ Up = 2 } == sg.vector3(0, 2, 0)) --> true
---```
---@param x number
---@param y number
---@param z number
---@return sg.Vector3
---@overload fun(axes?: sg.Vector3Like): sg.Vector3
function sg.vector3(x, y, z) end

---The dot product.
---```lua
---print(sg.DotProduct({ 1, 2, 3 }, { 4, 5, 6 })) --> 32.0
---```
---@param a sg.Vector3Like
---@param b sg.Vector3Like
---@return number
function sg.DotProduct(a, b) end

---The right-handed cross product.
---```lua
---print(sg.CrossProduct({ Left = 1 }, { Up = 1 }).Forward) --> 1.0
---```
---@param a sg.Vector3Like
---@param b sg.Vector3Like
---@return sg.Vector3
function sg.CrossProduct(a, b) end

---How far apart two points are.
---```lua
---print(sg.Distance({ 1, 0, 0 }, { 4, 4, 0 })) --> 5.0
---```
---@param a sg.Vector3Like
---@param b sg.Vector3Like
---@return number
function sg.Distance(a, b) end

---The square of the distance between two points.
---```lua
---print(sg.DistanceSquared({ 1, 0, 0 }, { 4, 4, 0 })) --> 25.0
---```
---@param a sg.Vector3Like
---@param b sg.Vector3Like
---@return number
function sg.DistanceSquared(a, b) end

---Bounces a direction off a surface.
---```lua
---print(sg.ReflectVector({ 1, -1, 0 }, { Up = 1 })) --> vector3{Left=1, Up=1, Forward=0}
---```
---@param direction sg.Vector3Like
---@param normal sg.Vector3Like
---@return sg.Vector3
function sg.ReflectVector(direction, normal) end

---Blends two numbers, vectors or transforms.
---```lua
---print(sg.Lerp(sg.vector3(), sg.vector3(10, 0, 0), 1.5).Left) --> 15.0
---```
---@param a sg.Vector3Like
---@param b sg.Vector3Like
---@param t number 0 gives `a` and 1 gives `b`. Outside that range it carries on past the ends.
---@return sg.Vector3
---@overload fun(a: number, b: number, t: number): number
---@overload fun(a: sg.Transform, b: sg.TransformLike, t: number): sg.Transform
function sg.Lerp(a, b, t) end

---Whether two numbers, or two values of one type, are nearly the same.
---```lua
---print(sg.IsAlmostEqual(sg.vector3(1e-9, 0, 0), sg.vector3())) --> true
---```
---@param a sg.Value|number
---@param b sg.Value|table|number
---@param tolerance? number The most by which each of their numbers may differ. Default 1e-6.
---@return boolean
function sg.IsAlmostEqual(a, b, tolerance) end

---The four value types. Each has `==`, and its `tostring` is Lua source for the same value.
---@alias sg.Value sg.Vector3|sg.Rotation|sg.Transform|sg.Matrix
