local probe = require "spec.support.probe"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

local UNIT_BOX = { Min = { -1, -1, -1 }, Max = { 1, 1, 1 } }

describe("a built-in component", function()
  it("brings a transform with it", function()
    local world = scoped(sg.world())
    local names = "light directional_light sphere_light spot_light rect_light capsule_light mesh"
      .. " particle_system camera keyframed_movement"
    for name in names:gmatch("%S+") do
      local e = world:entity { Components = { sg[name .. "_component"] {} } }
      assert.truthy(e:GetComponent(sg.transform_component), name)
      assert.equal(name:find("light") ~= nil, e:GetComponent(sg.light_component) ~= nil)
    end
  end)

  it("has glTF's defaults, and lists its fields", function()
    local listed = {}
    for key, value in pairs(sg.spot_light_component { Range = 9 }) do
      listed[key] = key == "Color" and { table.unpack(value) } or value
    end
    local defaults = { Intensity = 1, InnerConeAngle = 0, OuterConeAngle = math.pi / 4 }
    defaults.Color, defaults.Range = { 1, 1, 1 }, 9
    assert.same(defaults, listed)
  end)

  it("refuses bad data, when made and when assigned, and keeps what it had", function()
    for _, case in ipairs {
      { "light", "Intensity", -1 },
      { "light", "Intensity", "1" },
      { "light", "Range", 0 },
      { "light", "Color", { 1, 1 } },
      { "light", "Color", { 1, 0 / 0, 1 } },
      { "spot_light", "OuterConeAngle", 2 },
      { "spot_light", "InnerConeAngle", 1 },
      { "rect_light", "Width", math.huge },
      { "mesh", "Visible", 1 },
      { "mesh", "Mesh", print },
      { "mesh", "Bounds", { Min = { 0, 0, 0 } } },
      { "mesh", "Bounds", { { 0, 0, 0 }, { 1, 1, 1 } } },
      { "mesh", "Bounds", { Min = { 0, 2, 0 }, Max = { 1, 1, 1 } } },
      { "particle_system", "Lifetime", 0 },
      { "camera", "Type", "fisheye" },
      { "camera", "YFov", 60 },
      { "camera", "ZNear", 0 },
      { "camera", "ZFar", 0.05 },
      { "camera", "XMag", 0 },
      { "transform", "LocalTransform", 1 },
    } do
      local class, key, value = sg[case[1] .. "_component"], case[2], case[3]
      assert.raises(key, class, { [key] = value })
      local component = class {}
      assert.raises(key, function()
        component[key] = value
      end)
      assert.equal(class({})[key], component[key])
    end
  end)

  it("takes nil for an optional field only", function()
    local light = sg.light_component { Range = 5 }
    light.Range = nil
    assert.is_nil(light.Range)
    assert.raises("Intensity must be", function()
      light.Intensity = nil
    end)
  end)

  it("suggests the field that was meant", function()
    assert.raises({ "Intensty", "'Intensity'" }, sg.light_component, { Intensty = 1 })
    assert.raises({ "Colour", "'Color'" }, function()
      return sg.spot_light_component({}).Colour
    end)
  end)

  it("holds tables that cannot be changed behind its back", function()
    local color = { 1, 0.5, 0 }
    local light = sg.light_component { Color = color }
    color[1] = -1
    assert.same({ 1, 0.5, 0 }, light.Color)
    assert.raises("assign a new Color", function()
      light.Color[1] = 0
      return light.Color -- LuaJIT notices only now
    end)
    assert.raises("assign a new Color", function()
      local edited = light.Color
      edited[2] = 0
      light.Color = edited
    end)
    local sensor = sg.collider_component { Trigger = { Tag = { "a", "b" } } }
    assert.raises("assign a new Tag", function()
      sensor.Trigger.Tag[2] = "c"
      return sensor.Trigger
    end)
    assert.same({ 1, 0.5, 0 }, sg.light_component({ Color = light.Color }).Color)
    local bounds = sg.mesh_component({ Bounds = UNIT_BOX }).Bounds
    assert.equal(sg.vector3(1, 1, 1), sg.mesh_component({ Bounds = bounds }).Bounds.Max)
  end)

  it("can be extended with hooks and fields, and still checks its own", function()
    local world = scoped(sg.world())
    local fader = sg.light_component:Extend("fader", { Intensity = 3, Rate = 2 })
    function fader:OnPrePhysics(dt)
      self.Intensity = self.Intensity - self.Rate * dt
    end
    local light = fader { Note = "any" }
    world:Spawn { Components = { light } }
    world:Tick(1)
    assert.equal(1, light.Intensity)
    assert.raises("Intensity must be", world.Tick, world, 1)
  end)
end)

describe("GetVisible", function()
  local world, camera

  local function prop(name, x, y, z)
    local mesh = sg.mesh_component { Bounds = UNIT_BOX }
    return world:Spawn { Name = name, Translation = { x, y, z }, Components = { mesh } }, mesh
  end

  before_each(function()
    world = sg.world()
    camera = sg.camera_component { YFov = math.pi / 2, AspectRatio = 2, ZFar = 50 }
    world:Spawn { Components = { camera } }
  end)

  it("follows the camera's fields and its facing", function()
    prop("Ahead", 0, 0, 10)
    prop("Behind", 0, 0, -10)
    prop("Wide", 18, 0, 10)
    prop("High", 0, 18, 10)
    prop("Far", 0, 0, 60)
    assert.equal("Ahead Wide", probe.names(world:GetVisible(camera)))
    camera.ZFar, camera.AspectRatio = nil, 1
    assert.equal("Ahead Far", probe.names(world:GetVisible(camera.Entity)))
    camera.Type, camera.YMag = "orthographic", 20
    assert.equal("Ahead High Far", probe.names(world:GetVisible(camera)))
    camera.Entity.Facing = "-Z"
    assert.equal("Behind", probe.names(world:GetVisible(camera)))
  end)

  it("follows the meshes, clones too", function()
    local e, mesh = prop("A", 0, 0, 10)
    e:Clone { Name = "B" }
    mesh.Visible = false
    assert.equal("B", probe.names(world:GetVisible(camera)))
    mesh.Visible = true
    world:Find("B").Enabled = false
    assert.equal("A", probe.names(world:GetVisible(camera)))
    mesh:RemoveFromEntity()
    assert.same({}, world:GetVisible(camera))
  end)

  it("needs a camera of its own world", function()
    local other = scoped(sg.world())
    assert.raises("has no camera_component", world.GetVisible, world, world:Spawn {})
    assert.raises("on an entity", world.GetVisible, world, sg.camera_component {})
    assert.raises("camera must be", world.GetVisible, world)
    assert.raises("another world", other.GetVisible, other, camera)
  end)
end)
