local memory = require("spec.support.memory")
local rig = require("spec.api.animation.rig")
local sg = require("scenegraph")

describe("a playback", function()
  it("tells its clip, time, speed and weight", function()
    local world, load = rig.stage()
    local model = load()
    assert.is_nil(model:GetPlayback())
    local playback = model:Play("Walk", { Speed = 2 })
    world:Tick(0.25)
    assert.equal(playback, model:GetPlayback())
    assert.equal(model.Clips[1], playback.Clip)
    assert.same(
      { 0.5, 2, 1, false },
      { playback.Time, playback.Speed, playback.Weight, playback.Done }
    )
  end)

  it("changes speed without a jump", function()
    local world, load = rig.stage()
    local model = load()
    local playback = model:Play("Walk", { Loop = true })
    world:Tick(0.5)
    playback.Speed = -0.5
    world:Tick(0.5)
    assert.close({ 2.5, 100, 0.25 }, rig.pose(model))
    playback.Speed = 0
    world:Tick(9)
    assert.close(0.25, playback.Time)
  end)

  it("wraps a time that is written if it loops, and else holds it to the clip", function()
    local world, load = rig.stage()
    local model = load()
    local playback = model:Play("Walk", { Loop = true })
    for written, read in pairs { [5] = 1, [-0.5] = 1.5, [2] = 0 } do
      playback.Time = written
      assert.equal(read, playback.Time)
    end
    playback = model:Play("Walk")
    playback.Time = -3
    assert.equal(0, playback.Time)
    playback.Time = 7
    world:Tick(0)
    assert.is_true(playback.Done)
    assert.close({ 20, 100, 2 }, rig.pose(model))
  end)

  it("is done once it ends, is replaced, stopped or cancelled, or its model goes", function()
    local world, load = rig.stage()
    for _, finish in ipairs {
      function(model)
        model:Play("Run")
      end,
      function(model)
        model:Stop()
      end,
      function(model)
        model:Stop { Fade = 1 }
      end,
      function(model)
        model:GetPlayback():Cancel()
      end,
    } do
      local model = load()
      local playback = model:Play("Walk")
      world:Tick(0.5)
      finish(model)
      world:Tick(0.25)
      playback.Time, playback.Speed = 1, 3
      assert.same({ true, 0.5, 1 }, { playback.Done, playback.Time, playback.Speed })
    end
    local ending, doomed = load(), load()
    local ended, orphan = ending:Play("Run"), doomed:Play("Walk")
    doomed.Entities[1]:Destroy()
    assert.is_true(orphan.Done)
    assert.is_true(doomed:Play("Run").Done)
    world:Tick(5)
    assert.same({ true, 1 }, { ended.Done, ended.Time })
    assert.is_nil(ending:GetPlayback())
  end)

  it("cannot cancel what replaced it", function()
    local _, load = rig.stage()
    local model = load()
    local first, second = model:Play("Walk"), model:Play("Walk")
    first:Cancel()
    assert.is_false(second.Done)
  end)

  it("with Restart = false in every tick, gives the poses of one Play, and no garbage", function()
    local world, load = rig.stage()
    local once, often = load(), load()
    local options = { Loop = true, Fade = 0.25, Restart = false }
    once:Play("Run", options)
    local playback = often:Play("Run", options)
    for _ = 1, 90 do
      assert.equal(playback, often:Play("Run", options))
      world:Tick(1 / 60)
      assert.same(rig.pose(once), rig.pose(often))
    end
    local function tick()
      often:Play("Run", options).Speed = 2
      often.Entities[1]:GetModel():GetPlayback().Weight = 0.5
      world:Tick()
    end
    assert.equal(0, memory.allocated(tick))
  end)

  it("with Restart = false, takes the options given and keeps the others", function()
    local _, load = rig.stage()
    local model = load()
    local playback = model:Play("Run", { Speed = 2, Weight = 0.5 })
    model:Play("Run", { Restart = false, Speed = 3 })
    assert.same({ 3, 0.5 }, { playback.Speed, playback.Weight })
    assert.not_equal(playback, model:Play("Walk", { Restart = false }))
  end)

  it("with Restart = false, leaves a clip that has ended, until it is stopped", function()
    local world, load = rig.stage()
    local model = load()
    local playback = model:Play("Run", { Restart = false })
    world:Tick(2)
    assert.equal(playback, model:Play("Run", { Restart = false }))
    world:Tick(0.5)
    assert.close({ 40, 100, 8 }, rig.pose(model))
    model:Stop()
    assert.is_false(model:Play("Run", { Restart = false }).Done)
  end)

  it("raises for misuse, and changes nothing", function()
    local world, load = rig.stage()
    local model = load()
    local playback = model:Play("Walk")
    for text, options in pairs {
      ["Layer must be a whole number from 1"] = { Layer = 0 },
      ["Weight must be a number from 0 to 1"] = { Weight = 2 },
      ["Restart must be"] = { Restart = 0 },
      ["Additive must be"] = { Additive = "yes" },
      ["Mask must be an entity"] = { Mask = "Arm" },
      ["('Rock') is not a node of the model"] = { Mask = world:Spawn { Name = "Rock" } },
      ["another world"] = { Mask = sg.world():Spawn {} },
    } do
      assert.raises(text, model.Play, model, "Run", options)
    end
    assert.raises("did you mean 'Layer'", model.Stop, model, { layer = 1 })
    assert.raises("layer must be", model.GetPlayback, model, 1.5)
    for key, value in pairs { Time = 0 / 0, Speed = "fast", Weight = -1, Clip = 1, Done = true } do
      assert.raises(key, function()
        playback[key] = value
      end)
    end
    assert.equal(playback, model:GetPlayback())
  end)
end)
