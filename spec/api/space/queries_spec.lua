local memory = require("spec.support.memory")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")

local assert_hit = shapes.assert_hit
local world
before_each(function()
  world = sg.world()
end)

local function put(fields, x, y, z, spec)
  spec = spec or {}
  spec.Translation = { x, y, z }
  return shapes.spawn(world, fields, spec)
end

local function ahead(filter)
  return world:Raycast(0, 0, 0, 0, 0, 1, nil, filter)
end

describe("Raycast", function()
  it("measures in world units, whatever the direction's length and the scale", function()
    local box = put({}, 0, 0, 10, { Scale = 4 })
    assert.same({ box, 8, 0, 0, -1 }, { world:Raycast({ 0, 0, 0 }, sg.vector3(0, 0, 50)) })
    assert.equal(box, (world:Raycast(0, 0, 0, 0, 0, 1e-200, 8)))
    assert.same({ n = 1 }, table.pack(world:Raycast(0, 0, 0, 0, 0, 50, 7.99)))
  end)

  it("sees a move of a parent at once", function()
    local parent = world:Spawn {}
    local box = put({}, 0, 0, 10, { Parent = parent })
    assert.equal(box, (ahead()))
    parent:Translate("world", 100, 0, 0)
    assert.is_nil(ahead())
    assert.equal(box, (world:Raycast(100, 0, 0, 0, 0, 1)))
  end)

  it("leaves a solid that it starts in", function()
    for _, shape in ipairs { "box", "sphere", "capsule" } do
      put({ Shape = shape }, 0, 0, 0.1)
    end
    local next_one = put({}, 0, 0, 5)
    assert_hit(next_one, { 4.5, 0, 0, -1 }, ahead())
  end)

  it("gives a tie to the lower id, in any order of adding", function()
    local first = world:Spawn { Translation = { 0, 0, 5 } }
    put({}, 0, 0, 5)
    ahead()
    first:AddComponents { sg.collider_component {} }
    assert.equal(first, (ahead()))
  end)

  it("is as exact a billion units from zero", function()
    local ball = put({ Shape = "sphere", Radius = 5 }, 1e9 + 3, -1e9, 1e9 + 10)
    assert_hit(ball, { 6, -0.6, 0, -0.8 }, world:Raycast(1e9, -1e9, 1e9, 0, 0, 1))
  end)

  it("scales a sphere by its longest axis, and a capsule's radius by X or Z", function()
    local ball = put({ Shape = "sphere", Center = { 0, 0, 1 } }, 0, 0, 10, { Scale = { 1, -6, 2 } })
    assert_hit(ball, { 9, 0, 0, -1 }, ahead())
    ball:GetComponent(sg.collider_component).Shape = "capsule"
    assert_hit(ball, { 11, 0, 0, -1 }, ahead())
    assert_hit(ball, { 6, 0, 1, 0 }, world:Raycast(0, 10, 12, 0, -1, 0))
  end)

  it("follows a box's shear", function()
    local parent = world:Spawn { Affine = true, Scale = { 2, 1, 1 } }
    local box = put({ Size = 2 }, 0, 0, 0, { Parent = parent, Rotation = scenes.turn_z(45) })
    local fifth = math.sqrt(0.2)
    assert_hit(box, { 5.5 - math.sqrt(2), fifth, 2 * fifth, 0 }, world:Raycast(1, 5, 0, 0, -1, 0))
  end)

  it("hits what a zero scale has flattened, and gives no NaN for less", function()
    local box = put({}, 0, 0, 3, { Scale = { -1, 1, 0 } })
    assert_hit(box, { 3, 0, 0, -1 }, ahead())
    box.LocalScale = 0
    for _, shape in ipairs { "box", "sphere", "capsule" } do
      box:GetComponent(sg.collider_component).Shape = shape
      assert.is_nil(world:Raycast(0.1, 0, 0, 0, 0, 1))
      assert_hit(box, { 2, 0, 0, -1, 0 }, world:SphereCast(0, 0, 0, 1, 0, 0, 1))
    end
  end)

  it("finds only what is simulating", function()
    local parent = world:Spawn {}
    local box = put({}, 0, 0, 3, { Parent = parent })
    parent.Enabled = false
    assert.is_nil(ahead())
    parent.Enabled = true
    local copy = parent:Clone()
    assert.equal(box, (ahead()))
    box:GetComponent(sg.collider_component):RemoveFromEntity()
    copy:RemoveFromParent()
    assert.is_nil(ahead())
    copy:SetParent(parent)
    assert.equal(copy, ahead().Parent)
  end)

  it("names a bad argument", function()
    assert.raises("direction", world.Raycast, world, 0, 0, 0, 0, 0, 0)
    assert.raises("maxDistance", world.Raycast, world, 0, 0, 0, 0, 0, 1, -1)
    assert.raises("did you mean 'Tag'", ahead, { Tags = "a" })
    assert.raises("Component", ahead, { Component = "door" })
    assert.raises("another world", ahead, { Ignore = sg.world():Spawn {} })
    assert.raises("radius", world.SphereCast, world, 0, 0, 0, -1, 0, 0, 1)
  end)
end)

