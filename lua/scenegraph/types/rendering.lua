---@meta _
-- # Render matrices
-- A render matrix is the float32 world matrix that an entity is drawn with. It changes only in
-- `UpdateLocalToWorld`, so gameplay should read global transforms instead.

---@class sg.World
local World = {}

---Refreshes the render matrices that are out of date, and returns how many it wrote.
---```lua
---world:UpdateLocalToWorld()
---child:Translate("world", 0, 1, 0)
---print(world:UpdateLocalToWorld()) --> 1
---```
---@param options? sg.RenderOptions
---@return integer written
function World:UpdateLocalToWorld(options) end

---The entities' render matrices in one string, sixteen floats each, ready for an instance buffer. A
---group's gaps and disabled members give zeros. It raises for an entity that has no matrix yet.
---```lua
---world:UpdateLocalToWorld()
---print(#world:PackLocalToWorld{ e, child }) --> 128
---```
---@param entities sg.Entity[]|sg.Group
---@return string
function World:PackLocalToWorld(entities) end

---The enabled entities whose mesh bounds, as they are drawn, reach into the camera's view. A box
---just off a corner of the view may be included.
---```lua
---e:AddComponents{ sg.mesh_component{ Bounds = { Min = { -1, -1, -1 }, Max = { 1, 1, 1 } } } }
---local eye = world:Spawn{ Components = { sg.camera_component{} } }
---eye:LookAt(e)
---print(world:GetVisible(eye)[1].Name) --> Ship
---```
---@param camera sg.Entity|sg.CameraComponent
---@param out? sg.Entity[] An array to empty and fill, in place of a new one.
---@return sg.Entity[]
function World:GetVisible(camera, out) end

---How to draw this frame.
---@class (exact) sg.RenderOptions
---With `Interpolate`, the pose to draw: 0 is that of the tick before last, and 1 that of the last
---tick. Pass what `Advance` returned.
---@field Alpha? number
---@field Center? sg.Entity|sg.Vector3Like The point that the matrices are relative to.

---@class sg.Entity
---If false, its own motion is not blended between ticks. It is drawn with its present local
---transform, on top of its origin's blended pose, and its children follow. Use this for a camera
---that the mouse turns.
---```lua
---local smooth = sg.world{ Interpolate = true }
---local eye = smooth:Spawn{}
---eye.Interpolate = false
---smooth:Tick()
---eye:SetLocalPosition(4, 0, 0)
---smooth:UpdateLocalToWorld{ Alpha = 0.5 }
---print(eye:GetLocalToWorld()[13]) --> 4.0
---```
---@field Interpolate boolean
---Applied to the geometry before the entity's transform: a pivot, a squash, a shear. Its
---descendants and followers inherit it.
---```lua
---e.PostTransformMatrix = sg.transform{ Scale = { Up = 3 } }:ToMatrix()
---print(e.GlobalScale.Up, child.GlobalPosition.Up) --> 1.0 3.0
---```
---@field PostTransformMatrix sg.MatrixLike?
local Entity = {}

---Its render matrix, or nil if it has none yet.
---```lua
---world:UpdateLocalToWorld{ Center = e }
---print(child:GetLocalToWorld():Decompose().Translation) --> vector3{Left=0, Up=1, Forward=0}
---```
---@return sg.Matrix?
function Entity:GetLocalToWorld() end

---Draws it with this world matrix from now on, whatever its transform. Its descendants and
---followers are drawn relative to that.
---```lua
---e:SetLocalToWorld(sg.matrix())
---world:UpdateLocalToWorld()
---print(child:GetLocalToWorld()[13], child.GlobalPosition.Left) --> 0.0 10.0
---```
---@param matrix sg.MatrixLike
function Entity:SetLocalToWorld(matrix) end

---Undoes `SetLocalToWorld`.
---```lua
---e:ResetLocalToWorld()
---```
function Entity:ResetLocalToWorld() end

---Call it after a teleport, so that the subtree is not drawn part of the way there, pushes no
---character on the way, and is noticed there by no trigger.
---```lua
---e:SetLocalPosition(500, 0, 0)
---e:ResetInterpolation()
---```
function Entity:ResetInterpolation() end
