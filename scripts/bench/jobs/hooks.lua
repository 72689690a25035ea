-- Ticks of a crowd in which every entity has a component. Times are per component.

local scripts = require("scripts")

local STEP, walk = scripts.STEP, scripts.walk

local jobs = {}

local function crowd(sg, who, size, members, fields_of)
  local world, class, components = sg.world(), scripts.class(sg, who, "walker", members), {}
  for i = 1, size do
    components[i] = scripts.spawn(world, who, class, fields_of and fields_of(i) or { Age = 0 })
  end
  return world, components
end

local function ticker(world)
  return function()
    world:Tick(STEP)
  end
end

function jobs.hooks(sg, _, size, _, who)
  local world, components = crowd(sg, who, size, { OnPrePhysics = walk })
  local function by_hand()
    for i = 1, size do
      components[i]:OnPrePhysics(STEP)
    end
    world:Update()
  end
  return scripts.time_ticks(components, scripts.is_plain(who) and by_hand or ticker(world))
end

local function start_by_hand(components)
  local threads, waits = {}, {}
  for i, component in ipairs(components) do
    threads[i] = coroutine.create(component.OnSimulate)
    waits[i] = select(2, assert(coroutine.resume(threads[i], component)))
  end
  return threads, waits
end

function jobs.next_tick(sg, _, size, _, who)
  local wait = scripts.is_plain(who) and coroutine.yield or sg.NextTick
  local world, components = crowd(sg, who, size, {
    OnSimulate = function(self)
      while true do
        wait()
        self.Age = self.Age + STEP
        self.Entity:MoveForward(self.Speed * STEP)
      end
    end,
  })
  if not scripts.is_plain(who) then
    return scripts.time_ticks(components, ticker(world))
  end
  local threads, resume = start_by_hand(components), coroutine.resume
  return scripts.time_ticks(components, function()
    for i = 1, size do
      local ok, message = resume(threads[i], STEP)
      if not ok then
        error(message)
      end
    end
    world:Update()
  end)
end

-- Each sleeps for 2, 4, 8 or 16 ticks at a time, so about a quarter wake in a tick.
local function napper(i)
  return { Age = 0, Nap = 2 ^ (i % 4 + 1) * STEP }
end

function jobs.sleep(sg, _, size, _, who)
  local sleep, cycle = scripts.is_plain(who) and coroutine.yield or sg.Sleep, 16
  local world, components = crowd(sg, who, size, {
    OnSimulate = function(self)
      while true do
        sleep(self.Nap)
        self.Age = self.Age + self.Nap
        self.Entity:MoveForward(self.Speed * STEP)
      end
    end,
  }, napper)
  if not scripts.is_plain(who) then
    return scripts.time_ticks(components, ticker(world), cycle)
  end
  local time, resume, threads, wakes = 0, coroutine.resume, start_by_hand(components)
  return scripts.time_ticks(components, function()
    time = time + STEP
    for i = 1, size do
      if wakes[i] <= time then
        local ok, seconds = resume(threads[i])
        if not ok then
          error(seconds)
        end
        wakes[i] = time + seconds
      end
    end
    world:Update()
  end, cycle)
end

-- Routines that do what the two jobs above do, and the garbage of their ticks.
local function time_routines(sg, who, size, step, fields_of, cycle)
  local world, components = crowd(sg, who, size, {
    OnBeginSimulation = function(self)
      sg.StartRoutine(self, "Step")
    end,
    Step = step,
  }, fields_of)
  local figures = scripts.time_ticks(components, ticker(world), cycle)
  collectgarbage("stop")
  world:Tick(STEP) -- a collection may have shrunk the stack
  local before = collectgarbage("count")
  for _ = 1, 16 do
    world:Tick(STEP)
  end
  figures.garbage_bytes = (collectgarbage("count") - before) * 1024
  collectgarbage("restart")
  return figures
end

function jobs.routine_tick(sg, _, size, _, who)
  return time_routines(sg, who, size, function(self)
    self.Age = self.Age + STEP
    self.Entity:MoveForward(self.Speed * STEP)
    return 0, "Step"
  end)
end

function jobs.routine_sleep(sg, _, size, _, who)
  return time_routines(sg, who, size, function(self)
    self.Age = self.Age + self.Nap
    self.Entity:MoveForward(self.Speed * STEP)
    return self.Nap, "Step"
  end, napper, 16)
end

-- Each has a route of its own, whose two legs move and turn it.
function jobs.movers(sg, _, size)
  local world, movers = sg.world(), {}
  for i = 1, size do
    local out = { Translation = { 1, i % 7, 3 }, Rotation = { 0, 0.6, 0, 0.8 } }
    local back = { Translation = { 5, 0, 0 }, Rotation = { 0, 0, 0, 1 }, Scale = 1 }
    movers[i] = sg.keyframed_movement_component {}
    world:Spawn { Components = { movers[i] } }
    movers[i]:SetKeyframes({
      { Transform = out, Duration = 1 + i % 13 / 10 },
      { Transform = back, Duration = 0.7, Easing = "smoothstep" },
    }, "pingpong")
    movers[i]:Play()
  end
  return scripts.time_ticks(movers, ticker(world))
end

return jobs
