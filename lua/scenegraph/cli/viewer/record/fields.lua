-- The fields of an entity's components, as the inspector words them.

local compat = require "scenegraph.compat"
local entities = require "scenegraph.cli.entities"
local format_number = require("scenegraph.cli.numbers").format
local json = require "scenegraph.cli.json"
local sg = require "scenegraph"
local text = require "scenegraph.cli.text"

local MOST_FIELDS = 24
local LONGEST_STRING = 80
local LONGEST_LIST = 4

---@class sg.cli.Fields
---@field json string For each component, a list of names and values in turn.
---@field seen any[] What it was made from.
---@field bare sg.Component[]? The components, if they are at most a transform, which has no fields.

---@param number number
---@return string
local function figures(number)
  if number == math.floor(number) and math.abs(number) < 2 ^ 53 then
    return ("%.0f"):format(number)
  end
  return format_number("%.6g", number)
end

---@param list number[]
---@return string
local function numbers(list)
  local words = {}
  for index = 1, #list do
    words[index] = figures(list[index])
  end
  return "(" .. table.concat(words, ", ") .. ")"
end

---Cuts between two UTF-8 characters.
---@param bytes string
---@return string
local function shortened(bytes)
  if #bytes <= LONGEST_STRING then
    return bytes
  end
  return bytes:sub(1, LONGEST_STRING + 1):gsub("[^\128-\191][\128-\191]*$", "") .. "..."
end

---@param settled any
---@return string
local function word(settled)
  local kind = type(settled)
  if kind == "number" then
    return figures(settled)
  elseif kind == "string" or kind == "boolean" then
    return tostring(settled)
  end
  local name = getmetatable(settled)
  if name == "vector3" or name == "rotation" then
    return numbers { settled:Unpack() }
  end
  return type(name) == "string" and name or kind
end

---@param value table Plain, or one of the library's read-only views.
---@return string
local function word_table(value)
  if getmetatable(value.Min) == "vector3" and getmetatable(value.Max) == "vector3" then
    return word(value.Min) .. " to " .. word(value.Max)
  end
  local list = {}
  while type(value[#list + 1]) == "number" and #list < LONGEST_LIST do
    list[#list + 1] = value[#list + 1]
  end
  return list[1] and value[#list + 1] == nil and numbers(list) or "{...}"
end

---Runs no metamethod of a script's. A table or an entity can change inside, so it comes back as its
---words, and the rest as it is.
---@param value any
---@return any
local function settle(value)
  local kind = getmetatable(value)
  if type(value) == "string" then
    return '"' .. shortened(value) .. '"'
  elseif type(value) == "number" and value ~= value then
    return "nan" -- which would never equal what was last seen
  elseif type(value) == "userdata" and kind == "entity" then
    return value:IsValid() and "entity '" .. shortened(value.Name) .. "'" or "a destroyed entity"
  elseif kind == "view" or (type(value) == "table" and kind == nil) then
    return word_table(value)
  elseif type(value) == "table" then
    return kind == "component" and kind or "{...}"
  end
  return value
end

---@param component sg.Component
---@return string[] sorted
local function field_names(component)
  local names = {}
  for name, value in compat.pairs(component) do
    if type(name) == "string" and type(value) ~= "function" then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

---@param seen any[] Names and values in turn, with `false` after each component.
---@return string
local function encode(seen)
  local lists, list, at = {}, {}, 1
  while at <= #seen do
    if seen[at] then
      list[#list + 1] = text.escape(shortened(seen[at]))
      list[#list + 1] = text.escape(word(seen[at + 1]))
      at = at + 2
    else
      lists[#lists + 1], list, at = list, {}, at + 1
    end
  end
  return json.encode(lists)
end

---@param entity sg.Entity
---@param components sg.Component[]
---@param last sg.cli.Fields? It is given back if it still holds.
---@return sg.cli.Fields
return function(entity, components, last)
  if last and last.bare == components then
    return last
  end
  local seen, transform = {}, entity:GetComponent(sg.transform_component)
  for _, component in ipairs(components) do
    local names = component ~= transform and field_names(component) or {}
    for index = 1, math.min(#names, MOST_FIELDS) do
      seen[#seen + 1] = names[index]
      seen[#seen + 1] = settle(component[names[index]])
    end
    if #names > MOST_FIELDS then
      seen[#seen + 1] = "..."
      seen[#seen + 1] = ("%d more"):format(#names - MOST_FIELDS)
    end
    seen[#seen + 1] = false
  end
  local is_same = last and entities.same_items(last.seen, seen)
  local fields = is_same and last or { json = encode(seen), seen = seen }
  fields.bare = components[1] == transform and not components[2] and components or nil
  return fields
end
