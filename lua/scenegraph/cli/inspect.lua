-- Shows any value readably, and safely for a terminal.

local compat = require "scenegraph.compat"
local entities = require "scenegraph.cli.entities"
local numbers = require "scenegraph.cli.numbers"
local text = require "scenegraph.cli.text"

local LINE_WIDTH = 80
local DEEPEST = 4
local MOST_FIELDS = 50
local MOST_TABLES = 500

---@class sg.cli.Inspection
---@field open table<table, boolean> The tables that hold the one being shown.
---@field tables integer How many were shown so far.

---@param a any
---@param b any
---@return boolean
local function key_order(a, b)
  local kind = type(a)
  if kind ~= type(b) then
    return kind < type(b)
  end
  return (kind == "string" or kind == "number") and a < b
end

---A person cannot read a quaternion, so it is shown as the angles that `tree` prints.
---@param rotation sg.Rotation
---@return string
local function in_degrees(rotation)
  local angles = {}
  for index, angle in ipairs { numbers.plainest_angles(rotation) } do
    angles[index] = numbers.rounded("%.4f", angle)
  end
  return ("rotation{degrees: Left=%s, Up=%s, Forward=%s}"):format(angles[1], angles[2], angles[3])
end

---What `tostring` says, unless that is only a table's address.
---@param value any
---@return string?
local function described(value)
  local words = tostring(value)
  local kind = type(value) == "userdata" and getmetatable(value)
  if kind == "rotation" or kind == "transform" then
    words = words:gsub("rotation%b{}", in_degrees(kind == "rotation" and value or value.Rotation))
  end
  return words ~= ("table: %p"):format(value) and text.escape(words) or nil
end

---@param value table
---@return any[] keys Those of the array part come first.
---@return table values
---@return integer array_length
local function fields_of(value)
  local values, keys, others = {}, {}, {}
  for key, item in compat.pairs(value) do
    values[key] = item
  end
  for index in ipairs(values) do
    keys[index] = index
  end
  local length = #keys
  for key in pairs(values) do
    if keys[key] == nil then
      others[#others + 1] = key
    end
  end
  table.sort(others, key_order)
  return table.move(others, 1, #others, length + 1, keys), values, length
end

local show

---@param value table
---@param depth integer
---@param state sg.cli.Inspection
---@return string
local function show_fields(value, depth, state)
  state.open[value], state.tables = true, state.tables + 1
  local keys, values, array_length = fields_of(value)
  local parts = {}
  for index = 1, math.min(#keys, MOST_FIELDS) do
    local key = keys[index]
    parts[index] = show(values[key], depth + 1, state)
    if index > array_length then
      local label = text.is_name(key) and key or "[" .. show(key, DEEPEST, state) .. "]"
      parts[index] = label .. " = " .. parts[index]
    end
  end
  if #keys > MOST_FIELDS then
    parts[#parts + 1] = ("... %d more"):format(#keys - MOST_FIELDS)
  end
  state.open[value] = nil

  local line = table.concat(parts, ", ")
  if #line + 2 * depth + 4 <= LINE_WIDTH and not line:find("\n") then
    return line == "" and "{}" or "{ " .. line .. " }"
  end
  local indent = "\n" .. ("  "):rep(depth)
  return "{" .. indent .. "  " .. table.concat(parts, "," .. indent .. "  ") .. indent .. "}"
end

---@param value any
---@param depth integer
---@param state sg.cli.Inspection
---@return string
function show(value, depth, state)
  if type(value) == "string" then
    return depth == 0 and text.escape_lines(value) or '"' .. text.literal(value, '"') .. '"'
  end
  local words = described(value)
  if words then
    local has_fields = depth == 0 and type(value) == "table" and entities.class_name(value)
    local fields = has_fields and show_fields(value, depth, state) or "{}"
    return fields == "{}" and words or words .. " " .. fields
  elseif state.open[value] then
    return "<cycle>"
  elseif depth >= DEEPEST or state.tables >= MOST_TABLES then
    return "{...}"
  end
  return show_fields(value, depth, state)
end

---A string alone is shown bare, as Lua's own prompt does, so that `world:Dump()` reads well.
---@param value any
---@return string
return function(value)
  return show(value, 0, { open = {}, tables = 0 })
end
