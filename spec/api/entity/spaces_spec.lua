local poses = require "spec.support.poses"
local random = require "spec.support.random"
local sg = require "scenegraph"

local v3, turn = sg.vector3, sg.MakeRotationDegrees
local Y, Z = v3(0, 1, 0), v3(0, 0, 1)

describe("spaces", function()
  local world
  before_each(function()
    world = sg.world()
  end)
  after_each(function()
    world:Close()
  end)

  it("gives each space's axes as unit world directions", function()
    local parent = world:Spawn { Rotation = turn(Y, 90), Scale = { -2, 2, 2 } }
    local entity = world:Spawn { Parent = parent, Rotation = turn(Z, 90) }
    assert.same({ 1, 0, 0, 0, 1, 0, 0, 0, 1 }, { entity:GetAxes("world") })
    assert.close({ 0, 0, 1, 0, 1, 0, 1, 0, 0 }, { entity:GetAxes("inertial") })
    assert.close({ 0, 1, 0, 0, 0, -1, 1, 0, 0 }, { entity:GetAxes("object") })
  end)

  it("gives forward, right and up as drawn, for both facings", function()
    poses.for_each_entity(random.new(1), function(entity, _, context)
      local x, y, z = poses.drawn_axes(entity)
      local sign = entity.Facing == "+Z" and 1 or -1
      assert.close(z * sign, { entity:GetForward() }, 1e-12, context)
      assert.close(x * -sign, { entity:GetRight() }, 1e-12, context)
      assert.close(y, { entity:GetUp() }, 1e-12, context)
      assert.close(
        { x.X, x.Y, x.Z, y.X, y.Y, y.Z, z.X, z.Y, z.Z },
        { entity:GetAxes("object") },
        1e-12,
        context
      )
    end)
  end)

  it("converts by the world matrix, and back", function()
    poses.for_each_entity(random.new(2), function(entity, rng, context)
      entity.PostTransformMatrix = rng:chance(0.3) and poses.matrix(rng) or nil
      local v, m = poses.vector(rng), entity:ComputeWorldTransformMatrix()
      local vector = v * m - v3() * m
      for kind, expected in pairs {
        Point = v * m,
        Vector = vector,
        Direction = vector:MakeUnitVector() * v:Length(),
      } do
        local there, back = entity["Transform" .. kind], entity["InverseTransform" .. kind]
        assert.close(expected, there(entity, v), 1e-9, context)
        assert.close(v, back(entity, expected), 1e-9, context)
        assert.close(v, { back(entity, there(entity, v:Unpack())) }, 1e-9, context)
      end
    end)
  end)

  it("answers a vector3 or a table with a vector3", function()
    local entity = world:Spawn { Translation = { 1, 2, 3 } }
    assert.equal(v3(2, 2, 3), entity:TransformPoint(v3(1, 0, 0)))
    assert.equal(v3(2, 2, 3), entity:TransformPoint { Left = 1 })
    assert.same({ 2, 2, 3 }, { entity:TransformPoint(1, 0, 0) })
    assert.equal(v3(), entity:TransformDirection {})
    assert.equal(v3(), entity:InverseTransformDirection {})
  end)

  it("shears under an affine parent", function()
    local parent = world:Spawn { Affine = true, Scale = { 2, 1, 1 } }
    local child = world:Spawn { Parent = parent, Translation = { 1, 1 }, Rotation = turn(Z, 45) }
    assert.close({ 3.414214, 1.707107, 0 }, { child:TransformPoint(1, 0, 0) }, 1e-6)
  end)

  it("leaves the aim alone under the entity's own post matrix", function()
    local entity = world:Spawn {}
    entity.PostTransformMatrix = sg.transform { Rotation = turn(Y, 90) }:ToMatrix()
    assert.close(Z, { entity:GetForward() })
    assert.close({ 1, 0, 0 }, entity:TransformDirection(Z))
  end)

  it("keeps a near point exact far from zero", function()
    local entity = world:Spawn { Translation = { 1e15 }, Scale = 3 }
    entity.PostTransformMatrix = sg.matrix()
    assert.close({ 0.25, 0, 0 }, { entity:InverseTransformPoint(1e15 + 0.75, 0, 0) }, 1e-15)
  end)

  it("gives the transform that would keep it in place under another entity", function()
    poses.for_each_entity(random.new(3), function(other, rng, context)
      local entity = other.World:Spawn {}
      local global = poses.transform(rng)
      entity.LocalTransform = global
      entity.LocalTransform, entity.Parent = entity:GetTransformRelativeTo(other), other
      assert.close(global, entity.GlobalTransform, 1e-9, context)
    end)
  end)

  describe("in 2D", function()
    it("turns +X towards +Y, through the hierarchy", function()
      local parent = world:Spawn {}
      local child = world:Spawn { Parent = parent }
      parent:SetLocalTransform2D(10, 0, math.pi / 2, 2, 2)
      child:SetLocalTransform2D(1, 0, 0.25)
      assert.close({ 1, 0, 0.25, 1, 1 }, { child:GetLocalTransform2D() })
      assert.close({ 10, 2, math.pi / 2 + 0.25, 2, 2 }, { child:GetGlobalTransform2D() })
    end)

    it("keeps Z and what is left out", function()
      local start =
        sg.transform { Translation = { 1, 2, 3 }, Rotation = turn(Y, 30), Scale = { 4, 5, 6 } }
      local entity = world:Spawn {}
      entity.LocalTransform = start
      entity:SetLocalTransform2D(7, 8)
      assert.equal(start:With { Translation = { 7, 8, 3 } }, entity.LocalTransform)
      entity:SetLocalTransform2D(1, 2, nil, -1, 9)
      assert.equal(start:With { Scale = { -1, 9, 6 } }, entity.LocalTransform)
    end)

    it("reads back what was set globally, under any origin", function()
      poses.for_each_entity(random.new(4), function(entity, rng, context)
        local before, numbers = entity.GlobalTransform, rng:numbers(5, -3, 3)
        entity:SetGlobalTransform2D(table.unpack(numbers))
        assert.close(numbers, { entity:GetGlobalTransform2D() }, 1e-9, context)
        assert.close(
          { before.Translation.Z, before.Scale.Z },
          { entity.GlobalPosition.Z, entity.GlobalScale.Z },
          1e-9,
          context
        )
      end)
    end)
  end)
end)
