-- `OnSimulate` coroutines. One that waits for the next tick is on the roster; one that sleeps is in
-- the heap, where it costs a tick nothing.

local check = require "scenegraph.runtime.check"
local hooks = require "scenegraph.runtime.hooks"
local native = require "scenegraph.native"
local roster = require "scenegraph.runtime.roster"
local sleepers = require "scenegraph.runtime.sleepers"

local tasks = {}

---Rounding must not make a sleep last a tick longer.
tasks.TOLERANCE = 1e-9
local TOLERANCE = tasks.TOLERANCE
local AWAKE = -math.huge

---What a coroutine returns, to tell that from a yield. Comparing a function runs no metamethod.
local function FINISHED() end

local resume, yield = coroutine.resume, coroutine.yield
local running, isyieldable = coroutine.running, coroutine.isyieldable

---@class sg.Task: sg.Entry
---@field record sg.Record
---@field state sg.State
---@field thread thread
---@field wake number
---@field heap_place integer 0 if it is not asleep.
---@field resumed boolean It runs because its world resumed it, and not some script.
---@field dt number The step of the tick that resumed it.

---@type table<thread, sg.Task>
local task_of = setmetatable({}, { __mode = "k" })

---Takes the component's coroutine off the lists for good.
---@param record sg.Record
---@return sg.Task? task
function tasks.drop(record)
  local task = record.task
  if task then
    local state = task.state
    record.task = nil
    roster.release(state.rosters.OnSimulate)
    roster.remove(state.rosters.OnSimulate, task)
    sleepers.remove(state.sleepers, task)
  end
  return task
end

---@param thread thread
local function close_thread(thread)
  local ok, raised = coroutine.close(thread)
  if not ok then
    error(raised, 0)
  end
end

---Runs the coroutine's to-be-closed variables, and reports the error that it died of, if any.
---@param task sg.Task
---@return string? failure
local function close(task)
  return (hooks.call(task.state, task.record, "OnSimulate", close_thread, task.thread))
end

---@param state sg.State
---@param task sg.Task
---@param dt number
---@return string? failure
function tasks.resume(state, task, dt)
  local record, thread = task.record, task.thread
  local outer = record.busy
  task.wake, task.dt, task.resumed, record.busy = AWAKE, dt, true, true
  state.depth = state.depth + 1
  local ok, result = resume(thread, record.object)
  state.depth = state.depth - 1
  task.resumed, record.busy = false, outer

  if record.task ~= task then
    return close(task)
  elseif not ok or result == FINISHED then
    return tasks.cancel(record)
  elseif task.wake ~= AWAKE then
    roster.remove(state.rosters.OnSimulate, task)
    sleepers.add(state.sleepers, task)
  elseif task.slot == 0 then
    roster.add(state.rosters.OnSimulate, task)
  end
end

---@param component table
---@return function
local function simulate(component)
  component:OnSimulate()
  return FINISHED
end

---Gives the component its coroutine, for `resume` to start.
---@param state sg.State
---@param record sg.Record
---@return sg.Task
function tasks.new(state, record)
  ---@type sg.Task
  local task = {
    order = record.class.members.Order,
    began = record.began,
    slot = 0,
    record = record,
    state = state,
    thread = coroutine.create(simulate),
    wake = AWAKE,
    heap_place = 0,
    resumed = false,
    dt = 0,
  }
  task_of[task.thread] = task
  roster.expect(state.rosters.OnSimulate, state.sleepers)
  record.task = task
  return task
end

---A coroutine that is running goes on to its next wait, where `resume` closes it.
---@param record sg.Record
---@return string? failure
function tasks.cancel(record)
  local task = tasks.drop(record)
  if not task or task.resumed then
    return nil
  end
  local status = coroutine.status(task.thread) -- a script may be running it, too
  if status == "suspended" or status == "dead" then
    return close(task)
  end
end

---Follows a change of the class's `Order`.
---@param record sg.Record
function tasks.reorder(record)
  local task, order = record.task, record.class.members.Order
  if task and task.order ~= order then
    task.order = order
    if task.slot ~= 0 then
      roster.remove(task.state.rosters.OnSimulate, task)
      roster.add(task.state.rosters.OnSimulate, task)
    end
  end
end

---Moves those whose sleep is over to the roster.
---@param state sg.State
function tasks.wake(state)
  local heap, now = state.sleepers, state.time + TOLERANCE
  while heap[1] and heap[1].wake <= now do
    local task = heap[1]
    roster.add(state.rosters.OnSimulate, task)
    sleepers.remove(heap, task)
  end
end

---@return sg.Task
local function running_task()
  local task = task_of[running()]
  if not task or not isyieldable() then
    native.raise(nil, "only the coroutine of an OnSimulate hook can wait")
  end
  return task
end

---@param seconds number
function native.module.Sleep(seconds)
  local task = running_task()
  local state = task.state
  local wake = state.time + check.seconds(nil, seconds, "seconds")
  repeat
    task.wake = wake
    yield()
  until task.resumed and wake <= state.time + TOLERANCE
end

---@return number dt
function native.module.NextTick()
  local task = running_task()
  repeat
    yield()
  until task.resumed
  return task.dt
end

return tasks
