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
    playing = decoder.flag(saved.playing) == true,
    finished = decoder.flag(saved.finished) == true,
  }
end

---@param class sg.ComponentClass
---@return sg.Component
local function blank(class)
  if class == catalogue.built_in("component") then
    refusal.throw("sg.component itself has no instances")
  end
  return (stored.blank(class))
end

---Blender writes 0 and 1 for the booleans of a version 1 record, and 0 is true in Lua. A class's
---defaults show which fields were booleans.
---@param class sg.ComponentClass
---@param given table
local function restore_flags(class, given)
  for key, value in next, given do
    if type(class[key]) == "boolean" then
      given[key] = decoder.flag(value)
    end
  end
end

---@param component sg.Component Blank.
---@param entry table
---@param values sg.Decoder
function entries.restore(component, entry, values)
  local given = decoder.unshared(values, entry.fields or {})
  if given.Entity ~= nil then
    refusal.throw("Entity is not a field that can be stored")
  end
  local class = class_of(component)
  local saved = values.source.saved --[[@as table]]
  if saved.version == 1 and saved.tool then
    restore_flags(class, given)
  end
  for key, kind in next, catalogue.facts(class).checked do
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

---A blank component for each class. Where one class extends another, both get the one component:
---the other was added as a requirement while the first had only a stand-in.
---@param classes sg.ComponentClass[]
---@param present sg.Component[] Each of these serves for any class of its family.
---@return sg.Component[]
function entries.blanks(classes, present)
  if not classes[2] then
    return { entries.find(present, classes[1]) or blank(classes[1]) }
  end
  local deepest, made, list = {}, {}, {}
  for _, class in ipairs(classes) do
    local family = catalogue.facts(class).family
    deepest[family] = catalogue.is_a(class, deepest[family] or class) and class or deepest[family]
  end
  for place, class in ipairs(classes) do
    local heir = deepest[catalogue.facts(class).family]
    if heir == class or not catalogue.is_a(heir, class) then
      list[place] = entries.find(present, class) or blank(class)
      made[class] = list[place]
    end
  end
  for place, class in ipairs(classes) do
    list[place] = list[place] or made[deepest[catalogue.facts(class).family]]
  end
  return list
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
