local memory = require("spec.support.memory")
local sg = require("scenegraph")
local shared = require("spec.support.shared")

local function times(m, v)
  local result = {}
  for row = 1, 4 do
    result[row] = m[row] * v[1] + m[row + 4] * v[2] + m[row + 8] * v[3] + m[row + 12] * v[4]
  end
  return result
end

-- Where OpenGL would put a point: on the screen, and in depth from -1 to 1.
local function drawn_at(camera, x, y, z)
  local clip = times(camera:GetProjection(), times(camera:GetView(), { x, y, z, 1 }))
  return { 0.5 + 0.5 * clip[1] / clip[4], 0.5 - 0.5 * clip[2] / clip[4], clip[3] / clip[4] }
end

describe("A camera", function()
  local world, eye, camera
  before_each(function()
    world = sg.world { Interpolate = true }
    camera = sg.camera_component { YFov = math.pi / 2, AspectRatio = 2, ZNear = 1, ZFar = 100 }
    eye = world:Spawn { Components = { camera } }
  end)

  it("has left on the left and up at the top", function()
    assert.close({ 0.25, 0.25, 10 }, { camera:WorldToScreen(10, 5, 10) })
    assert.close({ 0.5, 0.5, -3 }, { camera:WorldToScreen { 0, 0, -3 } })
    assert.close({ 0.5, 0.5, 0 }, { camera:WorldToScreen(eye) })
    local sixth = math.sqrt(1 / 6)
    assert.close({ 2, 1, 1, 2 * sixth, sixth, sixth }, { camera:ScreenToRay(0, 0) })
  end)

  for _, facing in ipairs { "+Z", "-Z" } do
    for _, kind in ipairs { "perspective", "orthographic" } do
      it(("agrees with its own matrices: %s, %s"):format(kind, facing), function()
        camera.Type, camera.XMag, eye.Facing, eye.LocalScale = kind, 7, facing, { 2, 3, 0.5 }
        eye:SetLocalPosition(3, 4, 5)
        eye:LookAt(-20, 9, 1)
        local x, y, z, dx, dy, dz = camera:ScreenToRay(0.2, 0.9)
        assert.close({ 0.2, 0.9, -1 }, drawn_at(camera, x, y, z))
        local far = 99 / sg.DotProduct({ dx, dy, dz }, { eye:GetForward() })
        x, y, z = x + far * dx, y + far * dy, z + far * dz
        assert.close({ 0.2, 0.9, 100 }, { camera:WorldToScreen(x, y, z) })
        world:UpdateLocalToWorld()
        assert.close({ 0.2, 0.9, 1 }, drawn_at(camera, x, y, z), 1e-5)
      end)
    end
  end

  it("keeps a point behind it on that point's side of the screen", function()
    assert.close({ 0.6, 0.25, -10 }, { camera:WorldToScreen(-4, 5, -10) })
  end)

  it("ignores its own scale", function()
    eye:LookAt(3, 1, 2)
    local view, ray = camera:GetView(), { camera:ScreenToRay(0.1, 0.2) }
    for _, scale in ipairs { { -1, 1, 1 }, { 1, -2, 1 }, { 3, 1, -1 }, -1, 0 } do
      eye.LocalScale = scale
      assert.close(ray, { camera:ScreenToRay(0.1, 0.2) })
      world:UpdateLocalToWorld()
      assert.close(view, camera:GetView(), 1e-6)
    end
  end)

  it("ignores its node's scale in a file", function()
    local model = assert(world:Load(shared.path("inputs/camera-scale.gltf")))
    assert.equal(5, #model.Nodes)
    for _, node in ipairs(model.Nodes) do
      local view = node:GetComponent(sg.camera_component):GetView()
      assert.close({ 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }, view)
    end
  end)

  describe("sees a mesh where it is drawn", function()
    local function spawn_rock(x, parent)
      local bounds = { Min = { -1, -1, -1 }, Max = { 1, 1, 1 } }
      local mesh = sg.mesh_component { Bounds = bounds }
      return world:Spawn { Parent = parent, Translation = { x, 0, 10 }, Components = { mesh } }
    end

    local function visible_at(alpha)
      world:UpdateLocalToWorld { Alpha = alpha, Center = { 7, 8, 9 } }
      return world:GetVisible(camera)
    end

    it("between two ticks, until it moves again", function()
      local leaving, coming = spawn_rock(0), spawn_rock(60)
      world:Tick()
      leaving:SetLocalPosition(60, 0, 10)
      coming:SetLocalPosition(0, 0, 10)
      world:Tick()
      assert.same({ { coming }, { leaving } }, { visible_at(1), visible_at(0.25) })
      leaving:SetLocalPosition(70, 0, 10)
      assert.same({}, world:GetVisible(camera))
    end)

    it("from where the camera is drawn", function()
      local rock = spawn_rock(0)
      world:Tick()
      eye:SetLocalPosition(60, 0, 0)
      world:Tick()
      assert.same({ {}, { rock } }, { visible_at(1), visible_at(0.25) })
    end)

    it("under SetLocalToWorld, with what hangs from it", function()
      local rock, other = spawn_rock(500), spawn_rock(0)
      local pebble = spawn_rock(0, rock)
      rock:SetLocalToWorld(sg.transform { Translation = { 0, 0, 10 } }:ToMatrix())
      other:SetLocalToWorld(sg.transform { Translation = { 0, 0, -10 } }:ToMatrix())
      assert.same({ rock, pebble }, visible_at(1))
      rock:ResetLocalToWorld()
      other:ResetLocalToWorld()
      assert.same({ other }, world:GetVisible(camera))
    end)

    it("by its joints", function()
      local model = assert(world:Load(shared.path("gltf/Fox.glb"), { Translation = { 0, 0, 400 } }))
      local fox = model.Holder:FindDescendant("fox")
      camera.ZFar = 1000
      world:Tick()
      model.Holder:SetLocalPosition(3200, 0, 400)
      world:Tick()
      local seen = { visible_at(0), visible_at(0.28), visible_at(0.32), visible_at(0.9) }
      assert.same({ { fox }, { fox }, {}, {} }, seen)
      model.Holder:SetLocalToWorld(sg.transform { Translation = { 0, 0, 400 } }:ToMatrix())
      assert.same({ fox }, visible_at(1))
    end)
  end)

  it("needs no far plane", function()
    camera.ZFar = nil
    assert.close({ 0.5, 0.5, 1 }, drawn_at(camera, 0, 0, 1e12))
  end)

  it("has the view of the last frame, with its Alpha and Center", function()
    local ship = world:Spawn { Translation = { 1e9, 0, 10 } }
    eye:SetLocalPosition(1e9, 0, 0)
    world:Tick()
    eye:Translate("world", 8, 0, 0)
    ship:Translate("world", 0, 10, 0)
    world:Tick()
    world:UpdateLocalToWorld { Alpha = 0.5, Center = { 1e9, 0, 0 } }
    eye:Translate("world", 0, 0, 5)
    assert.close({ 0.6, 0.25 }, { table.unpack(drawn_at(camera, 0, 5, 10), 1, 2) })
    assert.close({ 0.6, 0.25, 10 }, { camera:WorldToScreen(ship, true) })
    assert.close({ 0.9, -0.5, 5 }, { camera:WorldToScreen(ship) })
  end)

  it("takes a shake from SetLocalToWorld, but not a post matrix", function()
    eye.PostTransformMatrix = sg.transform { Translation = { 5, 0, 0 } }:ToMatrix()
    world:UpdateLocalToWorld()
    assert.close(0, camera:GetView()[13])
    eye:SetLocalToWorld(sg.transform { Translation = { 2, 0, 0 } }:ToMatrix())
    world:UpdateLocalToWorld()
    assert.close(2, camera:GetView()[13])
  end)

  it("makes no garbage with arrays to fill", function()
    local bounds = { Min = { 0, 0, 5 }, Max = { 1, 1, 6 } }
    local rock = world:Spawn { Components = { sg.mesh_component { Bounds = bounds } } }
    local matrix, visible = {}, { 1, 2 }
    local allocated = memory.allocated(function()
      camera:GetView(matrix)
      camera:GetProjection(matrix)
      camera:WorldToScreen(camera:ScreenToRay(0, 0), 1, 1)
      world:GetVisible(camera, visible)
    end)
    assert.same({ 0, 16, { rock } }, { allocated, #matrix, visible })
  end)

  it("must be on an entity", function()
    camera:RemoveFromEntity()
    assert.raises("on an entity", camera.GetView, camera)
    assert.raises("camera_component", camera.ScreenToRay, eye, 0, 0)
  end)
end)
