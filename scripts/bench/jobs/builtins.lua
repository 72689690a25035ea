-- The fields of built-in components.

local measure = require("measure")

local jobs = {}

local function spawn_colliders(sg, world, size)
  for i = 1, size do
    world:Spawn { Components = { sg.collider_component { Shape = "sphere", Radius = i } } }
  end
end

function jobs.add(sg, _, size)
  return {
    time = measure.best(function()
      local world = sg.world()
      local seconds = measure.time(spawn_colliders, sg, world, size)
      world:Close()
      return seconds
    end),
  }
end

function jobs.access(sg, _, size)
  local world, light = sg.world(), sg.sphere_light_component {}
  world:Spawn { Components = { light } }
  local function flicker()
    for _ = 1, size do
      light.Intensity = 3.5 - light.Intensity
    end
  end
  return {
    time = measure.best(function()
      return (measure.time(flicker))
    end),
  }
end

return jobs
