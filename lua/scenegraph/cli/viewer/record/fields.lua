-- The fields of an entity's components, as the inspector shows them.

local entities = require "scenegraph.cli.entities"
local format_number = require("scenegraph.cli.numbers").format
local json = require "scenegraph.cli.json"
local sg = require "scenegraph"
local text = require "scenegraph.cli.text"

local MOST_FIELDS = 24
local LONGEST_STRING = 80
local LONGEST_TABLE = 200
local MOST_ENTRIES = 12
local DEEPEST_TABLE = 2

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
---@param most integer?
---@return string
local function shortened(bytes, most)
  most = most or LONGEST_STRING
  if #bytes <= most then
    return bytes
  end
  return bytes:sub(1, most + 1):gsub("[^\128-\191][\128-\191]*$", "") .. "..."
end

---@param value any A result of `comparable`.
---@return string
local function describe(value)
  local kind = type(value)
  if kind == "number" then
    return figures(value)
  elseif kind == "string" or kind == "boolean" then
    return tostring(value)
  end
  local name = getmetatable(value)
  if name == "vector3" or name == "rotation" then
    return numbers { value:Unpack() }
  end
  return type(name) == "string" and name or kind
end

---A page is passed around, so a mesh's name must not tell where its file is on this machine.
---@param value string
---@return string
local function without_folder(value)
  local is_absolute = value:find("^[/\\]") or value:find("^%a:[/\\]")
  local path, mesh = value:sub(-300):match("^(.*)(#/meshes/%d+)$")
  return is_absolute and path and path:gsub("^.*[/\\]", "") .. mesh or value
end

---Some of a table's entries, read without running a script's metamethod.
---@param value table
---@return any[] list Those from 1 on.
---@return table named The others.
---@return boolean has_more
local function first_entries(value)
  local behind = getmetatable(value) == "view" and rawget(debug.getmetatable(value), "__index")
  local list, named, count = {}, {}, 0
  value = type(behind) == "table" and behind or value
  for place = 1, MOST_ENTRIES do
    list[place] = rawget(value, place)
    if list[place] == nil then
      break
    end
  end
  for key, item in next, value do
    if list[key] == nil then
      if #list + count == MOST_ENTRIES then
        return list, named, true
      end
      named[key], count = item, count + 1
    end
  end
  return list, named, false
end

---Whether a table has two corners and nothing else, as a mesh's `Bounds` has.
---@param value table
---@return boolean
local function is_box(value)
  for key in next, value do
    if key ~= "Min" and key ~= "Max" then
      return false
    end
  end
  return getmetatable(value.Min) == "vector3" and getmetatable(value.Max) == "vector3"
end

local comparable

---@param value table
---@param depth integer
---@return string
local function describe_table(value, depth)
  if depth > DEEPEST_TABLE then
    return "{...}"
  end
  local list, named, has_more = first_entries(value)
  if not list[1] and is_box(named) then
    return describe(named.Min) .. " to " .. describe(named.Max)
  end
  local words, pairs_of_words = {}, {}
  local only_numbers = list[1] ~= nil and next(named) == nil and not has_more
  for place, item in ipairs(list) do
    only_numbers = only_numbers and type(item) == "number"
    words[place] = describe(comparable(item, depth + 1))
  end
  if only_numbers then
    return "(" .. table.concat(words, ", ") .. ")"
  end
  for key, item in next, named do
    local name = type(key) == "string" and shortened(key)
      or ("[%s]"):format(describe(comparable(key, math.huge)))
    pairs_of_words[#pairs_of_words + 1] = name .. " = " .. describe(comparable(item, depth + 1))
  end
  table.sort(pairs_of_words)
  for _, pair in ipairs(pairs_of_words) do
    words[#words + 1] = pair
  end
  -- An object with no fields of its own may keep its state elsewhere.
  if has_more or not words[1] and getmetatable(value) ~= nil and getmetatable(value) ~= "view" then
    words[#words + 1] = "..."
  end
  return shortened("{" .. table.concat(words, ", ") .. "}", LONGEST_TABLE)
end

---A form of the value that can be compared with the last frame's. A table or an entity can change
---inside, so it becomes its description. Numbers and other such values are described only when
---they have changed.
---@param value any
---@param depth number
---@return any
function comparable(value, depth)
  local kind = getmetatable(value)
  if type(value) == "string" then
    return '"' .. shortened(without_folder(value)) .. '"'
  elseif type(value) == "number" and value ~= value then
    return "nan" -- which would never equal what was last seen
  elseif type(value) == "userdata" and kind == "entity" then
    return value:IsValid() and "entity '" .. shortened(value.Name) .. "'" or "a destroyed entity"
  elseif type(value) ~= "table" then
    return value
  elseif kind == "component class" or kind == "component" then
    local name = entities.class_name(value) -- nil for a script's table that only claims to be one
    return name and (kind == "component" and "a " or "") .. shortened(name) or "{...}"
  end
  return describe_table(value, depth)
end

---Its own fields, its class's defaults, and the built-in fields that apply to it.
---@param component sg.Component
---@return table<string, any> values
---@return string[] names Sorted.
local function fields_of(component)
  local values, names = debug.getmetatable(component).__inspect(component), {}
  for name, value in next, values do
    if type(name) == "string" and type(value) ~= "function" then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return values, names
end

---@param seen any[] Names and values in turn, with `false` after each component.
---@return string
local function encode(seen)
  local lists, list, at = {}, {}, 1
  while at <= #seen do
    if seen[at] then
      list[#list + 1] = text.escape(shortened(seen[at]))
      list[#list + 1] = text.escape(describe(seen[at + 1]))
      at = at + 2
    else
      lists[#lists + 1], list, at = list, {}, at + 1
    end
  end
  return json(lists)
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
    local values, names = {}, {}
    if component ~= transform then
      values, names = fields_of(component)
    end
    for index = 1, math.min(#names, MOST_FIELDS) do
      seen[#seen + 1] = names[index]
      seen[#seen + 1] = comparable(values[names[index]], 1)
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
