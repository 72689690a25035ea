-- Calling a script's code, so that nothing it does can unwind or suspend the caller.
--
-- A hook's error becomes a "failure": a message that `world.OnError` did not take. Callers carry on
-- with their work, keep the first failure, and give it to `hooks.finish` at the end.

local native = require "scenegraph.native"

local protect = native.pcall

local hooks = {}

local MAX_DEPTH = 100
local MOST_HOOKS_NAMED = 4 -- of the nested hooks that one error passes through
local REMEMBERED_NAMES = 16

---Whether twelve more levels of C calls fit: each `pcall` calls the next, and adds one result.
---@return boolean
local function can_nest()
  local p = pcall
  return select(12, p(p, p, p, p, p, p, p, p, p, p, p, rawequal, p, p)) == true
end

---Raises if Lua is too deep in calls to start a hook. An end hook that could not start would be
---lost, so a call checks this before it changes anything.
---@param state sg.State
---@param entity sg.Entity?
function hooks.check_room(state, entity)
  if state.depth >= MAX_DEPTH or not can_nest() then
    native.raise(entity, "hooks are nested too deeply")
  end
end

---@param state sg.State
---@param raised any
---@return string
local function to_text(state, raised)
  state.depth = state.depth + 1
  local ok, text = protect(tostring, raised)
  state.depth = state.depth - 1
  return ok and text or "an error that cannot be shown"
end

---@param byte string
---@return string
local function escape_control(byte)
  return string.format("\\x%02X", string.byte(byte))
end

---The entity's path or, if the component has lost it, the names that `remember_place` took.
---@param record sg.Record
---@return string
local function describe_place(record)
  local entity, names = record.entity, record.last_place
  if entity and entity:IsValid() then
    return (native.describe(entity))
  elseif not names then
    return "no entity"
  end
  local steps = {}
  for place = #names, 1, -1 do
    local step = string.gsub(string.gsub(names[place], "[.[\\]", "\\%0"), "%c", escape_control)
    steps[#steps + 1] = step == "" and "(unnamed)" or step
  end
  return (#names == REMEMBERED_NAMES and "'... " or "'") .. table.concat(steps, ".") .. "'"
end

---@param state sg.State
---@param record sg.Record?
---@param name string The hook's.
---@param raised any
---@return string? failure
function hooks.report(state, record, name, raised)
  if record then
    name = string.format("%s of %s on %s", name, record.class.name, describe_place(record))
  end
  local message = to_text(state, raised)
  if select(2, string.gsub(message, " %(in On", "")) < MOST_HOOKS_NAMED then
    message = string.format("%s (in %s)", message, name)
  end
  local on_error = state.on_error
  if not on_error then
    return message
  end
  state.depth = state.depth + 1
  local ok, second = protect(on_error, message, record and record.object)
  state.depth = state.depth - 1
  if not ok then
    return string.format("%s (in OnError, given: %s)", to_text(state, second), message)
  end
end

---@param state sg.State
---@param record sg.Record?
---@param name string
---@param hook function
---@param ... any
---@return string? failure
---@return any result
function hooks.call(state, record, name, hook, ...)
  local outer = record and record.busy or false
  if record then
    record.busy = true
  end
  state.depth = state.depth + 1
  local ok, result = protect(hook, ...)
  state.depth = state.depth - 1
  if record then
    record.busy = outer
  end
  if ok then
    return nil, result
  end
  return (hooks.report(state, record, name, result))
end

---Calls the component's hook of that name, if it has one.
---@param state sg.State
---@param record sg.Record
---@param name string
---@param ... any
---@return string? failure
---@return any result
function hooks.run(state, record, name, ...)
  local object = record.object
  local hook = object[name]
  if hook then
    return hooks.call(state, record, name, hook, object, ...)
  end
end

---As `run` for everyone on a roster. This is a tick's inner loop, so it is written out flat.
---@param state sg.State
---@param name "OnPrePhysics"|"OnPostPhysics"
---@param dt number
---@param first string? The first failure so far.
---@return string? first
function hooks.run_roster(state, name, dt, first)
  local live = state.rosters[name].live
  for place = 1, #live do
    local entry = live[place]
    local record = entry and entry.record
    local hook = record and record.object[name]
    if record and hook then
      local outer = record.busy
      record.busy = true
      local ok, raised = protect(hook, record.object, dt)
      record.busy = outer
      if not ok then
        local failure = hooks.report(state, record, name, raised)
        first = first or failure
      end
    end
  end
  return first
end

---Notes where a component is before it loses its entity, in case a hook of its own is doing that
---and raises afterwards. The exact path would cost each shell that destroys itself a scan of its
---namesakes.
---@param record sg.Record
function hooks.remember_place(record)
  if record.busy then
    local names = {} -- a finalizer may take the entity away at any allocation
    local root = record.state and record.state.root
    local entity = record.entity ---@type sg.Entity?
    while entity and entity ~= root and entity:IsValid() and #names < REMEMBERED_NAMES do
      names[#names + 1], entity = entity.Name, entity:GetParent()
    end
    record.last_place = names
  end
end

---@param failure string?
function hooks.finish(failure)
  if failure then
    error(failure, 0)
  end
end

return hooks
