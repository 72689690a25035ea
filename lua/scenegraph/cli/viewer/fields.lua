-- The fields of an entity's components, as the inspector words them.

local entities = require "scenegraph.cli.entities"
local json = require "scenegraph.cli.json"
local sg = require "scenegraph"
local text = require "scenegraph.cli.text"

local MOST_FIELDS = 24
local LONGEST_STRING = 80
local LONGEST_LIST = 4

---@class sg.cli.Fields
---@field json string For each component, a list of names and values in turn.
---@field seen any[] What it was made from.

---@param ... number
---@return string
local function numbers(...)
  local words = {}
  for index, number in ipairs { ... } do
    words[index] = ("%.6g"):format(number)
  end
  return "(" .. table.concat(words, ", ") .. ")"
end

---@param bytes string
---@return string
local function shortened(bytes)
  return #bytes > LONGEST_STRING and bytes:sub(1, LONGEST_STRING) .. "..." or bytes
end

---Runs no metamethod of a script's. A table or an entity can change inside, so it comes back as its
---words, and the rest as it is.
---@param value any
---@return any
local function settle(value)
  local kind = getmetatable(value)
  if type(value) == "string" then
    return '"' .. shortened(value) .. '"'
  elseif type(value) == "userdata" and kind == "entity" then
    return value:IsValid() and "entity '" .. shortened(value.Name) .. "'" or "a destroyed entity"
  elseif type(value) ~= "table" then
    return value
  elseif kind == "component" then
    return kind
  elseif (kind == nil or kind == "view") and #value > 0 and #value <= LONGEST_LIST then
    for index = 1, #value do
      if type(value[index]) ~= "number" then
        return "{...}"
      end
    end
    return numbers(table.unpack(value))
  end
  return "{...}"
end

---@param settled any
---@return string
local function word(settled)
  local kind = type(settled)
  if math.type(settled) == "float" then
    return ("%.6g"):format(settled)
  elseif kind == "string" or kind == "number" or kind == "boolean" then
    return tostring(settled)
  end
  local name = getmetatable(settled)
  if name == "vector3" or name == "rotation" then
    return numbers(settled:Unpack())
  end
  return type(name) == "string" and name or kind
end

---@param component sg.Component
---@return string[] sorted
local function field_names(component)
  local names = {}
  for name, value in pairs(component) do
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
  if last and entities.same_items(last.seen, seen) then
    return last
  end
  return { json = encode(seen), seen = seen }
end
