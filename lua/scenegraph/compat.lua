-- What Lua 5.4 and 5.5 have and LuaJIT lacks, for the built-in Lua and the command. Each name is
-- Lua's own function where there is one. No global is changed.
-- luacheck: std max
---@diagnostic disable: deprecated, undefined-global

local compat = {}

---Whether integers are a type of their own, apart from floats.
compat.has_integers = math.type ~= nil

compat.unpack = table.unpack or unpack

compat.pack = table.pack or function(...)
  return { n = select("#", ...), ... }
end

compat.atan2 = math.atan2 or math.atan

compat.rawlen = rawlen or function(value)
  return #value -- LuaJIT ignores a table's __len
end

---The integer that equals a number, or nil. Anything but a number gives nil too.
---@param value any
---@return integer?
function compat.tointeger(value)
  if type(value) ~= "number" then
    return nil
  elseif compat.has_integers then
    return math.tointeger(value)
  end
  return value % 1 == 0 and value >= -2 ^ 63 and value < 2 ^ 63 and value + 0 or nil
end

---As `math.type`. Without integers, a whole number that a double holds exactly counts as one.
compat.math_type = math.type
  or function(value)
    if type(value) ~= "number" then
      return nil
    end
    local whole = value % 1 == 0 and math.abs(value) <= 2 ^ 53 and 1 / value ~= -math.huge
    return whole and "integer" or "float"
  end

---Calls `body`, then `cleanup` whether or not that raised: what a `<close>` variable is for.
---@param cleanup function
---@param body function
---@param ... any arguments for `body`
---@return any ... its results
function compat.finally(cleanup, body, ...)
  local outcome = compat.pack(pcall(body, ...))
  cleanup()
  if not outcome[1] then
    error(outcome[2], 0)
  end
  return compat.unpack(outcome, 2, outcome.n)
end

local plain_pairs = pairs

---As `pairs` where that honours `__pairs`. For the command: built-in Lua has no `debug`.
---@param value table
---@return function, any, any
function compat.pairs(value)
  return (rawget(debug.getmetatable(value) or {}, "__pairs") or plain_pairs)(value)
end

---@return function[]
function compat.searchers()
  return package.searchers or package.loaders
end

---Turns on Lua's own warnings, which LuaJIT lacks. The library's are shown anyway.
function compat.show_warnings()
  if warn then
    warn("@on")
  end
end

---Turns LuaJIT's compiler off, since compiled code calls no debug hook.
function compat.interpret_only()
  if jit then
    jit.off()
    jit.flush()
  end
end

---The character that starts at a byte, and where the next starts. Nothing if it is not UTF-8.
---@param text string
---@param at integer
---@return integer? code
---@return integer? following
local function decode(text, at)
  local code = text:byte(at)
  if code < 0x80 then
    return code, at + 1
  end
  local more = code >= 0xF0 and 3 or code >= 0xE0 and 2 or 1
  if code < 0xC2 or code > 0xF4 then
    return nil
  end
  code = code % 2 ^ (6 - more)
  for place = at + 1, at + more do
    local byte = text:byte(place) or 0
    if byte < 0x80 or byte > 0xBF then
      return nil
    end
    code = code * 64 + byte - 0x80
  end
  local least = more == 3 and 0x10000 or more == 2 and 0x800 or 0x80
  if code >= least and code <= 0x10FFFF and (code < 0xD800 or code > 0xDFFF) then
    return code, at + more + 1
  end
end

---`len`, `codes`, and `char` and `codepoint` of one character. Positions must be positive.
compat.utf8 = utf8
  or {
    len = function(text, at, last)
      local count = 0
      at, last = at or 1, last or #text
      while at <= last do
        local code, following = decode(text, at)
        if not code then
          return nil, at
        end
        count, at = count + 1, following
      end
      return count
    end,
    codepoint = function(text, at)
      return (assert(decode(text, at or 1), "invalid UTF-8 code"))
    end,
    codes = function(text)
      local following = 1 ---@type integer?
      return function()
        local at = assert(following)
        if at <= #text then
          local code
          code, following = decode(text, at)
          return at, (assert(code, "invalid UTF-8 code"))
        end
      end
    end,
    char = function(code)
      local tail, room = "", 0x80
      while code >= room do
        tail, code = string.char(0x80 + code % 64) .. tail, math.floor(code / 64)
        room = 2 ^ (6 - #tail)
      end
      return string.char(code + (tail == "" and 0 or 0x100 - 2 * room)) .. tail
    end,
  }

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
compat.string_pack = string.pack
  or function(format, ...)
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
compat.string_unpack = string.unpack
  or function(format, data, at)
    local values = {}
    local function take(size)
      at = (at or 1) + size
      assert(at - 1 <= #data, "data string too short")
      return data:sub(at - size, at - 1)
    end
    for letter, size, order in options_of(format) do
      local bytes = order(take(size))
      if letter == "f" or letter == "d" then
        values[#values + 1] =
          float_of_bits(of_bytes(bytes:sub(-2)), of_bytes(bytes:sub(1, -3)), size)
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

return compat
