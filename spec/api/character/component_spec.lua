local course = require("spec.api.character.course")
local memory = require("spec.support.memory")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")
local temp = require("spec.support.temp")

describe("A character_component", function()
  local level, world, floor
  before_each(function()
    level = course.new()
    world, floor = level.world, level:floor()
  end)

  it("has the manual's defaults, and gives its entity a capsule", function()
    local hero = level:character(0, 0, 0)
    assert.close(
      { 0, 20, 0.35, math.rad(50) },
      { hero.VerticalSpeed, hero.Gravity, hero.StepHeight, hero.MaxSlope }
    )
    assert.equal(sg.vector3(0, 0, 0), hero.Velocity)
    assert.is_nil(hero.Filter)
    local collider = hero.Entity:GetComponent(sg.collider_component)
    assert.same(
      { "capsule", 0.4, 1.8, 0.9 },
      { collider.Shape, collider.Radius, collider.Height, collider.Center.Y }
    )
  end)

  it("uses a collider that is listed after it", function()
    local ball = sg.collider_component { Shape = "sphere", Radius = 1 }
    local entity =
      world:Spawn { Translation = { 0, 2, 0 }, Components = { sg.character_component(), ball } }
    level:run(0.5)
    assert.close({ 0, 1, 0 }, { entity:GetGlobalPosition() })
  end)

  it("refuses bad values, and a write to Ground", function()
    local hero = level:character(0, 0, 0)
    for key, value in pairs {
      MaxSlope = 50,
      StepHeight = -1,
      Gravity = 0 / 0,
      Velocity = 3,
      Ground = floor,
    } do
      assert.error_matches(function()
        hero[key] = value
      end, key)
    end
  end)

  it("moves after tasks and before Physics", function()
    local hero, seen = level:character(0, 0, 0), nil
    sg.Start(world, function()
      sg.NextTick()
      hero.Velocity = sg.vector3(2, 50, 0)
    end)
    world.Physics = function()
      seen = level:position(hero)
    end
    world:Tick(0.5)
    assert.close({ 1, 0, 0 }, seen)
  end)

  it("passes through triggers, what it carries, and what its filter leaves out", function()
    shapes.spawn(world, { Trigger = true }, { Translation = { 1, 1, 0 } })
    local ghost = level:span(2, 3, 0, 3)
    level:span(5, 6, 0, 3)
    local hero = level:character(0, 0, 0, { Filter = { Ignore = ghost } })
    shapes.spawn(world, { Size = 0.5 }, { Parent = hero.Entity, Translation = { 0.3, 1, 0 } })
    shapes.spawn(world, { Size = 0.5 }, { Translation = { -0.3, 1, 0 } }):SetOrigin(hero.Entity)
    hero.Velocity = sg.vector3(6, 0, 0)
    level:run(1)
    assert.close({ 4.6, 0, 0 }, level:position(hero))
  end)

  it("walks in world units under a parent that is turned, scaled and mirrored", function()
    level:span(4, 5, 0, 9)
    local rotation = sg.MakeRotationDegrees({ 0, 1, 0 }, 70)
    local parent =
      world:Spawn { Translation = { 0, 3, 0 }, Rotation = rotation, Scale = { 2, 2, -2 } }
    local hero = sg.character_component()
    world:Spawn { Parent = parent, Components = { hero } }
    assert.close({ 3.2, 0, 2 }, (level:walk(hero, 5, 2, 1)))
    parent:Translate("world", 0, 0, 7)
    assert.close({ 3.2, 0, 9 }, (level:walk(hero, 0, 0, 0.1)))
  end)

  it("waits under a parent of no size, and stays on the floor at no size of its own", function()
    local parent = world:Spawn { Scale = 0 }
    local child, speck = sg.character_component { Velocity = { 1, 0, 0 } }, level:character(5, 0, 0)
    world:Spawn { Parent = parent, Components = { child } }
    speck.Entity.LocalScale = sg.vector3(0, 0, 0)
    assert.close({ 6, 0, 0 }, level:walk(speck, 2, 0, 0.5), 1e-5)
    parent.LocalScale = sg.vector3(1, 1, 1)
    level:run(0.5)
    assert.close({ 0.5, 0, 0 }, level:position(child))
  end)

  it("moves a box collider as the capsule that fits in it", function()
    local box = { Size = { 1, 2, 0.6 } }
    local hero = level:character(0, 1, 0, {}, box)
    level:character(3, 1, 0, {}, box)
    hero.Velocity = sg.vector3(5, 0, 0)
    level:run(1)
    assert.close({ 2.4, 1, 0 }, level:position(hero))
  end)

  it("gets out of a solid that it was placed in, though a wall blocks the shortest way", function()
    level:span(-2, 0.5, 0, 9)
    level:span(0.6, 1, 0, 9)
    assert.close({ -2.4, 0, 0 }, level:position(level:character(0, 0, 0)))
  end)

  it("floats without gravity", function()
    local hero = level:character(0, 5, 0, { Gravity = 0 })
    assert.close({ 1, 5, 0 }, (level:walk(hero, 1, 0, 1)))
    hero.VerticalSpeed = -10
    assert.close({ 2, 0, 0 }, (level:walk(hero, 1, 0, 1)))
    assert.equal(floor, hero.Ground)
  end)

  it("is not reported as moved while it stands still", function()
    level:ramp(-2, 0, 30, 8)
    level:character(0, 2, 0)
    level:run(1)
    local watcher = world:Watch()
    watcher:Poll()
    level:run(0.1)
    assert.same({}, (watcher:Poll()))
  end)

  describe("on a turning platform", function()
    local hero
    local function play(in_world)
      for _ = 1, 40 do
        in_world:Find("Disc"):Rotate("world", sg.MakeRotationDegrees({ 0, 1, 0 }, 2))
        in_world:Tick(course.STEP)
      end
      local entity = in_world:Find("Hero")
      local character = entity:GetComponent(sg.character_component)
      return {
        character.Ground.Name,
        { character:GetActualVelocity() },
        entity:TransformPoint(1, 2, 3),
      }
    end
    before_each(function()
      level:block({ 0, 1, 0 }, { 9, 1, 9 }).Name = "Disc"
      hero = level:character(2, 1.5, 0, { Velocity = { 0, 0, 1 }, Filter = { Ignore = floor } })
      hero.Entity.Name = "Hero"
      play(world)
    end)

    it("goes the same way after a Restore", function()
      local snapshot = world:Snapshot()
      local expected = play(world)
      world:Restore(snapshot)
      assert.same(expected, play(world))
    end)

    it("goes the same way in a saved game", function()
      local folder, resumed = temp.folder(), sg.world()
      finally(function()
        folder:remove()
      end)
      assert(world:Save(folder:path("game.glb"), { Resume = true }))
      assert(resumed:Load(folder:path("game.glb"), { Resume = true }))
      assert.same(play(world), play(resumed))
    end)

    it("keeps its settings and its capsule in a level", function()
      local folder, loaded = temp.folder(), sg.world()
      finally(function()
        folder:remove()
      end)
      hero.StepHeight = 0.5
      assert(world:Save(folder:path("level.glb")))
      assert(loaded:Load(folder:path("level.glb")))
      local entity = loaded:Find("Hero")
      local character = entity:GetComponent(sg.character_component)
      assert.same({ 0.5, 1 }, { character.StepHeight, character.Velocity.Z })
      assert.equal(1.8, entity:GetComponent(sg.collider_component).Height)
      assert.is_nil(character.Ground)
      assert.equal("Disc", play(loaded)[1])
    end)

    it("has a clone that goes the same way", function()
      local snapshot = world:Snapshot()
      local expected = play(world)
      world:Restore(snapshot)
      local clone = hero.Entity:Clone()
      hero.Entity:Destroy()
      clone:SetParent(world:GetSimulationEntity())
      assert.same(expected, play(world))
    end)

    it("makes no garbage", function()
      local velocity = sg.vector3(0, 0, 0.01)
      local allocated = memory.allocated(function()
        hero.Velocity, hero.VerticalSpeed = velocity, hero.Ground and 1 or hero.VerticalSpeed
        world:Tick(course.STEP)
        hero:GetGroundNormal()
        hero:GetActualVelocity()
        world:ShapeCast(hero.Entity, 0, -1, 0, 5)
      end)
      assert.equal(0, allocated)
    end)
  end)
end)
