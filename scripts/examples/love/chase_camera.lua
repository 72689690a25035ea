-- A camera on a boom behind its target. A wall shortens the boom at once; it grows back slowly.
local sg = require "scenegraph"

local HEIGHT, LENGTH, CLEARANCE = 1.2, 5.5, 0.3
local UP = sg.vector3(0, 1, 0)
local SOLID = { Tag = "solid" }

local chase_camera = sg.component:Extend("chase_camera", { Yaw = 0, Pitch = 0.3, Boom = LENGTH })

---@param yaw number
---@param pitch number
function chase_camera:Turn(yaw, pitch)
  self.Yaw = self.Yaw + yaw
  self.Pitch = math.min(math.max(self.Pitch + pitch, -0.2), 1.2)
end

---@param dt number
function chase_camera:OnPostPhysics(dt)
  local camera = self.Entity
  camera:SetEuler(self.Yaw, self.Pitch, 0)
  local _, headroom = camera.World:SphereCast(self.Target, CLEARANCE, UP, HEIGHT, SOLID)
  camera.GlobalPosition = self.Target.GlobalPosition + UP * (headroom or HEIGHT)
  local back = -sg.vector3(camera:GetForward())
  local _, room = camera.World:SphereCast(camera, CLEARANCE, back, LENGTH, SOLID)
  self.Boom = math.min(room or LENGTH, self.Boom + 5 * dt)
  camera:MoveForward(-self.Boom)
end

return chase_camera
