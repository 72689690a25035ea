local rig = require("spec.api.animation.rig")
local sg = require("scenegraph")

describe("a layer", function()
  local function running()
    local world, load = rig.stage()
    local model = load()
    model:Play("Run", { Loop = true })
    return world, model
  end

  it("is laid over those below by its weight, whichever began first", function()
    local world, model = running()
    model:Play("Wave", { Layer = 9, Weight = 0.5 })
    local fire = model:Play("Fire", { Layer = 2, Weight = 0.25 })
    world:Tick(0.5)
    assert.close({ 20 * 0.75 + 55 * 0.25, (75.5 + 200) / 2, 3 + 2.25 }, rig.pose(model))
    fire.Weight = 0
    world:Tick(0)
    assert.close({ 20, 150, 4 }, rig.pose(model))
    assert.same({ fire }, { model:GetPlayback(2), model:GetPlayback(3) })
  end)

  it("at the bottom is laid over the pose at rest", function()
    local world, load = rig.stage()
    local model = load()
    model:Play("Wave", { Weight = 0.25, Loop = true })
    for _ = 1, 3 do
      world:Tick()
      assert.close({ 0, 125, 0 }, rig.pose(model))
    end
  end)

  it("moves only its mask, and what is under it", function()
    local world, model = running()
    model:Play("Fire", { Layer = 2, Mask = model.Nodes[2] })
    world:Tick(0.5)
    assert.close({ 55, 2, 4 }, rig.pose(model), 0)
    model:Stop()
    model:Play("Run", { Mask = model.Nodes[4] })
    world:Tick(0.25)
    assert.close({ 55, 2, 2 }, rig.pose(model), 0)
  end)

  it("adds a clip's difference from its first frame, and never piles it up", function()
    local world, model = running()
    model:Play("Fire", { Layer = 2, Additive = true, Weight = 0.5, Loop = true })
    for _ = 1, 2 do
      world:Tick(0.25)
    end
    assert.close({ 22.5, 101, 4 }, rig.pose(model))
  end)

  it("adds a turn in the joint's own space, and a change of scale", function()
    local world, load = rig.stage()
    local grow = { rig.ARM, "scale", { 0, 1 }, { 2, 2, 2, 3, 4, 2 } }
    local model = load {
      { rig.turn(rig.ARM, 1, { 0, 1, 0 }, 90, 90) },
      { rig.turn(rig.ARM, 1, { 1, 0, 0 }, 30, 70), grow },
    }
    model:Play(1)
    model:Play(2, { Layer = 2, Additive = true })
    world:Tick(0.5)
    local turn = sg.MakeRotationDegrees({ 1, 0, 0 }, 20) * sg.MakeRotationDegrees({ 0, 1, 0 }, 90)
    assert.close(turn, model.Nodes[3].LocalRotation, 1e-7)
    assert.close({ 1.5, 2, 1 }, model.Nodes[3].LocalScale)
  end)

  it("fades in, and out after its end, in steps of any length", function()
    for _, steps in ipairs { 1, 50 } do
      local world, model = running()
      local function arm_after(seconds)
        for _ = 1, steps do
          world:Tick(seconds / steps)
        end
        return rig.pose(model)[2]
      end
      local playback = model:Play("Wave", { Layer = 2, Fade = 0.5 })
      assert.close(125, arm_after(0.125))
      assert.close(150, arm_after(1.125))
      assert.is_true(playback.Done)
      assert.equal(100, arm_after(0.25))
      model.Nodes[3]:SetLocalPosition(7, 0, 0)
      assert.equal(7, arm_after(1))
    end
  end)

  it("with no fade shows its last frame, and is then gone", function()
    local world, model = running()
    model:Play("Fire", { Layer = 2 })
    world:Tick(1)
    assert.close({ 60, 4, 9 }, rig.pose(model))
    world:Tick(0.25)
    assert.close({ 10, 100, 2 }, rig.pose(model))
  end)

  it("gives way to the pose that layer 1, a script or Sample left", function()
    local world, load = rig.stage()
    local model = load()
    model.Nodes[3]:SetLocalPosition(33, 0, 0)
    model:Play("Run")
    model:Play("Fire", { Layer = 2, Loop = true })
    world:Tick(3)
    model:Stop { Layer = 2, Fade = 1 }
    world:Tick(0.5)
    assert.close({ (40 + 55) / 2, (33 + 2) / 2, 8.5 }, rig.pose(model))
    model:Sample("Walk", 1)
    world:Tick(0.5)
    assert.close({ 10, 33, 1 }, rig.pose(model), 0)
  end)

  it("does not leak into a fade of layer 1", function()
    local world, model = running()
    model:Play("Wave", { Layer = 2, Loop = true })
    world:Tick(0.5)
    model:Play("Fire", { Fade = 1 })
    model:Stop { Layer = 2 }
    world:Tick(0.25)
    assert.close(100 * 0.75 + 0.25, rig.pose(model)[2])
  end)

  it("never jumps, however often its fades are cut short", function()
    local world, model = running()
    local last = 100
    for step = 1, 200 do
      if step % 7 == 0 then
        model:Stop { Layer = 2, Fade = 1 }
      else
        model:Play(step % 2 == 0 and "Wave" or "Fire", { Layer = 2, Fade = 0.25 })
      end
      world:Tick(1 / 60)
      local arm = rig.pose(model)[2]
      assert.close(last, arm, 40)
      last = arm
    end
    model:Stop { Layer = 2, Fade = 0.5 }
    world:Tick(0.5)
    assert.equal(100, rig.pose(model)[2])
  end)

  it("stops alone, or with all the others", function()
    local world, model = running()
    local wave = model:Play("Wave", { Layer = 2, Loop = true })
    world:Tick(0.25)
    model:Stop { Layer = 1 }
    world:Tick(0.25)
    assert.close({ 10, 200, 2 }, rig.pose(model))
    assert.is_false(wave.Done)
    model:Stop()
    world:Tick(0.25)
    assert.close({ 10, 200, 2 }, rig.pose(model))
  end)

  it("fades to rest with the others, also if Stop is called in every tick", function()
    local world, model = running()
    model:Play("Wave", { Layer = 2, Loop = true })
    for _ = 1, 2 do
      model:Stop { Fade = 1 }
      world:Tick(0.25)
    end
    assert.close({ 10, 150, 2 }, rig.pose(model))
    world:Tick(0.5)
    assert.close({ 0, 100, 0 }, rig.pose(model), 0)
  end)
end)
