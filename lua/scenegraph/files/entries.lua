-- A component as an entry of a file: its class, its fields, and how far a movement has got.

local catalogue = require "scenegraph.files.catalogue"
local check = require "scenegraph.runtime.check"
local decoder = require "scenegraph.files.decoder"
local refusal = require "scenegraph.files.refusal"
local stored = require "scenegraph.runtime.stored"

local entries = {}

local MOVEMENT = catalogue.built_in("keyframed_movement_component")

---@param component sg.Component
---@return sg.ComponentClass
local function class_of(component)
  return stored.class_of(component) --[[@as sg.ComponentClass]]
end

---@param component sg.Component
---@param class sg.ComponentClass
---@return boolean
function entries.is_a(component, class)
  return catalogue.is_a(class_of(component), class)
end

---@param saved any
---@return sg.Progress
local function read_progress(saved)
  local start = refusal.expect(saved, "table", "playback").start
  return {
    time = check.seconds(nil, saved.time, "playback.time"),
    start = start and { decoder.transform(start):Unpack() },
    playing = saved.playing == true or saved.playing == 1,
    finished = saved.finished == true or saved.finished == 1,
  }
end

---@param class sg.ComponentClass
---@return sg.Component
function entries.blank(class)
  if class == catalogue.built_in("component") then
    refusal.throw("sg.component itself has no instances")
  end
  return (stored.blank(class))
end

---@param component sg.Component Blank.
---@param entry table
---@param values sg.Decoder
function entries.restore(component, entry, values)
  local given = decoder.unshared(values, entry.fields or {})
  if given.Entity ~= nil then
    refusal.throw("Entity is not a field that can be stored")
  end
  for key, kind in next, catalogue.facts(class_of(component)).checked do
    if values.is_apart[given[key]] and kind ~= "asset" then
      refusal.throw("%s must not be a shared table", key)
    end
  end
  stored.fill(component, given)
  if entry.playback ~= nil and entries.is_a(component, MOVEMENT) then
    stored.set_progress(component, read_progress(entry.playback))
  end
end

---The component that leaves no room for one of `class`.
---@param list sg.Component[]
---@param class sg.ComponentClass
---@return sg.Component?
---@return integer place Where it is, or where one would go.
function entries.find(list, class)
  local family = list[1] and catalogue.facts(class).family
  for place, component in ipairs(list) do
    if entries.is_a(component, family) then
      return component, place
    end
  end
  return nil, #list + 1
end

---Sets some fields of the component of that class. One is made if there is none, and takes the
---place of another of its family.
---@param list sg.Component[]
---@param class sg.ComponentClass
---@param given table
---@param keys table? The fields to set, even to nil. By default those of `given`.
function entries.merge(list, class, given, keys)
  local component, place = entries.find(list, class)
  if not (component and entries.is_a(component, class)) then
    list[place] = class(given)
    return
  end
  local own = stored.fields(component)
  for key in next, keys or given do
    own[key] = given[key]
  end
  stored.fill(component, own)
end

return entries
