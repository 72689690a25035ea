-- Single calls from Lua. Times are per call or pair of calls, with the collector running.

local measure = require("measure")
local scenes = require("scenes")

local now = measure.now
local jobs = {}

local function open_leaves(library, shape, size)
  local scene, world = scenes.make(shape, size), library.world()
  local entities, leaves = scenes.build(world, scene), {}
  for k, i in ipairs(scenes.leaves(scene)) do
    leaves[k] = entities[i]
  end
  return world, leaves
end

function jobs.position(library, shape, size)
  local world, leaves = open_leaves(library, shape, size)
  local answer
  local time = measure.best(function(lift)
    world:Update()
    local start, sum, height = now(), 0.0, lift + 0.5
    for i = 1, #leaves do
      local leaf = leaves[i]
      leaf:SetLocalPosition(1.5, height, 2.5)
      local x, y, z = leaf:GetGlobalPosition()
      sum = sum + x + y + z
    end
    answer = sum
    return now() - start
  end)
  return { time = time / #leaves, answer = answer }
end

function jobs.transform(library, shape, size)
  local world, leaves = open_leaves(library, shape, size)
  local last
  local time = measure.best(function(number)
    world:Update()
    local transform, global = library.transform(scenes.pose(number)), nil
    local start = now()
    for i = 1, #leaves do
      local leaf = leaves[i]
      leaf:SetLocalTransform(transform)
      global = leaf:GetGlobalTransform()
    end
    last = global
    return now() - start
  end)
  -- The last value read is checked too, by giving it to an entity.
  leaves[1]:SetLocalTransform(last)
  return { time = time / #leaves, answer = measure.digest(leaves) }
end

-- Times `fill(world)` on a new world each pass, and returns what the last one made.
local function time_filling(library, prepare, fill)
  local made
  local time = measure.best(function()
    local world = library.world()
    local prepared = prepare(world)
    made = nil
    collectgarbage()
    local seconds
    seconds, made = measure.time(fill, world, prepared)
    return seconds
  end)
  return time, made
end

local function time_spawning(library, scene, build)
  local time, entities = time_filling(library, function()
    return scene
  end, build)
  return { time = time / #entities, answer = measure.digest(entities) }
end

function jobs.spawn(library, shape, size)
  return time_spawning(library, scenes.make(shape, size), scenes.build)
end

function jobs.spawn_named(library, shape, size)
  return time_spawning(library, scenes.named(shape, size), function(world, scene)
    local parents, names, pose_of, entities = scene.parents, scene.names, scenes.pose, {}
    for i = 1, size do
      local pose = pose_of(i)
      entities[i] = world:Spawn {
        Name = names[i],
        Parent = entities[parents[i]],
        Translation = pose.Translation,
        Rotation = pose.Rotation,
        Scale = pose.Scale,
      }
    end
    return entities
  end)
end

function jobs.clone(library, shape, size)
  local scene, count = scenes.named(shape, 100), math.ceil(size / 100)
  local time, entities = time_filling(library, function(world)
    return scenes.build(world, scene)[1]
  end, function(_, original)
    local copies = {}
    for i = 1, count do
      copies[i] = original:Clone()
    end
    return copies
  end)
  for _, entity in ipairs(entities) do
    for _, child in ipairs(entity:GetEntities()) do
      entities[#entities + 1] = child
    end
  end
  return { time = time / count, answer = measure.digest(entities) }
end

local function five_step_paths(scene)
  local paths, found = {}, {}
  for i, parent in ipairs(scene.parents) do
    paths[i] = parent == 0 and scene.names[i] or paths[parent] .. "." .. scene.names[i]
    if select(2, paths[i]:gsub("%.", "")) == 4 then
      found[#found + 1] = paths[i]
    end
  end
  return found
end

function jobs.find(library, shape, size)
  local scene, world = scenes.named(shape, size), library.world()
  scenes.build(world, scene)
  world:Update()
  local all, random, paths, found = five_step_paths(scene), scenes.random(3), {}, {}
  for i = 1, 10000 do
    paths[i] = all[random(#all)]
  end
  local time = measure.best(function()
    local start = now()
    for i = 1, #paths do
      found[i] = world:Find(paths[i])
    end
    return now() - start
  end)
  return { time = time / #paths, answer = measure.digest(found) }
end

return jobs
