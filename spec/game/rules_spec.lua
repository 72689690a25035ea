-- How the game behaves, without LÖVE.
local command = require("spec.support.command")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")

local GAME = "scripts/examples/love/"
package.path = package.path .. ";" .. GAME .. "?.lua"
local level = require("level")

local SOLID = { Tag = "solid" }

local function read(path)
  local file = assert(io.open(GAME .. path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local world, cast, hero, guard

-- Starts a game with the hero at that place, and only the first guard, or none.
local function start(place, guards)
  world = scoped(level.new(read))
  cast = level.cast(world)
  hero, guard = cast.Hero, cast.Guards[1]
  hero.Entity.GlobalPosition = place
  for i, other in ipairs(cast.Guards) do
    other.Entity.Enabled = i <= guards
  end
end

local function run(seconds, each_tick)
  for _ = 1, seconds * 60 do
    world:Tick()
    if each_tick then
      each_tick()
    end
  end
end

local function run_until(condition, seconds)
  for _ = 1, (seconds or 10) * 60 do
    world:Tick()
    if condition() then
      return
    end
  end
  error("it did not happen in time", 2)
end

local function is_caught()
  return cast.Score.Outcome == "caught"
end

local function take_gems(count)
  for _ = 1, count do
    cast.Score:Take()
  end
end

local function face(entity, x, z)
  entity:LookAt(x, entity.GlobalPosition.Y, z)
end

describe("the hero", function()
  local ANKLE = 0.07

  local function foot(side)
    return hero.Entity:FindDescendant("Foot" .. side)
  end

  -- The height of a foot over the ground, and the ground's normal.
  local function over_ground(side)
    local above = foot(side).GlobalPosition + sg.vector3(0, 0.5, 0)
    local _, distance, x, y, z = world:Raycast(above, { 0, -1, 0 }, 2, SOLID)
    return distance - 0.5, sg.vector3(x, y, z)
  end

  local WAYS = { { "up", 1, { 4, 0.02, 15 }, 1.5 }, { "down", -1, { 9, 1.5, 15 }, 0.02 } }
  for _, way in ipairs(WAYS) do
    for _, running in ipairs { false, true } do
      it(("%s %s the stairs smoothly"):format(running and "runs" or "walks", way[1]), function()
        start(way[3], 0)
        hero.Wish, hero.Running = sg.vector3(way[2], 0, 0), running
        local before = hero.Entity.GlobalPosition
        run_until(function()
          local now = hero.Entity.GlobalPosition
          assert.is_not_nil(hero.Body.Ground)
          assert.close(hero.Body.Velocity.X / 60, now.X - before.X, 1e-6)
          assert.is_true((now.Y - before.Y) * way[2] > -1e-6)
          before = now
          return math.abs(now.X - way[3][1]) > 5
        end)
        assert.close(way[4], before.Y, 1e-5)
      end)
    end
  end

  for _, case in ipairs { { "a slope", { 5.6, 0.9, 2.6 } }, { "two stairs", { 5.95, 0.7, 15 } } } do
    it("stands with both soles on " .. case[1], function()
      start(case[2], 0)
      run(1.5)
      assert.is_true(foot("L").GlobalPosition.Y - foot("R").GlobalPosition.Y > 0.1)
      for _, side in ipairs { "L", "R" } do
        local height, normal = over_ground(side)
        assert.close(ANKLE, height, 0.005)
        assert.close(normal, { foot(side):GetUp() }, 0.01)
      end
    end)
  end

  it("keeps a foot still while it walks on it", function()
    start({ 0, 0.02, 2 }, 0)
    hero.Wish = sg.vector3(0, 0, 1)
    run(1)
    local still, before = 0, foot("L").GlobalPosition
    run(2, function()
      still = still + (foot("L"):DistanceTo(before) < 0.006 and 1 or 0)
      before = foot("L").GlobalPosition
    end)
    assert.close(0.45, still / 120, 0.07)
  end)

  it("rides the lift up and down", function()
    start({ 6, 1.5, 26 }, 0)
    local lift, highest = world:Find("Garden.Lift"), 0
    run(9.5, function()
      assert.equal(lift, hero.Body.Ground)
      assert.close({ 6, lift.GlobalPosition.Y, 26 }, hero.Entity.GlobalPosition, 1e-5)
      highest = math.max(highest, hero.Entity.GlobalPosition.Y)
    end)
    assert.close({ 6.5, 1.5 }, { highest, hero.Entity.GlobalPosition.Y }, 1e-5)
  end)

  it("cannot jump out of the garden from the roof", function()
    start({ 1, 6.5, 25 }, 0)
    hero.Wish, hero.Running, hero.Jumping = sg.vector3(0, 0, 1), true, true
    run(3)
    assert.close(28 - 0.35, hero.Entity.GlobalPosition.Z, 1e-3)
  end)

  it("wins at the gate only with every gem", function()
    for gems, outcome in pairs { [4] = false, [5] = "won" } do
      start({ 0, 0.02, 1 }, 0)
      take_gems(gems)
      hero.Wish = sg.vector3(0, 0, -1)
      run(2)
      assert.equal(outcome, cast.Score.Outcome or false)
    end
  end)
end)

describe("a guard", function()
  it(
    "reaches each of its posts but the one in the shut tower, and leaves the start alone",
    function()
      start({ 0, 0.02, 4 }, 3)
      local reached = { {}, {}, {} }
      run(55, function()
        for i, each in ipairs(cast.Guards) do
          assert.equal(0, each.Suspicion)
          local is_there = each.Entity:DistanceTo(each.Posts[each.Post]) < 0.6
          reached[i][each.Post] = is_there and each.Brain.Step == "LookRight"
            or reached[i][each.Post]
        end
      end)
      assert.same(
        { { true, true, nil, true }, { true, true, true }, { true, true, true, true } },
        reached
      )
    end
  )

  it("turns its head to each side at a post, while its body stands", function()
    start({ 0, 0.02, 4 }, 1)
    run_until(function()
      return guard.Brain.Step == "LookLeft"
    end)
    local pose, left, right = guard.Entity.GlobalTransform, 0, 0
    run_until(function()
      local aside = guard.Entity:InverseTransformDirection(guard.Lamp:GetForward())
      left, right = math.max(left, aside), math.min(right, aside)
      assert(guard.Brain.Step == "Patrol" or guard.Entity.GlobalTransform == pose)
      return guard.Brain.Step == "Patrol"
    end)
    assert.is_true(left > 0.7 and right < -0.7)
  end)

  it("sees what is in its light, but not through a hedge or behind it", function()
    start({ -5, 0, 9.3 }, 1)
    guard.Entity:SetGlobalPosition(-5, 0.02, 14)
    face(guard.Entity, -5, 9)
    assert.is_false(guard:Sees())
    world:Find("Garden.Hedges").Enabled = false
    assert.is_true(guard:Sees())
    face(guard.Entity, -5, 20)
    assert.is_false(guard:Sees())
  end)

  it("hears running behind it, but not walking, and turns its head that way", function()
    for _, running in ipairs { false, true } do
      start({ 2, 0, 12 }, 1)
      run(0.5)
      hero.Wish, hero.Running = sg.vector3(-1, 0, 0), running
      run(0.5)
      assert.equal(running, guard.Suspicion > 0)
      local aside = guard.Entity:InverseTransformDirection(guard.Lamp:GetForward())
      assert.equal(running, aside < -0.5)
    end
  end)

  it("chases round a hedge", function()
    start({ -5.2, 0, 9.3 }, 1)
    guard.Entity:SetGlobalPosition(-5.2, 0, 12)
    guard.Suspicion, guard.Alarmed = 1, true
    local widest = 0
    run_until(function()
      widest = math.max(widest, math.abs(guard.Entity.GlobalPosition.X + 5.25))
      return is_caught()
    end, 3)
    assert.is_true(widest > 1.75 + 0.35)
    assert.is_true(guard.Entity.GlobalPosition.Z < 10)
  end)

  it("chases up the stairs", function()
    start({ 10, 1.5, 16 }, 1)
    guard.Alarmed = true
    local ground = {}
    run_until(function()
      ground[guard.Body.Ground.Name] = true
      return is_caught()
    end, 5)
    assert.is_true(ground.Stairs)
  end)

  it("waits at the shut door, and chases through it once it opens", function()
    start({ 0, 0.02, 25 }, 1)
    guard.Alarmed = true
    run(6)
    assert.equal(nil, cast.Score.Outcome)
    assert.close(21.8, guard.Entity.GlobalPosition.Z, 0.7)
    take_gems(4)
    run_until(is_caught, 5)
    assert.is_true(guard.Entity.GlobalPosition.Z > 23)
  end)

  it("adds the tower to its round once that is open", function()
    start({ 0, 0.02, 4 }, 1)
    take_gems(4)
    run_until(function()
      return guard.Entity.GlobalPosition.Z > 23.5
    end, 30)
  end)

  it("cannot catch the hero on the crates, and does not board the lift", function()
    for _, refuge in ipairs { { -9.9, 2, 6 }, { 6, 1.5, 26 } } do
      start(refuge, 1)
      run_until(function()
        return hero.Body.Ground
      end)
      guard.Alarmed = true
      world:Find("Garden.Gem[4]").Enabled = false
      run(12, function()
        assert.not_equal("Lift", guard.Body.Ground and guard.Body.Ground.Name)
      end)
      assert.equal(nil, cast.Score.Outcome)
      assert.is_true(guard.Entity:DistanceTo(hero.Entity) < 6)
    end
  end)

  it("gives up on a hero that it has lost, searches, and patrols again", function()
    start({ -5, 0.02, 14.8 }, 1)
    local steps = {}
    run_until(function()
      if guard.Chasing then
        hero.Entity:SetGlobalPosition(-12, 0, -1)
      end
      if steps[#steps] ~= guard.Brain.Step then
        steps[#steps + 1] = guard.Brain.Step
      end
      return #steps == 6
    end, 20)
    assert.same({ "Patrol", "Chase", "Search", "LookLeft", "LookRight", "Patrol" }, steps)
  end)

  it("comes from anywhere when the last gem is taken", function()
    start({ 0, 0.02, 4 }, 3)
    take_gems(5)
    run(2)
    for _, each in ipairs(cast.Guards) do
      assert.equal("Chase", each.Brain.Step)
    end
    run_until(is_caught)
  end)
end)

describe("the game's scene", function()
  it("runs under the command, and ends with a guard in the tower", function()
    local result = command.run({ "tree", GAME .. "scene.lua", "--ticks", "900" })
    assert.equal("", result.stderr)
    local x, z = result.stdout:match("\nGuard +%((%S+), %S+, (%S+)%)")
    assert.is_true(math.abs(tonumber(x)) < 3.5 and tonumber(z) > 23)
  end)
end)
