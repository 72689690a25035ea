-- Seeded random numbers (SplitMix64). Each generator has its own state, unlike math.random.
local random = {}

local Generator = {}
Generator.__index = Generator

-- SEED in the environment is added to every seed, to try other sequences.
function random.new(seed)
  return setmetatable({ state = seed + (tonumber(os.getenv("SEED")) or 0) }, Generator)
end

function Generator:bits()
  self.state = self.state + 0x9E3779B97F4A7C15
  local z = self.state
  z = (z ~ (z >> 30)) * 0xBF58476D1CE4E5B9
  z = (z ~ (z >> 27)) * 0x94D049BB133111EB
  return z ~ (z >> 31)
end

-- From `low` up to `high`; by default from 0 up to 1.
function Generator:number(low, high)
  low, high = low or 0, high or 1
  return low + (high - low) * (self:bits() >> 11) * 2 ^ -53
end

-- From `low` to `high`, both included.
function Generator:integer(low, high)
  return low + (self:bits() >> 1) % (high - low + 1)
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
