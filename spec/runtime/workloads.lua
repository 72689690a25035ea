-- What scale_spec.lua counts the instructions of: each at a small size, and then a large one.
local sg = require "scenegraph"

local part = sg.component:Extend("part")
local sleeper = sg.component:Extend("sleeper")
local never = sg.event()

function sleeper.Wait(_, wait)
  return wait
end

function sleeper:OnSimulate()
  sg.StartRoutine(self, "Wait", 1000)
  sg.StartRoutine(self, "Wait", never)
  sg.StartRoutine(self, "Wait", sg.After(self, 1000, "Wait"))
  sg.Sleep(1000)
end

local function grow(count)
  local world = sg.world()
  local top = world:Spawn {}
  local bottom = top
  return function()
    for _ = 1, count do
      bottom = world:Spawn { Parent = bottom, Components = { part {} } }
      top.Parent = world:Spawn { Components = { part {} } }
      top = top.Parent
    end
  end
end

local function dismantle(count)
  local world, chain = sg.world(), {}
  for place = 1, count do
    chain[place] = world:Spawn { Parent = chain[place - 1], Components = { part {} } }
  end
  return function()
    for _, entity in ipairs(chain) do
      entity.Enabled = false
    end
    world:entity({}):AddEntities(chain)
  end
end

local function tick(count)
  local world = sg.world()
  for _ = 1, count do
    world:Spawn { Tags = { "prop" }, Components = { sleeper {}, sg.mesh_component {} } }
  end
  world:Tick()
  return function()
    for _ = 1, 20 do
      world:Tick()
    end
  end
end

local workloads = {}
for _, prepare in ipairs { grow, dismantle, tick } do
  for _, count in ipairs { 100, 1000 } do
    workloads[#workloads + 1] = function()
      return prepare(count)
    end
  end
end
return workloads
