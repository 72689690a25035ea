-- The short, rounded forms of a crowd's movements, which page/changes.js reads back.
--
-- They are most of a crowd's recording, and calls are most of their cost. So they round by adding
-- and subtracting a number that is too large to keep a fraction.

local pack = require "scenegraph.cli.viewer.record.pack"

local rough = {}

local log = math.log
local ROUNDER = 1.5 * 2 ^ 52

-- A step is 48 bits: 9 that pick a power of two as its unit, and 13 for each axis.
local UNIT_BIAS, LEVELS, MIDDLE, LONGEST = 256, 8192, 4096, 4000
local UNITS = {}
for exponent = 1, 511 do
  UNITS[exponent] = 2 ^ (exponent - UNIT_BIAS)
end
local PER_LOG_SQUARE, EXPONENT_OF_ONE = 0.5 / log(2), UNIT_BIAS + 0.5 - log(LONGEST) / log(2)

---Moves `state[at]` and the next two numbers towards x, y and z as the page will, each to within
---1/4,000 of the step's length. The next step starts from there, so errors do not add up. A step
---that is too long or too short for any unit is a zero and three doubles.
---@param state number[]
---@param at integer
---@param x number
---@param y number
---@param z number
---@return string
function rough.step(state, at, x, y, z)
  local x0, y0, z0 = state[at], state[at + 1], state[at + 2]
  local dx, dy, dz = x - x0, y - y0, z - z0
  local square = dx * dx + dy * dy + dz * dz
  local exponent = log(square) * PER_LOG_SQUARE + EXPONENT_OF_ONE + ROUNDER - ROUNDER
  local unit = UNITS[exponent]
  if not unit then
    state[at], state[at + 1], state[at + 2] = x, y, z
    return pack("<I6ddd", 0, x, y, z)
  end
  dx = dx / unit + ROUNDER - ROUNDER
  dy = dy / unit + ROUNDER - ROUNDER
  dz = dz / unit + ROUNDER - ROUNDER
  state[at], state[at + 1], state[at + 2] = x0 + dx * unit, y0 + dy * unit, z0 + dz * unit
  local bits = ((exponent * LEVELS + MIDDLE + dz) * LEVELS + MIDDLE + dy) * LEVELS + MIDDLE + dx
  return pack("<I6", bits)
end

local TURN_MIDDLE, TURN_LEVELS = 511, 1024
local TURN_SCALE = TURN_MIDDLE * math.sqrt(2)

---A unit quaternion to within 0.3 degrees, in 32 bits: which part is largest, and the three parts
---after it.
---@param x number
---@param y number
---@param z number
---@param w number
---@return string
function rough.turn(x, y, z, w)
  local bits, xx, yy, zz, ww = 3, x * x, y * y, z * z, w * w
  if xx > yy and xx > zz and xx > ww then
    bits, x, y, z, w = 0, y, z, w, x
  elseif yy > zz and yy > ww then
    bits, x, y, z, w = 1, z, w, x, y
  elseif zz > ww then
    bits, x, y, z, w = 2, w, x, y, z
  end
  local scale = w < 0 and -TURN_SCALE or TURN_SCALE
  bits = bits * TURN_LEVELS + TURN_MIDDLE + (x * scale + ROUNDER - ROUNDER)
  bits = bits * TURN_LEVELS + TURN_MIDDLE + (y * scale + ROUNDER - ROUNDER)
  return pack("<I4", bits * TURN_LEVELS + TURN_MIDDLE + (z * scale + ROUNDER - ROUNDER))
end

return rough
