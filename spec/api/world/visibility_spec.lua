local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("GetVisible", function()
  local world, camera
  before_each(function()
    world = sg.world()
    camera = world:Spawn {
      Components = {
        sg.camera_component { YFov = math.pi / 2, AspectRatio = 2, ZNear = 1, ZFar = 100 },
      },
    }
  end)

  local function box(spec)
    local bounds = { Min = { -1, -1, -1 }, Max = { 1, 1, 1 } }
    spec.Components = { sg.mesh_component { Bounds = bounds } }
    return world:Spawn(spec)
  end

  local function sees(entity)
    for _, visible in ipairs(world:GetVisible(camera)) do
      if visible == entity then
        return true
      end
    end
    return false
  end

  local function assert_sees(inside, outside)
    for expected, points in pairs({ [true] = inside, [false] = outside }) do
      for _, point in ipairs(points) do
        assert.equal(expected, sees(box { Translation = point }), table.concat(point, ", "))
      end
    end
  end

  it("gives what meets each of the six planes, and nothing past them", function()
    assert_sees(
      { { 22, 0, 10 }, { -22, 0, 10 }, { 0, 11, 10 }, { 0, -11, 10 }, { 0, 0, 1 }, { 0, 0, 100 } },
      { { 24, 0, 10 }, { -24, 0, 10 }, { 0, 13, 10 }, { 0, -13, 10 }, { 0, 0, -1 }, { 0, 0, 102 } }
    )
  end)

  it("looks the way the camera faces now", function()
    camera.Facing = "-Z"
    assert_sees({ { 0, 0, -10 } }, { { 0, 0, 10 } })
    camera:LookAt(10, 0, 0)
    assert_sees({ { 50, 0, 0 } }, { { 0, 0, -10 } })
  end)

  it("takes an orthographic camera", function()
    local lens = { Type = "orthographic", XMag = 5, YMag = 2, ZNear = 0, ZFar = 50 }
    camera = world:Spawn { Components = { sg.camera_component(lens) } }
    assert_sees({ { 5.5, 2.5, 40 } }, { { 6.5, 0, 40 }, { 0, 3.5, 40 }, { 0, 0, 52 } })
  end)

  it("has no far plane without ZFar, and works far from zero", function()
    camera:GetComponent(sg.camera_component).ZFar = nil
    camera:SetLocalPosition(1e12, 0, 0)
    assert_sees({ { 1e12, 0, 1e9 }, { 1e12 + 22, 0, 10 } }, { { 1e12 + 24, 0, 10 } })
  end)

  it("places bounds as they are drawn", function()
    local entity = box { Translation = { 40, 0, 10 }, Rotation = scenes.turn_z(90) }
    entity.LocalScale = { 30, 1, 1 }
    assert.is_false(sees(entity))
    entity.LocalScale = { 1, -30, 1 }
    assert.is_true(sees(entity))
    entity.PostTransformMatrix = sg.transform { Scale = 0.01 }:ToMatrix()
    assert.is_false(sees(entity))
  end)

  it("passes over what is hidden, disabled, detached or destroyed", function()
    local boxes = {}
    for i = 1, 6 do
      boxes[i] = box { Parent = world:Spawn {}, Translation = { 0, 0, 10 } }
    end
    boxes[1]:GetComponent(sg.mesh_component).Visible = false
    boxes[2].Parent.Enabled = false
    boxes[3].Parent:RemoveFromParent()
    boxes[4]:GetComponent(sg.mesh_component):RemoveFromEntity()
    boxes[5]:Destroy()
    world:Spawn { Translation = { 0, 0, 10 } }
    assert.same({ boxes[6] }, world:GetVisible(camera))
  end)

  it("needs a camera", function()
    assert.raises("camera", world.GetVisible, world, world:Spawn {})
  end)
end)
