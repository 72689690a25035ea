-- Bulk work. Times are per entity in the scene.

local measure = require("measure")
local scenes = require("scenes")

local now = measure.now
local jobs = {}

local function open(library, shape, size)
  local scene, world = scenes.make(shape, size), library.world()
  local entities = scenes.build(world, scene)
  return world, entities, scene, (measure.time(world.Update, world))
end

---The best Update after every top-level entity has moved, without and with those moves.
---@param scene bench.Scene
---@return number, number
function jobs.time_full(world, entities, scene)
  local update, with_moves = measure.best(function(lift)
    local start = now()
    scenes.move(entities, scene.tops, lift)
    local moved = now()
    world:Update()
    local finish = now()
    return finish - moved, finish - start
  end)
  -- Our reads are right without Update, so the answer alone would not show that it did the work.
  local dependents = #entities - #scene.tops
  assert(not world.Stats or world:Stats().Recomposed >= dependents, "Update left work undone")
  return update / #entities, with_moves / #entities
end

local function full_loop(library, shape, size)
  local loop, move, rows = library.loop(scenes.make(shape, size))
  local time = measure.best(function(lift)
    move(lift)
    return (measure.time(loop.update, loop))
  end)
  local answer = measure.digest(rows, function(row)
    return loop:transform_point(row, 1, 2, 3)
  end)
  return { time = time / size, answer = answer }
end

function jobs.full(library, shape, size)
  if library.loop then
    return full_loop(library, shape, size)
  end
  local world, entities, scene, first = open(library, shape, size)
  local time, with_moves = jobs.time_full(world, entities, scene)
  local answer = measure.digest(entities)
  return { time = time, with_moves = with_moves, first = first / size, answer = answer }
end

function jobs.idle(library, shape, size)
  local world, calls = open(library, shape, size), 1000
  local time = measure.best(function()
    local start = now()
    for _ = 1, calls do
      world:Update()
    end
    return now() - start
  end)
  return { time = time / calls / size }
end

-- Each frame moves another hundredth of the trees, so none is still in the nearest cache.
function jobs.some(library, shape, size)
  local world, entities, scene = open(library, shape, size)
  local wall_time = require("bench_native").wall_time -- the usual clock is too slow to read here
  local frames = {}
  for k, top in ipairs(scene.tops) do
    local frame = (k - 1) % 100 + 1
    frames[frame] = frames[frame] or {}
    table.insert(frames[frame], top)
  end
  local time = measure.best(function(lift)
    local total = 0
    for _, tops in ipairs(frames) do
      scenes.move(entities, tops, lift)
      local start = wall_time()
      world:Update()
      total = total + (wall_time() - start)
    end
    return total / #frames
  end)
  return { time = time / size }
end

function jobs.frame(library, shape, size)
  local world, entities = open(library, shape, size)
  local group, height = world:Group(entities), 0
  local time = measure.best(function(lift)
    local start = now()
    group:Translate("inertial", 0, lift - height, 0)
    world:Update()
    height = lift
    return now() - start
  end)
  return { time = time / size, answer = measure.digest(entities) }
end

function jobs.render(library, shape, size)
  if library.loop then
    return full_loop(library, shape, size)
  end
  local world, entities, scene = open(library, shape, size)
  local time, with_update = measure.best(function(lift)
    scenes.move(entities, scene.tops, lift)
    local update = measure.time(world.Update, world)
    local render = measure.time(world.UpdateLocalToWorld, world)
    return render, update + render
  end)
  local point = library.vector3(1, 2, 3)
  local answer = measure.digest(entities, function(entity)
    return (point * entity:GetLocalToWorld()):Unpack()
  end)
  return { time = time / size, with_update = with_update / size, answer = answer }
end

return jobs