describe("A filter", function()
  it("looks at an entity and those above it", function()
    local enemy = sg.component:Extend("enemy")
    local boss = enemy:Extend("boss")
    local trigger = put({ Trigger = true }, 0, 0, 2)
    local plain = put({}, 0, 0, 4)
    local tagged = put({}, 0, 0, 2, { Parent = plain, Tags = { "red" } })
    local lair = world:Spawn { Tags = { "red" }, Components = { boss {} } }
    local limb = put({}, 0, 0, 8, { Parent = lair })
    assert.equal(plain, (ahead {}))
    assert.equal(trigger, (ahead { Triggers = true }))
    assert.equal(tagged, (ahead { Tag = "red" }))
    assert.equal(limb, (ahead { Component = enemy }))
    assert.equal(limb, (ahead { Ignore = plain }))
    assert.equal(plain, (ahead { Component = sg.transform_component }))
    assert.equal(plain, (ahead { Component = sg.collider_component }))
    assert.is_nil(ahead { Tag = "blue" })
    assert.is_nil(ahead { Component = enemy:Extend("unseen") })
    assert.is_nil(ahead { Tag = "red", Component = boss, Ignore = lair })
    trigger:Destroy()
    assert.equal(plain, (ahead { Ignore = trigger }))
  end)
end)

describe("SphereCast", function()
  local floor
  before_each(function()
    floor = put({ Size = { 10, 2, 10 } }, 0, -1, 0)
  end)

  it("touches an edge with the normal towards the ball's centre", function()
    assert_hit(floor, { 6, 0.6, 0.8, 0, 0 }, world:SphereCast(8, 10, 0, 5, 0, -3, 0))
  end)

  it("stops a touching ball only if it moves further in", function()
    for _, depth in ipairs { 0, 0.25, 1.5 } do
      local from = { 0, 1 - depth, 0 }
      assert_hit(floor, { 0, 0, 1, 0, depth }, world:SphereCast(from, 1, { 1, -0.01, 0 }))
      assert.is_nil(world:SphereCast(from, 1, { 1, 0, 0 }))
      assert.is_nil(world:SphereCast(from, 1, { 1, 1, 0 }))
    end
  end)

  it("rolls over the seam between two boxes, and on to a wall", function()
    put({ Size = { 10, 2, 10 } }, 10, -1, 0)
    local wall = put({ Size = 4 }, 14, 2, 0)
    assert_hit(wall, { 11.7, -1, 0, 0, 0 }, world:SphereCast(0, 0.1 + 0.2, 0, 0.3, 1, 0, 0))
  end)

  it("gives the deepest overlap for a zero direction", function()
    local ball = put({ Shape = "sphere" }, 1, 0.9, 0)
    assert_hit(ball, { 0, -1, 0, 0, 0.5 }, world:SphereCast(0, 0.9, 0, 1, 0, 0, 0))
    assert_hit(floor, { 0, 0, 1, 0, 0.1 }, world:SphereCast(-1, 0.9, 0, 1, 0, 0, 0))
    assert.is_nil(world:SphereCast(-1, 1.001, 0, 1, 0, 0, 0))
  end)

  it("points out of an Affine box from a centre on any of its faces", function()
    local holder = world:Spawn { Translation = { 0, 50, 0 }, Scale = { 2, 1, 1 }, Affine = true }
    local box = shapes.spawn(world, { Size = 2 }, { Parent = holder })
    for degrees = 10, 360, 10 do
      box.LocalRotation = scenes.turn_z(degrees)
      for _, side in ipairs { { 1, 0.3, 0.2 }, { 0.1, -1, 0.4 }, { 0.2, 0.3, 1 } } do
        local on_face = sg.vector3(table.unpack(side)) * box:ComputeWorldTransformMatrix()
        local _, _, x, y, z, depth = world:SphereCast(on_face, 0.5, 0, 0, 0)
        assert.same({}, world:OverlapSphere(on_face + sg.vector3(x, y, z) * depth, 0.499))
      end
    end
  end)

  it("is a ray at a radius of zero", function()
    assert_hit(floor, { 5, 0, 1, 0, 0 }, world:SphereCast(0, 3, 0, 0, 4, -3, 0))
  end)
end)

