-- The level and the paths of ../shared/levels.
local level = require("spec.api.navigation.level")
local sg = require("scenegraph")
local shared = require("spec.support.shared")

local describe = level.describe(describe, pending)

local function open_yard(offset, cell_size)
  local world = sg.world()
  local navigation = sg.navigation_component {
    Radius = 0.6,
    Height = 2,
    StepHeight = 0.9,
    MaxSlope = math.rad(45),
    CellSize = cell_size,
  }
  local top = world:Spawn { Translation = offset, Components = { navigation } }
  assert(world:Load(shared.path("levels/yard.glb"), { Parent = top, Colliders = true }))
  return world, navigation
end

local function known_paths(offset)
  local paths = {}
  for line in io.lines(shared.path("levels/yard.paths.txt")) do
    local n = {}
    for number in line:gmatch("%S+") do
      n[#n + 1] = tonumber(number)
    end
    local from, to = sg.vector3(n[1], n[2], n[3]), sg.vector3(n[4], n[5], n[6])
    paths[#paths + 1] = { from = from + offset, to = to + offset, length = n[7], line = line }
  end
  assert(#paths > 0)
  return paths
end

local function spawn_walker(world, place)
  local body = sg.character_component { StepHeight = 0.9, MaxSlope = math.rad(45) }
  local capsule = { Shape = "capsule", Radius = 0.6, Height = 2, Center = { 0, 1, 0 } }
  world:Spawn { Translation = place, Components = { sg.collider_component(capsule), body } }
  return body
end

local NEAR, FAR = sg.vector3(0, 0, 0), sg.vector3(1e9, -1e9, 1e9 + 1.7)

describe("the yard", function()
  it("has every known path, at several cell sizes and far from zero", function()
    for _, case in ipairs { { NEAR }, { NEAR, 0.2 }, { FAR } } do
      local _, navigation = open_yard(case[1], case[2])
      for _, known in ipairs(known_paths(case[1])) do
        local path, reaches = navigation:FindPath(known.from, known.to)
        assert.equal(known.length > 0, reaches, known.line)
        if reaches then
          assert.close(known.length, level.length(path), 0.05 * known.length, known.line)
        end
      end
    end
  end)

  it("gives the same paths whichever of its tiles were built first", function()
    local paths, answers = known_paths(NEAR), {}
    local _, navigation = open_yard(NEAR)
    for i, known in ipairs(paths) do
      answers[i] = navigation:FindPath(known.from, known.to)
    end
    _, navigation = open_yard(NEAR)
    local crate = level.box(navigation.Entity, { 70, -9, 0 }, { 72, 2, 2 })
    for i = #paths, 1, -1 do
      crate.Enabled, crate.LocalPosition = true, paths[i].from + sg.vector3(i, 0, 0)
      navigation:FindPath(paths[i].to, paths[i].from)
      crate.Enabled = false
      assert.same(answers[i], (navigation:FindPath(paths[i].from, paths[i].to)))
    end
  end)

  it("lets a character walk each of them", function()
    local worlds = { open_yard(NEAR), (open_yard(FAR)) }
    for i, known in ipairs(known_paths(NEAR)) do
      local offset, world = i % 4 == 0 and FAR or NEAR, worlds[i % 4 == 0 and 2 or 1]
      local body = spawn_walker(world, known.from + offset)
      local arrived, seconds = level.finish(world, body:GoTo(known.to + offset), 1 / 30)
      assert.equal(known.length > 0, arrived, known.line)
      if arrived then
        assert.close(known.to + offset, body.Entity.GlobalPosition, 0.5, known.line)
        assert.close(known.length / 3.5, seconds, 0.7, known.line)
      end
      body.Entity:Destroy()
    end
  end)

  it("lets a character walk between random points, up stairs and along decks too", function()
    local world, navigation = open_yard(NEAR)
    for _ = 1, tonumber(os.getenv("YARD_WALKS")) or 12 do
      local from = navigation:GetRandomPoint()
      local to, body = navigation:GetRandomPoint(from), spawn_walker(world, from)
      local context = ("from %s to %s"):format(tostring(from), tostring(to))
      assert.is_true(level.finish(world, body:GoTo(to), 1 / 30), context)
      body.Entity:Destroy()
    end
  end)
end)
