-- The calls that make a task wait. C notes what it waits for and yields; these then yield again
-- until it is the world that resumes them, since a script can resume a coroutine too.

local compat = require "scenegraph.compat"
local native = require "scenegraph.native"

local RESUMED, sg = native.RESUMED, native.module
local wait_for_tick, wait_for_time = native.wait_for_tick, native.wait_for_time
local yield, unpack_values = coroutine.yield, compat.unpack

local tasks = {}

---@param mark any What the task was first resumed with.
local function finish_wait(mark)
  while not rawequal(mark, RESUMED) do
    mark = yield()
  end
end
tasks.finish_wait = finish_wait

---@return number dt
function sg.NextTick()
  local mark, dt = wait_for_tick()
  while mark ~= RESUMED do
    mark, dt = yield()
  end
  return dt
end

---@param seconds number
function sg.Sleep(seconds)
  local mark = wait_for_time(seconds)
  while mark ~= RESUMED do
    mark = yield()
  end
end

---@param self userdata
---@return boolean finished
---@return any ... A task's results.
local function await(self)
  while not native.is_done(self) do
    finish_wait((native.wait_for_ticket(self)))
  end
  return native.outcome_of(self)
end

for _, members in next, native.ticket_members do
  members.Await = await
end

---The state of the branches of one `Race` or `Sync`.
---@class sg.Branches
---@field is_over fun(state: sg.Branches): boolean
---@field running integer
---@field firsts any[] The first result of each.
---@field first_to_end? integer
---@field outcome? table Of the first to end, or of the first to raise: as `pcall` gave it, packed.
---@field traceback? string The stack of the first to raise.

---@param state sg.Branches
---@param place integer
---@param fn function
local function run_branch(state, place, fn)
  local outcome = compat.pack(xpcall(fn, native.trace))
  state.running, state.firsts[place] = state.running - 1, outcome[2]
  if not state.outcome or state.outcome[1] and not outcome[1] then
    state.first_to_end, state.outcome = place, outcome
    state.traceback = not outcome[1] and native.take_stack() or nil
  end
  if state:is_over() then
    native.wake_parent()
  end
end

---Starts the functions as branches of the running task, and waits until `is_over`.
---@param is_over fun(state: sg.Branches): boolean
---@param ... any
---@return sg.Branches
local function run_branches(is_over, ...)
  local branches = compat.pack(...)
  for place = 1, branches.n do
    if not native.is_callable(branches[place]) then
      native.raise_type(nil, branches[place], "argument " .. place, "a function")
    end
  end
  native.cancel_branches() -- raises outside a task
  local state = { running = branches.n, firsts = {}, is_over = is_over }
  for place = 1, branches.n do
    if is_over(state) then
      break
    end
    native.start_branch(run_branch, state, place, branches[place])
  end
  while not is_over(state) do
    finish_wait((native.block()))
  end
  native.cancel_branches()
  if state.outcome and not state.outcome[1] then
    native.raise_again(state.outcome[2], state.traceback)
  end
  return state
end

---@param state sg.Branches
---@return boolean
local function has_one_ended(state)
  return state.outcome ~= nil
end

---@param state sg.Branches
---@return boolean
local function have_all_ended(state)
  return state.running == 0 or state.outcome ~= nil and not state.outcome[1]
end

---@param ... function
---@return integer place
---@return any ... Its results.
function sg.Race(...)
  if select("#", ...) == 0 then
    native.raise(nil, "a race needs at least one function")
  end
  local state = run_branches(has_one_ended, ...)
  local outcome = state.outcome --[[@as table]]
  return state.first_to_end, unpack_values(outcome, 2, outcome.n)
end

---@param ... function
---@return any ... The first result of each.
function sg.Sync(...)
  return unpack_values(run_branches(have_all_ended, ...).firsts, 1, select("#", ...))
end

return tasks
