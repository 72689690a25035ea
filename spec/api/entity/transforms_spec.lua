local random = require("spec.support.random")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("transforms", function()
  local world
  before_each(function()
    world = sg.world()
  end)

  it("put a child where its parent moves and turns it", function()
    local a = world:Spawn { Name = "A", Translation = { Left = 750, Up = 100 } }
    local b = world:Spawn { Name = "B", Parent = a }
    b:SetLocalTransform { Translation = { Left = -250, Up = 100 } }
    assert.equal(sg.vector3(500, 200, 0), world:Find("A.B"):GetGlobalTransform().Translation)
    a.LocalRotation = scenes.turn_z(-90)
    assert.close({ 850, 350, 0 }, b.GlobalPosition)
  end)

  it("fold local * originGlobal from the root down", function()
    local rng, entity, expected = random.new(1), nil, sg.transform {}
    for _ = 1, 20 do
      entity = world:Spawn { Parent = entity }
      entity.LocalTransform = scenes.random_transform(rng)
      expected = entity.LocalTransform * expected
      assert.close(expected, entity.GlobalTransform)
      assert.close(expected:ToMatrix(), entity:ComputeWorldTransformMatrix())
    end
  end)

  it("read the same bits with and without Update", function()
    local lazy = scenes.tangle(sg.world(), random.new(2), 300)
    local updated = scenes.tangle(world, random.new(2), 300)
    local rng = random.new(3)
    for _ = 1, 5 do
      for _ = 1, 40 do
        local i, moved = rng:integer(1, #lazy), scenes.random_transform(rng)
        lazy[i].LocalTransform, updated[i].LocalTransform = moved, moved
      end
      world:Update()
      for i, entity in ipairs(lazy) do
        assert.equal(tostring(entity.GlobalTransform), tostring(updated[i].GlobalTransform))
      end
    end
  end)

  it("keep a mirror on its axis", function()
    local parent = world:Spawn { Scale = { -1, 1, 1 } }
    local child =
      world:Spawn { Parent = parent, Translation = { 2, 0, 0 }, Rotation = scenes.turn_z(30) }
    assert.close({ -2.866025, 0.5, 0 }, { child:TransformPoint(1, 0, 0) }, 1e-6)
    child:SetParent(world:GetSimulationEntity(), { KeepGlobal = true })
    local kept = { Translation = { -2, 0, 0 }, Rotation = scenes.turn_z(-30), Scale = { -1, 1, 1 } }
    assert.close(sg.transform(kept), child.LocalTransform)
    assert.close({ -2.866025, 0.5, 0 }, { child:TransformPoint(1, 0, 0) }, 1e-6)
  end)

  it("make every mirror equal the matrix product", function()
    local rng = random.new(4)
    for bits = 0, 7 do
      local scale = { bits % 2 < 1 and 2 or -2, bits % 4 < 2 and 2 or -2, bits < 4 and 2 or -2 }
      local parent = world:Spawn { Scale = scale, Rotation = rng:numbers(4, -1, 1) }
      local child = world:Spawn { Parent = parent }
      child.LocalTransform = scenes.random_transform(rng)
      local product = child.LocalTransform:ToMatrix() * parent.LocalTransform:ToMatrix()
      assert.close(product, child:ComputeWorldTransformMatrix())
    end
  end)

  it("can be read under a zero scale, but not set globally", function()
    local parent = world:Spawn { Translation = { 5, 0, 0 }, Scale = { 0, 1, 1 } }
    local child = world:Spawn { Parent = parent, Translation = { 3, 2, 0 } }
    local outsider = world:Spawn {}
    assert.same({ 5, 2, 0 }, { child:GetGlobalPosition() })
    assert.raises("zero scale", child.SetGlobalPosition, child, 5, 0, 0)
    assert.raises("zero scale", child.SetGlobalRotation, child, 0, 0, 0, 1)
    assert.raises("zero scale", child.SetGlobalScale, child, 1, 1, 1)
    assert.raises("zero scale", outsider.SetParent, outsider, parent, { KeepGlobal = true })
    assert.equal(world:GetSimulationEntity(), outsider.Parent)
    parent.LocalScale = 1
    assert.same({ 8, 2, 0 }, { child:GetGlobalPosition() })
  end)

  it("pass through an entity that has no component", function()
    local group = world:entity {}
    world:Spawn { Translation = { 10, 0, 0 } }:AddChild(group)
    local child = world:Spawn { Parent = group, Translation = { 1, 0, 0 } }
    assert.same({ 11, 0, 0 }, { child:GetGlobalPosition() })
    assert.equal(sg.transform {}, group:GetLocalTransform())
    assert.equal(group.Parent.GlobalTransform, group:GetGlobalTransform())
    assert.is_nil(group:GetComponent(sg.transform_component))
  end)

  it("go back to the identity when the component is removed", function()
    local _, b, c = scenes.chain(world, "A", "B", "C")
    world:Update()
    b:GetComponent(sg.transform_component):RemoveFromEntity()
    assert.equal(sg.transform {}, b.LocalTransform)
    assert.same({ 2, 0, 0 }, { c:GetGlobalPosition() })
  end)

  local FIELDS = { Position = "Translation", Rotation = "Rotation", Scale = "Scale" }
  for _, space in ipairs({ "Local", "Global" }) do
    for _, part in ipairs({ "Transform", "Position", "Rotation", "Scale" }) do
      local name, field = space .. part, FIELDS[part]
      it("set and get " .. name .. " in each form, and leave the rest", function()
        local rng = random.new(5)
        local parent = world:Spawn {}
        parent.LocalTransform = scenes.random_transform(rng)
        for form = 1, field and 3 or 2 do
          local entity = world:entity {}
          parent:AddChild(entity)
          local value = scenes.random_transform(rng)
          value = field and value[field] or value
          local expected = field and entity[space .. "Transform"]:With { [field] = value } or value
          if form == 1 then
            entity[name] = value
          elseif form == 2 then
            entity["Set" .. name](entity, value)
          else
            entity["Set" .. name](entity, value:Unpack())
          end
          assert.not_nil(entity:GetComponent(sg.transform_component))
          assert.close(expected, entity[space .. "Transform"])
          assert.close(value, entity[name])
          local got = { entity["Get" .. name](entity) }
          assert.close(value, field and got or got[1])
        end
      end)
    end
  end

  it("give a local transform back exactly", function()
    local rng, entity = random.new(6), world:Spawn {}
    for _ = 1, 100 do
      local value = scenes.random_transform(rng)
      entity.LocalTransform = value
      assert.equal(tostring(value), tostring(entity.LocalTransform))
    end
  end)

  it("normalise a rotation, and take one number or a part of a table as a scale", function()
    local entity = world:Spawn {}
    entity:SetLocalRotation(0, 3, 0, 4)
    assert.close({ 0, 0.6, 0, 0.8 }, { entity:GetLocalRotation() })
    entity:SetLocalScale(3)
    assert.same({ 3, 3, 3 }, { entity:GetLocalScale() })
    entity.GlobalScale = { Up = 2 }
    assert.same({ 1, 2, 1 }, { entity:GetLocalScale() })
  end)

  it("raise rather than give a number that has overflowed", function()
    local parent = world:Spawn { Scale = 1e200 }
    local child = world:Spawn { Parent = parent, Translation = { 1e200, 0, 0 } }
    assert.raises("finite", child.GetGlobalPosition, child)
    parent.LocalScale = 1e-200
    assert.raises("finite", child.SetGlobalPosition, child, 1e200, 0, 0)
    assert.close({ 1, 0, 0 }, child.GlobalPosition)
  end)
end)
