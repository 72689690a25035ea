-- Timers and tweens.

local scripts = require("scripts")

local STEP, PERIOD = scripts.STEP, 100
local LONG = 2 ^ 20 -- seconds: no tween ends while it is timed

local jobs = {}

-- Each timer has an owner of its own. They start over one period, so as many are due in every tick.
local function time_timers(sg, due, period)
  local world, class, fired = sg.world(), sg.component:Extend("alarm"), 0
  local function ring()
    fired = fired + 1
  end
  local function tick()
    world:Tick(STEP)
  end
  for _ = 1, period do
    for _ = 1, due do
      sg.Every(scripts.spawn(world, "ours", class, {}), period * STEP, ring)
    end
    tick()
  end
  local time = scripts.time_steps(tick, due, PERIOD)
  fired = 0
  tick()
  assert(fired == due, "the wrong number of timers fired")
  return time / due
end

-- Times are per timer that fires: among a hundred times as many, and with no others.
function jobs.timers(sg, _, size)
  local due = math.ceil(size / PERIOD)
  return { time = time_timers(sg, due, PERIOD), alone = time_timers(sg, due, 1) }
end

local function slide(self, dt)
  local age = math.min(self.Age + dt, self.Seconds)
  local t, from, to = age / self.Seconds, self.From, self.To
  self.Age = age
  self.Entity:SetLocalPosition(
    from[1] + (to[1] - from[1]) * t,
    from[2] + (to[2] - from[2]) * t,
    from[3] + (to[3] - from[3]) * t
  )
end

-- The contender "hook" does a tween's work in OnPrePhysics.
function jobs.tweens(sg, _, size, _, who)
  local world, moved = sg.world(), {}
  local slider = scripts.class(sg, who, "slider", { OnPrePhysics = slide })
  for i = 1, size do
    local to = { LONG, i * LONG, 0 }
    if who == "hook" then
      local fields = { Age = 0, Seconds = LONG, From = { 0, 0, 0 }, To = to }
      moved[i] = scripts.spawn(world, who, slider, fields)
    else
      moved[i] = { Entity = world:Spawn {} }
      moved[i].Entity:Tween({ Translation = to }, LONG)
    end
  end
  return scripts.time_ticks(moved, function()
    world:Tick(STEP)
  end)
end

return jobs
