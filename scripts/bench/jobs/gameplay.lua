-- Hooks as games write them, for this module or peers/table_game.lua. Times are per component.

local scenes = require("scenes")
local scripts = require("scripts")

local jobs = {}

local function time_hook(sg, size, hook)
  local world, components = sg.world(), {}
  local class = sg.component:Extend("walker", { Speed = 2, OnPrePhysics = hook })
  for i = 1, size do
    local pose = scenes.pose(i)
    components[i] = class {}
    world:Spawn {
      Translation = pose.Translation,
      Rotation = pose.Rotation,
      Scale = pose.Scale,
      Components = { components[i] },
    }
  end
  return scripts.time_ticks(components, function()
    world:Tick(scripts.STEP)
  end)
end

function jobs.steer(sg, _, size)
  local target = sg.vector3(1000, 0, 2000)
  return time_hook(sg, size, function(self, dt)
    local e, step = self.Entity, self.Speed * dt
    e.LocalPosition = e.LocalPosition + (target - e.GlobalPosition):MakeUnitVector() * step
  end)
end

function jobs.forward(sg, _, size)
  return time_hook(sg, size, function(self, dt)
    self.Entity:MoveForward(self.Speed * dt)
  end)
end

return jobs
