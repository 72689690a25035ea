-- A crowd of foxes. Each runs at its own speed, so no two are in the same pose.

local measure = require("measure")

local STEP, FRAMES = 1 / 60, 100

local jobs = {}

-- Times whole frames: `steer`, the tick and the render matrices.
local function time_crowd(sg, count, path, start, steer)
  local world = sg.world()
  local foxes = { assert(world:Load(path)) }
  for i = 2, count do
    foxes[i] = foxes[1]:Instantiate()
  end
  for i, fox in ipairs(foxes) do
    start(fox, 0.5 + i / count)
  end
  local function frame(number)
    steer(foxes, number)
    world:Tick(STEP)
    world:UpdateLocalToWorld()
  end
  local time, answer = math.huge, 0
  for number = 1, FRAMES do
    time = math.min(time, (measure.time(frame, number)))
  end
  for _, fox in ipairs(foxes) do
    answer = answer + measure.digest(fox.Nodes)
  end

  collectgarbage()
  collectgarbage("stop")
  frame(1) -- a collection shrinks the stack
  local before = collectgarbage("count")
  for number = 1, 10 do
    frame(number)
  end
  local grown = (collectgarbage("count") - before) * 1024
  collectgarbage("restart")
  return { time = time, answer = answer, garbage_bytes = grown }
end

function jobs.run(sg, _, count, path)
  local function start(fox, speed)
    fox:Play("Run", { Loop = true, Speed = speed })
  end
  return time_crowd(sg, count, path, start, function() end)
end

function jobs.blend(sg, _, count, path)
  local weights = { Walk = 1, Run = 1 }
  local function start(fox, speed)
    fox:Blend(weights, { Speed = speed })
  end
  local function steer(foxes, number)
    for i = 1, #foxes do
      local haste = 0.1 + (i + number) % 80 / 100
      weights.Walk, weights.Run = 1 - haste, haste
      foxes[i]:Blend(weights)
    end
  end
  return time_crowd(sg, count, path, start, steer)
end

return jobs
