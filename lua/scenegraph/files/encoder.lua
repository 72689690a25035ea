-- Lua values as JSON, exactly and in a fixed order. docs/files.md describes the forms.

local catalogue = require "scenegraph.files.catalogue"
local compat = require "scenegraph.compat"
local keys = require "scenegraph.files.keys"
local native = require "scenegraph.native"
local refusal = require "scenegraph.files.refusal"
local stored = require "scenegraph.runtime.stored"
local survey = require "scenegraph.files.survey"
local text = require "scenegraph.files.text"

local encoder = {}

-- A table deeper than this is written apart, so the JSON stays shallow however deep the value is.
local DEEPEST = 24

-- A longer string is encoded once, however often it is written.
local LONG = 256

---The tables that are written apart in one record.
---@class sg.Shelf
---@field form "$table"|"$own"|"$object" How a value refers to one.
---@field indices table<table, integer>
---@field [integer] table

---@class sg.Encoder
---@field found sg.Survey
---@field ids table<sg.Entity, integer|string>
---@field indices table<sg.Component, integer> Each component's place on its entity, from 0.
---@field namesakes table<string, true> The names that classes of different ancestry share.
---@field shared sg.Shelf For the scene's record.
---@field own sg.Shelf For the record that is being written.
---@field entries table<sg.ComponentClass, table>
---@field objects sg.Shelf For a saved game.
---@field long table<string, string|table>

---@param found sg.Survey
---@return table<string, true>
local function find_namesakes(found)
  local first_named, namesakes = {}, {}
  for class in next, found.classes do
    local facts = catalogue.facts(class)
    local first = not facts.built_in and first_named[facts.name]
    if first and catalogue.signature(first) ~= catalogue.signature(class) then
      namesakes[facts.name] = true
    elseif not facts.built_in then
      first_named[facts.name] = class
    end
  end
  return namesakes
end

---@param found sg.Survey
---@param ids table<sg.Entity, integer|string>
---@param indices table<sg.Component, integer>
---@return sg.Encoder
function encoder.new(found, ids, indices)
  return {
    found = found,
    ids = ids,
    indices = indices,
    namesakes = find_namesakes(found),
    shared = { form = "$table", indices = {} },
    own = { form = "$own", indices = {} },
    objects = { form = "$object", indices = {} },
    long = {},
    entries = {},
  }
end

---@param self sg.Encoder
---@param class sg.ComponentClass
---@return table
function encoder.class(self, class)
  local entry = self.entries[class] or catalogue.entry(class)
  self.entries[class] = entry
  return {
    class = entry.class,
    extends = entry.extends,
    ancestors = entry.ancestors,
    namesake = entry.extends and self.namesakes[catalogue.facts(class).name],
  }
end

local encode

