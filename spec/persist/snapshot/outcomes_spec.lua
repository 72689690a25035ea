-- What a playback, a tween or a timer shows must not depend on when a script last looked at it.
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")

local world, door

before_each(function()
  world = scoped(sg.world { FixedStep = 0.25 })
  door = assert(world:Load("docs/door.gltf"))
end)

describe("a playback that nobody has read", function()
  -- stylua: ignore
  local ENDINGS = {
    ["its model is destroyed"] = function() door.Entities[1]:Destroy() end,
    ["it is stopped"] = function() door:Stop() end,
    ["it is faded out"] = function() door:Stop { Layer = 2, Fade = 1 } end,
    ["it is replaced"] = function() door:Play("Close", { Layer = 2, Fade = 1 }) end,
    ["it is cancelled"] = function() door:GetPlayback(2):Cancel() end,
    ["the node that it moves is destroyed"] = function() door.Nodes[2]:Destroy() world:Tick() end,
  }

  for ending, finish in pairs(ENDINGS) do
    it("keeps its last state when " .. ending .. ", however it is rewound", function()
      local p = door:Play("Open", { Layer = 2 })
      world:Tick()
      local before = world:Snapshot()
      world:Tick()
      p.Weight = 0.5
      finish()
      world:Tick()
      assert.same({ 0.5, 0.5, true }, { p.Time, p.Weight, p.Done })
      local after = world:Snapshot()

      world:Restore(before)
      world:Tick(0.5)
      finish()
      assert.same({ 0.75, 1, true }, { p.Time, p.Weight, p.Done })
      world:Restore(after)
      assert.same({ 0.5, 0.5, true }, { p.Time, p.Weight, p.Done })
      world:Restore(before)
      assert.same({ 0.25, false }, { p.Time, p.Done })
    end)
  end

  it("keeps its last state when a Restore takes it back", function()
    local snapshot, p = world:Snapshot(), door:Play("Open")
    world:Tick()
    world:Restore(snapshot)
    assert.same({ 0.25, true }, { p.Time, p.Done })
  end)

  it("keeps its last state when the world is closed", function()
    local p = door:Play("Open")
    world:Tick()
    world:Close()
    assert.same({ 0.25, true }, { p.Time, p.Done })
  end)

  it("knows that it ran to its end", function()
    local p = door:Play("Open")
    world:Tick(2)
    door.Entities[1]:Destroy()
    assert.same({ 1, true }, { p.Time, p:Await() })
  end)

  it("is not mistaken for one whose Play failed", function()
    assert.raises("Mask", door.Play, door, "Open", { Mask = world:Spawn {} })
    local p = door:Play("Close")
    assert.is_true(p == door:GetPlayback() and p.Clip.Name == "Close")
  end)
end)

describe("an outcome", function()
  it("is that of the timeline that is restored", function()
    local tickets = {
      sg.After(world, 1, function() end),
      world:Spawn({}):Tween({ Scale = 2 }, 1),
      door:Play("Open"),
    }
    local function outcomes()
      return { tickets[1]:Await(), tickets[2]:Await(), (tickets[3]:Await()) }
    end
    local running = world:Snapshot()
    world:Tick(2)
    local finished = world:Snapshot()
    world:Restore(running)
    for _, ticket in ipairs(tickets) do
      ticket:Cancel()
    end
    local cancelled = world:Snapshot()
    world:Restore(finished)
    assert.same({ true, true, true }, outcomes())
    world:Restore(cancelled)
    assert.same({ false, false, false }, outcomes())
  end)
end)

describe("a timer or a tween whose owner is destroyed", function()
  it("shows the same whether or not it was read before, and is rewound", function()
    local seen = {}
    for _, is_read in ipairs { false, true } do
      local owner = sg.component:Extend("owner") {}
      local e = world:Spawn { Components = { owner } }
      local timer, tween = sg.After(owner, 1, print), e:Tween({ Scale = 2 }, 1)
      local function look()
        return { timer.Remaining, timer.Paused, tween.Remaining, tween.Paused }
      end
      world:Tick()
      local snapshot = world:Snapshot()
      world:Tick()
      timer.Paused, tween.Paused = true, true
      seen[is_read] = is_read and look()
      e:Destroy()
      seen[is_read] = look()
      world:Restore(snapshot)
      assert.same({ 0.75, false, 0.75, false }, look())
      e:Destroy()
    end
    assert.same(seen[false], seen[true])
  end)
end)

describe("a ring of snapshots", function()
  it("stays the same size while unique tags, tweens and playbacks come and go", function()
    local ring, e, count = {}, world:Spawn {}, 0
    local function play(frames)
      for _ = 1, frames do
        count = count + 1
        e:AddTag("tag " .. count)
        e.Data.Tween, e.Data.Playback = e:Tween({ Scale = 2 }, 1), door:Play("Open")
        ring[count % 4] = world:Snapshot(ring[count % 4])
        e:RemoveTag("tag " .. count)
        world:Tick()
        if count % 50 == 0 then
          collectgarbage()
        end
      end
      return world:Stats().Bytes, collectgarbage("count")
    end
    local bytes, kilobytes = play(100)
    local later_bytes, later_kilobytes = play(500)
    assert.near(bytes, later_bytes, 64)
    assert.near(kilobytes, later_kilobytes, 20)
    world:Restore(ring[(count - 2) % 4])
    assert.same({ "tag " .. count - 2 }, e:GetTags())
  end)
end)
