local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

-- The example's world, and the lines that it prints.
local function load_example(name)
  local lines = {}
  local function print(line)
    lines[#lines + 1] = line
  end
  local environment = setmetatable({ print = print }, { __index = _G })
  return assert(loadfile("scripts/examples/" .. name .. ".lua", "t", environment))(), lines
end

local function run(world, ticks, after_each)
  for _ = 1, ticks do
    world:Tick()
    if after_each then
      after_each()
    end
  end
end

local function component_named(entity, name)
  for _, component in ipairs(entity:GetComponents()) do
    if sg.GetClassName(component) == name then
      return component
    end
  end
  error("no " .. name)
end

describe("the tank", function()
  it("keeps its turret on the ring, and ends up aiming at the drone", function()
    local world = scoped(load_example("tank"))
    local turret, drone = world:Find("Tank.Turret"), world:Find("Drone")
    run(world, 300, function()
      assert.close({ 0, 1, 0 }, { turret:GetUp() })
    end)
    local to_drone = (drone.GlobalPosition - turret.GlobalPosition):MakeUnitVector()
    assert.close(to_drone, { turret:GetForward() }, 0.02)
  end)

  it("hits with shells that it uses again", function()
    local world, lines = scoped(load_example("tank"))
    local entities = world:Stats().Entities
    run(world, 600)
    local shots = component_named(world:Find("Tank.Turret"), "turret").Shots
    local hits = component_named(world:Find("Drone"), "drone").Hits
    assert.is_true(shots > 3 * #world:Find("Shells").ChildEntities)
    assert.is_true(hits >= shots - 2)
    assert.equal(shots + hits, #lines)
    assert.equal(entities, world:Stats().Entities)
  end)
end)

describe("the soldier", function()
  it("carries the gun across on the platform, and leaves it where he let go", function()
    local world = scoped(load_example("soldier"))
    local soldier, gun, platform = world:Find("Soldier"), world:Find("Gun"), world:Find("Platform")
    local ticks_riding = 0
    run(world, 600, function()
      if soldier:GetOrigin() then
        ticks_riding = ticks_riding + 1
        assert.equal("Soldier.Hand.Gun", gun.EntityPath)
        assert.close(platform.GlobalPosition, soldier.GlobalPosition)
      end
    end)
    assert.equal(180, ticks_riding)
    assert.equal("Gun", gun.EntityPath)
    assert.close({ 3.3, 3.1, 14.4 }, gun.GlobalPosition)
    assert.close({ 7, 2, 14 }, soldier.GlobalPosition)
  end)

  it("has a health bar that never turns, and a camera that trails and then catches up", function()
    local world = scoped(load_example("soldier"))
    local soldier, camera = world:Find("Soldier"), world:Find("Camera")
    local bar, seat = soldier:Find(".HealthBar"), soldier:Find(".CameraSeat")
    local lag = 0
    run(world, 720, function()
      assert.close(sg.IdentityRotation(), bar.GlobalRotation)
      assert.close({ 0, 2.1, 0 }, bar.GlobalPosition - soldier.GlobalPosition)
      lag = math.max(lag, camera:DistanceTo(seat))
    end)
    assert.is_true(lag > 1)
    assert.close(seat.GlobalPosition, camera.GlobalPosition, 1e-4)
    local to_soldier = (soldier.GlobalPosition - camera.GlobalPosition):MakeUnitVector()
    assert.close(to_soldier, { camera:GetForward() })
  end)
end)

describe("the solar system", function()
  it("draws the probe 20 m from the camera while both fly at Neptune's distance", function()
    local world = scoped(load_example("solar_system"))
    local probe = world:GetSimulationEntity():FindDescendant("Probe")
    local start = probe.GlobalPosition
    run(world, 120, function()
      local drawn = probe:GetLocalToWorld()
      local offset = sg.vector3(drawn[13], drawn[14], drawn[15])
      assert.close(probe:TransformVector(sg.vector3 { Forward = -20 }), offset, 0.002)
    end)
    assert.close(4.495e12, probe.GlobalPosition:Length(), 1e9)
    assert.is_true(sg.Distance(start, probe.GlobalPosition) > 1e9)
  end)

  it("takes the Earth half way round in half a year, with the Moon beside it", function()
    local world = scoped(load_example("solar_system"))
    local earth = world:Find("Sun.EarthOrbit.Earth")
    local start = earth.GlobalPosition
    world:Tick(365.26 / 2 / 10)
    assert.close(1.496e11, start:Length(), 1)
    assert.close(-start, earth.GlobalPosition, 1)
    assert.close(3.844e8, earth:DistanceTo(earth:FindDescendant("Moon")), 1)
  end)
end)

describe("the side scroller", function()
  it("collects every coin, turns round, and stays in its plane and in view", function()
    local world = scoped(load_example("side_scroller"))
    local cart, camera = world:Find("Cart"), world:Find("Camera")
    run(world, 355, function()
      assert.equal(0, cart.GlobalPosition.Z)
      assert.close({ 0, 1, 10 }, camera.GlobalPosition - cart.GlobalPosition)
    end)
    assert.equal(4, component_named(cart, "cart").Score)
    assert.same({}, world:GetSimulationEntity():FindDescendantEntitiesWithTag("coin"))
    assert.is_true(cart:Find(".FrontWheel").GlobalPosition.X < cart.GlobalPosition.X)
    assert.equal(4, #world:GetVisible(camera))
  end)
end)

describe("the swarm", function()
  it("steers 50,000 bees towards their lures", function()
    local world = scoped(load_example("swarm"))
    local function mean_distance(flock)
      local lure, sum = world:Find("Lure" .. flock), 0
      for bee in world:Find("Flock" .. flock):Children() do
        sum = sum + bee:DistanceTo(lure)
      end
      return sum / 10000
    end
    assert.equal(50010, world:Stats().Entities)
    local before = { mean_distance(1), mean_distance(5) }
    for _ = 1, 20 do
      world:Tick(0.25)
    end
    assert.is_true(mean_distance(1) < 0.75 * before[1])
    assert.is_true(mean_distance(5) < 0.75 * before[2])
    local bee, lure = world:Find("Flock3.Bee[77]"), world:Find("Lure3")
    assert.close((lure.GlobalPosition - bee.GlobalPosition):MakeUnitVector(), { bee:GetForward() })
  end)
end)
