-- A tick of 100 entities whose hooks turn them: in a crowd of entities without hooks, and alone.

local measure = require("measure")
local scenes = require("scenes")

local HOOKED, TICKS = 100, 100

local jobs = {}

local function time_ticks(sg, world, parent_of)
  local calls = 0
  local spinner = sg.component:Extend("spinner")
  function spinner:OnPrePhysics(dt)
    self.Entity:RotateY("object", dt)
    calls = calls + 1
  end
  for i = 1, HOOKED do
    world:Spawn { Parent = parent_of(i), Components = { spinner {} } }
  end
  local time = measure.best(function()
    calls = 0
    local start = measure.now()
    for _ = 1, TICKS do
      world:Tick()
    end
    assert(calls == HOOKED * TICKS, "a hook did not run")
    return measure.now() - start
  end)
  return time / TICKS
end

local function compare(sg, shape, size, nested)
  local crowd, alone, random = sg.world(), sg.world(), scenes.random(5)
  local entities = scenes.build(crowd, scenes.make(shape, size - HOOKED))
  local parent = nested and alone:Spawn {} or nil
  return {
    time = time_ticks(sg, crowd, function()
      return nested and entities[random(#entities)] or nil
    end),
    alone = time_ticks(sg, alone, function()
      return parent
    end),
  }
end

function jobs.top_level(sg, shape, size)
  return compare(sg, shape, size, false)
end

function jobs.nested(sg, shape, size)
  return compare(sg, shape, size, true)
end

return jobs
