-- Models: making one from a file that has been read, and its members.

local check = require "scenegraph.runtime.check"
local native = require "scenegraph.native"
local options = require "scenegraph.files.options"
local populate = require "scenegraph.files.populate"
local schedule = require "scenegraph.runtime.schedule"
local stored = require "scenegraph.runtime.stored"

local models = {}

local Model = native.model_members
local advance_clip = native.advance_clip

local PLAY_OPTIONS = { Loop = true, Speed = true, Fade = true }
local INSTANTIATE_OPTIONS = { Parent = true }

---@class sg.ModelState
---@field source sg.Source
---@field world sg.World
---@field entities sg.Entity[]
---@field nodes? sg.Entity[] Made on first use, since most nodes never need a Lua object.
---@field animator? sg.Animator

---Hooks run only once nothing can fail any more.
---@param source sg.Source
---@param parent sg.Entity
---@return sg.Model?
---@return string? cause
function models.create(source, parent)
  local arrival, world = stored.begin(parent), parent.World
  local own = { source = source, world = world, entities = {} }
  local model = native.new_model(world, source.asset, own)
  local done, cause = populate(arrival, model, own, parent)
  if not done then
    return nil, cause
  end
  stored.enter(arrival)
  return model
end

---@param own sg.ModelState
---@param clip any
---@return integer
local function clip_number(own, clip)
  local numbers = own.source.clip_numbers
  local number = numbers[clip]
  if not number and type(clip) == "string" then
    native.raise_unknown(nil, "clip", clip, numbers)
  elseif not number then
    local expected = numbers[1] and "a clip's name, or an index from 1 to " .. #numbers
    native.raise_type(nil, clip, "clip", expected or "a clip of the model, which has none")
  end
  return number
end

---@param own sg.ModelState
local function stop_animator(own)
  if own.animator then
    schedule.stop_animating(own.animator)
    own.animator = nil
  end
end

Model.Entities = {
  get = function(self)
    return native.model_state(self).entities
  end,
}

Model.Nodes = {
  get = function(self)
    local own = native.model_state(self)
    own.nodes = own.nodes or native.node_entities(self, false)
    return own.nodes
  end,
}

Model.Clips = {
  get = function(self)
    return native.model_state(self).source.clips
  end,
}

---@param self sg.Model
---@param clip string|integer|sg.Clip
---@param time number
function Model.Sample(self, clip, time)
  local number = clip_number(native.model_state(self), clip)
  if not check.is_finite(time) then
    native.raise_type(nil, time, "time", "a finite number")
  end
  native.sample_clip(self, number, time)
end

---@param self sg.Model
---@param clip string|integer|sg.Clip
---@param given table?
function Model.Play(self, clip, given)
  local own = native.model_state(self)
  native.writable_state(own.world)
  local number = clip_number(own, clip)
  given = options.check(nil, given, PLAY_OPTIONS)
  local loop = options.flag(nil, given, "Loop")
  local speed, fade = rawget(given, "Speed"), rawget(given, "Fade")
  if speed ~= nil and not check.is_finite(speed) then
    native.raise_type(nil, speed, "Speed", "a finite number")
  end
  fade = fade == nil and 0 or check.seconds(nil, fade, "Fade")
  own.animator = own.animator
    or schedule.animate(own.world, function(dt)
      if not advance_clip(self, dt) then
        stop_animator(own)
      end
    end)
  native.play_clip(self, number, loop, speed or 1, fade)
end

---@param self sg.Model
function Model.Stop(self)
  local own = native.model_state(self)
  native.writable_state(own.world)
  native.stop_clip(self)
  stop_animator(own)
end

---@param self sg.Model
---@param given table?
---@return sg.Model?
function Model.Instantiate(self, given)
  local own = native.model_state(self)
  local parent = options.parent(own.world, options.check(nil, given, INSTANTIATE_OPTIONS))
  local model, cause = models.create(own.source, parent)
  if not model then
    native.raise(nil, own.source.path .. ": " .. cause)
  end
  return model
end

return models