---An object's names are sorted as it is written. Here only its tables need an order, since they are
---numbered as they are met.
---@param self sg.Encoder
---@param owner table
---@param depth integer
---@return table
local function encode_object(self, owner, depth)
  local json, later = {}, nil
  for key, value in next, owner do
    if type(value) == "table" or self.found.objects[value] then
      later = later or {}
      later[#later + 1] = key
    else
      json[key] = encode(self, value, depth + 1)
    end
  end
  if later then
    for _, key in ipairs(later[2] and native.sorted_strings(later) or later) do
      json[key] = encode(self, owner[key], depth + 1)
    end
  end
  return json
end

---@param self sg.Encoder
---@param owner table
---@param depth integer
---@return table
local function encode_table(self, owner, depth)
  local shape = keys.shape_of(owner)
  if shape == "object" then
    return (encode_object(self, owner, depth))
  end
  local json = {}
  if shape == "list" then
    for place, value in ipairs(owner) do
      json[place] = encode(self, value, depth + 1)
    end
    return json
  end
  for place, key in ipairs(keys.sorted(self.ids, owner)) do
    json[place] = { encode(self, key, depth + 1), encode(self, owner[key], depth + 1) }
  end
  return { ["$pairs"] = json }
end

---@param self sg.Encoder
---@param entity sg.Entity
---@return integer|string
local function id_of(self, entity)
  return self.ids[entity] or refusal.throw("a finalizer changed what was being saved")
end

---@param _ sg.Encoder
---@param value any
---@return table
local function encode_value(_, value)
  return { ["$" .. native.type(value)] = { value:Unpack() } }
end

---@param shelf sg.Shelf
---@param value table
---@return table reference
local function set_apart(shelf, value)
  if not shelf.indices[value] then
    shelf.indices[value], shelf[#shelf + 1] = #shelf, value
  end
  return { [shelf.form] = shelf.indices[value] }
end

---@type table<string, fun(self: sg.Encoder, value: any, depth: integer): any>
local FORMS = {
  vector3 = encode_value,
  rotation = encode_value,
  transform = encode_value,
  matrix = encode_value,
  boolean = function(_, value)
    return value
  end,
  number = function(_, value)
    return value - value == 0 and value
      or { ["$float"] = text.to_hex(compat.string_pack(">d", value)) }
  end,
  string = function(self, value)
    if #value < LONG then
      return (text.encode(value))
    end
    self.long[value] = self.long[value] or text.encode(value)
    return self.long[value]
  end,
  table = function(self, value, depth)
    if (self.found.uses[value] or 1) == 1 and depth < DEEPEST then
      return (encode_table(self, value, depth))
    end
    return (set_apart(self.found.owners[value] and self.own or self.shared, value))
  end,
  view = function(self, value, depth)
    return (encode(self, stored.thaw(value), depth))
  end,
  entity = function(self, value)
    return { ["$entity"] = id_of(self, value) }
  end,
  entity_origin = function(self, value)
    local entity = id_of(self, value.Entity)
    return { ["$origin"] = { entity = entity, rotation = value.Rotation, scale = value.Scale } }
  end,
  component = function(self, value)
    local entity = select(2, stored.class_of(value)) --[[@as sg.Entity]]
    return { ["$component"] = { id_of(self, entity), self.indices[value] or "transform" } }
  end,
  class = function(self, value)
    return { ["$class"] = encoder.class(self, value) }
  end,
}

---@param self sg.Encoder
---@param value any
---@param depth integer
---@return any
function encode(self, value, depth)
  local object = self.found.objects[value]
  if object then
    return (set_apart(self.objects, object))
  end
  local form = FORMS[survey.classify(value) or false]
    or refusal.throw("a finalizer changed what was being saved")
  return (form(self, value, depth))
end

---Nil for an empty table that nothing else refers to.
---@param self sg.Encoder
---@param value table? It has been surveyed.
---@return table?
function encoder.table(self, value)
  if value and (next(value) ~= nil or (self.found.uses[value] or 1) > 1) then
    return (encode(self, value, 0))
  end
end

---Encodes those of the shelf's tables that `list` lacks.
---@param self sg.Encoder
---@param shelf sg.Shelf It grows meanwhile.
---@param list table[]
---@return table[] list
local function encode_shelf(self, shelf, list)
  while #list < #shelf do
    list[#list + 1] = encode_table(self, shelf[#list + 1], 0)
  end
  return list
end

---Ends an entity's record, and gives the tables set apart that only it reaches, if any.
---@param self sg.Encoder
---@return table[]?
function encoder.end_record(self)
  if self.own[1] then
    local list = encode_shelf(self, self.own, {})
    self.own = { form = "$own", indices = {} }
    return list
  end
end

---@param self sg.Encoder
---@return table[]? tables Those set apart that several entities reach, if any.
---@return table[]? objects
function encoder.finish(self)
  local tables, objects = {}, {}
  while #tables < #self.shared or #objects < #self.objects do
    encode_shelf(self, self.shared, tables)
    encode_shelf(self, self.objects, objects)
  end
  return tables[1] and tables, objects[1] and objects
end

return encoder
