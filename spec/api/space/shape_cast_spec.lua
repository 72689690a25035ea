local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")

describe("ShapeCast", function()
  local world, wall
  before_each(function()
    world = sg.world()
    wall = shapes.spawn(world, { Size = { 20, 20, 2 } }, { Translation = { 0, 0, 10 } })
  end)

  it("sweeps the entity's own shape, as it is placed", function()
    local quarter = sg.MakeRotationDegrees({ 1, 0, 0 }, 90)
    for _, case in ipairs {
      { 8.5, {}, {} },
      { 9 - math.sqrt(0.5), {}, { Rotation = sg.MakeRotationDegrees({ 0, 1, 0 }, 45) } },
      { 5.5, { Shape = "sphere", Center = { 0, 0, 1 } }, { Scale = { 3, 1, 2 } } },
      { 8.5, { Shape = "capsule" }, {} },
      { 8, { Shape = "capsule" }, { Rotation = quarter } },
    } do
      local entity = shapes.spawn(world, case[2], case[3])
      shapes.assert_hit(wall, { case[1], 0, 0, -1, 0 }, world:ShapeCast(entity, { 0, 0, 7 }, 20))
      assert.is_nil(world:ShapeCast(entity, 0, 0, 1, case[1] - 0.01))
      entity:Destroy()
    end
  end)

  it("leaves out the entity's subtree, besides what the filter does", function()
    local crate = shapes.spawn(world, {})
    shapes.spawn(world, {}, { Parent = crate, Translation = { 0, 0, 2 } })
    local near = shapes.spawn(world, {}, { Translation = { 0, 0, 5 } })
    assert.equal(near, (world:ShapeCast(crate, { 0, 0, 1 })))
    assert.equal(wall, (world:ShapeCast(crate, { 0, 0, 1 }, nil, { Ignore = near })))
  end)

  it("works from an entity that is disabled, as a probe", function()
    local probe = shapes.spawn(world, {})
    probe.Enabled = false
    shapes.assert_hit(wall, { 8.5, 0, 0, -1, 0 }, world:ShapeCast(probe, 0, 0, 1))
  end)

  for _, shape in ipairs { "box", "sphere", "capsule" } do
    it(("lets a %s slide over a floor of triangles, but not into it"):format(shape), function()
      local floor = shapes.triangles(
        world,
        shapes.terrain(4, function()
          return 0
        end)
      )
      for _, sunk in ipairs { 0, 0.1 } do
        local fields = { Shape = shape, Height = 1.5, Size = { 1, 1.5, 1 } }
        local height = shape == "sphere" and 0.5 or 0.75
        local entity = shapes.spawn(world, fields, { Translation = { -2, height - sunk, -2 } })
        shapes.assert_hit(wall, { 10.5, 0, 0, -1, 0 }, world:ShapeCast(entity, 0, 0, 1))
        shapes.assert_hit(floor, { 0, 0, 1, 0, sunk }, world:ShapeCast(entity, 1, -0.01, 0))
        shapes.assert_hit(floor, { 0, 0, 1, 0, sunk }, world:ShapeCast(entity, 0, 0, 0))
        assert.is_nil(world:ShapeCast(entity, 0, 1, 0))
        entity:Destroy()
      end
    end)
  end

  it("finds a thin wall in the mesh that the shape is sunk in", function()
    local room =
      shapes.triangles(world, { -9, 0, -9, 9, 0, -9, 0, 0, 9, 3, -9, -9, 3, -9, 9, 3, 9, 0 })
    local post = shapes.spawn(
      world,
      { Shape = "capsule", Radius = 0.1 },
      { Translation = { 0, 0.5, 0 } }
    )
    shapes.assert_hit(room, { 2.9, -1, 0, 0, 0 }, world:ShapeCast(post, 1, 0, 0))
  end)

  it("says what it needs", function()
    for _, entity in ipairs { world:Spawn {}, shapes.spawn(world, { Shape = "mesh" }) } do
      assert.error_matches(function()
        world:ShapeCast(entity, 0, 0, 1)
      end, "a box, a sphere or a capsule")
    end
  end)
end)
