-- How even frames are. In each, 100 colliders are replaced, 1,000 move and 20 rays are cast.

local measure = require("measure")

local FRAMES, REPLACED, MOVED, RAYS = 2000, 100, 1000, 20

local jobs = {}

local function play(sg, size, collecting, pace)
  local seed = 1
  local function random(most)
    seed = seed * 16807 % 2147483647
    return seed / 2147483647 * most
  end

  local world, side, entities, times = sg.world(), 1000 * math.sqrt(size / 100000), {}, {}
  local function spawn()
    return world:Spawn {
      Translation = { random(side), random(50), random(side) },
      Components = { sg.collider_component { Size = 2 } },
    }
  end
  local function frame()
    for _ = 1, REPLACED do
      local i = math.floor(random(size)) + 1
      entities[i]:Destroy()
      entities[i] = spawn()
    end
    for _ = 1, MOVED do
      entities[math.floor(random(size)) + 1]:Translate("world", random(2) - 1, 0, random(2) - 1)
    end
    world:Tick()
    for _ = 1, RAYS do
      local angle = random(2 * math.pi)
      world:Raycast(
        random(side),
        random(50),
        random(side),
        math.cos(angle),
        0,
        math.sin(angle),
        200
      )
    end
  end

  for i = 1, size do
    entities[i] = spawn()
  end
  for i = 1, FRAMES do
    times[i] = 0
  end
  collectgarbage()
  frame() -- builds the index, and has malloc sort what the collection freed
  if not collecting then
    collectgarbage("stop")
  elseif _VERSION ~= "Lua 5.1" then
    collectgarbage("incremental")
  end
  if pace then
    collectgarbage("setstepmul", pace) ---@diagnostic disable-line: param-type-mismatch
  end
  for i = 1, FRAMES do
    times[i] = measure.time(frame)
  end
  collectgarbage("restart")
  table.sort(times)
  return { worst = times[FRAMES], median = times[FRAMES / 2] }
end

function jobs.stopped(sg, _, size)
  return play(sg, size, false)
end

function jobs.collected(sg, _, size)
  return play(sg, size, true)
end

-- By default, Lua 5.4 does a whole cycle within a few of these frames, whoever made the objects.
function jobs.paced(sg, _, size)
  return play(sg, size, true, _VERSION == "Lua 5.4" and 4 or nil)
end

return jobs
