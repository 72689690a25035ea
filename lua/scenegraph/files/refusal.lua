-- A fault in a file, or in what is to be saved. It is thrown, and returned as nil and a message.

local native = require "scenegraph.native"

local refusal = {}

local METATABLE = {}

---@param format string
---@param ... any
---@return any never So that it can end an `or`.
function refusal.throw(format, ...)
  error(setmetatable({ cause = string.format(format, ...) }, METATABLE))
end

---Throws unless `value` has that Lua type.
---@param value any
---@param expected "table"|"string"|"number"|"boolean"
---@param name string
---@return any value
function refusal.expect(value, expected, name)
  if type(value) ~= expected then
    local noun = expected == "table" and "an object or an array" or "a " .. expected
    refusal.throw("%s must be %s", name, noun)
  end
  return value
end

---The cause in what was caught. The checks of components and values judge a file's data too, and
---the script's line, the call and the half-built entity that they begin with are beside the point.
---@param raised any
---@return string
function refusal.cause(raised)
  if getmetatable(raised) == METATABLE then
    return raised.cause
  end
  return native.cause_of(raised) or tostring(raised)
end

return refusal
