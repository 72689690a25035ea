-- `sg.keyframed_movement_component`. A run leads from the local transform that the entity has when
-- it starts through each key in turn. A loop repeats that run, and a pingpong retraces it.

local builtins = require "scenegraph.runtime.builtins"
local check = require "scenegraph.runtime.check"
local classes = require "scenegraph.runtime.classes"
local easings = require "scenegraph.runtime.easings"
local fields = require "scenegraph.runtime.fields"
local instances = require "scenegraph.runtime.instances"
local native = require "scenegraph.native"
local schedule = require "scenegraph.runtime.schedule"
local tasks = require "scenegraph.runtime.tasks"

---@class sg.Playback
---@field legs sg.Leg[] Never changed, so clones share it.
---@field start? number[] Where the run began, unpacked. Taken at its first step.
---@field time number
---@field finished boolean

---@class sg.Leg
---@field pose number[] Its key's transform, unpacked.
---@field from number When it starts.
---@field to number When it ends.
---@field ease sg.EasingFunction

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
  if type(easing) == "string" and not easings[easing] then
    native.raise_unknown(entity, "easing", easing, easings)
  elseif easing ~= nil and type(easing) ~= "string" and type(easing) ~= "function" then
    native.raise_type(entity, easing, name .. ".Easing", "a name or a function")
  end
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

---@param record sg.Record
---@return sg.Playback
local function new_playback(record)
  local legs, time = {}, 0.0
  for place, key in ipairs(fields.thaw(instances.get(record, "Keyframes"))) do
    legs[place] = {
      pose = { key.Transform:Unpack() },
      from = time,
      to = time + key.Duration,
      ease = easings[key.Easing or "linear"] or key.Easing,
    }
    time = time + key.Duration
  end
  return { legs = legs, time = 0.0, finished = false }
end

---@param entity sg.Entity
---@param pose number[]
local function set_pose(entity, pose)
  entity:SetLocalPosition(pose[1], pose[2], pose[3])
  entity:SetLocalRotation(pose[4], pose[5], pose[6], pose[7])
  entity:SetLocalScale(pose[8], pose[9], pose[10])
end

---The weights of the two rotations in a slerp the short way. `sg.Slerp` would make garbage.
---@param a number[]
---@param b number[]
---@param t number
---@return number, number
local function slerp_weights(a, b, t)
  local dot = a[4] * b[4] + a[5] * b[5] + a[6] * b[6] + a[7] * b[7]
  local sign = dot < 0 and -1 or 1
  if dot * sign > 1 - 1e-9 then
    return 1 - t, t * sign
  end
  local angle = math.acos(dot * sign)
  local sine = math.sin(angle)
  return math.sin((1 - t) * angle) / sine, math.sin(t * angle) / sine * sign
end

---@param entity sg.Entity
---@param a number[]
---@param b number[]
---@param t number
local function set_blend(entity, a, b, t)
  local u, v = slerp_weights(a, b, t)
  entity:SetLocalPosition(
    a[1] + (b[1] - a[1]) * t,
    a[2] + (b[2] - a[2]) * t,
    a[3] + (b[3] - a[3]) * t
  )
  entity:SetLocalRotation(
    a[4] * u + b[4] * v,
    a[5] * u + b[5] * v,
    a[6] * u + b[6] * v,
    a[7] * u + b[7] * v
  )
  entity:SetLocalScale(
    a[8] + (b[8] - a[8]) * t,
    a[9] + (b[9] - a[9]) * t,
    a[10] + (b[10] - a[10]) * t
  )
end

---The place of the last leg that has ended by `time`, or 0.
---@param legs sg.Leg[]
---@param time number
---@return integer
local function legs_done(legs, time)
  local low, high = 0, #legs
  while low < high do
    local middle = math.floor((low + high + 1) / 2)
    if legs[middle].to <= time + tasks.TOLERANCE then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---@param record sg.Record
