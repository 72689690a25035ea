-- What scripts hear of events and ends. tests/animation has the cases of when an event is passed.
local memory = require("spec.support.memory")
local rig = require("spec.api.animation.rig")
local sg = require("scenegraph")

local function on_event(entity, hook)
  entity:AddComponents { sg.component:Extend("ear", { OnClipEvent = hook }) {} }
end

describe("OnClipEvent", function()
  it("reaches the first top entity and those above it, nearest first", function()
    local world, load = rig.stage()
    local model, heard = load(nil, { Scale = 1 }), {}
    rig.listen(world:GetSimulationEntity(), heard, "world ")
    rig.listen(model.Holder, heard, "holder ")
    rig.listen(model.Nodes[1], heard, "hips ")
    rig.listen(model.Nodes[2], heard, "spine ")
    model.Clips[2]:AddEvent(0.5, "step")
    model:Instantiate().Clips[2]:AddEvent(0.5, "step")
    model:Sample("Run", 0.5)
    model:Play("Run")
    world:Tick(1)
    assert.same({ "hips step", "holder step", "world step" }, heard)
  end)

  it("comes once a pass, at either speed, in short ticks and long", function()
    for speed, expected in pairs { [1] = "ababababab", [-1] = "babababab" } do
      for ticks, dt in pairs { [294] = 1 / 60, [2] = 2.45 } do
        local world, load = rig.stage()
        local model = load()
        local heard = rig.listen(model.Nodes[1], {})
        model.Clips[2]:AddEvent(0, "a")
        model.Clips[2]:AddEvent(0.25, "b")
        model:Play("Run", { Loop = true, Speed = speed })
        for _ = 1, ticks do
          world:Tick(dt)
        end
        assert.equal(expected, table.concat(heard))
      end
    end
  end)

  it("comes after all posing, with the playback", function()
    local world, load = rig.stage()
    local first, seen = load(), nil
    local second, box = first:Instantiate(), world:Spawn {}
    on_event(first.Nodes[1], function(_, _, playback)
      seen = { playback, rig.pose(second)[3], box.LocalPosition.X }
    end)
    first.Clips[2]:AddEvent(1, "end")
    local playback = first:Play("Run")
    second:Play("Run")
    box:Tween({ Translation = { 3, 0, 0 } }, 1)
    world:Tick(1)
    assert.same({ playback, 8, 3 }, seen)
  end)

  it("may play, destroy the model, raise, or close the world", function()
    local world, load = rig.stage()
    local model = load()
    local heard = rig.listen(world:GetSimulationEntity(), {})
    for place, name in ipairs { "play", "raise", "destroy", "late" } do
      model.Clips[1]:AddEvent(place / 4, name)
    end
    local playback = model:Play("Walk")
    on_event(model.Nodes[1], function(self, name, given)
      assert(given == playback and name ~= "raise", "a fault in the hook")
      model:Play("Run")
      if name == "destroy" then
        self.Entity:Destroy()
      end
    end)
    assert.raises({ "OnClipEvent", "a fault in the hook" }, world.Tick, world, 2)
    assert.same({ "play", "raise", "destroy" }, heard)

    local last = model:Instantiate()
    on_event(last.Nodes[1], function()
      world:Close()
    end)
    last:Play("Walk")
    world:Tick(2)
    assert.equal(3, #heard)
  end)

  it("makes no garbage", function()
    local world, load = rig.stage()
    local model, count = load(), 0
    on_event(model.Nodes[1], function()
      count = count + 1
    end)
    model.Clips[2]:AddEvent(0.5, ("a long name "):rep(10))
    model:Play("Run", { Loop = true })
    local function tick()
      world:Tick(1)
    end
    assert.equal(0, memory.allocated(tick, 100))
    assert.equal(101, count)
  end)
end)

describe("AddEvent", function()
  it("takes a time within the clip, as float32 rounds its end", function()
    local world, load = rig.stage()
    local model = load { { rig.slide(rig.LEG, 0.7, 0, 1) } }
    local clip, heard = model.Clips[1], rig.listen(model.Nodes[1], {})
    assert.raises("time must be from 0 to the clip's Duration", clip.AddEvent, clip, 0.71, "late")
    assert.raises("time must be", clip.AddEvent, clip, -1, "early")
    assert.raises("name must be a string", clip.AddEvent, clip, 0, 1)
    assert.raises("self must be a clip", clip.AddEvent, 0, "dot")
    clip:AddEvent(0.7, "end")
    model:Play(1)
    world:Tick(1)
    assert.same({ "end" }, heard)
  end)
end)

describe("Await on a playback", function()
  it("returns whether it reached its end, in the tick in which it is done", function()
    local world, load = rig.stage()
    local model, results = load(), {}
    sg.Start(world, function()
      for place = 1, 3 do
        local playback = model:Play("Run", { Layer = place, Fade = 0.5 })
        results[place] = playback:Await()
        assert.equal(results[place], playback:Await())
      end
    end)
    world:Tick(1)
    assert.same({ true }, results)
    model:Stop { Layer = 2 }
    world:Tick(0)
    world:Tick(1)
    assert.same({ true, false, true }, results)
  end)

  it("returns true though an event at the end has played the next clip", function()
    local world, load = rig.stage()
    local model, result = load(), nil
    model.Clips[2]:AddEvent(1, "end")
    on_event(model.Nodes[1], function()
      model:Play("Walk")
    end)
    sg.Start(world, function()
      result = model:Play("Run"):Await()
    end)
    world:Tick(1)
    assert.is_true(result)
  end)
end)
