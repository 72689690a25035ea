-- Comparing values by their contents, without recursion and without running a script.

local native = require "scenegraph.native"

local VALUE_TYPES = { vector3 = true, rotation = true, transform = true, matrix = true }

---Whether a script could tell them apart only by identity.
---@param first any
---@param second any
---@return boolean
function native.callbacks.are_equal(first, second)
  local partners, pending = {}, {}

  ---Two tables of state pass for now, and are looked into later.
  ---@param a any
  ---@param b any
  ---@return boolean
  local function match(a, b)
    if rawequal(a, b) then
      return true
    elseif type(a) == "number" and type(b) == "number" then
      return a ~= a and b ~= b
    elseif VALUE_TYPES[native.type(a)] then
      return native.type(a) == native.type(b) and a == b
    elseif partners[a] == nil and native.holds_state(a) and native.holds_state(b) then
      partners[a], pending[#pending + 1] = b, a
    end
    return partners[a] ~= nil and rawequal(partners[a], b)
  end

  local equal = match(first, second)
  while equal and pending[1] do
    local a = table.remove(pending)
    local b = partners[a]
    equal = match(getmetatable(a), getmetatable(b))
    for key, value in next, a do
      equal = equal and match(value, rawget(b, key))
    end
    for key in next, b do
      equal = equal and rawget(a, key) ~= nil
    end
  end
  return equal
end
