-- The player's character: a ball that slides over the level, and a model that keeps pace with it.
local sg = require "scenegraph"

local RADIUS, WALK, RUN, JUMP, GRAVITY = 0.4, 2.2, 5.5, 7.5, 20
local STEEPEST = math.cos(math.rad(50))
local SOLID = { Tag = "solid" }
local ZERO = sg.vector3()

local hero = sg.component:Extend("hero", {
  Radius = RADIUS,
  Wish = ZERO, -- the unit direction that the player asks for, or zero
  Running = false,
  Jumping = false,
  Velocity = ZERO,
  Rise = 0,
  Grounded = true,
  Gait = {},
})

---Moves the ball as far as it can go, and says whether it met the ground. A fall ends there.
---@param ball sg.Entity
---@param motion sg.Vector3
---@param falling boolean
---@return boolean landed
local function slide(ball, motion, falling)
  for _ = 1, 4 do
    local length = motion:Length()
    if length < 1e-9 then
      break
    end
    local hit, distance, nx, ny, nz = ball.World:SphereCast(ball, RADIUS, motion, length, SOLID)
    local part = hit and distance / length or 1
    ball:Translate("world", motion * part)
    if not hit then
      break
    elseif falling and ny >= STEEPEST then
      return true
    end
    local too_steep = not falling and ny > 0 and ny < STEEPEST
    local normal = sg.vector3(nx, too_steep and 0 or ny, nz):MakeUnitVector()
    motion = (motion - normal * sg.DotProduct(motion, normal)) * (1 - part)
  end
  return false
end

---@param dt number
function hero:OnPrePhysics(dt)
  local ball = self.Entity
  local hit, _, nx, ny, nz, depth = ball.World:SphereCast(ball, RADIUS, ZERO, 0, SOLID)
  if hit then -- the door has moved into it
    ball:Translate("world", nx * depth, ny * depth, nz * depth)
  end

  local wanted = self.Wish * (self.Running and RUN or WALK)
  self.Velocity = sg.Lerp(wanted, self.Velocity, math.exp(-10 * dt))
  local before = ball.GlobalPosition
  slide(ball, self.Velocity * dt, false)
  local speed = ball:DistanceTo(before) / dt

  if self.Grounded then -- pressing down keeps it on a slope that drops away
    self.Rise = self.Jumping and JUMP or -2
  end
  self.Rise = self.Rise - GRAVITY * dt
  self.Grounded = slide(ball, sg.vector3(0, self.Rise * dt, 0), self.Rise < 0)

  if self.Wish ~= ZERO then
    ball:TurnTowards(ball.GlobalPosition + self.Wish, 12 * dt)
  end
  self:Animate(speed)
end

---@param speed number
function hero:Animate(speed)
  local gait = self.Gait
  gait.Idle = math.max(1 - speed / WALK, 0)
  gait.Run = math.min(math.max((speed - WALK) / (RUN - WALK), 0), 1)
  gait.Walk = 1 - gait.Idle - gait.Run
  self.Model:Blend(gait, { Speed = self.Grounded and 1 or 0.25 })
end

---@return boolean
function hero:IsNoisy()
  return self.Grounded and self.Gait.Run > 0.5
end

return hero
