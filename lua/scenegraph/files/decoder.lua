-- Lua values from the JSON that the encoder wrote. docs/files.md describes the forms.
-- It recurses only as deep as the JSON nests, which is limited.

local catalogue = require "scenegraph.files.catalogue"
local compat = require "scenegraph.compat"
local native = require "scenegraph.native"
local ranks = require "scenegraph.files.ranks"
local refusal = require "scenegraph.files.refusal"
local text = require "scenegraph.files.text"

local expect, throw = refusal.expect, refusal.throw
local sg = native.module
local vector3, rotation, transform, matrix = sg.vector3, sg.rotation, sg.transform, sg.matrix
local entity_origin, transform_component = sg.entity_origin, sg.transform_component

local decoder = {}

local MOST_NESTED_OBJECTS = 8

---@class sg.Decoder
---@field source sg.Source
---@field holders table<integer|string, sg.Holder> By id.
---@field tables table[] Those that are written apart in the scene's record.
---@field own table[] The same, in the record that is being read.
---@field lost table<any, table> What stands for those that another tool has dropped.
---@field is_apart table<table, true>
---@field make_object? fun(entry: table, description: table): any Set while a game resumes.
---@field objects table<number, any> Those made so far.
---@field nesting integer How many objects are being made.

local decode

---@param json any
---@return string? tag
---@return any content
local function tag_of(json)
  local key, content = next(json)
  if type(key) == "string" and string.sub(key, 1, 1) == "$" and next(json, key) == nil then
    return key, content
  end
end

---@param self sg.Decoder
---@param json table
---@param target table
---@return table target
local function fill(self, json, target)
  local tag, list = tag_of(json)
  if not tag then
    for key, value in next, json do
      target[key] = decode(self, value)
    end
    return target
  elseif tag ~= "$pairs" then
    throw("%q is not a form of table", tag)
  end
  for _, pair in ipairs(expect(list, "table", tag)) do
    local key = decode(self, expect(pair, "table", "a pair")[1])
    if pair[1] == nil or key ~= key then
      return throw("a key must not be null or NaN")
    elseif type(key) == "table" or type(key) == "userdata" then
      ranks.of(target, key)
    end
    if key ~= nil then
      target[key] = decode(self, pair[2])
    end
  end
  return target
end

---A reference to nothing is damage, unless another tool has written the file or a saved game is
---loaded as a level. Then it is nil.
---@param self sg.Decoder
---@param format string
---@param ... any
---@return nil
local function dangle(self, format, ...)
  local saved = self.source.saved --[[@as table]]
  if self.make_object or not (saved.tool or saved.resume) then
    throw(format, ...)
  end
  self.source.incomplete = true
end

---@param self sg.Decoder
---@param id any
---@return sg.Holder?
local function holder_of(self, id)
  return self.holders[id] or dangle(self, "no node of the scene has the id %s", tostring(id))
end

---Blender writes 0 and 1 for the booleans of a version 1 record.
---@param json any
---@return any
function decoder.flag(json)
  if json == 0 or json == 1 then
    return json == 1
  end
  return json
end

---@param json any
---@param count integer
---@return number[]
local function numbers(json, count)
  for place = 1, count do
    if type(json) ~= "table" or #json ~= count or type(json[place]) ~= "number" then
      throw("a value must be an array of %d numbers", count)
    end
  end
  return json
end

