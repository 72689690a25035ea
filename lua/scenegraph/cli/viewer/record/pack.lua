-- `string.pack`. LuaJIT lacks it, and there its FFI serves for little-endian numbers.
-- luacheck: std max

if string.pack then
  return string.pack
end

local ffi = require "ffi"
local cell = ffi.new("union { double d; float f; int64_t i, I; }")
local SIZES = { d = 8, f = 4 }

---@param format string
---@param ... number
---@return string
return function(format, ...)
  local parts = { ... }
  local place = 0
  for letter, size in format:gmatch("(%a)(%d?)") do
    place = place + 1
    cell[letter] = parts[place]
    parts[place] = ffi.string(cell, SIZES[letter] or tonumber(size))
  end
  return table.concat(parts)
end