local function halt(record)
  record.animate = nil
  schedule.refresh(record)
end

---Moves the clock on, and gives the time within one run. A lap shows its end, not the next's start.
---@param playback sg.Playback
---@param mode string
---@param dt number
---@return number
local function advance(playback, mode, dt)
  local length, time = playback.legs[#playback.legs].to, playback.time + dt
  local lap = mode == "pingpong" and 2 * length or length
  if mode == "oneshot" or length == 0 then
    playback.finished = time + tasks.TOLERANCE >= length
  elseif time > lap + tasks.TOLERANCE then
    time = time % lap
    time = time <= tasks.TOLERANCE and lap or time
  end
  playback.time = time
  return mode == "pingpong" and time > length and math.max(lap - time, 0) or time
end

---@param record sg.Record
---@param dt number
local function animate(record, dt)
  local entity, playback = record.entity, record.playback
  ---@cast playback sg.Playback
  local start = playback.start or { entity:GetLocalTransform():Unpack() }
  playback.start = start
  local time = advance(playback, instances.get(record, "Mode"), dt)
  local done = legs_done(playback.legs, time)
  local from = done > 0 and playback.legs[done].pose or start
  local leg = playback.legs[done + 1]
  if playback.finished or not leg then
    set_pose(entity, playback.legs[#playback.legs].pose)
    if playback.finished then
      halt(record)
    end
    return
  end
  local t = leg.ease(math.max(time - leg.from, 0) / (leg.to - leg.from))
  if not check.is_finite(t) then
    native.raise_type(entity, t, "the result of Easing", "a finite number")
  elseif record.animate and record.began > 0 then -- unless the easing itself put an end to it
    set_blend(entity, from, leg.pose, t)
  end
end

local movement = classes.define("keyframed_movement_component", classes.component, {
  fields = { Keyframes = keyframes_field, Mode = fields.choice { "oneshot", "loop", "pingpong" } },
  changed = function(record, key)
    if key == "Keyframes" then
      record.playback = nil
      halt(record)
    end
  end,
  cloned = function(record, original)
    local playback = original.playback
    if playback then
      record.playback = {
        legs = playback.legs,
        start = playback.start,
        time = playback.time,
        finished = playback.finished,
      }
      record.animate = original.animate
    end
  end,
}, builtins.transform)

local Movement = movement.members

---@param self any
---@return sg.Record
local function check_movement(self)
  local record = instances.check_self(self, movement)
  if record.state or record.spent then
    native.writable_state(record.entity)
  end
  return record
end

---Replaces the keys, and stops where it stands.
---@param self sg.Component
---@param keys table[]
---@param mode string?
function Movement.SetKeyframes(self, keys, mode)
  local record = check_movement(self)
  mode = mode == nil and "oneshot" or mode
  movement.kind.fields.Mode.read(record.entity, mode, "mode")
  instances.set(record, "Keyframes", keys)
  instances.set(record, "Mode", mode)
end

---Starts a run, or goes on with one that is paused.
---@param self sg.Component
function Movement.Play(self)
  local record = check_movement(self)
  local playback = record.playback
  if not playback or playback.finished then
    playback = new_playback(record)
  end
  if not playback.legs[1] then
    native.raise(record.entity, "there are no keyframes to play; call SetKeyframes first")
  end
  record.playback, record.animate = playback, animate
  schedule.refresh(record)
end

---@param self sg.Component
function Movement.Pause(self)
  halt(check_movement(self))
end

---Ends the run, and goes back to where it began.
---@param self sg.Component
function Movement.Stop(self)
  local record = check_movement(self)
  local start = record.playback and record.playback.start
  if start and record.state then
    set_pose(record.entity, start)
  end
  record.playback = nil
  halt(record)
end

---@param self sg.Component
---@return boolean
function Movement.IsPlaying(self)
  local record = instances.check_self(self, movement)
  return record.animate ~= nil and not record.spent
end
