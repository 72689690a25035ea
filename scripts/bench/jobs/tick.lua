-- A tick of 100 entities whose hooks turn them: in a crowd of entities without hooks, and alone.

local measure = require("measure")
local scenes = require("scenes")

local HOOKED, TICKS = 100, 10

local jobs = {}

-- Adds the hooked entities, and returns a function that times a tick.
local function hook(sg, world, parent_of)
  local calls = 0
  local spinner = sg.component:Extend("spinner")
  function spinner:OnPrePhysics(dt)
    self.Entity:RotateY("object", dt)
    calls = calls + 1
  end
  for _ = 1, HOOKED do
    world:Spawn { Parent = parent_of(), Components = { spinner {} } }
  end
  return function()
    calls = 0
    local start = measure.now()
    for _ = 1, TICKS do
      world:Tick()
    end
    assert(calls == HOOKED * TICKS, "a hook did not run")
    return (measure.now() - start) / TICKS
  end
end

local function compare(sg, shape, size, nested)
  local crowd, alone, random = sg.world(), sg.world(), scenes.random(5)
  local entities = scenes.build(crowd, scenes.make(shape, size - HOOKED))
  local parent = nested and alone:Spawn {} or nil
  local tick_crowd = hook(sg, crowd, function()
    return nested and entities[random(#entities)] or nil
  end)
  local tick_alone = hook(sg, alone, function()
    return parent
  end)
  local time, time_alone = measure.best(function()
    return tick_crowd(), tick_alone()
  end)
  return { time = time, alone = time_alone }
end

function jobs.top_level(sg, shape, size)
  return compare(sg, shape, size, false)
end

function jobs.nested(sg, shape, size)
  return compare(sg, shape, size, true)
end

return jobs
