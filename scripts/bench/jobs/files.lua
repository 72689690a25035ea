-- glTF: loading a large scene, and animating many models.

local measure = require("measure")

local jobs = {}

-- The most that the process has ever held, or 0 if the system does not say.
local function peak_resident_bytes()
  local status = io.open("/proc/self/status")
  if not status then
    return 0
  end
  local kilobytes = status:read("*a"):match("VmHWM:%s*(%d+)")
  status:close()
  return tonumber(kilobytes or 0) * 1024
end

function jobs.load(sg, _, _, path)
  local world = sg.world()
  local before, nodes, bytes = peak_resident_bytes(), {}, nil
  local time = measure.best(function()
    world:Close()
    world, nodes = sg.world(), {}
    collectgarbage()
    local start = measure.now()
    nodes = assert(world:Load(path)).Nodes
    local seconds = measure.now() - start
    bytes = bytes or peak_resident_bytes() - before
    return seconds
  end)
  return { time = time, bytes = bytes, answer = measure.digest(nodes) }
end

-- Each fox runs at its own speed, so no two are in the same pose.
function jobs.foxes(sg, _, count, path)
  local world = sg.world()
  local foxes = { assert(world:Load(path)) }
  for i = 2, count do
    foxes[i] = foxes[1]:Instantiate()
  end
  for i, fox in ipairs(foxes) do
    fox:Play("Run", { Loop = true, Speed = 0.5 + i / count })
  end
  local time, answer = math.huge, 0
  for _ = 1, 100 do
    time = math.min(time, (measure.time(world.Tick, world, 1 / 60)))
  end
  for _, fox in ipairs(foxes) do
    answer = answer + measure.digest(fox.Nodes)
  end
  return { time = time, answer = answer }
end

return jobs
