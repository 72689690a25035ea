-- `sg.keyframed_movement_component`. The core runs the movement (core/motion/mover.h). While the
-- component is on no entity, it keeps how far it has got by itself.

local builtins = require "scenegraph.runtime.builtins"
local check = require "scenegraph.runtime.check"
local checked = require "scenegraph.runtime.checked"
local classes = require "scenegraph.runtime.classes"
local fields = require "scenegraph.runtime.fields"
local instances = require "scenegraph.runtime.instances"
local native = require "scenegraph.native"

local owner_of = native.owner_of

local keyframes = {}

local KEY_FIELDS = { Transform = true, Duration = true, Easing = true }
local read_transform = fields.value("transform")

---@param entity sg.Entity?
---@param key any
---@param name string
---@return table
local function read_key(entity, key, name)
  key = fields.thaw(key)
  check.keys(entity, key, name, KEY_FIELDS)
  local easing = rawget(key, "Easing")
  native.check_easing(entity, easing, name .. ".Easing")
  return {
    Transform = read_transform(entity, rawget(key, "Transform"), name .. ".Transform"),
    Duration = check.seconds(entity, rawget(key, "Duration"), name .. ".Duration"),
    Easing = easing,
  }
end

---@type sg.Field
local keyframes_field = {
  default = fields.freeze({}, "Keyframes"),
  read = function(entity, value, name)
    local keys, total = check.list(entity, fields.thaw(value), name), 0.0
    for place = 1, #keys do
      local key = read_key(entity, keys[place], string.format("%s[%d]", name, place))
      keys[place], total = fields.freeze(key, name), total + key.Duration
    end
    check.seconds(entity, 2 * total, "twice the sum of the durations")
    return fields.freeze(keys, name)
  end,
}

local mode_field = fields.choice { "oneshot", "loop", "pingpong" }
mode_field.save = native.set_mover_mode

---Where a component that is on no entity keeps its run, among its own values. It is replaced whole.
local PROGRESS = "(progress)"

---@param component table
---@return sg.Progress?
function keyframes.progress(component)
  local entity = owner_of(component)
  if not entity then
    return checked.own_values(component)[PROGRESS]
  end
  local time, playing, finished, start = native.get_mover(entity, true)
  return time
    and {
      time = time,
      start = start and { start:Unpack() },
      playing = playing,
      finished = finished or nil,
    }
end

---@param component table
---@param entity sg.Entity? Its own.
---@param progress sg.Progress
function keyframes.set_progress(component, entity, progress)
  local keys = fields.thaw(checked.get(component, "Keyframes"))
  if not keys[1] then
    native.raise(entity, "there are no keyframes to play; call SetKeyframes first")
  end
  if not entity then
    checked.own_values(component)[PROGRESS] = progress
    return
  end
  local at, finished = progress.start, progress.finished
  local start = at
    and {
      Translation = { at[1], at[2], at[3] },
      Rotation = { at[4], at[5], at[6], at[7] },
      Scale = { at[8], at[9], at[10] },
    }
  local mode, playing = checked.get(component, "Mode"), progress.playing and not finished
  native.start_mover(entity, keys, mode, progress.time, playing, finished, start)
end

---@param component table
---@param entity sg.Entity?
---@param back_to_start boolean
local function stop(component, entity, back_to_start)
  if entity then
    native.stop_mover(entity, back_to_start)
  else
    checked.own_values(component)[PROGRESS] = nil
  end
end

---@param progress number
---@return number
local function linear(progress)
  return progress
end

---The run may be older than its class's keys, which then need not have a function in that place.
---@param component table
---@param place integer
---@return function
function native.callbacks.easing_of_key(component, place)
  local key = checked.get(component, "Keyframes")[place]
  return key and type(key.Easing) == "function" and key.Easing or linear
end

local movement = classes.define("keyframed_movement_component", classes.component, {
  pool = native.POOLS.mover,
  fields = { Keyframes = keyframes_field, Mode = mode_field },
  changed = function(component, key, entity)
    -- A run outlasts a change of its class's keys, such as each `Reload` makes.
    if key == "Keyframes" and checked.own_values(component).Keyframes then
      stop(component, entity, false)
    end
  end,
  added = function(component, entity)
    local progress = checked.own_values(component)[PROGRESS]
    if progress then
      keyframes.set_progress(component, entity, progress)
    end
  end,
  removing = function(component)
    checked.own_values(component)[PROGRESS] = keyframes.progress(component)
  end,
}, builtins.transform)
keyframes.class = movement

---Raises if the component went with its entity.
---@param self any
---@return sg.Entity?
local function check_movement(self)
  local entity = rawget(instances.check_self(self, movement), "Entity")
  if native.type(entity) == "entity" then
    native.check_entity(entity, "self")
  end
  return (owner_of(self))
end

---@param component table
---@param entity sg.Entity?
---@return boolean? playing Nil if it has no run.
---@return boolean? finished
local function state_of(component, entity)
  if entity then
    return select(2, native.get_mover(entity))
  end
  local progress = checked.own_values(component)[PROGRESS]
  return progress and progress.playing, progress and progress.finished
end

---@param component table
---@param entity sg.Entity?
---@param playing boolean
local function set_playing(component, entity, playing)
  if entity then
    native.set_mover_playing(entity, playing)
    return
  end
  local values = checked.own_values(component)
  local was = values[PROGRESS]
  values[PROGRESS] = was
    and { time = was.time, start = was.start, playing = playing, finished = was.finished }
end

local Movement = {}

---Replaces the keys, and stops where it stands.
---@param self table
---@param keys table[]
---@param mode string?
function Movement.SetKeyframes(self, keys, mode)
  mode = mode_field.read(check_movement(self), mode == nil and "oneshot" or mode, "mode")
  checked.set(self, "Keyframes", keys)
  checked.set(self, "Mode", mode)
end

---Starts a run, or goes on with one that is paused.
---@param self table
function Movement.Play(self)
  local entity = check_movement(self)
  local playing, finished = state_of(self, entity)
  if playing == nil or finished then
    keyframes.set_progress(self, entity, { time = 0, playing = true })
  else
    set_playing(self, entity, true)
  end
end

---@param self table
function Movement.Pause(self)
  set_playing(self, check_movement(self), false)
end

---Ends the run, and goes back to where it began.
---@param self table
function Movement.Stop(self)
  stop(self, check_movement(self), true)
end

---@param self table
---@return boolean
function Movement.IsPlaying(self)
  local entity = rawget(instances.check_self(self, movement), "Entity")
  local is_spent = native.type(entity) == "entity" and not entity:IsValid()
  return not is_spent and state_of(self, owner_of(self)) == true
end

for name, method in next, Movement do
  classes.add_member(movement, name, method)
end

return keyframes
