-- Lua values as JSON, exactly and in a fixed order. docs/files.md describes the forms.

local compat = require("scenegraph.compat")

local catalogue = require "scenegraph.files.catalogue"
local native = require "scenegraph.native"
local ranks = require "scenegraph.files.ranks"
local refusal = require "scenegraph.files.refusal"
local stored = require "scenegraph.runtime.stored"
local survey = require "scenegraph.files.survey"
local text = require "scenegraph.files.text"

local encoder = {}

-- A table deeper than this is written apart, so the JSON stays shallow however deep the value is.
local DEEPEST = 24

local KEY_ORDER = { boolean = 1, number = 2, string = 3, entity = 4 }

---@class sg.Encoder
---@field uses table<table, integer>
---@field ids table<sg.Entity, integer|string>
---@field indices table<sg.Component, integer> Each component's place on its entity, from 0.
---@field apart table[] The tables that are written apart.
---@field apart_indices table<table, integer>

---@param uses table<table, integer>
---@param ids table<sg.Entity, integer|string>
---@param indices table<sg.Component, integer>
---@return sg.Encoder
function encoder.new(uses, ids, indices)
  return { uses = uses, ids = ids, indices = indices, apart = {}, apart_indices = {} }
end

---@param self sg.Encoder
---@param owner table
---@return any[]
local function sorted_keys(self, owner)
  local keys, groups, weights = {}, {}, {}
  for key in next, owner do
    local group = KEY_ORDER[native.type(key) or type(key)]
    if not group then
      weights[key] = ranks.of(owner, key)
    elseif group == KEY_ORDER.entity then
      weights[key] = compat.tointeger(self.ids[key]) or 0
    else
      weights[key] = key == true and 1 or key or 0
    end
    keys[#keys + 1], groups[key] = key, group or math.huge
  end
  table.sort(keys, function(a, b)
    if groups[a] ~= groups[b] then
      return groups[a] < groups[b]
    elseif groups[a] == KEY_ORDER.string then
      return (text.precedes(a, b))
    end
    return weights[a] < weights[b]
  end)
  return keys
end

---Whether the keys are 1 to n, or else can all be the names of an object.
---@param keys any[] Sorted.
---@return boolean
local function fits_json(keys)
  local is_list = keys[1] == 1
  for place, key in ipairs(keys) do
    if is_list and key ~= place then
      return false
    elseif not is_list then
      if type(key) ~= "string" or not compat.utf8.len(key) then
        return false
      elseif string.sub(key, 1, 1) == "$" or string.find(key, "\0", 1, true) then
        return false
      end
    end
  end
  return true
end

local encode

---@param self sg.Encoder
---@param owner table
---@param depth integer
---@return table
local function encode_table(self, owner, depth)
  local keys, json = sorted_keys(self, owner), {}
  local plain = fits_json(keys)
  for place, key in ipairs(keys) do
    if plain then
      json[key] = encode(self, owner[key], depth + 1)
    else
      json[place] = { encode(self, key, depth + 1), encode(self, owner[key], depth + 1) }
    end
  end
  return plain and json or { ["$pairs"] = json }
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
    return value - value == 0 and value or { ["$float"] = text.to_hex(compat.string_pack(">d", value)) }
  end,
  string = function(_, value)
    return (text.encode(value))
  end,
  table = function(self, value, depth)
    if (self.uses[value] or 1) == 1 and depth < DEEPEST then
      return (encode_table(self, value, depth))
    elseif not self.apart_indices[value] then
      self.apart_indices[value], self.apart[#self.apart + 1] = #self.apart, value
    end
    return { ["$table"] = self.apart_indices[value] }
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
    local _, entity = stored.class_of(value)
    return { ["$component"] = { id_of(self, entity), self.indices[value] or "transform" } }
  end,
  class = function(_, value)
    return { ["$class"] = catalogue.entry(value) }
  end,
}

---@param self sg.Encoder
---@param value any
---@param depth integer
---@return any
function encode(self, value, depth)
  local form = FORMS[survey.classify(value) or false]
    or refusal.throw("a finalizer changed what was being saved")
  return (form(self, value, depth))
end

---Nil for an empty table that nothing else refers to.
---@param self sg.Encoder
---@param value table? It has been surveyed.
---@return table?
function encoder.table(self, value)
  if value and (next(value) ~= nil or (self.uses[value] or 1) > 1) then
    return (encode(self, value, 0))
  end
end

---The tables that were set apart, or nil if there are none.
---@param self sg.Encoder
---@return table[]?
function encoder.finish(self)
  local list = {}
  for place, owner in ipairs(self.apart) do
    list[place] = encode_table(self, owner, 0)
  end
  return list[1] and list
end

return encoder
