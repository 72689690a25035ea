-- Seeded walks over generated levels and a sample one. SOAK=1 makes them long.
local course = require("spec.api.character.course")
local random = require("spec.support.random")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")
local shared = require("spec.support.shared")

local ROUNDS = os.getenv("SOAK") and 400 or 10
local UP = { 0, 1, 0 }

local function fail(level, character, why)
  error(("%s, at %s"):format(why, table.concat(level:position(character), ", ")), 2)
end

-- Whether the capsule can go that way for a tick. If so, only a seam could hold it back.
local function has_room(level, character, velocity)
  local entity = character.Entity
  local length = velocity:Length() * course.STEP
  return not level.world:ShapeCast(entity, velocity, length * 1.01)
end

-- Each character goes a new way in each round, and some jump.
local function wander(level, characters, dice, options)
  local travelled = 0
  for _ = 1, ROUNDS do
    for _, character in ipairs(characters) do
      local speed = dice:chance(0.2) and 25 or 5
      character.Velocity = sg.vector3(dice:number(-speed, speed), 0, dice:number(-speed, speed))
      if character.Ground and dice:chance(0.2) then
        character.VerticalSpeed = dice:number(2, 9)
      end
    end
    for _ = 1, 30 do
      local watched = dice:pick(characters)
      local is_free = options.is_still and has_room(level, watched, watched.Velocity)
      level:run(course.STEP, options.before_tick)
      for _, character in ipairs(characters) do
        local x, y, z = character:GetActualVelocity()
        local speed = math.sqrt(x * x + z * z)
        travelled = travelled + speed * course.STEP
        if level:depth(character) > 1e-4 then
          fail(level, character, "it is inside something")
        elseif options.is_lost(character) then
          fail(level, character, "it went through the level")
        elseif character == watched and is_free and speed < 0.1 * watched.Velocity:Length() then
          if not level.world:OverlapSphere(character.Entity, 2.5, { Tag = "walker" })[2] then
            fail(level, character, "it stuck")
          end
        elseif character.VerticalSpeed < -3 and math.abs(y) < 1e-3 then
          fail(level, character, "it falls on the spot")
        end
      end
    end
  end
  assert.is_true(travelled > 0.8 * ROUNDS * #characters)
end

local function populate(level, places, fields, collider)
  local characters = {}
  for i, place in ipairs(places) do
    characters[i] = level:character(place[1], place[2], place[3], fields, collider)
    characters[i].Entity:AddTag("walker")
  end
  return characters
end

local CORNERS = { { -7, 7, -7 }, { 7, 7, -7 }, { -7, 7, 7 }, { 7, 7, 7 }, { 0, 7, 0 }, { 3, 7, 0 } }

local function fence_in(level)
  level:floor()
  for side = -1, 1, 2 do
    level:block({ side * 9, 50, 0 }, { 0.1, 100, 20 })
    level:block({ 0, 50, side * 9 }, { 20, 100, 0.1 })
  end
  return function(character)
    local x, y, z = table.unpack(level:position(character))
    return y < -1e-4 or math.abs(x) > 8.56 or math.abs(z) > 8.56
  end
end

local function scatter_blocks(level, dice, count)
  for i = 1, count do
    local axis = i % 2 == 0 and UP or dice:numbers(3, -1, 1)
    level:block(
      { dice:number(-8, 8), dice:number(-0.5, i % 5 == 0 and 3 or 0.5), dice:number(-8, 8) },
      { dice:number(0.05, 3), dice:number(0.05, 1.5), dice:number(0.05, 3) },
      sg.MakeRotationDegrees(axis, dice:number(0, 360))
    )
  end
end

course.each_kind(describe, "Characters that walk at random", function(new_course)
  it("get through a clutter of blocks, stairs and ramps", function()
    local level, dice = new_course(), random.new(1)
    local is_lost = fence_in(level)
    level:stairs(5, 6, 0.18, 0.28)
    level:ramp(-5, 0, 150, 5)
    scatter_blocks(level, dice, 50)
    wander(level, populate(level, CORNERS), dice, { is_lost = is_lost, is_still = true })
  end)

  it("do not shake when they keep pushing into clutter", function()
    local level, dice = new_course(), random.new(5)
    level:floor()
    scatter_blocks(level, dice, 80)
    local hero = level:character(0, 7, 0)
    for _ = 1, ROUNDS do
      hero.Entity.GlobalPosition = level:point(dice:number(-7, 7), 5, dice:number(-7, 7))
      hero.Velocity = sg.vector3(dice:number(-3, 3), 0, dice:number(-3, 3))
      for _ = 1, 90 do
        local stood = hero.Ground
        level:run(course.STEP)
        if
          stood
          and hero.Ground
          and sg.DotProduct(sg.vector3(hero:GetActualVelocity()), hero.Velocity) < -1e-3
        then
          fail(level, hero, "it went backwards")
        end
      end
    end
  end)

  it("get on and off lifts and a turning platform", function()
    local level, dice = new_course(), random.new(2)
    local is_lost = fence_in(level)
    level:stairs(7, 4, 0.2, 0.3)
    local lifts =
      { level:block({ -4, -2, -4 }, { 4, 4, 4 }), level:block({ 3, -2, -4 }, { 3, 4, 3 }) }
    local disc, time = level:block({ 0, 0.1, 4 }, { 4, 0.4, 4 }), 0
    local function before_tick(dt)
      time = time + dt
      for i, lift in ipairs(lifts) do
        lift:Translate("world", 0, 2 * i * math.sin(time * 2 * i) * dt, 0)
      end
      disc:Rotate("world", sg.MakeRotationDegrees(UP, 100 * dt))
    end
    wander(level, populate(level, CORNERS), dice, { is_lost = is_lost, before_tick = before_tick })
  end)
end)

describe("Characters that walk at random", function()
  it("get over rough terrain, with loose triangles in it", function()
    local level, dice = course.new(), random.new(3)
    local is_lost = fence_in(level)
    shapes.triangles(
      level.world,
      shapes.terrain(10, function(x, z)
        return 1.5 + math.sin(x * 1.9 + z * z) * math.min(math.abs(x) / 5, 1.4)
      end)
    )
    local loose = {}
    for _ = 1, 25 do
      local x, z = dice:number(-8, 6), dice:number(-8, 6)
      for _ = 1, 3 do
        local corner = { x + dice:number(0, 3), dice:number(0, 5), z + dice:number(0, 3) }
        table.move(corner, 1, 3, #loose + 1, loose)
      end
    end
    shapes.triangles(level.world, loose)
    wander(level, populate(level, CORNERS), dice, {
      is_still = true,
      is_lost = function(character)
        return is_lost(character) or character.Ground and character.Ground.LocalScale.X == 100
      end,
    })
  end)

  for _, offset in ipairs { 0, 1e9 } do
    it(("stay on yard.glb, %g from zero"):format(offset), function()
      local level, dice = course.new(false, offset), random.new(4)
      local holder = level.world:Spawn { Tags = { "yard" }, Translation = level:point(0, 0, 0) }
      assert(
        level.world:Load(shared.path("levels/yard.glb"), { Parent = holder, Colliders = true })
      )
      local places = {}
      for line in io.lines(shared.path("levels/yard.paths.txt")) do
        local x, y, z = line:match("(%S+) (%S+) (%S+)")
        if x and #places < 12 then
          places[#places + 1] = { tonumber(x), tonumber(y) + 0.5, tonumber(z) }
        end
      end
      local collider = { Shape = "capsule", Radius = 0.6, Height = 2, Center = { 0, 1, 0 } }
      local characters =
        populate(level, places, { StepHeight = 0.9, MaxSlope = math.pi / 4 }, collider)
      -- The yard has no fence, so one may fall off its edge. But none may cross a triangle.
      local last = {}
      wander(level, characters, dice, {
        is_still = true,
        before_tick = function()
          for i, character in ipairs(characters) do
            if level:position(character)[2] < -20 then
              character.Entity.GlobalPosition = level:point(table.unpack(places[i]))
              character.VerticalSpeed, last[character] = 0, nil
              character.Velocity = sg.vector3(0, 0, 0)
            end
          end
        end,
        is_lost = function(character)
          local from, to = last[character], character.Entity.GlobalPosition + sg.vector3(0, 1, 0)
          last[character] = to
          local way = from and to - from
          return way
            and way:Length() > 0
            and level.world:Raycast(from, way, way:Length(), { Tag = "yard" })
        end,
      })
    end)
  end
end)
