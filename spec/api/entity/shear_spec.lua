local random = require("spec.support.random")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("shear", function()
  local world, parent, child, grandchild
  before_each(function()
    world = sg.world()
    parent = world:Spawn { Scale = { 2, 1, 1 } }
    child = world:Spawn { Parent = parent, Translation = { 1, 1, 0 }, Rotation = scenes.turn_z(45) }
    grandchild = world:Spawn { Parent = child, Translation = { 1, 0, 0 } }
  end)

  local SHEARED, UNSHEARED = { 3.414214, 1.707107, 0 }, { 3.414214, 2.414214, 0 }

  describe("under Affine", function()
    it("comes and goes with the flag, at any depth", function()
      for _, affine in ipairs({ false, true, false, true }) do
        world:Update()
        parent.Affine = affine
        local expected = affine and SHEARED or UNSHEARED
        assert.close(expected, { child:TransformPoint(1, 0, 0) }, 1e-6)
        assert.close(expected, grandchild.GlobalPosition, 1e-6)
      end
    end)

    it("comes and goes as a subtree moves", function()
      local twin = world:Spawn { Scale = { 2, 1, 1 }, Affine = true }
      world:Update()
      child.Parent = twin
      assert.close(SHEARED, grandchild.GlobalPosition, 1e-6)
      child.Parent = parent
      assert.close(UNSHEARED, grandchild.GlobalPosition, 1e-6)
    end)

    it("does not change how the entity itself is placed", function()
      child.Affine = true
      assert.close(UNSHEARED, grandchild.GlobalPosition, 1e-6)
    end)

    it("reaches followers, but not a child that follows another", function()
      parent.Affine = true
      local follower = world:Spawn { Translation = { 1, 0, 0 } }
      follower:SetOrigin(child)
      assert.close(SHEARED, follower.GlobalPosition, 1e-6)
      child:SetOrigin(world:Spawn { Scale = { 2, 1, 1 } })
      assert.close(UNSHEARED, follower.GlobalPosition, 1e-6)
    end)

    it("is left out by a partial origin", function()
      parent.Affine = true
      grandchild:SetOrigin(sg.entity_origin { Entity = child, Scale = false })
      assert.close({ 2.707107, 1.707107, 0 }, grandchild.GlobalPosition, 1e-6)
      assert.is_true(select(2, grandchild:ComputeWorldTransformMatrix():Decompose()))
    end)

    it("leaves the global rotation and scale to the usual rule", function()
      local before = grandchild.GlobalTransform
      parent.Affine = true
      assert.equal(before.Rotation, grandchild.GlobalRotation)
      assert.equal(before.Scale, grandchild.GlobalScale)
    end)

    it("is the exact matrix product, which global setters invert", function()
      local rng, entity = random.new(1), world:Spawn { Affine = true }
      local product = sg.matrix {}
      for _ = 1, 8 do
        entity = world:Spawn { Parent = entity }
        local wanted = scenes.random_transform(rng)
        entity.GlobalTransform = wanted
        assert.close(wanted, entity.GlobalTransform)
        product = entity.LocalTransform:ToMatrix() * product
        assert.close(product, entity:ComputeWorldTransformMatrix())
      end
    end)

    it("is not kept by KeepGlobal, though the position is", function()
      parent.Affine = true
      local before = grandchild.GlobalTransform
      grandchild:SetParent(world:GetSimulationEntity(), { KeepGlobal = true })
      assert.close(before:ToMatrix(), grandchild:ComputeWorldTransformMatrix())
    end)
  end)

  describe("from a post matrix", function()
    local post = sg.matrix { 2, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1 }

    it("is nil until set, and can be removed", function()
      assert.is_nil(child.PostTransformMatrix)
      child.PostTransformMatrix = { post:Unpack() }
      assert.equal(post, child.PostTransformMatrix)
      world:Update()
      child.PostTransformMatrix = nil
      assert.is_nil(child.PostTransformMatrix)
      assert.close(UNSHEARED, grandchild.GlobalPosition, 1e-6)
    end)

    it("leaves the entity's own transform and aim alone", function()
      local global, forward = child.GlobalTransform, { child:GetForward() }
      child.PostTransformMatrix = post * sg.transform { Rotation = scenes.turn_y(90) }:ToMatrix()
      assert.equal(global, child.GlobalTransform)
      assert.same(forward, { child:GetForward() })
    end)

    it("is applied first, in the matrix and the conversions", function()
      local expected = post * child:ComputeWorldTransformMatrix()
      child.PostTransformMatrix = post
      assert.close(expected, child:ComputeWorldTransformMatrix())
      assert.close(sg.vector3(1, 2, 3) * expected, { child:TransformPoint(1, 2, 3) })
    end)

    it("places what depends on the entity as under Affine", function()
      parent.LocalScale = 1
      parent.PostTransformMatrix = sg.transform { Scale = { 2, 1, 1 } }:ToMatrix()
      assert.close(SHEARED, grandchild.GlobalPosition, 1e-6)
      grandchild:SetGlobalPosition(7, 8, 9)
      assert.close({ 7, 8, 9 }, grandchild.GlobalPosition)
    end)

    it("refuses a global setter under one that is flat", function()
      child.PostTransformMatrix = sg.transform { Scale = { 1, 0, 1 } }:ToMatrix()
      assert.raises("zero scale", grandchild.SetGlobalPosition, grandchild, 1, 2, 3)
    end)
  end)
end)
