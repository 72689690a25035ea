local memory = require("spec.support.memory")
local random = require("spec.support.random")
local rig = require("spec.api.animation.rig")
local sg = require("scenegraph")

describe("a blend", function()
  it("plays its clips in step, over the weighted mean of their durations", function()
    local world, load = rig.stage()
    local model = load()
    local playback = model:Blend { Walk = 1, Run = 3 }
    world:Tick(1.25 * 1.5)
    assert.close({ 0.25 * 10 + 0.75 * 20, 100, 0.25 * 1 + 0.75 * 4 }, rig.pose(model))
    assert.equal("Run", playback.Clip.Name)
    assert.close(0.5, playback.Time)
  end)

  it("changes its weights, and its clips, without restarting", function()
    local world, load = rig.stage()
    local model = load()
    local playback = model:Blend({ Run = 1 }, { Speed = 0.5 })
    world:Tick(0.5)
    assert.equal(playback, model:Blend { [model.Clips[1]] = 5, [2] = 0 })
    assert.same({ "Walk", 0.5, 0.5 }, { playback.Clip.Name, playback.Time, playback.Speed })
    playback.Time = 1
    model:Blend { Run = 2, Walk = 2 }
    world:Tick(0)
    assert.equal("Walk", playback.Clip.Name)
    assert.close({ 15, 100, 2.5 }, rig.pose(model))
    assert.not_equal(playback, model:Blend({ Run = 1 }, { Restart = true }))
  end)

  it(
    "counts a part that one clip leaves alone as at rest, also once that clip is dropped",
    function()
      local world, load = rig.stage()
      local model = load()
      model.Nodes[3]:SetLocalPosition(-5, 0, 0)
      model:Blend { Run = 3, Wave = 1 }
      world:Tick(0.5)
      assert.close({ 15, 125, 3 }, rig.pose(model))
      model:Blend { Run = 1 }
      world:Tick(0)
      assert.close({ 20, 100, 4 }, rig.pose(model))
    end
  )

  it("turns as a chain of slerps does, in the order of Clips, for any number of them", function()
    local world, load = rig.stage()
    local rng, clips = random.new(7), {}
    for number = 1, 20 do
      clips[number] = { { rig.ARM, "rotation", { 0, 1 }, rng:numbers(8, -1, 1) } }
    end
    local model = load(clips)
    for count = 2, 20 do
      local weights, expected, sum = {}, nil, 0
      for number = 1, count do
        weights[number] = rng:number() ^ 3
        sum = sum + weights[number]
        model:Sample(number, 0.25)
        local rotation = model.Nodes[3].LocalRotation
        expected = expected and sg.Slerp(expected, rotation, weights[number] / sum) or rotation
      end
      model:Blend(weights).Time = 0.25
      world:Tick(0)
      assert.close(expected, model.Nodes[3].LocalRotation, 1e-14)
    end
  end)

  it("takes weights of any size, and clips of no length", function()
    local world, load = rig.stage()
    local still = { { rig.LEG, "translation", { 0 }, { 4, 0, 0 } } }
    local model = load { rig.CLIPS[2], still }
    for _, weight in ipairs { 1.7e308, 5e-324 } do
      model:Blend({ weight, weight }, { Restart = true })
      world:Tick(0.25)
      assert.close({ 10, 100, 4 }, rig.pose(model))
    end
    model:Blend { 0, 1 }
    world:Tick(1)
    assert.close({ 0, 100, 4 }, rig.pose(model))
  end)

  it("fades in and out like a clip", function()
    local world, load = rig.stage()
    local model = load()
    model:Play("Wave", { Loop = true })
    world:Tick(0)
    model:Blend({ Run = 1 }, { Fade = 1 })
    world:Tick(0.5)
    assert.close({ 10, 150, 2 }, rig.pose(model))
    world:Tick(0.5)
    model:Play("Wave", { Fade = 1 })
    world:Tick(0.25)
    assert.close({ 7.5, 125, 1.5 }, rig.pose(model))
  end)

  it("makes no garbage when its weights are set in every tick", function()
    local world, load = rig.stage()
    local model, weights = load(), { Walk = 1, Run = 1 }
    local options = { Layer = 2, Mask = model.Nodes[2] }
    local function tick()
      weights.Run = (weights.Run + 0.3) % 2
      model:Blend(weights)
      model:Blend(weights, options)
      world:Tick()
    end
    assert.equal(0, memory.allocated(tick))
  end)

  it("raises for misuse", function()
    local _, load = rig.stage()
    local model = load()
    assert.raises("weights must be a table", model.Blend, model, "Run")
    assert.raises("a weight above 0", model.Blend, model, {})
    assert.raises("a weight above 0", model.Blend, model, { Run = 0 })
    assert.raises("the weight of 'Run' must be", model.Blend, model, { Run = -1, Walk = 2 })
    assert.raises("did you mean 'Run'", model.Blend, model, { run = 1 })
    assert.is_nil(model:GetPlayback())
  end)
end)
