-- The runtime's part of a saved game, as plain tables: the order of hooks, timers, subscriptions,
-- and the tickets and events that fields hold. What comes back is from a file, so it is checked.

local builtins = require "scenegraph.runtime.builtins"
local check = require "scenegraph.runtime.check"
local classes = require "scenegraph.runtime.classes"
local native = require "scenegraph.native"

local games = {}

---@class sg.SavedRuntime
---@field order any[] For each component: itself, when it was added, and when it began.
---@field simulating sg.Component[] Those whose `OnSimulate` was waiting.
---@field activities table[] Timers and subscriptions, oldest first.

---Raises for a timer or a subscription that holds a function.
---@param world sg.World
---@return sg.SavedRuntime
---@return (sg.Component|sg.World)[] waiting The owners of tasks, which cannot be stored.
function games.suspend(world)
  local state, waiting, is_waiting = { order = {}, simulating = {}, activities = {} }, {}, {}
  for _, tween in next, native.state(world).eased_tweens or {} do
    if not tween.Done then
      local format = "a tween of %s is eased by a function, which cannot be stored; name an easing"
      local entity = world:GetEntity(native.tween_subject(tween))
      native.raise(nil, string.format(format, native.describe(entity --[[@as sg.Entity]])))
    end
  end
  local all = native.list_components(world)
  for place = 1, #all, 3 do
    if native.class_of(all[place]) ~= builtins.transform_component then
      table.move(all, place, place + 2, #state.order + 1, state.order)
    end
  end
  local activities = native.list_activities(world)
  for _, activity in ipairs(activities) do
    local owner, kind = activity.owner, activity.kind
    if kind == "simulation" or kind == "task" then
      waiting[#waiting + 1] = not is_waiting[owner] and owner or nil
      is_waiting[owner] = true
      state.simulating[#state.simulating + 1] = kind == "simulation" and owner or nil
    elseif kind ~= "routine" and type(activity.what) ~= "string" then
      local name = owner == world and "the world" or tostring(owner)
      local format = "a %s of %s holds a function, which cannot be stored; give it a method's name"
      native.raise(nil, string.format(format, kind, name))
    else
      activity.kind = nil
      state.activities[#state.activities + 1] = activity
    end
  end
  return state, waiting
end

---@param value any
---@param name string
---@param least integer
---@return integer
local function check_count(value, name, least)
  if not (check.is_finite(value) and value % 1 == 0 and value >= least and value < 2 ^ 52) then
    native.raise_type(nil, value, name, "a whole number")
  end
  return value
end

---@param activity table
local function check_timer(activity)
  for _, key in ipairs { "due", "period" } do
    check.seconds(nil, activity[key], "a timer's " .. key)
  end
  if not check.is_finite(activity.start) then
    native.raise_type(nil, activity.start, "a timer's start", "a finite number")
  end
  check_count(activity.firings, "a timer's firings", 0)
end

local function do_nothing() end

---A stand-in has no methods, but keeps its timers and subscriptions for the next save.
---@param activity table
local function stand_in_for_method(activity)
  local class = native.class_of(activity.owner)
  if class and class.stand_in and activity.what and class.members[activity.what] == nil then
    classes.add_member(class, activity.what, do_nothing)
  end
end

---@param arrival sg.Arrival
---@param state any
function games.resume(arrival, state)
  local world, is_waiting = arrival.world, {}
  arrival.resuming = true
  check.type(nil, state, "the runtime's state", "table")
  for _, component in ipairs(check.list(nil, state.simulating or {}, "simulating")) do
    is_waiting[component] = true
  end
  local order = check.list(nil, state.order or {}, "order")
  for place = 1, #order, 3 do
    local added = check_count(order[place + 1], "when a component was added", 1)
    local began = check_count(order[place + 2], "when a component began", 0)
    native.resume_component(world, order[place], added, began, not is_waiting[order[place]])
  end
  native.order_components(world)
  for _, activity in ipairs(check.list(nil, state.activities or {}, "activities")) do
    check.type(nil, activity, "an activity", "table")
    if activity.step == nil then
      check.type(nil, activity.what, "a method's name", "string")
    end
    check_count(activity.serial, "an activity's serial", 1)
    if activity.event == nil then
      check_timer(activity)
    end
    native.resume_activity(world, activity)
    stand_in_for_method(activity)
  end
end

---How to describe, and make again, each type of userdata that only a saved game can hold.
---@type table<string, sg.ObjectKind>
games.kinds = {
  event = {
    describe = function()
      return {}
    end,
    make = function()
      return (native.module.event())
    end,
  },
}

for _, name in ipairs { "task", "routine", "timer", "subscription" } do
  games.kinds[name] = {
    describe = function(ticket, world)
      local serial, finished, results = native.describe_ticket(ticket, world)
      return serial and { serial = serial, finished = finished or nil, results = results }
    end,
    make = function(world, saved)
      local serial = check_count(saved.serial, "a serial", 0)
      local results = saved.results
      if results ~= nil and name ~= "routine" then
        check_count(rawget(check.type(nil, results, "results", "table"), "n"), "results.n", 0)
      end
      return (native.make_ticket(world, name, serial, saved.finished == true, results))
    end,
  }
end

games.kinds.tween = {
  describe = function(ticket, world)
    local serial, finished = native.describe_ticket(ticket, world)
    return serial
      and { serial = serial, finished = finished or nil, id = native.tween_subject(ticket) }
  end,
  make = function(world, saved)
    local serial, id = check_count(saved.serial, "a serial", 0), saved.id
    if not (check.is_finite(id) and id % 1 == 0 and id >= 0 and id < 2 ^ 53) then
      native.raise_type(nil, id, "a tween's id", "a whole number")
    end
    local ticket = native.make_tween(world, serial, saved.finished == true)
    native.tween_subject(ticket, id)
    return ticket
  end,
}

return games
