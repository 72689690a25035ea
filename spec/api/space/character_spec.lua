-- The manual's character, on a level of triangles.
local random = require("spec.support.random")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")
local utils = require("pl.utils")

local SOURCE = assert(utils.readfile("docs/space.md")):match("```lua\n(local RADIUS.-)```")
local RADIUS, STEP = 0.5, 1 / 60

-- A level floor where x < 0 and z < 0, a ramp along X, hills along Z, and cliffs all round.
local function height(x, z)
  if math.abs(x) == 8 or math.abs(z) == 8 then
    return 30
  end
  return math.max(x, 0) * 0.4 + (z > 0 and 0.3 * math.sin(x) * math.sin(z * 1.3) or 0)
end

for _, offset in ipairs { 0, 1e9 } do
  describe(("The manual's character, %g from zero,"):format(offset), function()
    local world, level, hero, walker
    before_each(function()
      world = sg.world()
      level = shapes.triangles(world, shapes.terrain(8, height))
      level.LocalTransform = {
        Translation = { offset, 0, offset },
        Rotation = sg.MakeRotationDegrees({ 0, 1, 0 }, 33),
      }
      walker = assert(load("local sg, world = ...\n" .. SOURCE .. "return walker{}"))(sg, world)
      hero = world:Spawn { Parent = level, Translation = { -5, 3, -5 }, Components = { walker } }
    end)

    -- Walks in the level's own axes, and returns where it got to.
    local function walk(x, z, seconds)
      walker.Velocity = sg.vector3(level:TransformVector(x, 0, z))
      for _ = 1, seconds / STEP + 0.5 do
        world:Tick(STEP)
        local depth = select(6, world:SphereCast(hero, RADIUS, 0, 0, 0))
        assert((depth or 0) < 1e-4, "it sank in")
        assert(world:Raycast(hero, 0, -1, 0), "it fell through")
      end
      return { hero:GetLocalPosition() }
    end

    it("lands, and crosses the floor's seams at full speed", function()
      assert.close({ -5, RADIUS, -5 }, walk(0, 0, 1), 1e-4)
      assert.close({ -2, RADIUS, -3 }, walk(3, 2, 1), 1e-4)
      assert.is_true(walker.Grounded)
    end)

    it("climbs a slope, and stands still on it", function()
      local reached = walk(4, 0, 2.5)
      assert.is_true(reached[1] > 4)
      assert.close(0.4 * reached[1] + RADIUS * math.sqrt(1.16), reached[2], 1e-4)
      assert.close(reached, walk(0, 0, 1), 1e-4)
    end)

    it("slides along a cliff into a corner, and walks out again", function()
      walk(0, 0, 1)
      local along = walk(-6, 2, 1.5)
      assert.close({ -6.5, RADIUS, -2 }, along, 0.02)
      local corner = walk(-5, -5, 2)
      assert.close({ -6.5, RADIUS, -6.5 }, corner, 0.02)
      assert.close({ corner[1] + 3, RADIUS, corner[3] + 3 }, walk(3, 3, 1), 1e-4)
    end)

    it("is never pushed into or through a clutter of sharp corners and overhangs", function()
      local dice, clutter = random.new(2), {}
      for _ = 1, 25 do
        local x, z = dice:number(-3, 6), dice:number(-6, 6)
        for _ = 1, 3 do
          local corner = { x + dice:number(0, 3), dice:number(-1, 4), z + dice:number(-1, 2) }
          table.move(corner, 1, 3, #clutter + 1, clutter)
        end
      end
      shapes.triangles(world, clutter):SetParent(level)
      local travelled, last = 0, walk(0, 0, 1)
      for _ = 1, 30 do
        local reached = walk(dice:number(-8, 10), dice:number(-8, 10), 0.4)
        travelled, last = travelled + sg.Distance(last, reached), reached
      end
      assert.is_true(travelled > 15)
    end)

    it("never sticks, wherever a random walk leaves it", function()
      local dice = random.new(1)
      for _ = 1, 25 do
        local x, _, z = table.unpack(walk(dice:number(-40, 40), dice:number(-40, 40), 0.5))
        local away = math.sqrt(x * x + z * z)
        local back = walk(-4 * x / away, -4 * z / away, 0.25)
        assert(math.sqrt((back[1] - x) ^ 2 + (back[3] - z) ^ 2) > 0.6, "it stuck")
      end
    end)
  end)
end
