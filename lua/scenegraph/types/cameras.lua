---@meta _
-- # Cameras
-- Screen points run from 0, 0 at the top left to 1, 1. A matrix is an array of 16 numbers,
-- column-major, as in glTF and OpenGL, for either `Facing`.

---@class sg.CameraComponent
local Camera = {}

---From the space of the render matrices to the camera's, in which it looks along -Z. It has no
---scale, and agrees with the last `UpdateLocalToWorld`, its `Center` and `Alpha` included; before
---the first, with the global transform. Pass `out` to reuse an array.
---```lua
---local camera = sg.camera_component{}
---e:AddComponents{ camera }
---print(camera:GetView()[13]) --> 10.0
---```
---@param out? number[]
---@return number[]
function Camera:GetView(out) end

---From the camera's space to clip space, with depth from -1 to 1. An orthographic camera without
---`ZFar` gets a far plane 10,000 behind the near one.
---```lua
---local camera = sg.camera_component{ Type = "orthographic", XMag = 4, ZFar = 100 }
---e:AddComponents{ camera }
---print(camera:GetProjection()[1]) --> 0.25
---```
---@param out? number[]
---@return number[]
function Camera:GetProjection(out) end

---A world point on the near plane and a unit direction, ready for `Raycast`.
---```lua
---local camera = sg.camera_component{ ZNear = 1 }
---e:AddComponents{ camera }
---print(camera:ScreenToRay(0.5, 0.5)) --> 10.0 0.0 1.0 0.0 0.0 1.0
---```
---@param x number
---@param y number
---@return number x
---@return number y
---@return number z
---@return number dx
---@return number dy
---@return number dz
function Camera:ScreenToRay(x, y) end

---Where a point appears, and its depth along the camera's forward, which is negative behind it.
---With `drawn`, it takes an entity and the camera as they were last drawn, so that a label does not
---jitter.
---```lua
---local camera = sg.camera_component{}
---e:AddComponents{ camera }
---print(camera:WorldToScreen(10, 0, 5)) --> 0.5 0.5 5.0
---```
---@param point sg.Target
---@param drawn? boolean
---@return number x
---@return number y
---@return number depth
---@overload fun(self: sg.CameraComponent, x: number, y: number, z: number): number, number, number
function Camera:WorldToScreen(point, drawn) end
