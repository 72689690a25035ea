-- The values that a saved game can hold and a level cannot. Each is stored as a plain description,
-- from which it is made again, once, however many places refer to it.

local entries = require "scenegraph.files.entries"
local native = require "scenegraph.native"
local refusal = require "scenegraph.files.refusal"
local stored = require "scenegraph.runtime.stored"

local expect = refusal.expect

local objects = {}

---The game that is being saved or resumed.
---@class sg.Game
---@field world sg.World
---@field assets userdata[]
---@field numbers table<lightuserdata, integer> Each asset's place in `assets`, while saving.
---@field sources sg.Source[] For each of `assets` that is a file's scene, while resuming.

---@class sg.ObjectKind
---@field describe fun(value: any, world: sg.World, game: sg.Game): table? Nil for no object.
---@field make fun(world: sg.World, description: table, game: sg.Game): any

---@type table<string, sg.ObjectKind>
local KINDS = setmetatable({}, { __index = stored.kinds })

KINDS.world = {
  describe = function(value, world)
    return value == world and {} or nil
  end,
  make = function(world)
    return world
  end,
}

-- A living entity is no object: its record's id stands for it.
KINDS.entity = {
  describe = function(entity)
    return not entity:IsValid() and {} or nil
  end,
  make = function(world)
    return (stored.dead_entity(world))
  end,
}

-- One that is on no entity, or went with its own. It is made blank, as its fields may refer to it.
KINDS.component = {
  describe = function(component)
    local class, entity = stored.class_of(component)
    return not (entity and entity:IsValid()) and { class = class, entity = entity } or nil
  end,
  make = function(_, description)
    if not stored.facts(description.class) then
      refusal.throw("a component's class must be a class")
    end
    return entries.blanks({ description.class }, {})[1]
  end,
}

-- A group's empty places count, so each is made by adding the simulation entity and removing it.
KINDS.group = {
  describe = function(group, world)
    local members, has_root = {}, false
    for place = 1, #group do
      members[place] = group[place] or false
      has_root = has_root or members[place] == world:GetSimulationEntity()
      if has_root and not members[place] then
        refusal.throw("a group that holds the simulation entity must be compacted to be stored")
      end
    end
    return members
  end,
  make = function(world, members)
    local group, root = world:Group {}, world:GetSimulationEntity()
    for _, member in ipairs(members) do
      group:Add(member or root)
      if not member then
        group:Remove(root)
      end
    end
    return group
  end,
}

---@param name string As `native.type` gives it.
---@param kind sg.ObjectKind
function objects.define(name, kind)
  KINDS[name] = kind
end

---Nil for what is no object, or cannot be stored.
---@param game sg.Game
---@param value any
---@return { kind: string, value: table, fields: table? }?
function objects.describe(game, value)
  local name = stored.class_of(value) and "component"
    or native.is_clip(value) and "clip"
    or native.type(value)
  local description = KINDS[name] and KINDS[name].describe(value, game.world, game)
  return description
    and {
      kind = name,
      value = description,
      fields = name == "component" and stored.fields(value) or nil,
    }
end

---@param game sg.Game
---@param name any
---@param description any
---@return any
function objects.make(game, name, description)
  local kind = KINDS[expect(name, "string", "an object's kind")]
    or refusal.throw("%q is not a kind of object", name)
  return (kind.make(game.world, description, game))
end

---Gives a component that `make` left blank its fields, and its destroyed entity if it had one.
---@param component sg.Component
---@param entry table
---@param description table
---@param values sg.Decoder
function objects.complete(component, entry, description, values)
  entries.restore(component, entry, values)
  local entity = description.entity
  if entity ~= nil and (native.type(entity) ~= "entity" or entity:IsValid()) then
    refusal.throw("a component that is stored apart must not have a living entity")
  elseif entity then
    stored.bury(component, entity)
  end
end

return objects
