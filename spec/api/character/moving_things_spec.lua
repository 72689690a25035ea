local course = require("spec.api.character.course")
local sg = require("scenegraph")

local UP = { 0, 1, 0 }

course.each_kind(describe, "A character near things that move", function(new_course)
  local level
  before_each(function()
    level = new_course()
    level:floor()
  end)

  local function drive(entity, x, y, z, seconds, after_each_tick)
    for _ = 1, seconds * 60 + 0.5 do
      entity:Translate("world", x / 60, y / 60, z / 60)
      level.world:Tick(1 / 60)
      if after_each_tick then
        after_each_tick()
      end
    end
  end

  it("rides a lift up, sideways and down, faster than it could fall", function()
    local lift = level:block({ 0, 1, 0 }, { 4, 0.2, 4 })
    local hero = level:character(1, 1.1, 0)
    local function is_aboard()
      assert.equal(lift, hero.Ground)
    end
    drive(lift, 3, 60, 0, 0.5, is_aboard)
    assert.close({ 2.5, 31.1, 0 }, level:position(hero), 1e-4)
    assert.close({ 3, 60, 0 }, { hero:GetActualVelocity() }, 1e-3)
    hero.Velocity = sg.vector3(0, 0, 2)
    drive(lift, 0, -60, 0, 0.5, is_aboard)
    assert.close({ 2.5, 1.1, 1 }, level:position(hero), 1e-4)
  end)

  for _, is_child in ipairs { false, true } do
    it("turns once with a platform" .. (is_child and " that is its parent" or ""), function()
      local pivot = level.world:Spawn { Translation = level:point(0, 0, 0) }
      level:block({ 0, 1, 0 }, { 8, 0.2, 8 }):SetParent(pivot, { KeepGlobal = true })
      local hero = level:character(0, 1.1, 3)
      if is_child then
        hero.Entity:SetParent(pivot, { KeepGlobal = true })
      end
      level:run(1, function(dt)
        pivot:Rotate("world", sg.MakeRotationDegrees(UP, 90 * dt))
      end)
      assert.close({ 3, 1.1, 0 }, level:position(hero), 1e-3)
      assert.close({ 1, 0, 0 }, { hero.Entity:TransformVector(0, 0, 1) }, 1e-6)
    end)
  end

  it("stays upright on a platform that tilts, and slides off when it is too steep", function()
    local plank = level:block({ 0, 5, 0 }, { 8, 0.2, 8 })
    local hero = level:character(1, 5.1, 0)
    local function tilt(dt)
      plank:Rotate("world", sg.MakeRotationDegrees({ 0, 0, 1 }, 45 * dt))
    end
    level:run(1, tilt)
    assert.equal(plank, hero.Ground)
    assert.close({ 0, 1, 0 }, { hero.Entity:TransformVector(0, 1, 0) }, 1e-6)
    level:run(0.3, tilt)
    assert.close(0, level:walk(hero, 0, 0, 1.5)[2], 1e-4)
  end)

  it("keeps its place among others in a fast vehicle with walls", function()
    local wagon = level.world:Spawn { Translation = level:point(0, 0, 0) }
    level:span(-2, 2, 1, 1.2):SetParent(wagon, { KeepGlobal = true })
    level:span(-1, -0.9, 1, 4):SetParent(wagon, { KeepGlobal = true })
    local rear, front = level:character(-0.5, 1.2, 0), level:character(0.3, 1.2, 0)
    drive(wagon, 90, 0, 0, 0.5)
    assert.close({ 44.5, 1.2, 0 }, level:position(rear), 1e-3)
    assert.close({ 45.3, 1.2, 0 }, level:position(front), 1e-3)
  end)

  it("is swept off a platform by a wall, and not lifted through a ceiling", function()
    level:span(3, 3.1, 1.3, 9)
    level:span(-9, 3, 4, 4.1)
    local lift = level:block({ 0, 1, 0 }, { 4, 0.2, 4 })
    local hero = level:character(0, 1.1, 0)
    drive(lift, 3, 0, 0, 1)
    assert.close({ 2.6, 1.1, 0 }, level:position(hero), 1e-3)
    drive(lift, 0, 2, 0, 2.5, function()
      assert.is_true(level:position(hero)[2] < 2.201)
    end)
  end)

  it("is pushed along the floor, with those who stand behind it", function()
    local pusher = level:span(-3, -1, 0, 2)
    local row = {}
    for i = 1, 4 do
      row[i] = level:character(i - 1, 0, 0)
    end
    drive(pusher, 5, 0, 0, 1, function()
      for _, character in ipairs(row) do
        assert.is_true(character.Ground ~= nil and level:depth(character) < 1e-4)
      end
    end)
    assert.close({ 4.4, 0, 0 }, level:position(row[1]), 1e-3)
    assert.close({ 6.8, 0, 0 }, level:position(row[4]), 1e-3)
  end)

  it("is pushed ahead of a thin wall that moves by many radii in a tick", function()
    for _, speed in ipairs { 20, 40, 70, 180 } do
      local wall = level:span(-1.1, -1, 0, 2)
      local near, far = level:character(0, 0, 0), level:character(1.5, 0, 0)
      drive(wall, speed, 0, 0, 0.2)
      assert.close({ speed * 0.2 - 0.6, 0, 0 }, level:position(near), 1e-3)
      assert.close({ speed * 0.2 + 0.2, 0, 0 }, level:position(far), 1e-3)
      for _, entity in ipairs { wall, near.Entity, far.Entity } do
        entity:Destroy()
      end
    end
  end)

  it("is pushed by a fast thing of several colliders, but not through a wall", function()
    local truck = level.world:Spawn()
    level:span(-1.1, -1, 0, 2):SetParent(truck)
    level:span(-2, -1.1, 0, 2):SetParent(truck)
    level:span(8, 8.1, 0, 3)
    local hero = level:character(0, 0, 0)
    drive(truck, 120, 0, 0, 3 / 60)
    assert.close({ 5.4, 0, 0 }, level:position(hero), 1e-3)
    drive(truck, 120, 0, 0, 0.2)
    assert.is_true(level:position(hero)[1] < 7.601)
  end)

  it("is swept round by a fast gate, and left alone behind its hinge", function()
    local hinge = level.world:Spawn { Translation = level:point(0, 0, 0) }
    level:block({ 4, 1, 0 }, { 8, 2, 0.1 }):SetParent(hinge, { KeepGlobal = true })
    local ahead, behind = level:character(6, 0, -0.5), level:character(0.5, 0, 0.5)
    hinge:RotateY("world", 0.3)
    level:run(1 / 60)
    assert.close(-0.45, hinge:InverseTransformPoint(ahead.Entity.GlobalPosition).Z, 1e-3)
    assert.close({ 0.5, 0, 0.5 }, level:position(behind), 1e-4)
  end)

  it("is left alone by a thing beside it that turns or flips on the spot", function()
    local hero = level:character(0.91, 0, 0)
    local ball = level.world:Spawn {
      Translation = level:point(0, 0.9, 0),
      Components = { sg.collider_component { Shape = "sphere" } },
    }
    level:run(1 / 60)
    for _, continuous in ipairs { false, true } do
      ball:GetComponent(sg.collider_component).Continuous = continuous
      for _, angle in ipairs { 0.3, 0.6, 1, math.pi / 2, 2.5, math.pi } do
        ball:RotateY("world", angle)
        level:run(1 / 60)
        assert.close({ 0.91, 0, 0 }, level:position(hero), 1e-4)
      end
      ball.LocalScale = sg.vector3(continuous and 1 or -1, 1, 1)
      level:run(1 / 60)
      assert.close({ 0.91, 0, 0 }, level:position(hero), 1e-4)
    end
  end)

  it("is not pushed by a fast part of its own subtree that follows something else", function()
    local hero = level:character(0, 0, 0)
    local wall = level:span(-1.1, -1, 0, 2)
    wall:SetParent(hero.Entity, { KeepGlobal = true })
    wall:SetOrigin(level.world:Spawn(), { KeepGlobal = true })
    level:run(1 / 60)
    drive(wall, 120, 0, 0, 1 / 60)
    assert.close({ 0, 0, 0 }, level:position(hero), 1e-4)
  end)

  it("is not pushed by what is teleported past it, nor after its own teleport", function()
    local wall = level:span(-1.1, -1, 0, 2)
    local hero = level:character(0, 0, 0)
    local function jump(distance, also)
      wall:Translate("world", distance, 0, 0)
      also()
      level:run(1 / 60)
      return level:position(hero)[1]
    end
    local function nothing() end
    assert.close(0, jump(20, nothing), 1e-4)
    assert.close(0, jump(-20, nothing), 1e-4)
    for distance, mark in pairs {
      [2] = function()
        wall:ResetInterpolation()
      end,
      [2.5] = function()
        wall.Enabled = false
        wall.Enabled = true
      end,
    } do
      assert.close(0, jump(distance, mark), 1e-4)
      assert.close(0, jump(-distance, mark), 1e-4)
    end
    local function step_aside()
      hero.Entity.GlobalPosition = level:point(0, 0, 1)
    end
    assert.close(0, jump(2, step_aside), 1e-4)
    wall:GetComponent(sg.collider_component).Continuous = true
    assert.close(-19.5, jump(-20, nothing), 1e-3)
  end)

  it("is pushed again after a rewind to between the move and the tick", function()
    local wall = level:span(-1.1, -1, 0, 2)
    local hero = level:character(0, 0, 0)
    wall:Translate("world", 2, 0, 0)
    local snapshot = level.world:Snapshot()
    for _ = 1, 2 do
      level:run(0.1)
      assert.close({ 1.4, 0, 0 }, level:position(hero), 1e-3)
      level.world:Restore(snapshot)
    end
  end)

  it("stays on its side of a thin wall that a box presses it against", function()
    level:span(1, 1.2, 0, 3)
    local pusher = level:block({ -2, 1, 0 }, { 2, 2, 2 })
    local hero = level:character(0, 0, 0)
    drive(pusher, 2, 0, 0, 3, function()
      assert.is_true(level:position(hero)[1] < 0.601 and hero.Ground ~= nil)
    end)
    assert.is_true(level:depth(hero) < 1e-4)
  end)

  it("is squeezed out sideways by a box that comes at an angle", function()
    level:span(1, 1.2, 0, 3)
    local pusher = level:block({ -1.5, 1, 0 }, { 1, 2, 6 }, sg.MakeRotationDegrees(UP, 20))
    local hero = level:character(0.5, 0, 0)
    drive(pusher, 2, 0, 0, 1, function()
      assert.is_true(level:depth(hero) < 1e-4)
    end)
    assert.close(0.6, level:position(hero)[1], 1e-3)
    assert.is_true(level:position(hero)[3] < -1)
  end)

  it("is not pressed through the floor", function()
    local press = level:span(-3, 3, 2, 6)
    local hero = level:character(0, 0, 0)
    drive(press, 0, -1, 0, 1)
    assert.close({ 0, 0, 0 }, level:position(hero), 1e-3)
  end)

  it("does not pass through another that comes the other way, or climb it", function()
    local left = level:character(-2, 0, 0, { StepHeight = 2 })
    local right = level:character(2, 0, 0, { Velocity = sg.vector3(-40, 0, 0) })
    local position = level:walk(left, 40, 0, 0.5)
    assert.close({ position[1] + 0.8, 0, 0 }, level:position(right), 1e-4)
    assert.close(0, position[2], 1e-4)
  end)

  it("carries one that stands on its head, whichever moves first", function()
    level:stairs(1, 3, 0.18, 0.28)
    for _, heights in ipairs { { 0, 1.9 }, { 1.9, 0 } } do
      local pair = {}
      for _, y in ipairs(heights) do
        pair[y] = level:character(y / 9, y, 0)
      end
      level:run(0.3)
      level:assert_walk({ 3, 0.54, 0 }, pair[0], 3, 0, 1)
      assert.equal(pair[0].Entity, pair[1.9].Ground)
      assert.close(3 + 1.9 / 9, level:position(pair[1.9])[1], 1e-3)
      pair[0].Entity:Destroy()
      pair[1.9].Entity:Destroy()
    end
  end)

  it("overlaps nothing when a wall or a ceiling holds back one on its head", function()
    level:span(1, 2, 2.1, 9)
    level:span(-9, 0, 3.7, 4)
    level:ramp(-1, 0, 160, 9)
    for _, speed in ipairs { 3, -3 } do
      local rider, carrier = level:character(0.1, 1.8, 0), level:character(0, 0, 0)
      level:run(0.1)
      assert.equal(carrier.Entity, rider.Ground)
      level:walk(carrier, speed, 0, 1)
      rider.Entity:Destroy()
      carrier.Entity:Destroy()
    end
  end)

  it("parts from others that were placed on the same spot", function()
    local crowd = {}
    for i = 1, 20 do
      crowd[i] = sg.character_component()
      level.world:Spawn { Translation = level:point(0, 0, 0), Components = { crowd[i] } }
    end
    level:run(0.3)
    for _, character in ipairs(crowd) do
      assert.is_true(character.Ground ~= nil and level:depth(character) < 1e-4)
    end
  end)

  it("is teleported by a write to its position, even from a moving lift", function()
    level:span(3, 4, 0, 9)
    local lift = level:block({ 0, 1, 0 }, { 4, 0.2, 4 })
    local hero = level:character(0, 1.1, 0)
    hero.Entity.GlobalPosition = level:point(8, 0, 0)
    drive(lift, 0, 6, 6, 1 / 60)
    assert.close({ 8, 0, 0 }, level:position(hero), 1e-4)
    assert.close({ 0, 0, 0 }, { hero:GetActualVelocity() }, 1e-3)
  end)

  it("is not carried off by ground that it picks up", function()
    local crate = level:block({ 0, 0.5, 0 }, { 1, 1, 1 })
    local hero = level:character(0, 1, 0)
    crate:SetParent(hero.Entity)
    crate:SetLocalPosition(0, 3, 2)
    level:run(0.5)
    assert.close({ 0, 0, 0 }, level:position(hero), 1e-4)
  end)

  it("falls when its ground goes, and is not carried while it is disabled", function()
    local lift = level:block({ 0, 1, 0 }, { 4, 0.2, 4 })
    local hero = level:character(0, 1.1, 0)
    hero.Entity.Enabled = false
    drive(lift, 1, 0, 0, 1)
    assert.is_nil(hero.Ground)
    hero.Entity.Enabled = true
    level:assert_walk({ 0, 1.1, 0 }, hero, 0, 0, 0.1)
    lift:Destroy()
    assert.is_nil(hero.Ground)
    assert.close(0, level:walk(hero, 0, 0, 0.5)[2], 1e-4)
  end)
end)

describe("The last poses of colliders", function()
  it("are saved alike whether or not the world has been rewound", function()
    local function play(rewinds)
      local world, things, saved = sg.world(), {}, nil
      world:Spawn { Components = { sg.character_component { Gravity = 0 } } }
      for i = 1, 4 do
        things[i] = world:Spawn { Translation = { 5 * i, 0, 0 } }
      end
      for i = 4, 1, -1 do
        things[i]:AddComponents { sg.collider_component() }
      end
      world:Tick()
      world:Tick()
      for i = 1, 2 do
        things[i]:AddComponents { sg.character_component { Gravity = 0 } }
      end
      local snapshot = world:Snapshot()
      if rewinds then
        world:Restore(snapshot)
      end
      world:Tick()
      local function keep(_, bytes)
        saved = bytes
      end
      assert(world:Save("game.glb", { Resume = true, Write = keep }))
      return saved
    end
    assert.is_true(play(false) == play(true))
  end)
end)