---@type table<string, fun(self: sg.Decoder, content: any): any>
local FORMS = {
  ["$bytes"] = function(_, digits)
    return (text.from_hex(digits, "$bytes"))
  end,
  ["$float"] = function(_, digits)
    local bytes = text.from_hex(digits, "$float")
    return #bytes == 8 and compat.string_unpack(">d", bytes) or throw("$float must be 16 digits")
  end,
  ["$table"] = function(self, index)
    local found = self.tables[expect(index, "number", "$table") + 1] or self.lost[index]
    if not found then
      dangle(self, "there is no table %s", tostring(index))
      found = {}
      self.lost[index], self.is_apart[found] = found, true
    end
    return found
  end,
  ["$own"] = function(self, index)
    return self.own[expect(index, "number", "$own") + 1] or throw("there is no table %s", index)
  end,
  ["$object"] = function(self, index)
    if not self.make_object then
      return dangle(self, "only a saved game has objects")
    elseif not self.objects[expect(index, "number", "$object")] then
      local list = expect(self.source.saved.resume.objects, "table", "objects")
      local entry = expect(list[index + 1], "table", "an object")
      self.nesting = self.nesting + 1
      if self.nesting > MOST_NESTED_OBJECTS then
        throw("objects are past the limit of %d deep", MOST_NESTED_OBJECTS)
      end
      self.objects[index] = self.make_object(entry, decoder.unshared(self, entry.value))
      self.nesting = self.nesting - 1
    end
    return self.objects[index]
  end,
  ["$entity"] = function(self, id)
    local holder = holder_of(self, id)
    return holder and holder.entity
  end,
  ["$component"] = function(self, json)
    local holder, index = holder_of(self, expect(json, "table", "$component")[1]), json[2]
    if not holder then
      return nil
    end
    return type(index) == "number" and holder.components[index + 1]
      or index == "transform" and holder.entity:GetComponent(transform_component)
      or dangle(self, "the node with the id %s has no component %s", json[1], tostring(index))
  end,
  ["$class"] = function(self, entry)
    return (catalogue.find(self.source.classes, entry, self.source.saved.version))
  end,
  ["$origin"] = function(self, json)
    local holder = holder_of(self, expect(json, "table", "$origin").entity)
    local rotates, scales = decoder.flag(json.rotation), decoder.flag(json.scale)
    return holder and entity_origin { Entity = holder.entity, Rotation = rotates, Scale = scales }
  end,
  ["$vector3"] = function(_, json)
    return (vector3(numbers(json, 3)))
  end,
  ["$rotation"] = function(_, json)
    return (rotation(numbers(json, 4)))
  end,
  ["$transform"] = function(_, json)
    return (decoder.transform(json))
  end,
  ["$matrix"] = function(_, json)
    return (matrix(numbers(json, 16)))
  end,
}

---@param self sg.Decoder
---@param json any
---@return any
function decode(self, json)
  if type(json) ~= "table" then
    return json
  end
  local tag, content = tag_of(json)
  if tag and tag ~= "$pairs" then
    return ((FORMS[tag] or throw("%q is not a form of value", tag))(self, content))
  end
  return (fill(self, json, {}))
end

---@param json any Ten numbers, as `Unpack` gives them.
---@return sg.Transform
function decoder.transform(json)
  local n = numbers(json, 10)
  return (
    transform {
      Translation = { n[1], n[2], n[3] },
      Rotation = { n[4], n[5], n[6], n[7] },
      Scale = { n[8], n[9], n[10] },
    }
  )
end

---@param source sg.Source
---@param holders table<integer|string, sg.Holder>
---@return sg.Decoder
function decoder.new(source, holders)
  return {
    source = source,
    holders = holders,
    tables = {},
    own = {},
    lost = {},
    is_apart = {},
    objects = {},
    nesting = 0,
  }
end

---Reads a record's tables. If `data` refers to one of them and `present` is given, all references
---to that one give `present`, and this returns what it would have held.
---@param self sg.Decoder
---@param form "$table"|"$own"
---@param list any
---@param data any
---@param present table?
---@return table? contents
function decoder.shelve(self, form, list, data, present)
  local index = present and type(data) == "table" and data[form]
  local shelf, contents = {}, nil
  for place in ipairs(expect(list, "table", "it")) do
    shelf[place] = place - 1 == index and present or {}
    self.is_apart[shelf[place]] = true
  end
  self[form == "$own" and "own" or "tables"] = shelf
  for place, json in ipairs(list) do
    local filled =
      fill(self, expect(json, "table", "each"), place - 1 == index and {} or shelf[place])
    contents = place - 1 == index and filled or contents
  end
  return contents
end

---Decodes a value that must be a plain table.
---@param self sg.Decoder
---@param json any
---@return table
function decoder.table(self, json)
  local value = decode(self, json)
  if type(value) ~= "table" or getmetatable(value) ~= nil then
    throw("must be a table")
  end
  return value
end

---As `table`, for one that is copied where it is used. If many could share it, a small file could
---ask for any amount of copying.
---@param self sg.Decoder
---@param json any
---@return table
function decoder.unshared(self, json)
  return (fill(self, expect(json, "table", "it"), {}))
end

return decoder
