-- Completes LuaJIT's standard library, so that tests are written once, as for Lua 5.4.
-- `original` has the globals as they were, for code that must run on what the host really has.
-- luacheck: ignore 121 122
local compat = require("scenegraph.compat")

local function copy(source)
  local result = {}
  for key, value in pairs(source) do
    result[key] = value
  end
  return result
end

local original = copy(_G)
original.math, original.string, original.table = copy(math), copy(string), copy(table)

if not compat.has_integers then
  table.pack, table.unpack = compat.pack, compat.unpack
  local packing = require("spec.support.packing")
  string.pack, string.unpack = packing.pack, packing.unpack
  math.type, math.tointeger = compat.math_type, compat.tointeger
  function math.atan(y, x)
    return original.math.atan2(y, x or 1)
  end
  math.maxinteger, math.mininteger = 2 ^ 53, -2 ^ 53
  _G.utf8 = compat.utf8
  function _G.rawlen(value)
    return #value -- LuaJIT ignores a table's __len
  end
  -- Debian 12's LuaJIT now and then compiles `next` into code that crashes, so it is left out.
  function _G.next(owner, key)
    return original.next(owner, key)
  end
  original.jit.off(next)
  function _G.pairs(owner)
    local step, state, first = compat.pairs(owner)
    return step == original.next and next or step, state, first
  end
end

return { original = original }
