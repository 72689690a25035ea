-- Stairs, ledges and slopes of random sizes, met by characters of random sizes, at random speeds
-- and angles. SOAK=1 tries many more.
local course = require("spec.api.character.course")
local random = require("spec.support.random")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")

local TRIALS = os.getenv("SOAK") and 500 or 12

-- Calls `try(level, dice, spawn)` on a new floor each time. `spawn(x, y, z)` gives a character and
-- its radius.
local function repeat_trial(seed, try)
  local dice = random.new(seed)
  for trial = 1, TRIALS do
    local level = course.new(trial % 2 == 0, trial % 3 == 0 and 1e9 or 0)
    level:floor()
    local radius = dice:number(0.15, 0.7)
    local height = 2 * radius + dice:number(0, 1.5)
    local collider =
      { Shape = "capsule", Radius = radius, Height = height, Center = { 0, height / 2, 0 } }
    local fields = { StepHeight = dice:number(0.4, 2.5) * radius, MaxSlope = dice:number(0.5, 0.9) }
    local passed, message =
      pcall(try, level, dice, level:character(0, 0, 0, fields, collider), radius)
    level.world:Close()
    if not passed then
      error(("trial %d: %s"):format(trial, tostring(message)))
    end
  end
end

-- Walks `distance` along X, slantwise, and returns as course:walk does.
local function cross(level, dice, character, distance)
  local ticks = dice:pick { 3, 15, 40, 100 }
  local speed = distance / (ticks * course.STEP)
  return level:walk(character, speed, speed * dice:number(-0.7, 0.7), ticks * course.STEP)
end

describe("A character of any size", function()
  it("goes up and down any stairs within its StepHeight, on the ground", function()
    repeat_trial(1, function(level, dice, hero, radius)
      local rise = hero.StepHeight * dice:pick { 1, dice:number(0.1, 1) }
      local tread, nosing = radius * dice:number(0.5, 2), dice:pick { 0, 0.1 * radius }
      level:stairs(0.8, 3, rise, tread)
      for i = 1, nosing > 0 and 3 or 0 do
        local x = 0.8 + (i - 1) * tread
        level:span(x - nosing, x, (i - 0.2) * rise, i * rise)
      end
      local top, airborne = cross(level, dice, hero, 5)
      assert.close({ 3 * rise, 0 }, { top[2], airborne }, 1e-3)
      local foot, falling = cross(level, dice, hero, -5)
      assert.close({ 0, 0 }, { foot[2], falling }, 1e-3)
      assert.close({ 5, 0 }, { top[1], foot[1] }, 1e-3)
    end)
  end)

  it("climbs no higher ledge, by its side or its corner", function()
    repeat_trial(2, function(level, dice, hero)
      local height = hero.StepHeight + dice:pick { 0.005, dice:number(0.005, 0.5) }
      local turn = sg.MakeRotationDegrees({ 0, 1, 0 }, dice:number(0, 90))
      level:block({ 2.3, height / 2, 0 }, { dice:pick { 0.01, 2 }, height, 2 }, turn)
      local speed = dice:pick { 3, 8, 40 }
      for _ = 1, 40 do
        local position, airborne = level:walk(hero, speed, dice:number(-2, 2), course.STEP)
        assert(position[2] < 1e-4 and airborne == 0, "it left the floor")
      end
    end)
  end)

  it("gets no footing on a steeper slope, however it runs and jumps", function()
    repeat_trial(3, function(level, dice, hero)
      level:ramp(0.8, 0, dice:number(math.deg(hero.MaxSlope) + 0.5, 88), 40)
      for tick = 1, 90 do
        if hero.Ground and tick > 20 then
          hero.VerticalSpeed = dice:number(1, 6)
        end
        local position = level:walk(hero, dice:number(3, 12), dice:number(-3, 3), course.STEP)
        assert(not hero.Ground or position[2] < 1e-4, "it stands on the slope")
      end
    end)
  end)

  it("keeps its speed and its ground over any gentle hills", function()
    repeat_trial(4, function(level, dice, hero)
      local heights, most = {}, math.tan(hero.MaxSlope) / 1.5
      local hills = shapes.triangles(
        level.world,
        shapes.terrain(5, function(x, z)
          heights[x * 99 + z] = heights[x * 99 + z] or dice:number(0, most)
          return heights[x * 99 + z]
        end)
      )
      local turn = sg.MakeRotationDegrees({ 0, 1, 0 }, dice:pick { 0, dice:number(0, 90) })
      hills.LocalTransform = { Translation = level:point(0, 1, 0), Rotation = turn }
      hero.Entity.GlobalPosition = level:point(0, 2.2, 0)
      level:walk(hero, 0, 0, 0.5)
      for _ = 1, 2 do
        for _, distance in ipairs { 3, -3 } do
          local start = level:position(hero)
          local position, airborne = cross(level, dice, hero, distance)
          assert.close({ start[1] + distance, 0 }, { position[1], airborne }, 1e-3)
        end
        hero.Entity.GlobalPosition = level:point(0, 2.2, 0)
        level:walk(hero, 0, 0, 0.5)
      end
    end)
  end)
end)
