-- Seeded random numbers (SplitMix64). Each generator has its own state, unlike math.random.
local random = {}

local Generator = {}
Generator.__index = Generator

-- The same 64-bit arithmetic twice: Lua compiles the first text, and LuaJIT the second.
local advance = load([[
  local state = ... + 0x9E3779B97F4A7C15
  local z = (state ~ (state >> 30)) * 0xBF58476D1CE4E5B9
  z = (z ~ (z >> 27)) * 0x94D049BB133111EB
  z = z ~ (z >> 31)
  return state, z >> 11, z >> 1
]]) or assert(load([[
  local state = ... + 0x9E3779B97F4A7C15ULL
  local z = bit.bxor(state, bit.rshift(state, 30)) * 0xBF58476D1CE4E5B9ULL
  z = bit.bxor(z, bit.rshift(z, 27)) * 0x94D049BB133111EBULL
  z = bit.bxor(z, bit.rshift(z, 31))
  return state, bit.rshift(z, 11), bit.rshift(z, 1)
]]))

-- SEED in the environment is added to every seed, to try other sequences.
function random.new(seed)
  return setmetatable({ state = seed + (tonumber(os.getenv("SEED")) or 0) }, Generator)
end

-- From `low` up to `high`; by default from 0 up to 1.
function Generator:number(low, high)
  local state, top_53_bits = advance(self.state)
  self.state, low, high = state, low or 0, high or 1
  return low + (high - low) * tonumber(top_53_bits) * 2 ^ -53
end

-- From `low` to `high`, both included.
function Generator:integer(low, high)
  local state, _, top_63_bits = advance(self.state)
  self.state = state
  return low + tonumber(top_63_bits % (high - low + 1))
end

function Generator:chance(probability)
  return self:number() < probability
end

function Generator:pick(list)
  return list[self:integer(1, #list)]
end

function Generator:numbers(count, low, high)
  local list = {}
  for i = 1, count do
    list[i] = self:number(low, high)
  end
  return list
end

return random
