-- A camera on a boom behind its target. A wall shortens the boom at once; it grows back slowly.
local sg = require "scenegraph"

local CHEST, HEIGHT, LENGTH, CLEARANCE = 0.6, 1.6, 5.5, 0.3
local UP = sg.vector3(0, 1, 0)
local SOLID = { Tag = "solid" }

local chase_camera =
  sg.component:Extend("chase_camera", { Yaw = 0, Pitch = 0.3, Boom = LENGTH, Level = 0 })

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
  local feet = self.Target.GlobalPosition
  self.Level = sg.Lerp(self.Level, feet.Y, 10 * dt) -- lags, so that stairs do not shake the view
  local chest = feet + UP * CHEST
  local rise = math.max(self.Level + HEIGHT - chest.Y, 0)
  local _, headroom = camera.World:SphereCast(chest, CLEARANCE, UP, rise, SOLID)
  camera.GlobalPosition = chest + UP * (headroom or rise)
  local back = -sg.vector3(camera:GetForward())
  local _, room = camera.World:SphereCast(camera, CLEARANCE, back, LENGTH, SOLID)
  self.Boom = math.min(room or LENGTH, self.Boom + 5 * dt)
  camera:MoveForward(-self.Boom)
end

return chase_camera
