-- What a saved game holds of animation, beside the core's records: the clips and events that were
-- added to each file, and the models, clips and playbacks that scripts keep.

local assets = require "scenegraph.files.assets"
local native = require "scenegraph.native"
local objects = require "scenegraph.files.objects"
local refusal = require "scenegraph.files.refusal"
local text = require "scenegraph.files.text"

local expect, throw = refusal.expect, refusal.throw

local animations = {}

local NONE = {}

---Adds to the asset's entry in the game's list.
---@param entry table
---@param asset userdata
---@param base string The saved game's path.
function animations.add_to_entry(entry, asset, base)
  local lenders, events = {}, {}
  for clip = 1, native.clip_count(asset) do
    local lender = native.clip_lender(asset, clip)
    lenders[#lenders + 1] = lender and assets.entry(lender, base)
    for place = 1, math.huge do
      local time, name = native.clip_event(asset, clip, place)
      if not name then
        break
      end
      events[#events + 1] = { clip = clip, time = time, name = text.encode(name) }
    end
  end
  entry.lenders, entry.events = lenders[1] and lenders, events[1] and events
end

---@param cause string?
---@param what string
local function insist(cause, what)
  if cause then
    throw("%s: %s", what, cause)
  end
end

---Gives an asset that has been read again what its entry lists, in the same order.
---@param saved sg.Source The game's own file.
---@param entry table
---@param asset userdata
function animations.restore(saved, entry, asset)
  for _, lender in ipairs(expect(entry.lenders or NONE, "table", "an asset's lenders")) do
    insist(native.restore_clips(asset, (assets.read(saved, lender))), "added clips")
  end
  for _, event in ipairs(expect(entry.events or NONE, "table", "an asset's events")) do
    local time = expect(expect(event, "table", "an event").time, "number", "an event's time")
    local name = text.decode(event.name, "an event's name")
    insist(native.restore_clip_event(asset, event.clip, time, name), "a clip's event")
  end
end

---Once the models are back: their files' extras stay at hand for `Instantiate`.
---@param game sg.Game
function animations.adopt_sources(game)
  for place = 1, #game.assets do
    if game.sources[place] then
      native.adopt_source(game.world, game.sources[place])
    end
  end
end

---@param game sg.Game
---@param number any
---@return sg.Model model It has no entities.
local function model_of(game, number)
  local source = game.sources[expect(number, "number", "a model's asset")]
  return native.new_model(game.world, source or throw("no file has the number %s", number))
end

objects.define("model", {
  describe = function(model, world, game)
    local own_world, source, serial, holder, nodes = native.describe_model(model)
    return own_world == world
        and {
          asset = assets.number(game, source.asset),
          id = serial,
          holder = holder,
          nodes = nodes,
        }
      or nil
  end,
  make = function(_, description, game)
    local model = model_of(game, description.asset)
    local nodes = expect(description.nodes, "table", "a model's nodes")
    native.restore_model(model, description.id, description.holder, nodes)
    return model
  end,
})

objects.define("clip", {
  describe = function(clip, _, game)
    local source, number = native.describe_clip(clip)
    return { asset = assets.number(game, source.asset), number = number }
  end,
  make = function(_, description, game)
    return model_of(game, description.asset).Clips[description.number or false]
      or throw("a clip's number must be one of its file's")
  end,
})

objects.define("playback", {
  describe = function(playback)
    local model, numbers = native.describe_playback(playback)
    return { model = model, numbers = numbers }
  end,
  make = function(_, description)
    local model, n = description.model, expect(description.numbers, "table", "a playback's numbers")
    if native.type(model) ~= "model" then
      throw("a playback's model must be a model")
    end
    return native.restore_playback(model, n[1], n[2], n[3], n[4], n[5], n[6], n[7])
  end,
})

return animations
