local gltf = require("spec.persist.files.gltf")
local memory = require("spec.support.memory")
local rig = require("spec.api.animation.rig")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")

describe("a free clip of a blend", function()
  local CLIPS = {
    { name = "Idle", rig.slide(rig.LEG, 4, 0, 0), rig.slide(rig.SPINE, 4, 0, 8) },
    { name = "Walk", rig.slide(rig.LEG, 1, 0, 1), rig.slide(rig.SPINE, 1, 0, 0) },
  }
  local FREE = { Free = { Idle = true } }

  it("does not stretch the shared cycle, and keeps its own time", function()
    local world, load = rig.stage()
    local model = load(CLIPS)
    local playback = model:Blend({ Idle = 1, Walk = 1 }, FREE)
    world:Tick(0.5)
    assert.close({ 0.5, 100, 0.25 }, rig.pose(model))
    model:Blend { Idle = 1, Walk = 1 }
    world:Tick(4.75)
    assert.close({ 1.25, 100, 0.125 }, rig.pose(model))
    assert.same({ "Idle", 1.25 }, { playback.Clip.Name, playback.Time })
    playback.Time = 3
    world:Tick(0)
    assert.close({ 3, 100, 0.125 }, rig.pose(model))
    model:Blend({ Idle = 1, Walk = 1 }, { Free = { Idle = false } })
    world:Tick(0)
    assert.close({ 1, 100, 0.125 }, rig.pose(model))
  end)

  it("sends its events by its own clock, and makes no garbage", function()
    local world, load = rig.stage()
    local model, weights = load(CLIPS), { Idle = 1 }
    local heard = rig.listen(model.Entities[1], {})
    model.Clips[1]:AddEvent(0, "start")
    model.Clips[1]:AddEvent(3, "sigh")
    for _ = 1, 7 do
      model:Blend(weights, FREE)
      world:Tick(1)
    end
    assert.same({ "start", "sigh", "start", "sigh" }, heard)
    assert.equal(
      0,
      memory.allocated(function()
        model:Blend(weights, FREE)
      end)
    )
  end)

  it("ends with a blend that does not loop", function()
    local world, load = rig.stage()
    local playback = load(CLIPS):Blend({ Idle = 1 }, { Free = FREE.Free, Loop = false })
    world:Tick(3.9)
    assert.is_false(playback.Done)
    world:Tick(0.2)
    assert.is_true(playback.Done)
  end)

  it("keeps its time in a saved game, when a patch has moved its clip", function()
    local world, _, folder = rig.stage()
    local function write(clips)
      return folder:write("hero.gltf", gltf.text(gltf.animated(rig.nodes(), clips)))
    end
    assert(world:Load(write(CLIPS))):Blend({ Idle = 1, Walk = 1 }, FREE)
    world:Tick(2.5)
    assert(world:Save(folder:path("game.gltf"), { Resume = true }))
    write { CLIPS[2], CLIPS[1] }
    local other = scoped(sg.world())
    assert(other:Load(folder:path("game.gltf"), { Resume = true }))
    other:Tick(0.25)
    local model = other:GetSimulationEntity():FindDescendant("Hips"):GetModel()
    assert.close({ 2.75, 100, 0.375 }, rig.pose(model))
  end)

  it("must be named by a key, in a blend", function()
    local _, load = rig.stage()
    local model = load(CLIPS)
    assert.raises("Idle = true", model.Blend, model, { Idle = 1 }, { Free = { "Idle" } })
    assert.raises("Nap", model.Blend, model, { Idle = 1 }, { Free = { Nap = true } })
    assert.raises("Blend only", model.Play, model, "Idle", FREE)
  end)
end)

describe("the footsteps of a blend whose weights sway", function()
  local CASES = { { 1, 0.15, 0.65 }, { -1, 0.15, 0.65 }, { 1, 0.95, 0.45 }, { 1, 0.4, 0.9 } }
  for _, case in ipairs(CASES) do
    it(("alternate once a cycle, at speed %d from %g"):format(case[1], case[2]), function()
      local world, load = rig.stage()
      local model = load {
        { name = "Walk", rig.slide(rig.LEG, 1, 0, 1) },
        { name = "Run", rig.slide(rig.LEG, 1, 0, 2) },
      }
      local heard = rig.listen(model.Entities[1], {})
      model.Clips[1]:AddEvent(0.25, "left")
      model.Clips[1]:AddEvent(0.75, "right")
      model.Clips[2]:AddEvent(case[2], "left")
      model.Clips[2]:AddEvent(case[3], "right")
      for tick = 1, 3000 do
        local sway = 0.5 + 0.4 * math.sin(tick * tick / 4000)
        model:Blend({ Walk = sway, Run = 1 - sway }, { Speed = case[1] })
        world:Tick(1 / 30)
      end
      assert.close(200, #heard, 1)
      for i = 2, #heard do
        assert(heard[i] ~= heard[i - 1], "the same foot twice, at step " .. i)
      end
    end)
  end
end)

describe("a fade between a spinning bone and a still one", function()
  local function spin(seconds)
    local times, keys = {}, {}
    for key = 0, 6 * seconds / 0.6 do
      times[key + 1] = key / 10
      table.move({ sg.MakeRotationDegrees({ 0, 1, 0 }, key * 60):Unpack() }, 1, 4, #keys + 1, keys)
    end
    return { rig.ARM, "rotation", times, keys }
  end
  local CLIPS = {
    { name = "Spin", spin(0.6) },
    { name = "Still", rig.turn(rig.ARM, 0.1, { 1, 0, 0 }, 0, 0) },
    { name = "Tilted", rig.turn(rig.ARM, 0.1, { 1, 0, 0 }, 7, 7) },
  }

  for name, start in pairs {
    ["out of the spin"] = function(model, fade)
      model:Play("Still", { Fade = fade })
    end,
    ["to a tilted pose"] = function(model, fade)
      model:Play("Tilted", { Fade = fade })
    end,
    ["to the rest pose"] = function(model, fade)
      model:Stop { Fade = fade }
    end,
    ["over it and back"] = function(model, fade)
      model:Play("Tilted", { Layer = 2, Fade = fade, Speed = 0.1 / (fade + 0.1) })
    end,
  } do
    it("never flips it: " .. name, function()
      local world, load = rig.stage()
      local model = load(CLIPS)
      local arm = model.Nodes[3]
      for _, fade in ipairs { 0.2, 0.9 } do
        for lead = 1, 36, 2 do
          model:Stop()
          model:Play("Spin", { Loop = true })
          world:Tick(lead / 60)
          start(model, fade)
          for _ = 1, (2 * fade + 0.2) * 60 do
            local x, y, z, w = arm.LocalRotation:Unpack()
            world:Tick(1 / 60)
            local a, b, c, d = arm.LocalRotation:Unpack()
            local cosine = math.abs(x * a + y * b + z * c + w * d)
            assert(cosine > math.cos(math.rad(30 / 2)), "it jumped")
          end
        end
      end
    end)
  end
end)
