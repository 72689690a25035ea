-- Polling a watcher.

local measure = require("measure")
local scenes = require("scenes")

local jobs = {}

local CHANGES, POLLS = 100, 50

---The time of one poll, after a hundred leaves have moved. Each poll has other leaves.
function jobs.poll(sg, shape, size)
  local wall_time = require("bench_native").wall_time -- the usual clock is too slow to read here
  local scene, world = scenes.make(shape, size), sg.world()
  local entities, leaves = scenes.build(world, scene), scenes.leaves(scene)
  local watcher, random = world:Watch(), scenes.random(3)
  local moved, entered, left, chosen = {}, {}, {}, {}
  local stride = math.floor(#leaves / CHANGES)
  local time = measure.best(function(lift)
    local total = 0
    for _ = 1, POLLS do
      for i = 1, CHANGES do
        chosen[i] = leaves[(i - 1) * stride + random(stride)]
      end
      scenes.move(entities, chosen, lift)
      local start = wall_time()
      watcher:Poll(moved, entered, left)
      total = total + (wall_time() - start)
      assert(#moved == CHANGES, "the poll missed a change")
    end
    return total / POLLS
  end)
  return { time = time }
end

local MOVERS, BODIES = 5000, 200

---The times of a filtered and an unfiltered poll, after a tick that moved 5,000 leaves, of which
---200 have the tag.
function jobs.filtered(sg, shape, size)
  local wall_time = require("bench_native").wall_time
  local scene, world = scenes.make(shape, size), sg.world()
  local entities, leaves = scenes.build(world, scene), scenes.leaves(scene)
  local count, chosen, bodies = math.min(MOVERS, #leaves), {}, 0
  for i = 1, count do
    chosen[i] = leaves[math.floor(i * #leaves / count)]
    if i % (MOVERS / BODIES) == 0 then
      entities[chosen[i]]:AddTag("body")
      bodies = bodies + 1
    end
  end
  local function time_polls(filter, expected)
    local watcher, moved, entered, left, changed = world:Watch(filter), {}, {}, {}, {}
    local time = measure.best(function(lift)
      local total = 0
      for _ = 1, POLLS do
        scenes.move(entities, chosen, lift)
        world:Tick()
        local start = wall_time()
        watcher:Poll(moved, entered, left, changed)
        total = total + (wall_time() - start)
        assert(#moved == expected, "the poll missed a change")
      end
      return total / POLLS
    end)
    watcher:Close()
    return time
  end
  return { time = time_polls({ Tag = "body" }, bodies), unfiltered = time_polls(nil, count) }
end

return jobs
