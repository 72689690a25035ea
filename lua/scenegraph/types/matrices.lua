---@meta _
-- # Transforms and matrices
-- A transform keeps its three parts apart and cannot shear. A matrix can.

---Scales, then rotates, then translates. `child * parent` composes as the hierarchy does.
---```lua
---local t = sg.transform{ Translation = { Up = 1 }, Scale = 2 }
---print(sg.vector3(1, 1, 0) * t) --> vector3{Left=2, Up=3, Forward=0}
---```
---@class sg.Transform
---@operator mul(sg.TransformLike): sg.Transform
---@field Translation sg.Vector3 Applied last.
---@field Rotation sg.Rotation Applied second.
---@field Scale sg.Vector3 Applied first. A negative axis mirrors.
local Transform = {}

---Ten numbers: three of translation, four of rotation, three of scale.
---```lua
---print(sg.transform{ Scale = 2 }:Unpack()) --> 0.0 0.0 0.0 0.0 0.0 0.0 1.0 2.0 2.0 2.0
---```
---@return number ...
function Transform:Unpack() end

---The local transform that, under `parent`, would give this global one.
---```lua
---local t = sg.transform{ Translation = { Up = 6 } }
---print(t:RelativeTo{ Scale = 2 }.Translation.Up) --> 3.0
---```
---@param parent sg.TransformLike
---@return sg.Transform
function Transform:RelativeTo(parent) end

---A copy with some parts replaced.
---```lua
---print(sg.transform():With{ Scale = 3 }.Scale.Up) --> 3.0
---```
---@param changes sg.TransformParts
---@return sg.Transform
function Transform:With(changes) end

---The matrix that moves points in the same way.
---```lua
---print(sg.transform{ Translation = { Left = 7 } }:ToMatrix()[13]) --> 7.0
---```
---@return sg.Matrix
function Transform:ToMatrix() end

---A transform as a table.
---@class (exact) sg.TransformParts
---@field Translation? sg.Vector3Like Default zero.
---@field Rotation? sg.RotationLike Default no turn.
---@field Scale? sg.ScaleLike Default 1.

---A transform, or a table for `sg.transform`.
---@alias sg.TransformLike sg.Transform|sg.TransformParts

---An affine 4 by 4 matrix.
---```lua
---local m = sg.transform{ Translation = { 4, 5, 6 } }:ToMatrix()
---print(m[13], m[14], m[15]) --> 4.0 5.0 6.0
---```
---@class sg.Matrix
---@operator mul(sg.MatrixLike): sg.Matrix
---@operator len: integer
---@field [integer] number From 1 to 16, column by column as in glTF.
local Matrix = {}

---The sixteen numbers.
---```lua
---print(select("#", sg.matrix():Unpack())) --> 16
---```
---@return number ...
function Matrix:Unpack() end

---The matrix that undoes this one. Raises if there is none.
---```lua
---print(sg.transform{ Scale = 2 }:ToMatrix():Invert()[1]) --> 0.5
---```
---@return sg.Matrix
function Matrix:Invert() end

---The matrix as a transform.
---```lua
---local t, exact = sg.transform{ Scale = 2 }:ToMatrix():Decompose()
---print(t.Scale.Up, exact) --> 2.0 true
---```
---@return sg.Transform
---@return boolean exact False if the matrix has shear, which a transform cannot hold.
function Matrix:Decompose() end

---A matrix, or a table for `sg.matrix`.
---@alias sg.MatrixLike sg.Matrix|number[]

---@class sg
local sg = {}

---Makes a transform.
---```lua
---print(sg.transform{ Scale = { Up = 3 } }.Scale) --> vector3{Left=1, Up=3, Forward=1}
---```
---@param parts? sg.TransformLike Default the identity.
---@return sg.Transform
function sg.transform(parts) end

---Makes a matrix.
---```lua
---local shear = sg.matrix{ 1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
---print(sg.vector3{ Up = 1 } * shear) --> vector3{Left=2, Up=1, Forward=0}
---```
---@param numbers? sg.MatrixLike Sixteen numbers, column by column. The last row must be 0, 0, 0, 1.
---Default the identity.
---@return sg.Matrix
function sg.matrix(numbers) end

---Converts a vector, rotation or transform from Unreal's left-handed axes: X forward, Y right, Z
---up.
---```lua
---print(sg.FromXYZ(sg.vector3(1, 2, 3))) --> vector3{Left=-2, Up=3, Forward=1}
---```
---@generic T: sg.Vector3|sg.Rotation|sg.Transform
---@param value T
---@return T
function sg.FromXYZ(value) end

---Converts back to Unreal's axes.
---```lua
---print(sg.ToXYZ(sg.vector3(-2, 3, 1)):Unpack()) --> 1.0 2.0 3.0
---```
---@generic T: sg.Vector3|sg.Rotation|sg.Transform
---@param value T
---@return T
function sg.ToXYZ(value) end
