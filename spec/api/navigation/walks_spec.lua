local course = require("spec.api.character.course")
local level = require("spec.api.navigation.level")
local memory = require("spec.support.memory")
local sg = require("scenegraph")

local describe = level.describe(describe, pending)

describe("a walk", function()
  local world, navigation, door, body
  local GOAL = sg.vector3(0, 0, 6)

  before_each(function()
    world, navigation, door = level.house()
    body = level.walker(world, { 0, 0, -2 })
  end)

  it("arrives at its speed, whatever the tick, and then stands still", function()
    door.Enabled = false
    for _, dt in ipairs { 1 / 120, 1 / 30, 0.25 } do
      body.Entity.LocalPosition = { 0, 0, -2 }
      local arrived, seconds = level.finish(world, body:GoTo(GOAL, { Speed = 4, Within = 0 }), dt)
      assert.is_true(arrived)
      assert.close(2, seconds, 4 * dt)
      assert.close(GOAL, body.Entity.GlobalPosition, 0.02)
      assert.equal(sg.vector3(0, 0, 0), body.Velocity)
    end
  end)

  it("gives false if it has no way, or is replaced or cancelled", function()
    local first = body:GoTo(GOAL)
    local second = body:GoTo(0, 0, -8)
    assert.same({ true, false }, { first.Done, second.Done })
    assert.is_false(level.finish(world, first))
    first:Cancel()
    assert.is_true(level.finish(world, second))
    assert.is_false(level.finish(world, body:GoTo({ 0, 0, 40 })))
    assert.close({ 0, 0, -8 }, body.Entity.GlobalPosition, 0.11)
    local third = body:GoTo(GOAL)
    world:Tick()
    third:Cancel()
    assert.equal(sg.vector3(0, 0, 0), body.Velocity)
    assert.is_false(level.finish(world, third))
    assert.is_true(level.finish(world, second))
  end)

  it("cuts no corner, so it gets onto a ramp whose side it could graze", function()
    local yard = sg.world()
    local top = yard:Spawn { Components = { sg.navigation_component() } }
    level.box(top, { -12, -1, -12 }, { 12, 0, 12 })
    level.box(top, { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 }).LocalTransform = {
      Translation = { 0.78, 0.795, 6.549 },
      Scale = { 2.138, 0.628, 3.913 },
      Rotation = sg.MakeRotationFromYawPitchRoll(2.457, -0.598, -0.202),
    }
    assert.is_true(level.finish(yard, level.walker(yard, { -1.3, 0, 0 }):GoTo(0.476, 1.372, 6.07)))
  end)

  it("steps aside from a snag that the navigation mesh does not show", function()
    level.box(world:GetSimulationEntity(), { -0.2, 0, -5.2 }, { 0.2, 2, -5 })
    assert.is_true(level.finish(world, body:GoTo(0, 0, -8)))
  end)

  it("does not step round a character that rides on it", function()
    door.Enabled = false
    local rider = level.walker(world, { 0, 1.8, -1.9 })
    for _ = 1, 20 do
      world:Tick()
    end
    local walk = body:GoTo(GOAL, { Speed = 4 })
    for _ = 1, 125 do
      world:Tick(1 / 60)
      assert.close(0, body.Entity.GlobalPosition.X, 1e-6)
    end
    assert.is_true(walk.Done)
    assert.equal(body.Entity, rider.Ground)
  end)

  it("does not take a collider of its own for ground, and so step over a ledge", function()
    local yard = sg.world()
    local top = yard:Spawn { Components = { sg.navigation_component() } }
    level.box(top, { -0.7, -1, -6 }, { 0.7, 0, 6 })
    level.walker(yard, { -0.5, 0, 0 })
    level.walker(yard, { 0.5, 0, 0 })
    local walker = level.walker(yard, { 0, 0, -4 })
    level.box(walker.Entity, { -0.35, 0.3, -0.35 }, { 0.35, 0.4, 0.35 })
    assert.is_false(level.finish(yard, walker:GoTo({ 0, 0, 4 }), 1 / 60))
    assert.close(0, walker.Entity.GlobalPosition.Y, 0.01)
  end)

  it("follows an entity", function()
    local lamp = world:Spawn { Translation = { 5, 1, -5 } }
    lamp:Tween({ Translation = { -5, 1, -9 } }, 1)
    assert.is_true(level.finish(world, body:GoTo(lamp, { Within = 1, Speed = 1 })))
    assert.close(1, sg.Distance(body.Entity.GlobalPosition, { -5, 0, -9 }), 0.05)
  end)

  it("gives up if it is set back for ever", function()
    sg.Every(world, 1, function()
      body.Entity.LocalPosition = { -8, 0, -8 }
    end)
    assert.is_false(level.finish(world, body:GoTo(GOAL), 0.1))
  end)

  it("needs to be told which navigation only if there are several", function()
    local wide = sg.navigation_component { Radius = 2 }
    world:GetSimulationEntity():AddComponents { wide }
    assert.raises("2 navigation_components, so Navigation must say which", body.GoTo, body, GOAL)
    assert.is_false(level.finish(world, body:GoTo(GOAL, { Navigation = wide })))
    assert.is_true(level.finish(world, body:GoTo(GOAL, { Navigation = navigation })))
    local _, foreign = level.house()
    assert.raises("another world", body.GoTo, body, GOAL, { Navigation = foreign })
    assert.raises("Speed must be a number above 0", body.GoTo, body, GOAL, { Speed = 0 })
    wide:RemoveFromEntity()
    navigation.Entity.Enabled = false
    assert.raises("no navigation_component in the scene", body.GoTo, body, GOAL)
  end)

  it("is rewound with its result", function()
    local walk = body:GoTo(GOAL)
    local before = world:Snapshot()
    assert.is_true(level.finish(world, walk))
    local after = world:Snapshot()
    world:Restore(before)
    assert.is_false(walk.Done)
    level.box(navigation.Entity, { 6, 0, 2 }, { 10, 3, 3 })
    assert.is_false(level.finish(world, walk))
    world:Restore(after)
    assert.is_true(level.finish(world, walk))
  end)

  it("is in a saved game with its result, but not in a level", function()
    local files = {}
    local function copy(resume)
      local function write(path, bytes)
        files[path] = bytes
      end
      local function read(path)
        return files[path]
      end
      assert(world:Save("house.glb", { Resume = resume, Write = write }))
      local other = sg.world()
      assert(other:Load("house.glb", { Resume = resume, Read = read }))
      return other, other:Find("Walker")
    end
    navigation.Radius, navigation.Filter, body.Filter = 0.5, { Ignore = door }, { Ignore = door }
    world:GetSimulationEntity():AddComponents { sg.navigation_component { Height = 3 } }
    body.Entity.Data.Past = body:GoTo(body.Entity, { Navigation = navigation })
    world:Tick()
    body.Entity.Data.Present = body:GoTo(GOAL, { Navigation = navigation })
    world:Tick()

    local game, walker = copy(true)
    assert.same({ true, false }, { walker.Data.Past.Done, walker.Data.Present.Done })
    assert.is_true(level.finish(game, walker.Data.Past))
    assert.is_true(level.finish(game, walker.Data.Present))
    assert.equal(3, game:GetSimulationEntity():GetComponent(sg.navigation_component).Height)

    local fresh, still = copy(false)
    local place, loaded = still.GlobalPosition, fresh:Find("House")
    fresh:Tick(1)
    assert.close(place, still.GlobalPosition)
    assert.is_nil(still.Data.Present)
    assert.equal(0.25, loaded:GetComponent(sg.navigation_component).CellSize)
    assert.equal(2, #loaded:GetComponent(sg.navigation_component):FindPath(place, GOAL))
  end)

  it("makes no garbage", function()
    body:GoTo(GOAL, { Speed = 1 })
    assert.equal(
      0,
      memory.allocated(function()
        door:Translate("world", 0, 0.001, 0)
        world:Tick()
      end)
    )
  end)
end)

course.each_kind(describe, "a walk", function(new_course)
  local function climb(build, x, y)
    local ground, navigation = new_course(), sg.navigation_component()
    ground:floor()
    build(ground)
    ground.world:GetSimulationEntity():AddComponents { navigation }
    local body = ground:character(-2, 0, 1)
    for _, goal in ipairs { { x, y, -2 }, { -2, 0, 1 } } do
      local walk = body:GoTo(ground:point(table.unpack(goal)))
      assert.is_true(level.finish(ground.world, walk, 1 / 30))
      assert.close(goal, ground:position(body), 0.11)
    end
  end

  it("takes stairs up and down, as steep as a step allows", function()
    for _, stairs in ipairs { { 0.18, 0.28 }, { 0.35, 0.3 } } do
      climb(function(ground)
        ground:stairs(0, 8, stairs[1], stairs[2])
      end, 5, 8 * stairs[1])
    end
  end)

  it("takes a narrow ramp at the steepest slope", function()
    local run, rise = 4 * math.cos(math.rad(50)), 4 * math.sin(math.rad(50))
    climb(function(ground)
      ground:ramp(0, 0, 50, 4, 1.5)
      ground:span(run, run + 4, rise - 0.2, rise)
    end, run + 2, rise)
  end)
end)
