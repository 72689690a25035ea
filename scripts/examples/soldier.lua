-- A soldier picks up a gun, rides a moving platform, and drops the gun on the far side.
-- His health bar stays upright however he turns, and a camera trails him.
local sg = require "scenegraph"

local world = sg.world()
local KEEP_GLOBAL = { KeepGlobal = true }

local function mesh(min, max)
  return sg.mesh_component { Bounds = { Min = min, Max = max } }
end

local gun = world:Spawn {
  Name = "Gun",
  Translation = { Left = 3 },
  Components = { mesh({ -0.05, 0, -0.2 }, { 0.05, 0.2, 0.7 }) },
}

local ferry = sg.keyframed_movement_component {}
ferry:SetKeyframes {
  {
    Transform = {
      Translation = { Left = 3, Up = 2, Forward = 14 },
      Rotation = sg.MakeRotationDegrees({ Up = 1 }, 90),
    },
    Duration = 3,
    Easing = "ease_in_out",
  },
}
local platform = world:Spawn {
  Name = "Platform",
  Translation = { Left = 3, Forward = 4 },
  Components = { ferry, mesh({ -1.5, -0.2, -1.5 }, { 1.5, 0, 1.5 }) },
}

local mission = sg.component:Extend("mission", { Speed = 3 })

function mission:WalkTo(target)
  self.Entity:LookAt(target)
  repeat
    local dt = sg.NextTick()
  until self.Entity:MoveTowards(target, self.Speed * dt) == 0
end

function mission:OnSimulate()
  local soldier = self.Entity

  self:WalkTo(gun)
  gun.Parent = soldier:Find(".Hand")
  gun.LocalTransform = sg.transform()

  -- An origin moves him with the platform, and leaves his place in the hierarchy alone.
  self:WalkTo(platform)
  soldier:SetOrigin(platform, KEEP_GLOBAL)
  ferry:Play()
  while ferry:IsPlaying() do
    sg.NextTick()
  end
  soldier:ResetOrigin(KEEP_GLOBAL)

  gun:SetParent(world:GetSimulationEntity(), KEEP_GLOBAL)
  self:WalkTo(soldier:TransformPoint(sg.vector3 { Forward = 4 }))
end

local soldier = world:Spawn {
  Name = "Soldier",
  Components = { mission {}, mesh({ -0.3, 0, -0.2 }, { 0.3, 1.8, 0.2 }) },
  Children = {
    { Name = "Hand", Translation = { Left = -0.4, Up = 1.1, Forward = 0.3 } },
    {
      Name = "HealthBar",
      Translation = { Up = 2.1 },
      Components = { mesh({ -0.5, 0, 0 }, { 0.5, 0.1, 0 }) },
    },
    { Name = "CameraSeat", Translation = { Up = 3, Forward = -6 } },
  },
}
soldier:Find(".HealthBar"):SetOrigin(sg.entity_origin { Entity = soldier, Rotation = false })

local follow = sg.component:Extend("follow", { Rate = 3 })

function follow:OnPostPhysics(dt)
  self.Entity:Damp(self.Seat, self.Rate, dt)
  self.Entity:LookAt(self.Subject)
end

world:Spawn {
  Name = "Camera",
  Facing = "-Z",
  Translation = { Up = 3, Forward = -6 },
  Components = {
    sg.camera_component {},
    follow { Seat = soldier:Find(".CameraSeat"), Subject = soldier },
  },
}

return world
