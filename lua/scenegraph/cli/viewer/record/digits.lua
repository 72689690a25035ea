-- Numbers as text in base 88, lowest digit first, which page/digits.js reads back.
--
-- The digits are the visible ASCII characters but `"`, `\` and `<`, so that they go into JSON and
-- HTML as they are, and but `(`, `:` and `=`, so that they never spell a link. No locale
-- is involved.

local digits = {}

local abs, floor, log, max = math.abs, math.floor, math.log, math.max

local BASE = 88
local HALF, PAIR = 44, BASE * BASE
local LOG_2 = log(2)

---The text of one digit and of two, by value.
local ONE, TWO = {}, {}
do
  local alphabet = {}
  for code = 33, 126 do
    alphabet[#alphabet + 1] = string.char(code):match('[^"\\<(:=]')
  end
  for value = 0, BASE - 1 do
    ONE[value] = alphabet[value + 1]
  end
  for value = 0, PAIR - 1 do
    TWO[value] = ONE[value % BASE] .. ONE[floor(value / BASE)]
  end
end

---A whole number from 0 to 2^53, in base 44. A digit of the upper half says that more follow.
---@param number integer
---@return string
function digits.whole(number)
  local words = ""
  while number >= HALF do
    local low = number % HALF
    words, number = words .. ONE[HALF + low], floor((number - low) / HALF)
  end
  return words .. ONE[number]
end

---@param number integer Within 2^52 of zero.
---@return string
function digits.signed(number)
  return digits.whole(number < 0 and -2 * number - 1 or 2 * number)
end

-- The first two digits of a float are its exponent and sign, or else the whole of a small integer.
local LEAST_EXPONENT, MINUS_ZERO, ZERO, LARGEST_SMALL = -1074, 4198, 5971, 1771

---@param number number
---@return string head
---@return number? fraction From 0 to 1. Nil if the head says it all.
local function split(number)
  local size = abs(number)
  if size <= LARGEST_SMALL and size == floor(size) then
    return TWO[1 / number == -math.huge and MINUS_ZERO or ZERO + number]
  end
  local exponent = max(floor(log(size) / LOG_2) - 1, LEAST_EXPONENT) -- `log` may round either way
  local mantissa = size / 2 ^ exponent
  while mantissa >= 2 do
    exponent, mantissa = exponent + 1, mantissa / 2
  end
  return TWO[2 * (exponent - LEAST_EXPONENT) + (number < 0 and 1 or 0)], mantissa - 1
end

---@param number integer Under 2^32.
---@return string
local function five(number)
  local rest = floor(number / PAIR)
  return TWO[number % PAIR] .. TWO[rest % PAIR] .. ONE[floor(rest / PAIR)]
end

---@param number integer Under 2^25.
---@return string
local function four(number)
  return TWO[number % PAIR] .. TWO[floor(number / PAIR)]
end

---Every bit of a finite number.
---@param number number
---@return string
function digits.double(number)
  local head, fraction = split(number)
  if not fraction then
    return head
  end
  local high = floor(fraction * 2 ^ 24)
  return head .. four(high) .. five(floor((fraction * 2 ^ 24 - high) * 2 ^ 28))
end

---A finite number, rounded to the 24 bits of a float32.
---@param number number
---@return string
function digits.single(number)
  local head, fraction = split(number)
  return fraction and head .. four(floor(fraction * 2 ^ 23 + 0.5)) or head
end

-- Steps and turns are most of a crowd's recording, and calls are most of their cost. So they round
-- by adding and subtracting a number too large to keep a fraction, and join no strings.
local ROUNDER = 1.5 * 2 ^ 52

-- A step is a digit that picks a power of two, and three multiples of that, of two digits each.
local UNIT_BIAS, MIDDLE, LONGEST = 56, 3872, 3800
local UNITS = {}
for digit = 1, BASE - 1 do
  UNITS[digit] = 2 ^ (digit - UNIT_BIAS)
end
local PER_LOG_SQUARE, DIGIT_OF_ONE = 0.5 / LOG_2, UNIT_BIAS + 0.5 - log(LONGEST) / LOG_2

---Moves `state[at]` and the next two numbers towards x, y and z as the page will, each to within
---1/3,800 of the step's length. The next step starts from there, so errors do not add up. A step
---that is too long or too short for any unit is a zero digit and three doubles.
---@param parts string[] Gets the digits.
---@param state number[]
---@param at integer
---@param x number
---@param y number
---@param z number
function digits.add_step(parts, state, at, x, y, z)
  local x0, y0, z0 = state[at], state[at + 1], state[at + 2]
  local dx, dy, dz, count = x - x0, y - y0, z - z0, #parts
  local digit = log(dx * dx + dy * dy + dz * dz) * PER_LOG_SQUARE + DIGIT_OF_ONE + ROUNDER - ROUNDER
  local unit = UNITS[digit]
  if unit then
    dx = dx / unit + ROUNDER - ROUNDER
    dy = dy / unit + ROUNDER - ROUNDER
    dz = dz / unit + ROUNDER - ROUNDER
    x, y, z = x0 + dx * unit, y0 + dy * unit, z0 + dz * unit
    parts[count + 1] = ONE[digit]
    parts[count + 2] = TWO[MIDDLE + dx]
    parts[count + 3] = TWO[MIDDLE + dy]
    parts[count + 4] = TWO[MIDDLE + dz]
  else
    parts[count + 1] = ONE[0] .. digits.double(x) .. digits.double(y) .. digits.double(z)
  end
  state[at], state[at + 1], state[at + 2] = x, y, z
end

local TURN_MIDDLE, TURN_LEVELS = 547, 1095
local TURN_SCALE = TURN_MIDDLE * math.sqrt(2)

---A unit quaternion to within a quarter of a degree, as one number of five digits: which part is
---largest, and the three after it.
---@param parts string[] Gets the digits.
---@param x number
---@param y number
---@param z number
---@param w number
function digits.add_turn(parts, x, y, z, w)
  local number, xx, yy, zz, ww = 3, x * x, y * y, z * z, w * w
  if xx > yy and xx > zz and xx > ww then
    number, x, y, z, w = 0, y, z, w, x
  elseif yy > zz and yy > ww then
    number, x, y, z, w = 1, z, w, x, y
  elseif zz > ww then
    number, x, y, z, w = 2, w, x, y, z
  end
  local scale, count = w < 0 and -TURN_SCALE or TURN_SCALE, #parts
  number = number * TURN_LEVELS + TURN_MIDDLE + (x * scale + ROUNDER - ROUNDER)
  number = number * TURN_LEVELS + TURN_MIDDLE + (y * scale + ROUNDER - ROUNDER)
  number = number * TURN_LEVELS + TURN_MIDDLE + (z * scale + ROUNDER - ROUNDER)
  local middle = (number + 0.5) / PAIR - 0.5 + ROUNDER - ROUNDER
  local high = (middle + 0.5) / PAIR - 0.5 + ROUNDER - ROUNDER
  parts[count + 1] = TWO[number - middle * PAIR]
  parts[count + 2] = TWO[middle - high * PAIR]
  parts[count + 3] = ONE[high]
end

---Their count, then five digits for each four.
---@param bytes string
---@return string
function digits.bytes(bytes)
  local padded, parts = bytes .. "\0\0\0", { digits.whole(#bytes) }
  for at = 1, #bytes, 4 do
    local a, b, c, d = padded:byte(at, at + 3)
    parts[#parts + 1] = five(a + b * 0x100 + c * 0x10000 + d * 0x1000000)
  end
  return table.concat(parts)
end

return digits
