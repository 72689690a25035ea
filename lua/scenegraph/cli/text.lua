-- Text for a terminal: escaping any bytes, lining up columns, and wording counts.

local system = require "scenegraph.cli.system"
local utf8 = require("scenegraph.compat").utf8

local text = {}

local SHORT_ESCAPES = { [9] = "\\t", [10] = "\\n", [13] = "\\r" }
local NOT_PLAIN = "[^ -~]"

---Whether a character moves the cursor, or reorders the text around it.
---@param code integer
---@return boolean
function text.is_control(code)
  return code < 0x20
    or (code >= 0x7f and code <= 0x9f)
    or (code >= 0x2028 and code <= 0x202e)
    or (code >= 0x2066 and code <= 0x2069)
end

---Rewrites what is not printable ASCII. A callback that returns nil keeps its character.
---@param bytes string
---@param on_character fun(code: integer): string?
---@param on_invalid fun(byte: integer): string
---@return string
function text.rewrite(bytes, on_character, on_invalid)
  local at = bytes:find(NOT_PLAIN)
  if not at then
    return bytes
  end
  local parts, from = {}, 1
  while at do
    parts[#parts + 1] = bytes:sub(from, at - 1)
    if utf8.len(bytes, at, at) then
      local code = utf8.codepoint(bytes, at)
      local character = utf8.char(code)
      parts[#parts + 1] = on_character(code) or character
      from = at + #character
    else
      parts[#parts + 1] = on_invalid(bytes:byte(at))
      from = at + 1
    end
    at = bytes:find(NOT_PLAIN, from)
  end
  parts[#parts + 1] = bytes:sub(from)
  return table.concat(parts)
end

---@param byte integer
---@return string
local function escape_byte(byte)
  return ("\\x%02X"):format(byte)
end

---@param code integer
---@return string?
local function escape_control(code)
  if text.is_control(code) then
    return SHORT_ESCAPES[code] or (code < 0x80 and escape_byte(code) or ("\\u{%X}"):format(code))
  end
end

---Valid UTF-8 on one line: control characters and stray bytes become Lua's escapes.
---@param bytes string
---@return string
function text.escape(bytes)
  return text.rewrite(bytes, escape_control, escape_byte)
end

---As `escape`, but keeps line breaks and tabs.
---@param bytes string
---@return string
function text.escape_lines(bytes)
  return (bytes:gsub("[^\n\t]+", text.escape))
end

---What goes between two `quote`s to make a Lua string of these bytes.
---@param bytes string
---@param quote string
---@return string
function text.literal(bytes, quote)
  return text.escape((bytes:gsub("[\\" .. quote .. "]", "\\%0")))
end

---Whether a key can be written after a dot, or bare in a table's constructor.
---@param key any
---@return boolean
function text.is_name(key)
  -- Lua's own parser knows its keywords.
  return type(key) == "string"
    and key:find("^[%a_][%w_]*$") ~= nil
    and load("_." .. key .. " = 1") ~= nil
end

---How many columns escaped text takes on a terminal.
---@param escaped string
---@return integer
function text.width(escaped)
  if not escaped:find(NOT_PLAIN) then
    return #escaped
  end
  local width = 0
  for _, code in utf8.codes(escaped) do
    width = width + system.character_width(code)
  end
  return width
end

---The blanks that fill escaped text out to `width` columns.
---@param escaped string
---@param width integer
---@return string
function text.padding(escaped, width)
  return (" "):rep(width - text.width(escaped))
end

---"50,000".
---@param number integer
---@return string
function text.number(number)
  return (("%d"):format(number):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---"1 entity", "50,000 entities".
---@param number integer
---@param singular string
---@param plural string?
---@return string
function text.count(number, singular, plural)
  return text.number(number) .. " " .. (number == 1 and singular or plural or singular .. "s")
end

return text
