-- Saved games and levels: their time, their size and the memory that they take on the way.

local measure = require("measure")

local jobs = {}

-- A figure of /proc/self/status in bytes, or 0 if the system does not say.
local function process_bytes(name)
  local status = io.open("/proc/self/status")
  if not status then
    return 0
  end
  local kilobytes = status:read("*a"):match(name .. ":%s*(%d+)")
  status:close()
  return tonumber(kilobytes or 0) * 1024
end

-- By how much the process's resident size rises, at its highest, while `work` runs.
local function peak_growth(work)
  local reset = io.open("/proc/self/clear_refs", "w")
  if reset then
    reset:write("5") -- forgets the peak so far
    reset:close()
  end
  local before = process_bytes("VmRSS")
  work()
  return process_bytes("VmHWM") - before
end

local function lua_bytes()
  collectgarbage()
  return collectgarbage("count") * 1024
end

-- Named entities, each with a collider and a component of two fields.
local function build(sg, unit, size)
  local world = sg.world()
  for i = 1, size do
    world:Spawn {
      Name = "Unit " .. i,
      Translation = { i % 200 * 1.7, 0, math.floor(i / 200) * 1.3 },
      Components = { sg.collider_component {}, unit { Health = i % 100, Speed = i / 7 } },
    }
  end
  world:Tick()
  return world
end

local function digest(world, unit)
  local entities = world:GetSimulationEntity():GetEntities()
  local sum = measure.digest(entities)
  for _, entity in ipairs(entities) do
    local own = entity:GetComponent(unit)
    sum = sum + own.Health + own.Speed + #entity.Name + #entity:GetComponents()
  end
  return sum
end

local function file_bytes(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:seek("end")
  file:close()
  return bytes
end

-- The shape is "game" or "level". Saving and loading have a process each, so that neither finds
-- memory that the other has freed.
function jobs.save(sg, shape, size, path)
  local unit, empty = sg.component:Extend("unit"), lua_bytes()
  local world = build(sg, unit, size)
  local own = lua_bytes() - empty + world:Stats().Bytes
  local function save()
    assert(world:Save(path, { Resume = shape == "game", Overwrite = true }))
  end
  local peak = peak_growth(save)
  local time = measure.best(function()
    return (measure.time(save))
  end)
  return { time = time, peak_bytes = peak, world_bytes = own, file_bytes = file_bytes(path) / size }
end

-- For `load` to run in another process.
function jobs.write(sg, shape, size, path)
  local world = build(sg, sg.component:Extend("unit"), size)
  assert(world:Save(path, { Resume = shape == "game", Overwrite = true }))
  return {}
end

function jobs.load(sg, shape, size, path, contender)
  assert(
    os.execute(table.concat({ arg[-1], arg[0], contender, "saves.write", shape, size, path }, " "))
  )
  local unit, empty = sg.component:Extend("unit"), lua_bytes()
  local world = sg.world()
  local function load()
    assert(world:Load(path, { Resume = shape == "game", Classes = { unit } }))
  end
  local peak = peak_growth(load)
  local own = lua_bytes() - empty + world:Stats().Bytes
  local time = measure.best(function()
    world:Close()
    world = sg.world()
    collectgarbage()
    return (measure.time(load))
  end)
  local answer = digest(world, unit)
  return { time = time, peak_bytes = math.max(peak - own, 0), world_bytes = own, answer = answer }
end

-- Each fox runs at its own speed. The answer is from the game that is resumed.
function jobs.foxes(sg, _, count, model)
  local path, world = os.getenv("BENCH_BUILD") .. "/bench/foxes.glb", sg.world()
  local first = assert(world:Load(model))
  for i = 1, count do
    local fox = i == 1 and first or first:Instantiate()
    fox:Play("Run", { Loop = true, Speed = 0.5 + i / count })
  end
  world:Tick(0.3)
  local function save()
    assert(world:Save(path, { Resume = true, Overwrite = true }))
  end
  local time = measure.best(function()
    return (measure.time(save))
  end)
  world = sg.world()
  assert(world:Load(path, { Resume = true, Root = model:match("^(.*)/") }))
  world:Tick()
  local entities = world:GetSimulationEntity():FindDescendantEntities()
  return { time = time, frame = 1 / 60, answer = measure.digest(entities) }
end

return jobs