describe("Overlaps", function()
  it("are of shapes, not of their boxes, and come by id", function()
    local turned = put({ Size = { 10, 0.1, 1 } }, 0, 0, 0, { Rotation = scenes.turn_z(45) })
    local capsule = put({ Shape = "capsule", Height = 6 }, 3, 0, 0)
    local ball = put({ Shape = "sphere" }, 3, -3.4, 0)
    assert.same({ capsule, ball }, world:OverlapSphere(3, -3, 0, 0.1))
    assert.same({ turned, ball }, capsule:GetOverlaps())
    assert.same({ capsule }, turned:GetOverlaps())
    assert.same({}, world:OverlapSphere(3.49, -3.89, 0, 0.1))
    capsule.Enabled = false
    assert.same({}, capsule:GetOverlaps())
    assert.raises("no collider", ball.GetOverlaps, world:Spawn {})
  end)

  it("fill an array, and like the casts make no garbage", function()
    local boxes, out, filter = {}, { 1, 2, 3 }, { Tag = "red" }
    for i = 1, 300 do
      boxes[i] = put({}, 0, 0, i, { Tags = { "red" } })
    end
    assert.equal(out, boxes[1]:GetOverlaps(nil, out))
    assert.same({ boxes[2] }, out)
    local allocated = memory.allocated(function()
      boxes[1]:Translate("world", 0, 0.001, 0)
      ahead(filter)
      world:SphereCast(0, 0, 0, 0.1, 0, 0, 1, 9, filter)
      world:OverlapSphere(0, 0, 0, 1000, filter, out)
    end)
    assert.equal(0, allocated)
    assert.same(boxes, out)
  end)
end)

describe("collider_component", function()
  it("has defaults, and checks what it is given", function()
    local c = put({ Size = 3 }, 0, 0, 0):GetComponent(sg.collider_component)
    assert.same({ "box", 0.5, 2, false }, { c.Shape, c.Radius, c.Height, c.Trigger })
    assert.same({ sg.vector3(3, 3, 3), sg.vector3(0, 0, 0) }, { c.Size, c.Center })
    for key, bad in pairs { Shape = "cone", Size = { 1, -1, 1 }, Radius = -1, Trigger = 1 } do
      assert.raises(key, sg.collider_component, { [key] = bad })
    end
    assert.raises("did you mean 'Tag'", sg.collider_component, { Trigger = { Tags = "a" } })
    c.Trigger = { Tag = "a" }
    assert.raises("cannot be edited in place", function()
      c.Trigger.Tag = "b"
    end)
  end)

  it("follows its class's defaults", function()
    local class = sg.collider_component:Extend("hitbox")
    world:Spawn { Translation = { 0, 0, 5 }, Components = { class {} } }
    class.Size = 4
    assert.equal(3, (select(2, ahead())))
  end)
end)

describe("GetBounds", function()
  it("holds the meshes of a subtree", function()
    local function mesh()
      return { sg.mesh_component { Bounds = { Min = { 0, 0, 0 }, Max = { 2, 1, 1 } } } }
    end
    local top = world:Spawn { Translation = { 10, 0, 0 } }
    assert.is_nil(top:GetBounds())
    world:Spawn { Parent = top, Scale = -1, Components = mesh() }
    world:Spawn { Parent = top, Rotation = scenes.turn_z(90), Components = mesh() }
    local min, max = top:GetBounds()
    assert.close({ 8, -1, -1 }, min)
    assert.close({ 10, 2, 1 }, max)
  end)
end)
