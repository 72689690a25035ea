local host = require("spec.support.host")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("a world", function()
  local world
  before_each(function()
    world = sg.world()
  end)

  it("starts with only its simulation entity, at the identity", function()
    local root = world:GetSimulationEntity()
    assert.equal(root, world:GetSimulationEntity())
    assert.equal(root, root:GetSimulationEntity())
    assert.equal(sg.transform {}, root:GetGlobalTransform())
    assert.is_nil(root.Parent)
    assert.same({}, root.ChildEntities)
    assert.equal(0, world:Stats().Entities)
  end)

  it("does not let the simulation entity be moved or destroyed", function()
    local root, other = world:GetSimulationEntity(), world:entity {}
    local cause = "cannot be"
    assert.raises(cause, root.SetLocalPosition, root, 1, 0, 0)
    assert.raises(cause, root.SetGlobalTransform, root, { Scale = 2 })
    assert.raises(cause, root.Translate, root, "world", 1, 0, 0)
    assert.raises(cause, root.SetOrigin, root, other)
    assert.raises(cause, root.SetParent, root, other)
    assert.raises(cause, other.AddChild, other, root)
    assert.raises(cause, root.Destroy, root)
    assert.raises(cause, function()
      world.Columns.OffsetX[root] = 1
    end)
    assert.equal(sg.transform {}, root.GlobalTransform)
  end)

  it("checks its options", function()
    assert.raises({ "FixedStpe", "FixedStep" }, sg.world, { FixedStpe = 1 })
    local bad = {
      FixedStep = { 0, -1, 0 / 0, math.huge, "1" },
      Facing = { "Z", "+X", 1 },
      Interpolate = { 1, "yes" },
      MaxEntities = { -1, 1.5, math.maxinteger, "5" },
    }
    for key, values in pairs(bad) do
      for _, value in ipairs(values) do
        assert.raises(key, sg.world, { [key] = value })
      end
    end
  end)

  it("gives its facing to new entities", function()
    assert.equal("+Z", world:Spawn {}.Facing)
    local flipped = sg.world { Facing = "-Z" }
    assert.equal("-Z", flipped:entity {}.Facing)
    assert.equal("+Z", flipped:Spawn { Facing = "+Z" }.Facing)
  end)

  it("holds MaxEntities, and a call that would pass it makes nothing", function()
    local small = sg.world { MaxEntities = 4 }
    local a, b = scenes.chain(small, "A", "B", "C")
    local before = scenes.snapshot(small)
    assert.raises("MaxEntities", small.Spawn, small, { Children = { {} } })
    assert.raises("MaxEntities", b.Clone, b)
    assert.equal(before, scenes.snapshot(small))
    small:entity {}
    assert.raises("MaxEntities", small.Spawn, small, {})
    a:Destroy()
    assert.is_true(small:Spawn { Children = { {}, {} } }:IsValid())
  end)

  it("finds an entity by its id, or gives nil", function()
    local kept, gone = world:entity {}, world:Spawn {}
    local id = gone.Id
    gone:Destroy()
    assert.equal(kept, world:GetEntity(kept.Id))
    for _, absent in ipairs({ id, 0, -1, math.maxinteger, math.mininteger }) do
      assert.is_nil(world:GetEntity(absent))
    end
    assert.raises("id", world.GetEntity, world, "1")
  end)

  it("counts its entities", function()
    local _, b = scenes.chain(world, "A", "B", "C")
    world:entity {}
    b:RemoveFromParent()
    local stats = world:Stats()
    assert.same({ 4, 3 }, { stats.Entities, stats.Detached })
    assert.is_true(stats.Bytes > 0)
    assert.is_true(({ avx512 = true, avx2 = true, portable = true })[stats.Kernel])
    b:Destroy()
    assert.same({ 2, 1 }, { world:Stats().Entities, world:Stats().Detached })
  end)

  it("recomposes nothing for static props, or when nothing moved", function()
    local top = scenes.chain(world, "A", "B", "C")
    local prop = world:Spawn {}
    world:Update()
    prop:SetLocalPosition(5, 0, 0)
    world:Update()
    assert.equal(0, world:Stats().Recomposed)
    assert.same({ 5, 0, 0 }, { prop:GetGlobalPosition() })
    top:SetLocalPosition(5, 0, 0)
    world:Update()
    assert.is_true(world:Stats().Recomposed >= 2)
  end)

  it("stores less for a static prop than for a child", function()
    local family = sg.world()
    local parent = family:Spawn {}
    for _ = 1, 5000 do
      world:Spawn {}
      family:Spawn { Parent = parent }
    end
    world:Update()
    family:Update()
    assert.is_true(world:Stats().Bytes + 5000 * 40 < family:Stats().Bytes)
  end)

  it("closes by Close, twice if need be", function()
    local entity = world:Spawn {}
    world:Close()
    world:Close()
    assert.is_false(entity:IsValid())
    assert.is_string(tostring(world))
    assert.raises("closed", world.Spawn, world, {})
    assert.raises("closed", entity.GetLocalPosition, entity)
  end)

  it("closes by <close>", function()
    host.needs("close")
    local entity = load("local scoped <close> = ...; return (scoped:Spawn {})")(sg.world())
    assert.is_false(entity:IsValid())
  end)

  it("lives while one of its entities is held, and no longer", function()
    local watch = setmetatable({ sg.world() }, { __mode = "v" })
    local held = { watch[1]:Spawn { Translation = { 1, 2, 3 } } }
    collectgarbage()
    collectgarbage()
    assert.equal(watch[1], held[1].World)
    assert.same({ 1, 2, 3 }, { held[1]:GetGlobalPosition() })
    held[1] = nil
    collectgarbage()
    collectgarbage()
    assert.is_nil(watch[1])
  end)

  it("shares nothing with another", function()
    local other = sg.world()
    local here, there = world:Spawn { Name = "A" }, other:Spawn { Name = "A" }
    assert.not_equal(here, there)
    other:Close()
    assert.equal(here, world:Find("A"))
  end)
end)
