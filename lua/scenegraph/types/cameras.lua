---@meta _
-- # Cameras
-- Screen points run from 0, 0 at the top left to 1, 1. A matrix is an array of 16 numbers,
-- column-major, as in glTF and OpenGL, for either `Facing`.

---@class sg.CameraComponent
local Camera = {}

---The view matrix, from the space of the render matrices to the camera's, where it looks along -Z.
---It ignores the camera's scale. It takes the camera as the last `UpdateLocalToWorld` drew it, with
---that call's `Center` and `Alpha`. Before any such call, it uses the global transform.
---```lua
---local camera = sg.camera_component{}
---e:AddComponents{ camera }
---print(camera:GetView()[13]) --> 10.0
---```
---@param out? number[] An array to fill, in place of a new one.
---@return number[]
function Camera:GetView(out) end

---The projection matrix, from the camera's space to clip space, with depth from -1 to 1. An
---orthographic camera without `ZFar` gets a far plane 10,000 beyond the near one.
---```lua
---local camera = sg.camera_component{ Type = "orthographic", XMag = 4, ZFar = 100 }
---e:AddComponents{ camera }
---print(camera:GetProjection()[1]) --> 0.25
---```
---@param out? number[] An array to fill, in place of a new one.
---@return number[]
function Camera:GetProjection(out) end

---The ray through a point of the screen, ready for `Raycast`: its start on the near plane, and its
---unit direction. Both are in the world.
---```lua
---local camera = sg.camera_component{ ZNear = 1 }
---e:AddComponents{ camera }
---print(camera:ScreenToRay(0.5, 0.5)) --> 10.0 0.0 1.0 0.0 0.0 1.0
---```
---@param x number From 0 at the left to 1 at the right.
---@param y number From 0 at the top to 1 at the bottom.
---@return number x
---@return number y
---@return number z
---@return number dx
---@return number dy
---@return number dz
function Camera:ScreenToRay(x, y) end

---Where a point of the world appears on the screen.
---```lua
---local camera = sg.camera_component{}
---e:AddComponents{ camera }
---print(camera:WorldToScreen(10, 0, 5)) --> 0.5 0.5 5.0
---```
---@param point sg.Target
---@param drawn? boolean If true, `point` must be an entity. It and the camera are then taken as
---they were last drawn, so that a label does not jitter.
---@return number x
---@return number y
---@return number depth The distance along the camera's forward. It is negative behind the camera.
---@overload fun(self: sg.CameraComponent, x: number, y: number, z: number): number, number, number
function Camera:WorldToScreen(point, drawn) end
