local course = require("spec.api.character.course")
local sg = require("scenegraph")

course.each_kind(describe, "A walking character", function(new_course)
  local level, floor
  before_each(function()
    level = new_course()
    floor = level:floor()
  end)

  it("falls, lands, and then stays exactly where it is", function()
    local hero = level:character(0, 3, 0)
    assert.is_nil(hero.Ground)
    assert.close(-20 / 60, hero.VerticalSpeed, 1e-9)
    local landed = level:walk(hero, 0, 0, 0.7)
    assert.close({ 0, 0, 0 }, landed, 1e-5)
    assert.same({ floor, 0 }, { hero.Ground, hero.VerticalSpeed })
    assert.close({ 0, 1, 0 }, { hero:GetGroundNormal() }, 1e-9)
    assert.same(landed, (level:walk(hero, 0, 0, 0.2)))
    assert.same({ 0, 0, 0 }, { hero:GetActualVelocity() })
  end)

  it("crosses the seams of a floor and of a wall at full speed", function()
    for x = 0, 7 do
      level:span(x, x + 1, 0, 1)
      level:block({ x + 0.5, 2, 1.5 }, { 1, 2, 1 })
    end
    local hero = level:character(0.5, 1, 0)
    level:assert_walk({ 6.5, 1, 0.6 }, hero, 6, 3, 1)
    assert.close({ 6, 0, 0 }, { hero:GetActualVelocity() }, 1e-3)
  end)

  for _, stairs in ipairs { { 0.18, 0.28 }, { 0.35, 0.4 }, { 0.2, 0.15 }, { 0.05, 1 } } do
    local rise, tread = stairs[1], stairs[2]
    it(("goes up and down stairs of %g by %g on the ground"):format(rise, tread), function()
      level:stairs(1, 4, rise, tread)
      local hero = level:character(0, 0, 0)
      for _, speed in ipairs { 3, 12 } do
        level:assert_walk({ 6, 4 * rise, 2 }, hero, speed, speed / 3, 6 / speed)
        level:assert_walk({ 0, 0, 0 }, hero, -speed, -speed / 3, 6 / speed)
      end
    end)
  end

  it("creeps up and down stairs so short that it meets two edges at once", function()
    level:stairs(0.5, 3, 0.25, 0.22)
    local hero = level:character(0, 0, 0, { StepHeight = 0.25 })
    level:assert_walk({ 1.2, 0.75, 0 }, hero, 0.4, 0, 3)
    level:assert_walk({ 0, 0, 0 }, hero, -0.4, 0, 3)
  end)

  it("creeps onto a step, and rests on its edge", function()
    local step = level:span(0.41, 5, 0, 0.34)
    local hero = level:character(0, 0, 0)
    local perched, airborne = level:walk(hero, 0.1, 0, 1)
    assert.close({ 0.1, 0 }, { perched[1], airborne }, 1e-3)
    assert.equal(step, hero.Ground)
    assert.close({ 0, 1, 0 }, { hero:GetGroundNormal() }, 1e-6)
    level:assert_walk(perched, hero, 0, 0, 0.2)
  end)

  it("is stopped by a step that is too high, at any speed, and falls from it", function()
    level:span(1, 9, 0, 0.37)
    local hero = level:character(0, 0, 0)
    for _, speed in ipairs { 2, 30, 3000 } do
      level:assert_walk({ 0.6011, 0, 0 }, hero, speed, 0, 0.5)
    end
    hero.Entity.GlobalPosition = level:point(2, 0.37, 0)
    local position, airborne = level:walk(hero, -3, 0, 1)
    assert.close(0, position[2], 1e-4)
    assert.is_true(airborne > 3)
  end)

  it("takes steps that are higher than its radius", function()
    level:stairs(1, 3, 0.9, 1)
    level:span(6, 7, 0, 3.65)
    local hero = level:character(0, 0, 0, { StepHeight = 0.9 })
    level:assert_walk({ 5.6, 2.7, 0 }, hero, 4, 0, 1.5)
    level:assert_walk({ -0.4, 0, 0 }, hero, -4, 0, 1.5)
  end)

  it("steps onto a ledge whose lip it has walked under", function()
    level:span(1, 9, 0.6, 0.7)
    local ball = { Shape = "sphere", Radius = 0.4, Center = { 0, 0.4, 0 } }
    local hero = level:character(0, 0, 0, { StepHeight = 0.7 }, ball)
    level:assert_walk({ 2, 0.7, 0 }, hero, 2, 0, 1)
  end)

  it("steps over a sill under a low lintel", function()
    level:span(1, 1.3, 0, 0.2)
    level:span(1, 1.3, 2.02, 3)
    level:assert_walk({ 3, 0, 0 }, level:character(0, 0, 0), 3, 0, 1, 0.1)
  end)

  it("steps over a rail, a log and a kerb with a steep face", function()
    level:span(1, 1.001, 0, 0.3)
    level.world:Spawn {
      Translation = level:point(2.5, 0.15, 0),
      Rotation = sg.MakeRotationDegrees({ 1, 0, 0 }, 90),
      Components = { sg.collider_component { Shape = "capsule", Radius = 0.15, Height = 9 } },
    }
    level:ramp(4, 0, 60, 0.3 / math.sin(math.rad(60)))
    level:span(4.1732, 9, 0, 0.3)
    level:assert_walk({ 6, 0.3, 0 }, level:character(0, 0, 0), 2, 0, 3, 0.05)
  end)

  for _, degrees in ipairs { 20, 50 } do
    it(("goes up, stands on and comes down a slope of %d degrees"):format(degrees), function()
      local angle = math.rad(degrees)
      level:ramp(1, 0, degrees, 12)
      local hero = level:character(0, 0, 0, { StepHeight = 0 })
      local high = { 6, 5 * math.tan(angle) + 0.4 / math.cos(angle) - 0.4, 0 }
      level:assert_walk(high, hero, 6, 0, 1)
      level:assert_walk(high, hero, 0, 0, 0.2)
      assert.close({ -math.sin(angle), math.cos(angle), 0 }, { hero:GetGroundNormal() }, 1e-5)
      level:assert_walk({ 0, 0, 0 }, hero, -12, 0, 0.5)
    end)
  end

  it("cannot climb a steeper slope, and slides down it", function()
    level:ramp(1, 0, 52, 12)
    local hero = level:character(0, 0, 0)
    local foot = 1 - 0.4 * math.tan(math.rad(26))
    level:assert_walk({ foot, 0, 2 }, hero, 5, 2, 1)
    hero.Entity.GlobalPosition = level:point(4, 4.2, 0)
    local position, airborne = level:walk(hero, 0, 0, 1.2)
    assert.close({ foot, 0, 0 }, position, 1e-3)
    assert.is_true(airborne > 40)
  end)

  it("cannot creep up the side of a steep slope", function()
    level:ramp(1, 0, 60, 12, 0.1)
    for z = 0.1, 0.41, 0.1 do
      local hero = level:character(0, 0, z)
      for _ = 1, 10 do
        assert.is_true(level:walk(hero, 3, -0.3, 0.1)[2] < 0.4)
      end
      hero.Entity:Destroy()
    end
  end)

  for _, degrees in ipairs { 10, 45, 80 } do
    it(("comes to rest in a corner of %d degrees, and leaves it"):format(2 * degrees), function()
      local c, s = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      for side = -1, 1, 2 do
        local turn = sg.MakeRotationDegrees({ 0, 1, 0 }, side * degrees)
        level:block({ 4 + s / 2, 1, side * c / 2 }, { 20, 2, 1 }, turn)
      end
      local hero = level:character(0, 0, 0.1)
      local corner = { 4 - 0.4 / s, 0, 0 }
      level:assert_walk(corner, hero, 8, 0.1, 1)
      level:assert_walk(corner, hero, 8, -0.1, 0.1, 1e-4)
      level:assert_walk({ corner[1] - 1, 0, 0 }, hero, -2, 0, 0.5)
    end)
  end

  it("stands in a V, walks along it, and jumps out", function()
    level:ramp(0, 1, 70, 5)
    level:ramp(0, 1, 110, 5)
    local hero = level:character(0.3, 4, 0)
    local wedged = { 0, 0.6 + 0.4 / math.cos(math.rad(70)), 0 }
    assert.close(wedged, level:walk(hero, 0, 0, 1), 1e-3)
    assert.is_not_nil(hero.Ground)
    assert.equal(0, hero.VerticalSpeed)
    level:assert_walk({ 0, wedged[2], 3 }, hero, 1, 3, 1)
    hero.VerticalSpeed = 6
    assert.close(wedged[2] + 0.9, level:walk(hero, 0, 0, 0.3)[2], 1e-3)
  end)

  it("is stopped where a ceiling comes down to meet it", function()
    level:span(3, 20, 3, 4)
    level:ramp(1, 0, 20, 12)
    local hero = level:character(0, 0, 0)
    local stuck, airborne = level:walk(hero, 6, 1, 1)
    assert.close({ 1.2, 1, 0 }, { stuck[2], stuck[3], airborne }, 1e-3)
    level:assert_walk({ stuck[1] - 6, 0, 1 }, hero, -6, 0, 1)
  end)

  it("jumps as high at any tick rate, and stops at a ceiling", function()
    local hero = level:character(0, 0, 0)
    hero.VerticalSpeed = 10
    level.world:Tick(0.5)
    assert.close({ 0, 2.5, 0 }, level:position(hero), 1e-4)
    level:walk(hero, 0, 0, 0.6)
    level:span(-5, 5, 2.3, 2.4)
    hero.VerticalSpeed = 100
    assert.close({ 0, 0.5, 0 }, level:walk(hero, 0, 0, 1 / 60), 1e-4)
    assert.equal(0, hero.VerticalSpeed)
    assert.is_nil(hero.Ground)
  end)

  it("passes through nothing thin, however fast it goes", function()
    level:span(5, 5.01, 0, 900)
    local hero = level:character(0, 500, 0, { VerticalSpeed = -1 })
    hero.VerticalSpeed = -1e5
    assert.close({ 4.6, 0, 0 }, level:walk(hero, 1e5, 0, 2 / 60), 1e-4)
    assert.equal(floor, hero.Ground)
  end)

  it("slips off a cliff's edge, and does not hang from it", function()
    level:span(0, 5, 0, 3)
    local hero = level:character(-0.35, 3, 0)
    assert.close(0, level:walk(hero, 0, 0, 1.2)[2], 1e-4)
  end)

  it("rises out of ground that it was placed in", function()
    for x = 0, 3 do
      level:span(x, x + 1, 0, 2)
    end
    for _, sunk in ipairs { 0.1, 0.6, 0.9 } do
      local hero = level:character(1.9, 2 - sunk, 0)
      assert.close({ 1.9, 2, 0 }, level:position(hero), 0.5)
      assert.close(2, level:walk(hero, 0, 0, 0.1)[2], 1e-4)
      hero.Entity:Destroy()
    end
  end)
end)
