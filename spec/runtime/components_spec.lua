local probe = require "spec.support.probe"
local sg = require "scenegraph"

local function class_names(entity)
  local names = {}
  for place, component in ipairs(entity:GetComponents()) do
    names[place] = sg.GetClassName(component)
  end
  return table.concat(names, " ")
end

describe("components", function()
  local world, e, door, gate

  before_each(function()
    world = sg.world()
    e = world:entity { Name = "E" }
    world:GetSimulationEntity():AddChild(e)
    door = sg.component:Extend("door")
    gate = door:Extend("gate")
  end)

  after_each(function()
    world:Close()
  end)

  it("are found by their class or any ancestor of it", function()
    local instance = gate { Entity = e }
    assert.equal(e, instance.Entity)
    assert.is_nil(e:GetComponent(door))
    e:AddComponents { instance }
    for _, class in ipairs { gate, door, sg.component } do
      assert.equal(instance, e:GetComponent(class))
    end
    assert.is_nil(e:GetComponent(door:Extend("hatch")))
    assert.raises("class must be a component class", e.GetComponent, e, instance)
  end)

  it("can be removed, twice over, and then go elsewhere", function()
    local instance, other = door { Entity = e }, world:Spawn {}
    e:AddComponents { instance }
    instance:RemoveFromEntity()
    instance:RemoveFromEntity()
    assert.is_nil(instance.Entity)
    assert.equal("", class_names(e))
    other:AddComponents { instance }
    assert.equal(other, instance.Entity)
  end)

  it("go with their entity", function()
    local instance = door {}
    e:AddComponents { instance }
    e:Destroy()
    assert.is_false(instance.Entity:IsValid())
    assert.raises("destroyed", instance.RemoveFromEntity, instance)
    assert.raises("went with its entity", world.Spawn, world, { Components = { instance } })
  end)

  it("are refused with the cause", function()
    local other, taken = world:Spawn { Name = "Other" }, door {}
    other:AddComponents { taken }
    for text, list in pairs {
      ["components must be a list"] = 5,
      ["put braces around"] = door {},
      ["no gaps"] = { [2] = door {} },
      ["components[1] must be a component"] = { {} },
      ["make a component with door{}"] = { door },
      ["already on 'Other'"] = { taken },
      ["made for another Entity, 'Other'"] = { door { Entity = other } },
      ["already has a door"] = { door {}, gate {} },
    } do
      assert.raises({ text, "'E'", "components_spec.lua" }, function()
        e:AddComponents(list)
      end)
    end
    assert.equal("", class_names(e))
  end)

  it("are added all or none", function()
    local class, log = probe.new()
    local mesh = sg.mesh_component { Bounds = { Min = { 0, 0, 5 }, Max = { 1, 1, 6 } } }
    local camera = world:Spawn { Components = { sg.camera_component {} } }
    local list =
      { class {}, sg.transform_component { LocalTransform = { Scale = 2 } }, mesh, false }
    assert.raises("components[4]", e.AddComponents, e, list)
    assert.same({ "", "", {} }, { class_names(e), log(), world:GetVisible(camera) })
    assert.equal(sg.transform(), e.LocalTransform)
    assert.is_nil(mesh.Entity)

    list[4] = nil
    e:AddComponents(list)
    assert.close({ 2, 2, 2 }, e.LocalScale)
    assert.same({ e }, world:GetVisible(camera))
  end)

  describe("that require others", function()
    it("get what is still missing at the end of the list, and what that requires", function()
      local lamp = sg.component:Extend("lamp", { Requires = { sg.light_component, door } })
      e:AddComponents { lamp:Extend("torch") {}, gate {} }
      assert.equal("transform_component torch gate light_component", class_names(e))
    end)

    it("may require each other", function()
      local lock = sg.component:Extend("lock", { Requires = { door } })
      door.Requires = { lock }
      e:AddComponents { door {} }
      assert.equal("door lock", class_names(e))
    end)

    it("are refused when a relative holds the place", function()
      local guard = sg.component:Extend("guard", { Requires = { sg.light_component, gate } })
      e:AddComponents { door {} }
      assert.raises("guard requires a gate, but a door", e.AddComponents, e, { guard {} })
      assert.equal("door", class_names(e))
    end)

    it("keep those from being removed", function()
      local light = sg.spot_light_component {}
      e:AddComponents { light }
      local transform = e:GetComponent(sg.transform_component)
      assert.raises("spot_light_component requires it", transform.RemoveFromEntity, transform)
      light:RemoveFromEntity()
      transform:RemoveFromEntity()
      assert.equal("", class_names(e))
    end)
  end)

  describe("of the transform class", function()
    it("appear with a setter, are one object, and are live both ways", function()
      assert.is_nil(e:GetComponent(sg.transform_component))
      e:SetLocalPosition(1, 2, 3)
      local transform = e:GetComponent(sg.transform_component)
      assert.equal(transform, e:GetComponents()[1])
      assert.close({ 1, 2, 3 }, transform.LocalTransform.Translation)

      local anchor = world:Spawn { Translation = { 10, 0, 0 } }
      transform.Origin = anchor
      transform.GlobalTransform = { Translation = { 4, 0, 0 } }
      assert.equal(anchor, e:GetOrigin().Entity)
      assert.equal(e:GetOrigin(), transform.Origin)
      assert.close({ -6, 0, 0 }, e.LocalPosition)
      transform.Origin = nil
      assert.close({ -6, 0, 0 }, transform.GlobalTransform.Translation)
    end)

    it("take the local transform and the origin away with them", function()
      e:SetOrigin(world:Spawn { Translation = { 10, 0, 0 } })
      e:SetLocalPosition(1, 0, 0)
      local transform = e:GetComponent(sg.transform_component)
      transform:RemoveFromEntity()
      assert.is_nil(e:GetOrigin())
      assert.equal(sg.transform(), e.GlobalTransform)
      e:AddComponents { transform }
      assert.close({ 1, 0, 0 }, e.GlobalPosition)
    end)

    it("apply what they were made with, or change nothing", function()
      local child = world:Spawn { Parent = e }
      assert.has_error(function()
        e:AddComponents { sg.transform_component { Origin = child } }
      end)
      assert.equal("", class_names(e))
      local anchor = world:Spawn { Translation = { 10, 0, 0 } }
      e:AddComponents { sg.transform_component { Origin = anchor, GlobalTransform = {} } }
      assert.close({ -10, 0, 0 }, e.LocalPosition)
    end)

    it("come once, though Spawn lets the script supply its one", function()
      local transform = sg.transform_component { LocalTransform = { Scale = 3 } }
      local spawned = world:Spawn { Components = { transform } }
      assert.equal(transform, spawned:GetComponent(sg.transform_component))
      assert.raises("already has", e.AddComponents, world:Spawn {}, { sg.transform_component {} })
    end)
  end)

  it("refuse every receiver but a live entity", function()
    local dead = world:Spawn {}
    dead:Destroy()
    local methods = "AddComponents GetComponent GetComponents SetParent AddChild AddEntities"
      .. " RemoveChild RemoveFromParent Destroy Clone AddTag RemoveTag ContainsTag GetTags SendUp"
      .. " SendDown FindDescendantEntities FindAncestorEntities FindDescendantComponents"
      .. " FindAncestorComponents FindDescendantEntitiesWithTag FindAncestorEntitiesWithTag"
      .. " FindDescendantEntitiesWithComponent FindAncestorEntitiesWithComponent"
    for name in methods:gmatch("%S+") do
      assert.raises("self must be", e[name], {})
      assert.raises("self must be", e[name], world)
      assert.raises("destroyed", e[name], dead)
    end
    for name in ("Tick Advance GetVisible Close"):gmatch("%S+") do
      assert.raises("self must be a world", world[name], e)
    end
  end)
end)
