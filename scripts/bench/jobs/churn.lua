-- A thousand frames of edits, with every tree moving as well. Times are per entity in the scene.

local measure = require("measure")
local plan = require("churn_plan")
local scenes = require("scenes")
local tables = require("peers.tables")
local update = require("jobs.update")

local FRAMES, REPEATS = 1000, 3

local now = measure.now
local jobs = {}

---@param frame bench.ChurnFrame
local function edit(world, entities, frame)
  local spawn, reparent, description = frame.spawn, frame.reparent, {}
  for _, i in ipairs(frame.destroy) do
    entities[i]:Destroy()
  end
  for k = 1, #spawn, 2 do
    local pose = scenes.pose(spawn[k])
    description.Parent, description.Translation = entities[spawn[k + 1]], pose.Translation
    description.Rotation, description.Scale = pose.Rotation, pose.Scale
    entities[spawn[k]] = world:Spawn(description)
  end
  for k = 1, #reparent, 2 do
    entities[reparent[k]]:SetParent(entities[reparent[k + 1]])
  end
end

-- Lowers each frame's times to this run's. A pause that the system causes falls on another frame
-- in the next run; one that we cause falls on the same frame, and stays.
local function replay(library, scene, frames, updates, wholes)
  local world = library.world()
  local entities = scenes.build(world, scene)
  entities[0] = world:GetSimulationEntity()
  world:Update()
  collectgarbage()
  for number, frame in ipairs(frames) do
    local start = now()
    edit(world, entities, frame)
    scenes.move(entities, frame.tops, number)
    local edited = now()
    world:Update()
    local finish = now()
    updates[number] = math.min(updates[number] or math.huge, finish - edited)
    wholes[number] = math.min(wholes[number] or math.huge, finish - start)
  end
  return world, entities
end

local function mean(list)
  local sum = 0
  for _, value in ipairs(list) do
    sum = sum + value
  end
  return sum / #list
end

local function worst(list)
  local most = 0
  for _, value in ipairs(list) do
    most = math.max(most, value)
  end
  return most
end

function jobs.run(library, shape, size)
  local scene = scenes.make(shape, size)
  local frames, result = plan(scene, FRAMES)
  local updates, wholes, world, entities = {}, {}, nil, nil
  for _ = 1, REPEATS do
    world, entities = replay(library, scene, frames, updates, wholes)
  end
  for _, frame in ipairs(frames) do
    scenes.move(entities, frame.tops, 0)
  end
  local after = update.time_full(world, entities, result)

  local model = scenes.build(tables.world(), result)
  scenes.move(model, result.tops, measure.LAST_PASS)
  local expected = measure.digest(model)
  assert(world:Stats().Entities == size, "the population has drifted")
  assert(math.abs(measure.digest(entities) / expected - 1) < 1e-9, "Lua tables disagree")

  return {
    after = after,
    worst = worst(updates) / size,
    mean = mean(updates) / size,
    worst_frame = worst(wholes) / size,
    mean_frame = mean(wholes) / size,
  }
end

return jobs
