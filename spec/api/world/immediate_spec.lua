local sg = require "scenegraph"

describe("an entity that is not interpolated", function()
  local world, car, camera, gun

  local function drawn(entity, alpha, center)
    world:UpdateLocalToWorld { Alpha = alpha, Center = center }
    return sg.vector3() * entity:GetLocalToWorld()
  end

  local function drive(x)
    car:SetLocalPosition(x, 0, 0)
    world:Tick()
  end

  before_each(function()
    world = sg.world { Interpolate = true }
    car = world:Spawn {}
    camera = world:Spawn { Parent = car }
    gun = world:Spawn { Parent = camera, Translation = { 0, 0, 1 } }
    camera.Interpolate = false
    world:Tick()
  end)

  it("is drawn where each frame puts it, at 144 frames a second", function()
    local alone = world:Spawn {}
    alone.Interpolate = false
    for frame = 1, 20 do
      local alpha = world:Advance(1 / 144)
      alone:SetLocalPosition(frame, 0, 0)
      camera:SetLocalPosition(frame, 0, 0)
      assert.close({ frame, 0, 0 }, drawn(alone, alpha))
      assert.close({ frame, 0, 1 }, drawn(gun, alpha))
    end
  end)

  it("rides on its origin's blended pose, and carries what hangs from it", function()
    drive(10)
    camera:SetEuler(math.pi / 2, 0, 0)
    for _, alpha in ipairs { 0.25, 0.5, 1, 0 } do
      assert.close({ 10 * alpha, 0, 0 }, drawn(camera, alpha))
      assert.close({ 10 * alpha + 1, 0, 0 }, drawn(gun, alpha))
    end
    assert.close({ -1, 0, 0 }, drawn(camera, 0.5, gun))
  end)

  it("leaves the motion of what hangs from it smooth", function()
    gun:SetLocalPosition(0, 0, 3)
    drive(10)
    camera:SetLocalPosition(0, 7, 0)
    assert.close({ 5, 7, 2 }, drawn(gun, 0.5))
    gun.Interpolate = false
    assert.close({ 5, 7, 3 }, drawn(gun, 0.5))
  end)

  it("holds on to what was spawned under it in the last tick", function()
    local flash = world:Spawn { Parent = gun, Translation = { 0, 0, 1 } }
    drive(10)
    assert.close({ 5, 0, 2 }, drawn(flash, 0.5))
    flash:SetLocalPosition(0, 0, 3)
    drive(20)
    assert.close({ 15, 0, 3 }, drawn(flash, 0.5))
  end)

  it("takes shear, partial origins and takeovers into account", function()
    local marker = world:Spawn { Translation = { 0, 1, 0 } }
    marker:SetOrigin(sg.entity_origin { Entity = gun, Rotation = false })
    car.PostTransformMatrix = sg.transform({ Scale = { 2, 1, 1 } }):ToMatrix()
    world:Tick()
    drive(10)
    camera:SetEuler(math.pi / 2, 0, 0)
    assert.close({ 7, 1, 0 }, drawn(marker, 0.5))
    gun:SetLocalToWorld(sg.transform({ Translation = { 0, 0, 9 } }):ToMatrix())
    assert.close({ 0, 0, 9 }, drawn(gun, 0.25))
    assert.close({ 0, 1, 9 }, drawn(marker, 0.75))
  end)

  it("is not drawn again while nothing changes", function()
    drive(10)
    drawn(gun, 0.5)
    assert.equal(0, world:UpdateLocalToWorld { Alpha = 0.5 })
  end)

  it("is copied by Clone, and can be interpolated again", function()
    assert.is_false(camera:Clone().Interpolate)
    assert.is_true(gun.Interpolate)
    camera:SetLocalPosition(4, 0, 0)
    assert.close({ 4, 0, 1 }, drawn(gun, 0.5))
    camera.Interpolate = true
    assert.close({ 2, 0, 1 }, drawn(gun, 0.5))
    assert.raises("Interpolate must be", function()
      camera.Interpolate = 0
    end)
  end)
end)
