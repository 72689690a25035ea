-- Lua strings, which are bytes, in JSON, whose strings are Unicode.

local compat = require "scenegraph.compat"
local refusal = require "scenegraph.files.refusal"

local text = {}

local DIGITS, BYTES = {}, {}
for code = 0, 255 do
  local byte, digits = string.char(code), string.format("%02x", code)
  DIGITS[byte], BYTES[digits] = digits, byte
end

---@param bytes string
---@return string
function text.to_hex(bytes)
  return (string.gsub(bytes, ".", DIGITS))
end

---@param digits any
---@param name string
---@return string
function text.from_hex(digits, name)
  if type(digits) ~= "string" or #digits % 2 ~= 0 or string.find(digits, "[^0-9a-f]") then
    refusal.throw("%s must be pairs of lower-case hexadecimal digits", name)
  end
  return (string.gsub(digits, "..", BYTES))
end

---@param bytes string
---@return string|table
function text.encode(bytes)
  return compat.utf8.len(bytes) and bytes or { ["$bytes"] = text.to_hex(bytes) }
end

---@param json any
---@param name string
---@return string
function text.decode(json, name)
  if type(json) == "table" then
    return (text.from_hex(json["$bytes"], name))
  end
  return (refusal.expect(json, "string", name))
end

return text
