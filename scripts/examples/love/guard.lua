-- A guard patrols its posts, sees what its lamp shines on, hears running, and gives chase.
local sg = require "scenegraph"

local SIGHT, CONE, HEARING, TOUCH = 9, math.rad(28), 4.5, 1.2
local SECONDS_TO_NOTICE, SECONDS_TO_FORGET, HEAD_START = 0.6, 2, 1
local WALK, RUN = { Speed = 1.5, Within = 0.5 }, { Speed = 4, Within = 0.5 }
local NECK = { MaxAngle = math.rad(75) }

local guard = sg.component:Extend("guard", {
  WalkSpeed = WALK.Speed,
  RunSpeed = RUN.Speed,
  Post = 0,
  Glance = 0, -- how far to its left it looks
  Suspicion = 0, -- it starts to chase at 1, and gives up at 0
  Chasing = false,
  Alarmed = false, -- it knows where the hero is, for good
})

function guard:OnBeginSimulation()
  local entity = self.Entity
  self.Head = assert(entity:FindDescendant("Head"))
  self.Lamp = assert(entity:FindDescendant("Lamp"))
  self.Light = sg.spot_light_component {
    Intensity = 150,
    Range = SIGHT,
    InnerConeAngle = CONE * 0.85,
    OuterConeAngle = CONE,
  }
  self.Lamp:AddComponents { self.Light }
  self.Gaze = entity.World:Spawn { Name = "Gaze", Parent = entity, Translation = { 0, 0, 4 } }
  self.Score.Changed:Subscribe(self, "OnScore")
  self.Brain = sg.StartRoutine(self, "Patrol")
end

function guard:OnScore()
  if self.Score.Left == 0 then
    sg.After(self, HEAD_START, "OnAlarm")
  end
end

function guard:OnAlarm()
  self.Alarmed = true
end

-- The routine. Each step returns what to wait for, and the name of the next step. ---------------

function guard:Patrol()
  self.Post, self.Glance = self.Post % #self.Posts + 1, 0
  return self.Body:GoTo(self.Posts[self.Post], WALK), "LookLeft"
end

function guard:LookLeft()
  self.Glance = 6
  return 1 + self.Entity.World:Random(), "LookRight"
end

function guard:LookRight()
  self.Glance = -6
  return 1 + self.Entity.World:Random(), "Patrol"
end

function guard:Chase()
  return self.Body:GoTo(self.Hero.Entity, RUN), "Seize"
end

---@param arrived boolean
function guard:Seize(arrived)
  if arrived then
    return self.Score:End("caught")
  end
  -- The hero is out of reach, as on a crate or the lift, so the guard gets as near as it can.
  local path = self.Navigation:FindPath(self.Entity, self.Hero.Entity)
  if path then
    self.Body:GoTo(path[#path], RUN)
  end
  return 0.5, "Chase"
end

function guard:Search()
  self.Glance = 0
  local place = self.Navigation:GetRandomPoint(self.Entity, 4)
  return place and self.Body:GoTo(place, WALK) or 0, "LookLeft"
end

-- The senses, which interrupt the routine. ------------------------------------------------------

---@return boolean
function guard:Sees()
  local lamp, hero = self.Lamp, self.Hero
  local direction = (hero.Chest.GlobalPosition - lamp.GlobalPosition):MakeUnitVector()
  return sg.DotProduct(direction, sg.vector3(lamp:GetForward())) > math.cos(CONE)
    and lamp.World:Raycast(lamp, direction, SIGHT, { Ignore = self.Entity }) == hero.Entity
end

---@return boolean
function guard:Hears()
  return self.Entity:DistanceTo(self.Hero.Entity) < (self.Hero:IsNoisy() and HEARING or TOUCH)
end

---@param dt number
function guard:OnPostPhysics(dt)
  self.Head:Aim(self.Gaze, NECK) -- the lamp turns with the head
  local senses = self.Alarmed or self:Hears() or self:Sees()
  if senses or self.Chasing then
    self.Gaze:Damp(self.Hero.Chest, 8, dt)
  else
    self.Gaze:Damp(sg.vector3(self.Entity:TransformPoint(self.Glance, 0, 4)), 3, dt)
  end

  local change = senses and dt / SECONDS_TO_NOTICE or -dt / SECONDS_TO_FORGET
  self.Suspicion = math.min(math.max(self.Suspicion + change, 0), 1)
  self.Light.Color = { 1, 0.7 - 0.62 * self.Suspicion, 0.15 - 0.1 * self.Suspicion }
  if self.Suspicion == (self.Chasing and 0 or 1) then
    self.Chasing = not self.Chasing
    self.Brain:Go(self.Chasing and "Chase" or "Search")
  end
end

return guard
