-- Writes JSON that is valid for any bytes, and safe both on a terminal and inside an HTML script.

local compat = require "scenegraph.compat"
local numbers = require "scenegraph.cli.numbers"
local text = require "scenegraph.cli.text"

local json = {}

local PUNCTUATION = { ['"'] = '\\"', ["\\"] = "\\\\", ["<"] = "\\u003c" }

---@param code integer
---@return string?
local function escape_control(code)
  return text.is_control(code) and ("\\u%04x"):format(code) or nil
end

---@return string
local function replacement_character()
  return "\\ufffd"
end

---Bytes that are not UTF-8 become U+FFFD.
---@param bytes string
---@return string
function json.string(bytes)
  local escaped = bytes:gsub('["\\<]', PUNCTUATION)
  return '"' .. text.rewrite(escaped, escape_control, replacement_character) .. '"'
end

---Few digits where they give the number back exactly.
---@param number number
---@return string
function json.number(number)
  if compat.math_type(number) == "integer" then
    return ("%d"):format(number)
  elseif number - number ~= 0 then
    return "null"
  end
  return numbers.format(tonumber(("%.15g"):format(number)) == number and "%.15g" or "%.17g", number)
end

---A table is an array if it is empty or has a first item, else an object with sorted keys.
---@param value any
---@return string
function json.encode(value)
  if type(value) == "string" then
    return json.string(value)
  elseif type(value) == "number" then
    return json.number(value)
  elseif type(value) ~= "table" then
    return value == nil and "null" or tostring(value)
  end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do
      parts[index] = json.encode(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    parts[#parts + 1] = json.string(key) .. ":" .. json.encode(item)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

return json
