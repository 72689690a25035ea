-- `string.pack` and `string.unpack` for the tests under LuaJIT, which lacks them.
-- luacheck: std max
local compat = require("scenegraph.compat")

local packing = {}

---IEEE 754 by its size in bytes: the bits of the fraction, and the bias of the exponent.
local FLOATS = { [4] = { 23, 127 }, [8] = { 52, 1023 } }
local SIZES = { b = 1, B = 1, h = 2, H = 2, i = 4, I = 4, f = 4, d = 8, s = 8 }

---A float's bits as two whole numbers: the top 16, and the rest.
---@param number number
---@param size integer
---@return number high
---@return number low
local function float_bits(number, size)
  local bits, bias = FLOATS[size][1], FLOATS[size][2]
  local sign = (number < 0 or 1 / number < 0) and 0x8000 or 0
  local exponent, fraction = 0, 0
  if number ~= number then
    exponent, fraction = 2 * bias + 1, 2 ^ (bits - 1)
  elseif math.abs(number) >= (2 - 2 ^ (-bits - 1)) * 2 ^ bias then
    exponent = 2 * bias + 1
  elseif number ~= 0 then
    exponent = math.max(select(2, math.frexp(number)) + bias - 1, 1)
    fraction = math.ldexp(math.abs(number), bits + bias - exponent)
    -- Adding 2^52 rounds to a whole number, with ties to even. A carry reaches the exponent.
    fraction = (size == 4 and fraction + 2 ^ 52 - 2 ^ 52 or fraction) - 2 ^ bits
  end
  local split = 2 ^ (8 * size - 16)
  return sign + exponent * (2 ^ bits / split) + math.floor(fraction / split), fraction % split
end

---@param high number
---@param low number
---@param size integer
---@return number
local function float_of_bits(high, low, size)
  local bits, bias, split = FLOATS[size][1], FLOATS[size][2], 2 ^ (8 * size - 16)
  local step, sign = 2 ^ bits / split, high >= 0x8000 and -1 or 1
  local exponent, fraction = math.floor(high % 0x8000 / step), high % step * split + low
  if exponent > 2 * bias then
    return fraction == 0 and sign * math.huge or 0 / 0
  end
  fraction = exponent > 0 and fraction + 2 ^ bits or fraction
  return sign * math.ldexp(fraction, math.max(exponent, 1) - bias - bits)
end

---@param number number
---@param size integer
---@return string bytes little-endian
local function to_bytes(number, size)
  local bytes = {}
  for place = 1, size do
    bytes[place], number = number % 256, math.floor(number / 256)
  end
  return string.char(compat.unpack(bytes))
end

---@param bytes string little-endian
---@param signed boolean?
---@return number
local function of_bytes(bytes, signed)
  local number = signed and bytes:byte(-1) >= 0x80 and -1 or 0
  for place = #bytes, 1, -1 do
    number = number * 256 + bytes:byte(place)
  end
  return number
end

---@param format string
---@return fun(): string?, integer, fun(bytes: string): string
local function options_of(format)
  local order, following =
    format:find("^>") and string.reverse or tostring, format:gmatch("(%a)(%d*)")
  return function()
    local letter, size = following()
    return letter, letter and (tonumber(size) or assert(SIZES[letter], "unknown format")), order
  end
end

---As `string.pack`, for a leading `<` or `>` and then `b B h H i[n] I[n] f d cn s[n]`.
function packing.pack(format, ...)
  local parts = { ... }
  local count = 0
  for letter, size, order in options_of(format) do
    count = count + 1
    local value = parts[count]
    if letter == "f" or letter == "d" then
      local high, low = float_bits(value, size)
      parts[count] = order(to_bytes(low, size - 2) .. to_bytes(high, 2))
    elseif letter == "c" then
      parts[count] = value .. ("\0"):rep(size - #value)
    elseif letter == "s" then
      parts[count] = order(to_bytes(#value, size)) .. value
    else
      parts[count] = order(to_bytes(value, size))
    end
  end
  return table.concat(parts, "", 1, count)
end

---As `string.unpack`, for the same formats.
function packing.unpack(format, data, at)
  local values = {}
  local function take(size)
    at = (at or 1) + size
    assert(at - 1 <= #data, "data string too short")
    return data:sub(at - size, at - 1)
  end
  for letter, size, order in options_of(format) do
    local bytes = order(take(size))
    if letter == "f" or letter == "d" then
      values[#values + 1] = float_of_bits(of_bytes(bytes:sub(-2)), of_bytes(bytes:sub(1, -3)), size)
    elseif letter == "c" then
      values[#values + 1] = order(bytes)
    elseif letter == "s" then
      values[#values + 1] = take(of_bytes(bytes))
    else
      values[#values + 1] = of_bytes(bytes, letter == letter:lower())
    end
  end
  values[#values + 1] = at or 1
  return compat.unpack(values)
end

return packing
