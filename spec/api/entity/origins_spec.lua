local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("an entity as an origin", function()
  local world, a, b
  before_each(function()
    world = sg.world()
    a = world:Spawn { Name = "A", Translation = { 750, 100, 0 } }
    b = world:Spawn { Name = "B", Translation = { -250, 100, 0 } }
  end)

  it("moves and turns its follower, in place of the parent", function()
    b.Parent = world:Spawn { Translation = { 9, 9, 9 } }
    b:SetOrigin(a)
    assert.same({ 500, 200, 0 }, { b:GetGlobalPosition() })
    world:Update()
    a.LocalRotation = scenes.turn_z(-90)
    assert.close({ 850, 350, 0 }, b.GlobalPosition)
    assert.same({}, a.ChildEntities)
  end)

  it("is set and reset keeping the local transform, unless told", function()
    b:SetOrigin(a, { KeepGlobal = true })
    assert.close({ -1000, 0, 0 }, b.LocalPosition)
    b:ResetOrigin()
    assert.is_nil(b:GetOrigin())
    assert.close({ -1000, 0, 0 }, b.GlobalPosition)
    b:SetOrigin(a)
    b:ResetOrigin({ KeepGlobal = true })
    assert.close({ -250, 100, 0 }, b.LocalPosition)
  end)

  it("is an entity_origin, given or made", function()
    assert.is_nil(b:GetOrigin())
    b:SetOrigin(a)
    local made = b:GetOrigin()
    assert.equal(a, made.Entity)
    assert.equal(a.GlobalTransform, made:GetTransform())
    assert.equal(made, b:GetOrigin())
    local given = sg.entity_origin { Entity = a }
    b:SetOrigin(given)
    assert.is_true(rawequal(given, b:GetOrigin()))
  end)

  it("is told from other things by Cast", function()
    local origin = sg.entity_origin { Entity = a }
    assert.equal(origin, sg.entity_origin:Cast(origin))
    assert.is_nil(sg.entity_origin:Cast({ Entity = a, GetTransform = print }))
    assert.is_nil(sg.entity_origin:Cast(a))
    assert.is_nil(sg.entity_origin:Cast(nil))
  end)

  it("checks what it is made from", function()
    assert.raises("Entity", sg.entity_origin, {})
    assert.raises({ "Rotaton", "Rotation" }, sg.entity_origin, { Entity = a, Rotaton = false })
    assert.raises("Scale", sg.entity_origin, { Entity = a, Scale = 0 })
    local origin = sg.entity_origin { Entity = a }
    a:Destroy()
    assert.raises("destroyed", origin.GetTransform, origin)
    assert.raises("destroyed", b.SetOrigin, b, origin)
  end)

  it("adds the transform component, and goes with it", function()
    local bare = world:entity {}
    bare:SetOrigin(a)
    bare:GetComponent(sg.transform_component):RemoveFromEntity()
    assert.is_nil(bare:GetOrigin())
    assert.equal(sg.transform {}, bare.GlobalTransform)
  end)

  it("can leave out its rotation, its scale or both", function()
    a.LocalTransform = { Translation = { 10, 0, 0 }, Rotation = scenes.turn_z(90), Scale = 2 }
    b.LocalPosition = { 0, 1, 0 }
    local cases = {
      { false, true, { Translation = { 10, 2, 0 }, Scale = 2 } },
      { true, false, { Translation = { 9, 0, 0 }, Rotation = scenes.turn_z(90) } },
      { false, false, { Translation = { 10, 1, 0 } } },
    }
    for _, case in ipairs(cases) do
      local origin = sg.entity_origin { Entity = a, Rotation = case[1], Scale = case[2] }
      b:SetOrigin(origin)
      world:Update()
      assert.close(sg.transform(case[3]), b.GlobalTransform)
      assert.close(sg.transform(case[3]), b.LocalTransform * origin:GetTransform())
    end
  end)

  it("need not be in the scene", function()
    b:SetOrigin(a:RemoveFromParent())
    world:Update()
    a:SetLocalPosition(0, 0, 0)
    world:Update()
    assert.same({ -250, 100, 0 }, { b:GetGlobalPosition() })
  end)

  it("cannot close a loop, along parent and origin links together", function()
    local x, y, z = scenes.chain(world, "X", "Y", "Z")
    y:SetOrigin(b)
    a:SetOrigin(z)
    local before = scenes.snapshot(world)
    assert.raises("cycle", x.SetOrigin, x, x)
    assert.raises("cycle", x.SetOrigin, x, z)
    assert.raises("cycle", x.SetParent, x, z)
    assert.raises("cycle", x.SetParent, x, a)
    assert.raises("cycle", b.SetParent, b, a)
    assert.raises("cycle", b.SetOrigin, b, sg.entity_origin { Entity = a, Rotation = false })
    assert.equal(before, scenes.snapshot(world))
  end)

  it("leaves its followers where they are when it is destroyed", function()
    local hand = world:Spawn { Parent = a, Rotation = scenes.turn_y(30), Scale = 3 }
    local inner = world:Spawn { Parent = b, Translation = { 1, 2, 3 } }
    b.Parent = world:Spawn { Translation = { 5, 5, 5 }, Scale = 2 }
    inner:SetOrigin(a)
    b:SetOrigin(hand)
    local outer_before, inner_before = b.GlobalTransform, inner.GlobalTransform
    a:Destroy()
    assert.is_nil(b:GetOrigin())
    assert.is_nil(inner:GetOrigin())
    assert.close(outer_before, b.GlobalTransform)
    assert.close(inner_before, inner.GlobalTransform)
  end)

  it("leaves a follower where it is, though its parent is one too and gains shear", function()
    for _, inner_first in ipairs({ false, true }) do
      local origin = world:Spawn {}
      local stretched = world:Spawn { Affine = true, Scale = { 2, 1, 1 } }
      local outer = world:Spawn { Parent = stretched, Rotation = scenes.turn_z(45) }
      local inner = world:Spawn { Parent = outer, Translation = { 1, 2, 3 } }
      for _, follower in ipairs(inner_first and { inner, outer } or { outer, inner }) do
        follower:SetOrigin(origin)
      end
      origin:Destroy()
      assert.close({ 1, 2, 3 }, inner.GlobalPosition)
    end
  end)

  it("leaves the local transform of a follower whose parent has a zero scale", function()
    b.Parent = world:Spawn { Scale = { 1, 0, 1 } }
    b:SetOrigin(a)
    a:Destroy()
    assert.is_nil(b:GetOrigin())
    assert.same({ -250, 100, 0 }, { b:GetLocalPosition() })
  end)
end)
