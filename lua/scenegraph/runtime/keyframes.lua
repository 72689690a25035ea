-- `sg.keyframed_movement_component`. The core runs the movement (core/motion/mover.h). While the
-- component is on no entity, it keeps how far it has got by itself.

local builtins = require "scenegraph.runtime.builtins"
local check = require "scenegraph.runtime.check"
local classes = require "scenegraph.runtime.classes"
local instances = require "scenegraph.runtime.instances"
local native = require "scenegraph.native"

local owner_of, new_transform = native.owner_of, native.module.transform

local keyframes = {}

local KEY_FIELDS = { Transform = true, Duration = true, Easing = true }
local MODES = { oneshot = true, loop = true, pingpong = true }

---@param component table
---@return table<string, any>
local function own_values(component)
  local values = rawget(component, native.OWN_VALUES)
  if type(values) ~= "table" then
    values = {}
    rawset(component, native.OWN_VALUES, values)
  end
  return values
end

---@param entity sg.Entity?
---@param value any
---@param name string
---@return sg.Transform
local function read_transform(entity, value, name)
  if native.type(value) == "transform" then
    return value
  elseif type(value) ~= "table" then
    native.raise_type(entity, value, name, "a transform")
  end
  return (new_transform(value))
end

---@param entity sg.Entity?
---@param key any
---@param name string
---@return table
local function read_key(entity, key, name)
  key = native.thaw(key)
  check.keys(entity, key, name, KEY_FIELDS)
  local easing = rawget(key, "Easing")
  native.check_easing(entity, easing, name .. ".Easing")
  return {
    Transform = read_transform(entity, rawget(key, "Transform"), name .. ".Transform"),
    Duration = check.seconds(entity, rawget(key, "Duration"), name .. ".Duration"),
    Easing = easing,
  }
end

---@param entity sg.Entity?
---@param value any
---@return table view
function native.callbacks.check_keyframes(entity, value)
  local name = "Keyframes"
  local keys, total = check.list(entity, native.thaw(value), name), 0.0
  for place = 1, #keys do
    local key = read_key(entity, keys[place], string.format("%s[%d]", name, place))
    keys[place], total = native.freeze(key, name), total + key.Duration
  end
  check.seconds(entity, 2 * total, "twice the sum of the durations")
  return (native.freeze(keys, name))
end

---Where a component that is on no entity keeps its run, among its own values. It is replaced whole.
local PROGRESS = "(progress)"

---@param component table
---@return sg.Progress?
function keyframes.progress(component)
  local entity = owner_of(component)
  if not entity then
    return own_values(component)[PROGRESS]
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
  local keys = native.thaw(component.Keyframes)
  if not keys[1] then
    native.raise(entity, "there are no keyframes to play; call SetKeyframes first")
  end
  if not entity then
    own_values(component)[PROGRESS] = progress
    return
  end
  local at, finished = progress.start, progress.finished
  local start = at
    and {
      Translation = { at[1], at[2], at[3] },
      Rotation = { at[4], at[5], at[6], at[7] },
      Scale = { at[8], at[9], at[10] },
    }
  local mode, playing = component.Mode, progress.playing and not finished
  native.start_mover(entity, keys, mode, progress.time, playing, finished, start)
end

---@param component table
---@param entity sg.Entity?
---@param back_to_start boolean
local function stop(component, entity, back_to_start)
  if entity then
    native.stop_mover(entity, back_to_start)
  else
    own_values(component)[PROGRESS] = nil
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
  local key = component.Keyframes[place]
  return key and type(key.Easing) == "function" and key.Easing or linear
end

---@param component table
---@param key string
function native.callbacks.movement_changed(component, key)
  local entity = owner_of(component)
  if key == "Mode" and entity then
    native.set_mover_mode(entity, component.Mode)
  elseif key == "Keyframes" and type(own_values(component).Keyframes) == "table" then
    -- A run outlasts a change of its class's keys, such as each `Reload` makes.
    stop(component, entity, false)
  end
end

---@param component table
function native.callbacks.movement_added(component)
  local progress, entity = own_values(component)[PROGRESS], owner_of(component)
  if progress then
    keyframes.set_progress(component, entity, progress)
  end
end

---@param component table
function native.callbacks.movement_removing(component)
  own_values(component)[PROGRESS] = keyframes.progress(component)
end

local movement = builtins.keyframed_movement_component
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
  local progress = own_values(component)[PROGRESS]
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
  local values = own_values(component)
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
  local entity = check_movement(self)
  if mode ~= nil and not MODES[mode] then
    native.raise_type(entity, mode, "mode", '"oneshot", "loop" or "pingpong"')
  end
  self.Keyframes = keys
  self.Mode = mode or "oneshot"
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
