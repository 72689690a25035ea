local memory = require("spec.support.memory")
local random = require("spec.support.random")
local rig = require("spec.api.animation.rig")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")

describe("Reach", function()
  local world, body, hip, knee, foot
  before_each(function()
    world = scoped(sg.world())
    body = world:Spawn {}
    hip = world:Spawn { Parent = body }
    knee = world:Spawn { Parent = hip, Translation = { 0, -4, 3 } }
    foot = world:Spawn { Parent = knee, Translation = { 0, -4, -3 } }
  end)

  it("bends the knee the way that it is bent, or towards the pole", function()
    assert.close(0, foot:Reach(0, -6, 0))
    assert.close({ 0, -3, 4 }, { knee:GetGlobalPosition() })
    assert.close(0, foot:Reach({ 0, -6, 0 }, { Pole = { -9, 2, 0 } }))
    assert.close({ -4, -3, 0 }, { knee:GetGlobalPosition() })
  end)

  it("points at what is too far, and bends a straight limb forwards", function()
    assert.close(3, foot:Reach(13, 0, 0))
    assert.close({ 10, 0, 0 }, { foot:GetGlobalPosition() })
    knee.LocalTransform, foot.LocalPosition = { Translation = { 0, -5, 0 } }, { 0, -5, 0 }
    hip.LocalRotation, knee.LocalRotation =
      sg.MakeRotationDegrees({ 0, 1, 0 }, 0), sg.MakeRotationDegrees({ 0, 1, 0 }, 0)
    assert.close(0, foot:Reach(0, -8, 0))
    assert.close({ 0, -4, 3 }, { knee:GetGlobalPosition() })
  end)

  it("goes part of the way by its weight", function()
    assert.close(8 * math.sqrt(2), foot:Reach({ 8, 0, 0 }, { Weight = 0 }))
    foot:Reach({ 8, 0, 0 }, { Weight = 0.5 })
    assert.close({ math.sqrt(32), -math.sqrt(32), 0 }, { foot:GetGlobalPosition() })
  end)

  it("gets as near as can be, for any limb under any mirrors", function()
    local dice = random.new(5)
    for i = 1, 400 do
      for _, entity in ipairs { body, hip, knee, foot } do
        entity.LocalTransform = {
          Translation = dice:chance(0.1) and { 0, 0, 0 } or dice:numbers(3, -2, 2),
          Rotation = sg.MakeRotationFromEulerRadians(table.unpack(dice:numbers(3, -3, 3))),
          Scale = { dice:pick { 1, -1, 2 }, dice:pick { 1, -1 }, 1 },
        }
      end
      local target = i % 20 == 0 and hip.GlobalPosition or dice:numbers(3, -4, 4)
      local a, b, distance = hip:DistanceTo(knee), knee:DistanceTo(foot), hip:DistanceTo(target)
      local left = foot:Reach(target, { Pole = dice:chance(0.5) and dice:numbers(3, -4, 4) or nil })
      assert.close(math.max(distance - a - b, math.abs(a - b) - distance, 0), left, 1e-6)
      assert.close(left, foot:DistanceTo(target))
    end
  end)

  it("changes nothing if it is refused", function()
    assert.raises("grandparent", hip.Reach, hip, 1, 2, 3)
    assert.raises("Weight", foot.Reach, foot, body, { Weight = 2 })
    assert.raises("Pole", foot.Reach, foot, body, { Pole = 1 })
    hip.LocalScale = { 0, 1, 1 }
    assert.raises("scale", foot.Reach, foot, 0, 2, 3)
    assert.same({ 0, 0, 0, 1 }, { hip.LocalRotation:Unpack() })
  end)
end)

describe("Aim", function()
  it("turns an axis towards the target, within its limits", function()
    local world = scoped(sg.world())
    local head = world:Spawn { Parent = world:Spawn { Scale = { -1, 2, 1 } } }
    head:Aim({ 9, 0, 0 }, { MaxAngle = math.rad(60), Weight = 0.5 })
    assert.close({ 0.5, 0, math.sqrt(0.75) }, { head:GetForward() })
    head:Aim(0, 3, 4)
    head:Aim(head)
    world:Tick()
    assert.close({ 0, 0.6, 0.8 }, { head:GetForward() })
    head:Aim({ -5, 0, 0 }, { Axis = { 0, 2, 0 } })
    assert.close({ -1, 0, 0 }, { head:GetUp() })
    assert.raises("Axis", head.Aim, head, { 1, 0, 0 }, { Axis = { 0, 0, 0 } })
    assert.raises("MaxAngle", head.Aim, head, { 1, 0, 0 }, { MaxAngle = -1 })
  end)

  it("points at the target under a parent that shears it", function()
    local world = sg.world()
    local head = world:Spawn { Parent = world:Spawn { Scale = { 2, 1, -0.5 }, Affine = true } }
    head:Aim(2, -6, 3)
    assert.close({ 2 / 7, -6 / 7, 3 / 7 }, { head:GetForward() })
  end)
end)

describe("on a model's nodes, Reach and Aim", function()
  local LIMITED = { MaxAngle = 0.3 }

  it("last until the next tick, so they never accumulate", function()
    local world, load = rig.stage()
    local model = load()
    local arm, leg, half = model.Nodes[3], model.Nodes[4], { Weight = 0.5 }
    model:Play("Wave", { Loop = true })
    local function pose()
      world:Tick()
      leg:Aim(9, 0, 0, LIMITED)
      return arm:Reach(0, 200, 0, half)
    end
    local first = { pose(), leg:GetForward() }
    assert.equal(0, memory.allocated(pose))
    assert.same(first, { pose(), leg:GetForward() })
    world:Tick()
    assert.same({ 200, 0, 0 }, { arm:GetGlobalPosition() })
    assert.same({ 0, 0, 1 }, { leg:GetForward() })
  end)

  it("give way to a later write, and are not what a fade starts from", function()
    local world, load = rig.stage()
    local model = load { { rig.turn(rig.LEG, 1, { 0, 1, 0 }, 0, 0) } }
    local spine, leg = model.Nodes[2], model.Nodes[4]
    spine:Aim(0, 9, 0)
    spine:LookAt(9, 0, 0)
    leg:Aim(9, 0, 0)
    model:Play(1, { Fade = 9 })
    world:Tick()
    assert.close({ 1, 0, 0 }, { spine:GetForward() })
    assert.close({ 0, 0, 1 }, { leg:GetForward() })
  end)
end)
