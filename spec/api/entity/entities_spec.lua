local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("an entity", function()
  local world
  before_each(function()
    world = sg.world()
  end)

  it("is made outside the scene and without a transform by entity", function()
    local entity = world:entity {}
    assert.equal("", entity.Name)
    assert.equal(world, entity.World)
    assert.is_nil(entity.Parent)
    assert.is_nil(entity:GetSimulationEntity())
    assert.is_nil(entity:GetComponent(sg.transform_component))
    assert.same({ true, false }, { entity.Enabled, entity.Affine })
  end)

  it("is made in the scene and with a transform by Spawn", function()
    local top = world:Spawn()
    local child = world:Spawn { Parent = top }
    assert.equal(world:GetSimulationEntity(), top.Parent)
    assert.equal(world:GetSimulationEntity(), child:GetSimulationEntity())
    assert.equal(top, child:GetParent())
    assert.not_nil(top:GetComponent(sg.transform_component))
    assert.is_nil(world:Spawn { Parent = world:entity {} }:GetSimulationEntity())
  end)

  for _, constructor in ipairs({ "entity", "Spawn" }) do
    it("takes every key in " .. constructor, function()
      local entity = world[constructor](world, {
        Name = "A",
        Affine = true,
        Facing = "-Z",
        Enabled = false,
        Data = { Health = 3 },
        Tags = { "enemy" },
        Components = { sg.mesh_component {} },
        Children = { { Name = "B", Children = { { Name = "C" } } }, { Name = "D" } },
        Translation = { Left = 1 },
        Rotation = scenes.turn_y(90),
        Scale = 2,
      })
      assert.same(
        { "A", true, "-Z", false, 3 },
        { entity.Name, entity.Affine, entity.Facing, entity.Enabled, entity.Data.Health }
      )
      assert.is_true(entity:ContainsTag("enemy"))
      assert.not_nil(entity:GetComponent(sg.mesh_component))
      assert.equal("B D", scenes.names(entity.ChildEntities))
      assert.not_nil(entity:FindDescendant("C"):GetComponent(sg.transform_component))
      local expected = { Translation = { 1, 0, 0 }, Rotation = scenes.turn_y(90), Scale = 2 }
      assert.equal(sg.transform(expected), entity.LocalTransform)
    end)
  end

  it("gets a transform from any of its three parts", function()
    for key, value in pairs({ Translation = {}, Rotation = sg.IdentityRotation(), Scale = 1 }) do
      assert.not_nil(world:entity { [key] = value }:GetComponent(sg.transform_component))
    end
  end)

  it("is one userdata, however it is reached", function()
    local parent = world:Spawn { Name = "A", Children = { { Name = "B" } } }
    local keys = { [world:Find("A.B")] = "found" }
    collectgarbage()
    assert.equal("userdata", type(parent))
    assert.equal("found", keys[parent.ChildEntities[1]])
    assert.equal("found", keys[world:GetEntity(parent:FindChild("B").Id)])
  end)

  it("keeps its Data when no script holds it", function()
    world:Spawn { Name = "A" }.Data.Health = 3
    collectgarbage()
    assert.same({ Health = 3 }, world:Find("A").Data)
  end)

  it("takes any string as its name", function()
    local entity = world:Spawn {}
    for _, name in ipairs({ "a.b", "\0", "\xff\xfe", ("long"):rep(50000), "" }) do
      entity.Name = name
      assert.equal(name, entity.Name)
    end
  end)

  it("stays dead, and passes nothing on, however often its slot is used", function()
    local dead = world:Spawn { Name = "Old", Data = { 1 }, Tags = { "old" }, Affine = true }
    dead.PostTransformMatrix = sg.matrix {}
    dead:SetOrigin(world:Spawn {})
    local ids = { [dead.Id] = true }
    dead:Destroy()
    for _ = 1, 70000 do
      local heir = world:Spawn {}
      local fresh = not (ids[heir.Id] or dead:IsValid() or heir.Affine or heir:GetOrigin())
      assert(fresh and heir.Name == "" and not heir.PostTransformMatrix)
      assert(not heir:ContainsTag("old") and next(heir.Data) == nil)
      ids[heir.Id] = true
      heir:Destroy()
    end
    assert.contains("destroyed", tostring(dead))
    assert.raises("destroyed", dead.SetLocalPosition, dead, 1, 0, 0)
  end)

  it("is destroyed with its subtree", function()
    local a, b, c = scenes.chain(world, "A", "B", "C")
    b:Destroy()
    assert.same({ true, false, false }, { a:IsValid(), b:IsValid(), c:IsValid() })
    assert.same({}, a.ChildEntities)
  end)

  it("shows its path in tostring, and its subtree in Dump", function()
    local _, wheel = scenes.chain(world, "Car", "Wheel", "Tire")
    world:Spawn { Name = "Ground" }
    assert.contains("Car.Wheel", tostring(wheel))
    assert.matches("Wheel.*\n.*Tire", wheel:Dump())
    assert.not_contains("Ground", wheel:Dump())
    assert.matches("Car.*\n.*Wheel.*\n.*Tire.*\n.*Ground", world:Dump())
  end)
end)
