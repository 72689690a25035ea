-- A sentry flies its route, turns to the sound of running, and sees what its lamp shines on.
local sg = require "scenegraph"

local SPEED, TURN, SIGHT, HEARING, CONE = 1.5, 2.2, 9, 4, math.rad(27)
local SECONDS_TO_CATCH = 1

local sentry = sg.component:Extend("sentry", { Alarm = 0, Stop = 1 })

function sentry:OnBeginSimulation()
  self.Lamp = assert(self.Entity:FindChild("Lamp"))
  self.Light = sg.spot_light_component {
    Intensity = 120,
    Range = SIGHT,
    InnerConeAngle = CONE * 0.85,
    OuterConeAngle = CONE,
  }
  self.Lamp:AddComponents { self.Light }
end

---@param target sg.Entity
---@return boolean
function sentry:Sees(target)
  local lamp = self.Lamp
  local direction = (target.GlobalPosition - lamp.GlobalPosition):MakeUnitVector()
  return sg.DotProduct(direction, sg.vector3(lamp:GetForward())) > math.cos(CONE)
    and lamp.World:Raycast(lamp, direction, SIGHT) == target
end

---Turns towards a place on the ground, and returns the angle that is left.
---@param x number
---@param z number
---@param dt number
---@return number
function sentry:Face(x, z, dt)
  return self.Entity:TurnTowards(x, self.Entity.GlobalPosition.Y, z, TURN * dt)
end

---@param dt number
function sentry:Patrol(dt)
  local body = self.Entity
  local route = body.Data.Route
  local stop = route[self.Stop]
  if self:Face(stop[1], stop[3], dt) < 0.3 and body:MoveTowards(stop, SPEED * dt) == 0 then
    self.Stop = self.Stop % #route + 1
  end
end

---@param dt number
function sentry:OnPostPhysics(dt)
  local prey = self.Hero.Entity
  local seen = self:Sees(prey)
  if seen or self.Hero:IsNoisy() and self.Entity:DistanceTo(prey) < HEARING then
    self:Face(prey.GlobalPosition.X, prey.GlobalPosition.Z, dt)
  else
    self:Patrol(dt)
  end
  self.Alarm = math.min(math.max(self.Alarm + (seen and dt / SECONDS_TO_CATCH or -dt / 2), 0), 1)
  self.Light.Color = { 1, 0.7 - 0.65 * self.Alarm, 0.15 - 0.1 * self.Alarm }
  if self.Alarm == 1 then
    self.Score.Outcome = self.Score.Outcome or "caught"
  end
end

return sentry
