local gltf = require("spec.persist.files.gltf")
local random = require("spec.support.random")
local rig = require("spec.api.animation.rig")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")

local UP = { 0, 1, 0 }

local function stride(seconds, length)
  return {
    rig.HIPS,
    "translation",
    { 0, seconds / 2, seconds },
    { 0, 1, 0, 0, 1.5, length / 2, 0, 1, length },
  }
end

local CLIPS = {
  { name = "Walk", stride(1, 2) },
  { name = "Run", stride(0.5, 3) },
  { name = "Idle", stride(4, 0) },
  { name = "Corner", stride(1, 2), rig.turn(rig.HIPS, 1, UP, 0, 90) },
}

describe("root motion", function()
  local world, load, folder, model, holder, hips
  before_each(function()
    world, load, folder = rig.stage()
    model = load(CLIPS, { Scale = 1 })
    holder, hips = model.Holder, model.Nodes[1]
  end)

  local function run(seconds, ticks)
    for _ = 1, ticks do
      world:Tick(seconds / ticks)
    end
    return { holder:GetGlobalPosition() }
  end

  it("moves the holder through loops, and leaves the rise in the pose", function()
    model:Play("Walk", { Loop = true, RootMotion = hips })
    assert.close({ 0, 0, 5 }, run(2.5, 7))
    assert.close({ 0, 1.5, 0 }, { hips.LocalPosition:Unpack() })
    assert.close({ 0, 0, 2005 }, run(1000, 1))
    model:GetPlayback().Speed = -1
    assert.close({ 0, 0, 2001 }, run(2, 3))
    model:GetPlayback().Time = 0
    model:Play("Walk", { Restart = false, RootMotion = false })
    assert.close({ 0, 0, 2001 }, run(1, 3))
  end)

  it("stops at the end of a clip, and follows the holder's turn and scale", function()
    holder.LocalRotation, holder.LocalScale = sg.MakeRotationDegrees(UP, 90), 3
    model:Play("Walk", { RootMotion = hips })
    assert.close({ 6, 0, 0 }, run(3, 10))
  end)

  it("turns the holder, whatever the length of a tick", function()
    model:Play("Corner", { Loop = true, RootMotion = hips })
    assert.close({ 2, 0, 2 }, run(2, 13), 1e-6)
    assert.close({ 0, 0, -1 }, { holder:GetForward() }, 1e-6)
    assert.close({ 0, 0, 0, 1 }, { hips.LocalRotation:Unpack() })
    assert.close({ 0, 0, 0 }, run(6, 1), 1e-5)
  end)

  it("keeps the bones' way through the world, under any armature", function()
    local dice = random.new(3)
    local document = gltf.animated(
      { { children = { 1 } }, { children = { 2 } }, { translation = { 1, 2, 3 } } },
      {
        {
          { 1, "translation", { 0, 1, 2 }, dice:numbers(9, -3, 3) },
          { 1, "rotation", { 0, 1, 2 }, dice:numbers(12, -1, 1) },
        },
      }
    )
    for _, mirrors in ipairs { { 1, 1 }, { -1, 1 }, { 1, -1 } } do
      local copies = {}
      for i = 1, 2 do
        local options = { Translation = { 3, 4, 5 }, Scale = { 2 * mirrors[1], 2, 2 } }
        copies[i] = assert(gltf.load(world, folder, document, options))
        copies[i].Nodes[1].LocalTransform = {
          Translation = { 1, 0, 2 },
          Rotation = sg.MakeRotationFromEulerRadians(1, 2, 3),
          Scale = { 0.5, 0.5 * mirrors[2], 0.5 },
        }
        copies[i]:Play(1, { RootMotion = i == 1 and copies[i].Nodes[2] })
      end
      for _ = 1, 9 do
        world:Tick(0.2)
        assert.close(0, copies[1].Nodes[3]:DistanceTo(copies[2].Nodes[3]), 1e-9)
      end
      assert.close(4, copies[1].Holder.LocalPosition.Y)
      assert(copies[1].Holder:DistanceTo(copies[2].Holder) > 0.1)
    end
  end)

  it("is mixed by a blend", function()
    model:Blend({ Walk = 1, Run = 1 }, { RootMotion = hips })
    assert.close({ 0, 0, 5 }, run(1.5, 9))
    model:Blend({ Walk = 1, Idle = 1 }, { Free = { Idle = true } })
    assert.close({ 0, 0, 8 }, run(3, 9))
  end)

  it("is mixed by fades and layers", function()
    model:Play("Walk", { Loop = true, RootMotion = hips })
    run(1, 1)
    model:Play("Run", { Loop = true, RootMotion = hips, Fade = 1 })
    assert.close({ 0, 0, 2 + 4 }, run(1, 7))
    model:Play("Walk", { Layer = 2, Weight = 0.5, RootMotion = hips })
    assert.close({ 0, 0, 6 + 4 }, run(1, 7))
    model:Play("Walk", { Layer = 2, Additive = true, RootMotion = hips })
    assert.close({ 0, 0, 10 + 8 }, run(1, 7))
    model:Play("Idle", { Fade = 1 })
    assert.close({ 0, 0, 18 + 3 }, run(2, 8))
  end)

  it("collides if the holder is a character", function()
    for _, box in ipairs { { { 0, -0.5, 0 }, { 40, 1, 40 } }, { { 0, 1, 5.5 }, { 9, 9, 1 } } } do
      world:Spawn { Translation = box[1], Components = { sg.collider_component { Size = box[2] } } }
    end
    holder:AddComponents { sg.character_component {} }
    model:Play("Walk", { Loop = true, RootMotion = hips })
    assert.close({ 0, 0, 2 }, run(1, 30), 0.03)
    assert.close({ 0, 0, 4.6 }, run(3, 90), 0.03)
  end)

  it("goes on in a clone, and in a saved game", function()
    model:Blend({ Corner = 1, Idle = 1 }, { RootMotion = hips, Free = { Idle = true } })
    run(0.3, 1)
    local copy, other = holder:Clone { Playing = true }, scoped(sg.world())
    holder.Name = "Holder"
    copy:SetParent(world:GetSimulationEntity())
    assert(world:Save(folder:path("game.gltf"), { Resume = true }))
    assert(other:Load(folder:path("game.gltf"), { Resume = true }))
    other:Tick(1.5)
    local place = run(1.5, 1)
    assert.same(place, { copy:GetGlobalPosition() })
    assert.same(place, { other:GetSimulationEntity():FindDescendant("Holder"):GetGlobalPosition() })
  end)

  it("needs a node of a model that has a holder", function()
    local bare = load(CLIPS)
    assert.raises("Holder", bare.Play, bare, "Walk", { RootMotion = bare.Nodes[1] })
    assert.raises("not a node", model.Play, model, "Walk", { RootMotion = bare.Nodes[1] })
    assert.raises("not a node", model.Play, model, "Walk", { RootMotion = holder })
    assert.raises("RootMotion", model.Play, model, "Walk", { RootMotion = "Hips" })
    assert.is_nil(model:GetPlayback())
  end)

  it("replays bit for bit, with free clips, fades, Reach, Aim and a continuous collider", function()
    local log, ear = {}, sg.component:Extend("ear")
    function ear.OnClipEvent(_, name)
      log[#log + 1] = name
    end
    function ear.OnOverlapBegin()
      log[#log + 1] = "crossed"
    end
    holder:AddComponents { ear {} }
    model.Nodes[3]:AddComponents { sg.collider_component { Continuous = true } }
    world:Spawn {
      Components = { ear {}, sg.collider_component { Size = { 999, 999, 0.1 }, Trigger = true } },
    }
    model.Clips[1]:AddEvent(0.25, "step")
    model.Clips[2]:AddEvent(0.05, "step")

    local function play(seed)
      local dice = random.new(seed)
      log = {}
      for _ = 1, 40 do
        if dice:chance(0.15) then
          model:Play(
            "Corner",
            { Layer = dice:integer(1, 2), Fade = 0.5, Speed = 3, RootMotion = hips }
          )
        elseif dice:chance(0.5) then
          local weights = { Walk = dice:number(), Run = dice:number(), Idle = dice:number() }
          model:Blend(
            weights,
            { Fade = 0.4, RootMotion = hips, Free = { Idle = dice:chance(0.8) } }
          )
        end
        world:Tick(dice:number(0, 0.2))
        model.Nodes[3]:Reach(dice:numbers(3, -99, 99))
        model.Nodes[4]:Aim(dice:numbers(3, -9, 9), { Weight = 0.5 })
        for _, node in ipairs(model.Nodes) do
          log[#log + 1] = ("%.17g %.17g %.17g"):format(node:TransformPoint(1, 2, 3))
        end
      end
      return table.concat(log, " ")
    end

    local snapshots, stories = {}, {}
    for chapter = 1, 5 do
      snapshots[chapter] = world:Snapshot()
      stories[chapter] = play(chapter)
    end
    assert.contains({ "step", "crossed" }, table.concat(stories))
    for _, chapter in ipairs { 3, 1, 5, 2, 2, 4 } do
      play(99)
      world:Restore(snapshots[chapter])
      assert.equal(stories[chapter], play(chapter))
    end
  end)
end)
