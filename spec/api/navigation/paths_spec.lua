local builder = require("spec.api.meshes.builder")
local level = require("spec.api.navigation.level")
local memory = require("spec.support.memory")
local sg = require("scenegraph")

local describe = level.describe(describe, pending)

describe("a navigation", function()
  local world, navigation, door
  local FROM, TO = sg.vector3(0, 0, -2), sg.vector3(0, 0, 6)

  before_each(function()
    world, navigation, door = level.house()
  end)

  it("has defaults, a cell size that follows its radius, and limits", function()
    local fields = { navigation.Radius, navigation.Height, navigation.StepHeight }
    assert.same({ 0.4, 1.8, 0.35 }, fields)
    assert.close({ math.rad(50), 0.2 }, { navigation.MaxSlope, navigation.CellSize })
    navigation.Radius = 1
    assert.equal(0.5, navigation.CellSize)
    assert.raises("Radius must be", sg.navigation_component, { Radius = 0 })
    assert.raises("StepHeight must be less than Height", sg.navigation_component, { Height = 0.3 })
    assert.raises("times CellSize", sg.navigation_component, { CellSize = 0.001 })
  end)

  it("goes round a door that is closed, and through one that is open", function()
    local path, reaches = navigation:FindPath(FROM, TO)
    assert.is_true(reaches)
    assert.same({ FROM, TO }, { path[1], path[#path] })
    assert.close(17.5, level.length(path), 0.6)
    door.Enabled = false
    assert.same({ { FROM, TO }, true }, { navigation:FindPath(FROM, TO) })
    navigation.Radius = 1.1
    assert.is_true(#navigation:FindPath(FROM, TO) > 2)
  end)

  it("takes points in every form, and fills an array without garbage", function()
    local marker, out = world:Spawn { Translation = TO }, { 1, 2, 3, 4, 5, 6, 7, 8, 9 }
    local path = navigation:FindPath(FROM, TO)
    assert.equal(out, navigation:FindPath(0, 0, -2, marker, out))
    assert.same(path, out)
    assert.equal(
      0,
      memory.allocated(function()
        navigation:FindPath(FROM, TO, out)
      end)
    )
    assert.is_nil(navigation:FindPath({ 0, 9, -5 }, TO, out))
    assert.same({}, out)
  end)

  it("gives every corner of a long way", function()
    local top = navigation.Entity
    level.box(top, { 20, -1, 0 }, { 28, 0, 100 })
    for i = 1, 39 do
      level.box(top, { 20 + i % 2 * 2, 0, 2.5 * i }, { 26 + i % 2 * 2, 3, 2.5 * i + 0.2 })
    end
    local path, reaches = navigation:FindPath({ 24, 0, 1 }, { 24, 0, 99 })
    assert.is_true(reaches and #path > 78)
    assert.close({ 24, 0, 99 }, path[#path])
  end)

  it(
    "counts no trigger, no character, nothing that one carries, and what its filter says",
    function()
      local ghost = sg.component:Extend("ghost")
      door:GetComponent(sg.collider_component).Trigger = true
      local body = level.walker(world, { 0, 0, 2.2 }, navigation.Entity)
      local shield = level.box(body.Entity, { -2, 0, -1 }, { 2, 2, -0.8 })
      assert.equal(2, #navigation:FindPath(FROM, TO))
      body:RemoveFromEntity()
      assert.is_true(#navigation:FindPath(FROM, TO) > 2)
      navigation.Filter = { Ignore = shield:GetParent() }
      assert.equal(2, #navigation:FindPath(FROM, TO))
      navigation.Filter = { Component = ghost }
      assert.is_nil(navigation:FindPath(FROM, TO))
      navigation.Entity:AddComponents { ghost() }
      assert.is_true(#navigation:FindPath(FROM, TO) > 2)
    end
  )

  it("walks on either side of a mesh, mirrored or not", function()
    for _, scale in ipairs { { 1, 1, 1 }, { -1, 1, 1 }, { 1, -1, 1 } } do
      local file = builder.new()
      local corners = { -9, 0, -9, 9, 0, -9, 0, 4, 9 }
      file:mesh({ attributes = { POSITION = file:positions(corners) } }, { scale = scale })
      world, navigation = sg.world(), sg.navigation_component()
      local text = file:text()
      assert(world:Load("slope.gltf", {
        Colliders = true,
        Read = function()
          return text
        end,
      }))
      world:GetSimulationEntity():AddComponents { navigation }
      local path, reaches = navigation:FindPath(
        { -5, 0.4 * scale[2], -7 },
        { 0, 3 * scale[2], 4.5 }
      )
      assert.is_true(reaches)
      assert.close({ 0, 3 * scale[2], 4.5 }, path[#path], 0.1)
    end
  end)

  it("gives the nearest ground, and random points that the world's seed decides", function()
    assert.close({ 9.6, 0, 0 }, navigation:GetNearest({ 30, 0, 0 }))
    assert.is_nil(navigation:GetNearest(30, 0, 0, 20))
    local snapshot = world:Snapshot()
    local points = { navigation:GetRandomPoint(), navigation:GetRandomPoint(FROM, 2) }
    assert.is_true(sg.Distance(points[2], FROM) <= 2)
    assert.are_not.equal(points[1], navigation:GetRandomPoint())
    world:Restore(snapshot)
    assert.same(points, { navigation:GetRandomPoint(), navigation:GetRandomPoint(FROM, 2) })
    assert.is_nil(navigation:GetRandomPoint({ 0, 50, 0 }, 1))
  end)

  it("is cloned with its level", function()
    local copy = navigation.Entity:Clone { Parent = world:GetSimulationEntity() }
    copy:Translate("world", 100, 0, 0)
    local path = copy:GetComponent(sg.navigation_component):FindPath({ 100, 0, -2 }, { 100, 0, 6 })
    assert.close(level.length(navigation:FindPath(FROM, TO)), level.length(path), 0.2)
  end)

  it("answers or refuses at any scale, and never crashes", function()
    local sizes = { 1e-300, 1e-9, 0.05, 1, 40, 1e9, 1e300 }
    local body = level.walker(world, FROM)
    for _, size in ipairs(sizes) do
      for _, radius in ipairs(sizes) do
        local fields = { Radius = radius, Height = 4 * radius, StepHeight = radius }
        local other = sg.navigation_component(fields)
        local top = world:Spawn { Scale = size, Components = { other } }
        level.box(top, { -1, -1, -1 }, { 1, 0, 1 })
        top:AddComponents { sg.collider_component { Shape = "capsule" } }
        local answered, message = pcall(function()
          other:FindPath({ 0, 0, -size }, { size, size, size })
          other:GetNearest({ -1e300, 0, size })
          other:GetRandomPoint({ size / 2, 0, 0 }, radius)
          body:GoTo({ size, 0, 0 }, { Navigation = other, Speed = radius, Within = 0 })
          world:Tick()
        end)
        assert.is_true(answered or message:find("too large") ~= nil, message)
        top:Destroy()
        body.Entity.LocalPosition = FROM
      end
    end
  end)

  it("names a level that is too large, and its limits", function()
    level.box(navigation.Entity, { -1e5, -2, -1e5 }, { 1e5, -1, 1e5 })
    local expected = { "under 'House' is too large", "CellSize of 0.2", "1600 by 1600" }
    assert.raises(expected, navigation.Prepare, navigation)
    assert.raises(expected, navigation.FindPath, navigation, FROM, TO)
  end)
end)
