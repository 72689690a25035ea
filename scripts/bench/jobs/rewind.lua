-- Snapshots, alone and in a rollback loop.

local measure = require("measure")
local scripts = require("scripts")

local COMPONENTS_IN, REPLAYED = 10, 8

local jobs = {}

-- A tree with three children to a parent.
local function grow(sg, size)
  local world, entities = sg.world(), {}
  for i = 1, size do
    local parent = entities[math.floor((i + 1) / 3)]
    entities[i] = world:Spawn { Parent = parent, Translation = { i % 5, 0, 0 } }
  end
  world:Tick()
  return world, entities
end

local function time_both(world, disturb)
  local snapshot = world:Snapshot()
  local function take()
    world:Snapshot(snapshot)
  end
  local function restore()
    world:Restore(snapshot)
  end
  local function pass()
    disturb()
    local taking = measure.time(take)
    disturb()
    return taking, (measure.time(restore))
  end
  local taking, restoring = measure.best(pass)
  collectgarbage("stop")
  pass()
  local before = collectgarbage("count")
  pass()
  local garbage = (collectgarbage("count") - before) * 1024
  collectgarbage("restart")
  return taking, restoring, garbage
end

function jobs.entities(sg, _, size)
  local world, entities = grow(sg, size)
  local taking, restoring = time_both(world, function()
    entities[1]:MoveForward(1)
    world:Tick()
  end)
  local copying = require("bench_native").time_memcpy(world:Stats().Bytes)
  return { snapshot = taking, restore = restoring, memcpy = copying }
end

local function copy_fields(from, to)
  for i = 1, #from do
    local copy = to[i]
    for key, value in next, from[i] do
      copy[key] = value
    end
  end
end

-- The allowance is three times the memcpy, and a Lua loop that copies each component's fields.
function jobs.components(sg, _, size)
  local world, entities = grow(sg, size)
  local class, components, copies = sg.component:Extend("unit"), {}, {}
  for i = 1, math.floor(size / COMPONENTS_IN) do
    components[i], copies[i] =
      class { Age = 0, Health = 9, Speed = 1.5, Team = "red", Armed = true }, {}
    entities[i * COMPONENTS_IN]:AddComponents { components[i] }
  end
  local taking, restoring, garbage = time_both(world, function()
    for _, component in ipairs(components) do
      component.Age, component.Health = component.Age + 0.5, component.Health - 1
    end
    entities[1]:MoveForward(1)
    world:Tick()
  end)
  local by_hand = measure.best(function()
    return (measure.time(copy_fields, components, copies))
  end)
  local allowance = 3 * require("bench_native").time_memcpy(world:Stats().Bytes) + by_hand
  return { snapshot = taking, restore = restoring, allowance = allowance, garbage_bytes = garbage }
end

-- The world of jobs/saves.lua, in which one of the two fields keeps changing.
function jobs.units(sg, _, size)
  local world, unit, units = sg.world(), sg.component:Extend("unit"), {}
  for i = 1, size do
    units[i] = unit { Health = i % 100, Speed = i / 7 }
    world:Spawn { Name = "Unit " .. i, Components = { sg.collider_component {}, units[i] } }
  end
  local taking, restoring = time_both(world, function()
    for _, own in ipairs(units) do
      own.Health = own.Health + 1
    end
  end)
  return { snapshot = taking, restore = restoring }
end

-- Balls with triggers wander in a field, and each counts those that it meets.
function jobs.rollback(sg, _, size)
  local world, side = sg.world(), math.ceil(math.sqrt(size))
  local ball = sg.component:Extend("ball", { Speed = 2, OnPrePhysics = scripts.walk })
  function ball:OnOverlapBegin()
    self.Met = self.Met + 1
  end
  for i = 1, size do
    world:Spawn {
      Translation = { i % side * 2, 0, math.floor(i / side) * 2 },
      Rotation = sg.MakeRotationRadians({ 0, 1, 0 }, i),
      Components = {
        ball { Age = 0, Met = 0 },
        sg.collider_component { Shape = "sphere", Trigger = true },
      },
    }
  end
  local function ticks(count)
    for _ = 1, count do
      world:Tick()
    end
  end
  ticks(30)
  local snapshot, latest = world:Snapshot(), world:Snapshot()
  local function roll_back()
    world:Snapshot(latest)
    world:Restore(snapshot)
    ticks(REPLAYED)
  end
  local rolling, ticking = measure.best(function()
    local time = measure.time(roll_back)
    return time, measure.time(ticks, REPLAYED) / REPLAYED
  end)
  return { time = rolling, tick = ticking }
end

return jobs
