-- `sg.keyframed_movement_component`. A run leads from the local transform that the entity has when
-- it starts through each key in turn. A loop repeats that run, and a pingpong retraces it.

local builtins = require "scenegraph.runtime.builtins"
local check = require "scenegraph.runtime.check"
local classes = require "scenegraph.runtime.classes"
local easings = require "scenegraph.runtime.easings"
local fields = require "scenegraph.runtime.fields"
local native = require "scenegraph.native"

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

local movement = classes.define("keyframed_movement_component", classes.component, {
  fields = { Keyframes = keyframes_field, Mode = fields.choice { "oneshot", "loop", "pingpong" } },
}, builtins.transform)

for _, name in ipairs { "SetKeyframes", "Play", "Pause", "Stop", "IsPlaying" } do
  classes.add_member(movement, name, function() end)
end
