-- One step of a world's simulation. It visits only those who have work, and allocates nothing.

local classes = require "scenegraph.runtime.classes"
local hooks = require "scenegraph.runtime.hooks"
local lifecycle = require "scenegraph.runtime.lifecycle"
local native = require "scenegraph.native"
local roster = require "scenegraph.runtime.roster"
local schedule = require "scenegraph.runtime.schedule"
local tasks = require "scenegraph.runtime.tasks"

local tick = {}

---Sums with Kahan's compensation, or hours of steps would drift by more than a sleep's tolerance.
---@param state sg.State
---@param dt number
local function advance_time(state, dt)
  local step = dt - state.time_error
  local time = state.time + step
  if time > state.time then
    state.time_error = (time - state.time) - step
    state.time = time
  else
    state.time_error = -step
  end
end

---Settles who takes part in this tick. Whoever begins after this waits for the next.
---@param state sg.State
local function admit(state)
  if state.class_revision ~= classes.revision then
    for _, node in next, state.nodes do
      for _, record in ipairs(node) do
        schedule.refresh(record)
        tasks.reorder(record)
      end
    end
    state.class_revision = classes.revision
  end
  tasks.wake(state)
  for _, phase in next, state.rosters do
    roster.admit(phase)
  end
end

---@param state sg.State
---@param entry sg.Entry
---@param dt number
---@return string? failure
local function animate(state, entry, dt)
  local record = entry.record
  if record then
    return (hooks.call(state, record, "the movement", record.animate, record, dt))
  end
  return (hooks.call(state, nil, "an animation", entry.step, dt))
end

---@param state sg.State
---@param phase sg.TickPhase
---@param run fun(state: sg.State, entry: any, dt: number): string?
---@param dt number
---@param first string? The first failure so far.
---@return string? first
local function run_phase(state, phase, run, dt, first)
  local live = state.rosters[phase].live
  for place = 1, #live do
    local entry = live[place]
    if entry and not state.closed then
      local failure = run(state, entry, dt)
      first = first or failure
    end
  end
  return first
end

---@param state sg.State
---@param dt number
---@return string? failure
local function step(state, dt)
  local first = lifecycle.catch_up(state)
  advance_time(state, dt)
  admit(state)
  if not state.closed then
    local failure = hooks.call(state, nil, "an animation", native.animate, state.world, dt)
    first = first or failure
  end
  first = run_phase(state, "animation", animate, dt, first)
  first = hooks.run_roster(state, "OnPrePhysics", dt, first)
  first = run_phase(state, "OnSimulate", tasks.resume, dt, first)
  if state.physics and not state.closed then
    local in_physics = hooks.call(state, nil, "Physics", state.physics, dt)
    local after_physics = lifecycle.catch_up(state) -- which is likely to be the host's own code
    first = first or in_physics or after_physics
  end
  first = hooks.run_roster(state, "OnPostPhysics", dt, first)
  if not state.closed then
    local ok, raised = pcall(native.end_tick, state.world)
    first = first or not ok and raised or nil
  end
  return first
end

---Raises unless the world can tick `dt` further.
---@param state sg.State
---@param dt number
function tick.check(state, dt)
  if state.ticking then
    native.raise(nil, "the world is already in a Tick, and ticks cannot be nested")
  elseif state.time + dt == math.huge then
    native.raise(nil, "Time would be infinite")
  end
end

---@param state sg.State
---@param dt number
---@return string? failure
function tick.run(state, dt)
  state.ticking = true
  local _, failure = pcall(step, state, dt)
  state.ticking = false
  return failure
end

return tick
