-- Animates a character: its gait keeps pace with it, and its feet rest on slopes and stairs.
local sg = require "scenegraph"

local REACH = 0.4 -- how far above or below the character a foot looks for the ground
local QUICK, SLOW = 25, 7 -- how fast the feet and the hips follow a change, as a share a second
local SOLID = { Tag = "solid" }
local BLEND = { Free = { Idle = true, Jump = true } } -- these two do not stretch the stride
local SOLE = { Axis = { Up = 1 } }

local legs = sg.component:Extend("legs", { Airborne = 0, Sink = 0, Weights = {} })
legs.Order = -1 -- the body is posed before a guard turns its head

function legs:OnBeginSimulation()
  local entity = self.Entity
  self.Hips = entity:FindDescendant("Hips")
  self.Feet = {
    { Bone = entity:FindDescendant("FootL"), Rise = 0 },
    { Bone = entity:FindDescendant("FootR"), Rise = 0 },
  }
end

---@param dt number
function legs:OnPostPhysics(dt)
  self:Stride(dt)
  self:Plant(dt)
end

---@param dt number
function legs:Stride(dt)
  local x, _, z = self.Body:GetActualVelocity()
  local speed, walk, run = math.sqrt(x * x + z * z), self.WalkSpeed, self.RunSpeed
  self.Airborne = sg.Lerp(self.Airborne, self.Body.Ground and 0 or 1, QUICK * dt)

  local weights, standing = self.Weights, 1 - self.Airborne
  local moving = math.min(speed / walk, 1)
  local running = math.min(math.max((speed - walk) / (run - walk), 0), 1)
  weights.Idle = standing * (1 - moving)
  weights.Walk = standing * (moving - running)
  weights.Run = standing * running
  weights.Jump = self.Airborne
  self.Entity:GetModel():Blend(weights, BLEND)
end

---The clips walk on a level floor. Each foot is moved by as much as the ground under it differs.
---@param dt number
function legs:Plant(dt)
  local world, floor = self.Entity.World, self.Entity.GlobalPosition.Y
  for _, foot in ipairs(self.Feet) do
    local x, y, z = foot.Bone:GetGlobalPosition()
    local hit, distance, nx, ny, nz = world:Raycast(x, floor + REACH, z, 0, -1, 0, 2 * REACH, SOLID)
    local rests = hit and self.Body.Ground
    foot.Rise = sg.Lerp(foot.Rise, rests and REACH - distance or 0, QUICK * dt)
    foot.Place = sg.vector3(x, y + foot.Rise, z)
    local tilt = rests and sg.vector3(nx, ny - 1, nz) or sg.vector3() -- the ground's, from level
    foot.Up = sg.vector3(foot.Bone:GetUp()) + tilt
  end
  -- The hips sink, so that the lower foot can reach. The clips put them back in the next tick.
  local lowest = math.min(self.Feet[1].Rise, self.Feet[2].Rise)
  self.Sink = self.Sink + (lowest - self.Sink) * SLOW * dt
  self.Hips:Translate("world", 0, self.Sink, 0)
  for _, foot in ipairs(self.Feet) do
    foot.Bone:Reach(foot.Place)
    foot.Bone:Aim(foot.Bone.GlobalPosition + foot.Up, SOLE)
  end
end

return legs
