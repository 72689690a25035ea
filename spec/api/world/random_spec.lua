local sg = require("scenegraph")

local function draws(world, count, ...)
  local numbers = {}
  for place = 1, count do
    numbers[place] = world:Random(...)
  end
  return numbers
end

describe("world:Random", function()
  it("gives SplitMix64's published sequence, on every Lua", function()
    -- The outputs for the seed 0 are e220a8397b1dcdaf, 6e789e6aa1b965f4 and 06c45d188009454f.
    assert.same({ 0xcdaf, 0x65f4, 0x454f }, draws(sg.world(), 3, 0, 0xffff))
    assert.equal(0xe220a839, math.floor(sg.world():Random() * 2 ^ 32))
  end)

  it("follows its seed", function()
    assert.same(draws(sg.world(), 5), draws(sg.world { Seed = 0 }, 5))
    assert.same(draws(sg.world { Seed = -7 }, 5), draws(sg.world { Seed = -7 }, 5))
    assert.not_same(draws(sg.world { Seed = 1 }, 5), draws(sg.world { Seed = 2 }, 5))
  end)

  it("covers an interval evenly, with both ends", function()
    local counts = { [-1] = 0, [0] = 0, 0 }
    for _, number in ipairs(draws(sg.world(), 3000, -1, 1)) do
      counts[number] = counts[number] + 1
    end
    for _, count in pairs(counts) do
      assert.near(1000, count, 100)
    end
    local world = sg.world()
    assert.same({ 1, 4 }, { world:Random(1), world:Random(4, 4) })
    assert.equal("integer", math.type(world:Random(0)))
    assert.equal("integer", math.type(world:Random(math.mininteger, math.maxinteger)))
  end)

  it("draws nothing for a bad argument", function()
    local world = sg.world()
    assert.error_matches(function()
      world:Random(3, 2)
    end, "the interval from 3 to 2 is empty")
    assert.error_matches(function()
      world:Random(1.5)
    end, "m must be an integer")
    assert.error_matches(function()
      sg.world { Seed = "1" }
    end, "Seed must be an integer")
    assert.equal(sg.world():Random(), world:Random())
  end)

  it("is rewound, also to before its first draw", function()
    local world = sg.world()
    for _ = 1, 2 do
      local snapshot, first = world:Snapshot(), draws(world, 3)
      world:Restore(snapshot)
      assert.same(first, draws(world, 3))
    end
  end)

  it("is saved with a game", function()
    local world, copy, file = sg.world { Seed = 3 }, sg.world { Seed = 4 }, nil
    world:Random()
    local function write(_, bytes)
      file = bytes
    end
    local function read()
      return file
    end
    assert(world:Save("game.glb", { Resume = true, Write = write }))
    assert(copy:Load("game.glb", { Resume = true, Read = read }))
    assert.same(draws(world, 3), draws(copy, 3))
  end)
end)
