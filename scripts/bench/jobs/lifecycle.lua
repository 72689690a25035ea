-- The births and deaths of entities with components. Times are per entity, collector included.

local measure = require("measure")
local scripts = require("scripts")

local PREFAB_SIZE = 10

local jobs = {}

local function walker(sg, who)
  return scripts.class(sg, who, "walker", { OnPrePhysics = scripts.walk })
end

-- `list` is the plain peer's: what its loop would run.
local function spawn_all(world, who, class, size)
  local entities, list = {}, {}
  if scripts.is_plain(who) then
    for i = 1, size do
      local entity = world:Spawn { Translation = { i, 0, 0 } }
      entities[i], list[i] = entity, setmetatable({ Entity = entity, Age = 0, Place = i }, class)
    end
  else
    for i = 1, size do
      entities[i] = world:Spawn { Translation = { i, 0, 0 }, Components = { class { Age = 0 } } }
    end
  end
  return entities, list
end

-- One tick shows that each copy has a component, and that it runs.
local function digest_after_tick(world, list)
  world:Tick(scripts.STEP)
  for _, component in ipairs(list) do
    component:OnPrePhysics(scripts.STEP)
  end
  return measure.digest(world:GetSimulationEntity():FindDescendantEntities())
end

-- `prepare` is given a new world each pass, and returns the work, which returns the plain list.
local function time_in_new_worlds(sg, size, prepare)
  local answer
  local time = measure.best(function(pass)
    local world = sg.world()
    local work = prepare(world)
    collectgarbage()
    local seconds, list = measure.time(work)
    answer = pass == measure.LAST_PASS and digest_after_tick(world, list) or nil
    world:Close()
    return seconds
  end)
  return { time = time / size, answer = answer }
end

function jobs.spawn(sg, _, size, _, who)
  local class = walker(sg, who)
  return time_in_new_worlds(sg, size, function(world)
    return function()
      return select(2, spawn_all(world, who, class, size))
    end
  end)
end

function jobs.bare_spawn(sg, _, size)
  return time_in_new_worlds(sg, size, function(world)
    return function()
      for _ = 1, size do
        world:Spawn {}
      end
      return {}
    end
  end)
end

-- The empty tick at the end counts whatever was put off.
function jobs.destroy(sg, _, size, _, who)
  local class = walker(sg, who)
  return time_in_new_worlds(sg, size, function(world)
    local entities, list = spawn_all(world, who, class, size)
    local doomed = table.move(list, 1, #list, 1, {})
    world:Tick(scripts.STEP)
    return function()
      if scripts.is_plain(who) then
        for i = 1, size do
          local component, count = doomed[i], size - i + 1
          local last = list[count]
          list[component.Place], last.Place = last, component.Place
          list[count] = nil
          component.Entity:Destroy()
        end
      else
        for i = 1, size do
          entities[i]:Destroy()
        end
      end
      world:Tick(scripts.STEP)
      return list
    end
  end)
end

-- A chain, so that its parts are in the order of FindDescendantEntities.
function jobs.clone(sg, _, size, _, who)
  local class, copies = walker(sg, who), math.ceil(size / PREFAB_SIZE)
  return time_in_new_worlds(sg, copies * PREFAB_SIZE, function(world)
    local parts = {}
    for i = 1, PREFAB_SIZE do
      local parent = parts[i - 1] and parts[i - 1].Entity
      parts[i] = scripts.spawn(world, who, class, { Age = 0, Health = i }, parent)
    end
    local prefab = parts[1].Entity
    if not scripts.is_plain(who) then
      return function()
        for _ = 1, copies do
          prefab:Clone()
        end
        return {}
      end
    end
    return function()
      local list, count = table.move(parts, 1, PREFAB_SIZE, 1, {}), PREFAB_SIZE
      for _ = 1, copies do
        local entities = prefab:Clone():FindDescendantEntities()
        for i = 1, PREFAB_SIZE do
          local copy = {}
          for key, value in pairs(parts[i]) do
            copy[key] = value
          end
          copy.Entity, count = entities[i], count + 1
          list[count] = setmetatable(copy, class)
        end
      end
      return list
    end
  end)
end

-- One dies and one is born, over and over, at a steady population.
function jobs.turnover(sg, _, size, _, who)
  local world, class, oldest = sg.world(), walker(sg, who), 0
  local entities = spawn_all(world, who, class, size)
  local time = scripts.time_steps(function()
    oldest = oldest % size + 1
    entities[oldest]:Destroy()
    entities[oldest] = world:Spawn { Tags = { "walker" }, Components = { class { Age = 0 } } }
  end, 10)
  return { time = time }
end

-- Each entity is disabled and then enabled. The garbage is that of one such pair.
function jobs.toggle(sg, _, size, _, who)
  local world = sg.world()
  local entities = spawn_all(world, who, walker(sg, who), size)
  local function toggle_all()
    for i = 1, size do
      entities[i].Enabled = false
    end
    for i = 1, size do
      entities[i].Enabled = true
    end
  end
  local time = measure.best(function()
    world:Tick(scripts.STEP)
    return (measure.time(toggle_all))
  end)
  collectgarbage("stop")
  world:Tick(scripts.STEP)
  toggle_all()
  world:Tick(scripts.STEP)
  local before = collectgarbage("count")
  toggle_all()
  local garbage = (collectgarbage("count") - before) * 1024
  return { time = time / size, garbage_bytes = garbage / size }
end

-- The world's own count leaves out what Lua's collector holds, so the two add up.
function jobs.memory(sg, _, size, _, who)
  local world, class = sg.world(), walker(sg, who)
  local function held()
    collectgarbage()
    collectgarbage()
    return collectgarbage("count") * 1024 + world:Stats().Bytes
  end
  local before = held()
  spawn_all(world, who, class, size)
  world:Tick(scripts.STEP)
  return { bytes = (held() - before) / size }
end

return jobs
