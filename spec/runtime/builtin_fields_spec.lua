-- Where the values of built-in fields come from: the component, its class, or the record.

local host = require "spec.support.host"
local memory = require "spec.support.memory"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("a built-in field", function()
  local world

  before_each(function()
    world = sg.world()
  end)

  local function on_entity(component)
    world:Spawn { Name = "Holder", Components = { component } }
    return component
  end

  it("keeps a number's type and a vector's identity, on an entity and off it", function()
    local size = sg.vector3(1, 2, 3)
    local collider = sg.collider_component { Radius = 2, Height = 4.0, Size = size }
    local function check(component)
      assert.same(
        { "2", tostring(4.0) },
        { tostring(component.Radius), tostring(component.Height) }
      )
      assert.is_true(rawequal(size, component.Size))
    end
    check(collider)
    check(on_entity(collider))
    check(collider.Entity:Clone():GetComponent(sg.collider_component))
    collider:RemoveFromEntity()
    check(collider)
    assert.equal("1", tostring(sg.light_component({}).Intensity))
  end)

  it("is copied from a component that is given in place of a table", function()
    local original = sg.light_component { Intensity = 4, Color = { 1, 0, 0 } }
    assert.equal(4, sg.light_component(original).Intensity)
    local copy = sg.light_component(on_entity(original))
    assert.same({ 4, 0 }, { copy.Intensity, copy.Color[2] })
  end)

  it("follows its class's default until it has a value of its own", function()
    local ball = sg.collider_component:Extend("ball", { Shape = "sphere", Radius = 1 })
    local plain, own = on_entity(ball {}), on_entity(ball { Radius = 1 })
    own.Entity.LocalPosition = { 100, 0, 0 }
    ball.Radius = 3
    assert.same({ 3, 1 }, { plain.Radius, own.Radius })
    assert.equal(7, select(2, world:Raycast({ -10, 0, 0 }, { 1, 0, 0 }, 50)))

    local lamp = sg.light_component:Extend("lamp", { Range = 5 })
    local light = on_entity(lamp { Range = 9 })
    light.Range = nil
    lamp.Range = 6
    assert.equal(6, light.Range)
  end)

  it("refuses a default that conflicts with an instance, and changes none", function()
    local lens = sg.camera_component:Extend("lens")
    local first, second = on_entity(lens {}), on_entity(lens { ZFar = 5 })
    assert.raises("ZFar must exceed ZNear", function()
      lens.ZNear = 10
    end)
    assert.same({ 0.1, 0.1, 0.1 }, { lens.ZNear, first.ZNear, second.ZNear })

    local spare = sg.camera_component:Extend("spare")
    local made_earlier = spare { ZFar = 5 }
    spare.ZNear = 10
    assert.raises("ZFar must exceed ZNear", on_entity, made_earlier)
    spare.ZFar = 1
    assert.raises("ZFar must exceed ZNear", spare)
    assert.raises("Origin cannot be set on a class", function()
      sg.transform_component:Extend("placed").Origin = first.Entity
    end)
  end)

  it("names itself and its entity in an error", function()
    local collider = on_entity(sg.collider_component {})
    for key, bad in pairs { Radius = -1, Shape = "cone", Center = { 1, "a" }, Size = -2 } do
      assert.raises({ key, "'Holder'" }, function()
        collider[key] = bad
      end)
    end
    assert.same({ 0.5, "box" }, { collider.Radius, collider.Shape })
  end)

  it("can still be read once its entity is destroyed", function()
    local mesh = assert(world:Load("docs/arm.gltf")).Nodes[1]:GetComponent(sg.mesh_component)
    mesh.Entity:Destroy()
    assert.matches("arm%.gltf#/meshes/0$", mesh.Mesh)
    assert.equal("vector3", getmetatable(mesh.Bounds.Max))
  end)

  it("is read and assigned without garbage", function()
    local character = on_entity(sg.character_component { Velocity = { 1, 0, 0 } })
    local collider = character.Entity:GetComponent(sg.collider_component)
    local light, center = on_entity(sg.spot_light_component {}), collider.Center
    local gate = on_entity(sg.collider_component { Trigger = { Ignore = light.Entity } })
    light.Entity.Parent = gate.Entity
    gate = gate.Entity:Clone():GetComponent(sg.collider_component) -- C has changed its filter
    local function touch()
      light.OuterConeAngle, collider.Center = 0.5, center
      return light.Color, collider.Size, collider.Shape, character.Velocity, gate.Trigger
    end
    touch()
    assert.equal(0, memory.allocated(touch, 100))
    assert.equal(gate.Entity, gate.Trigger.Ignore.Parent)
  end)

  it("may be read only, or derived from another", function()
    assert.raises("Ground is read only", sg.character_component, { Ground = world:Spawn {} })
    local navigation = sg.navigation_component { Radius = 1 }
    assert.equal(0.5, navigation.CellSize)
    on_entity(navigation).Radius = 0.5
    assert.equal(0.25, navigation.CellSize)
    navigation.CellSize = 0.4
    assert.equal(0.4, navigation.CellSize)
    navigation.CellSize = nil
    assert.equal(0.25, navigation.CellSize)
  end)

  it("gives a read-only view that pairs and # can look through", function()
    host.needs("proxies")
    local color, listed = sg.light_component({ Color = { 3, 2, 1 } }).Color, {}
    for place, channel in pairs(color) do
      listed[place] = channel
    end
    assert.same({ { 3, 2, 1 }, 3 }, { listed, #color })
    assert.raises("a read-only view", (pairs(color)), {})
  end)

  it("lets nothing invalid into the record, even through next", function()
    local light = sg.light_component { Intensity = 2 }
    for _, own in next, light do
      own.Intensity = 0 / 0
    end
    assert.raises("Intensity must be", on_entity, light)
  end)
end)

describe("a built-in component that requires another", function()
  it("shapes that one, unless it is given, and takes it back if the call fails", function()
    local world = scoped(sg.world())
    local function shape_with(components)
      return world:Spawn({ Components = components }):GetComponent(sg.collider_component).Shape
    end
    local solid = sg.component:Extend("solid", { Requires = { sg.collider_component } })
    local hero = sg.component:Extend("hero", { Requires = { sg.character_component } })
    assert.equal("capsule", shape_with { solid {}, sg.character_component {} })
    assert.equal("capsule", shape_with { hero {} })
    assert.equal("box", shape_with { sg.character_component {}, sg.collider_component {} })

    local picky =
      sg.component:Extend("picky", { Requires = { sg.collider_component:Extend("own") } })
    local entity = world:Spawn { Translation = { 50, 0, 0 } }
    assert.raises(
      "is in its place",
      entity.AddComponents,
      entity,
      { sg.character_component {}, picky {} }
    )
    assert.is_nil(entity:GetComponent(sg.collider_component))
    assert.same({}, world:OverlapSphere({ 50, 0, 0 }, 5))
  end)
end)

describe("a script's class that is named like a built-in one", function()
  it("stays distinct from it in filters and in Reload", function()
    local world = scoped(sg.world())
    local function define(speed)
      return sg.component:Extend("character_component", { Speed = speed })
    end
    local own = define(1)
    local mine = world:Spawn { Components = { own {}, sg.collider_component {} } }
    local theirs = world:Spawn { Components = { sg.character_component {} } }
    assert.same({ mine }, world:OverlapSphere({ 0, 0, 0 }, 5, { Component = own }))
    assert.same(
      { theirs },
      world:OverlapSphere({ 0, 0, 0 }, 5, { Component = sg.character_component })
    )

    assert(sg.Reload(function()
      assert.equal(own, define(2))
    end))
    assert.equal(2, mine:GetComponent(own).Speed)
    assert.is_nil(sg.character_component.Speed)
    mine:AddComponents { sg.character_component {} }
    assert.equal(20, mine:GetComponent(sg.character_component).Gravity)
  end)
end)
