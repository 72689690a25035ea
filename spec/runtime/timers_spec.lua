local new_stage = require "spec.runtime.stage"
local sg = require "scenegraph"

describe("a timer", function()
  local stage, world, play, owner

  before_each(function()
    stage = new_stage()
    world, play, owner = stage.world, stage.play, stage.spawn()
  end)

  it("passes on the arguments after what it calls", function()
    sg.After(owner, 1, "Note", "a", nil, 3, nil)
    sg.Every(world, 1, function(given, ...)
      stage.note(given == world, ...)
    end, false)
    sg.After(owner, 1, function(_, ...)
      stage.note(select("#", ...))
    end, table.unpack({}, 1, 300))
    assert.equal("a,nil,3,nil true,false 300 true,false", play(2))
  end)

  it("counts down in Remaining", function()
    local once, often = sg.After(owner, 2.5, "Note"), sg.Every(owner, 0.75, "Note")
    play(1)
    assert.same({ 1.5, 0.5 }, { once.Remaining, often.Remaining })
    play(2)
    assert.same({ 0, 0.75 }, { once.Remaining, often.Remaining })
    assert.raises("read only", function()
      often.Remaining = 1
    end)
  end)

  it("stands still while it is Paused, and then keeps its period", function()
    local timer = sg.Every(owner, 2, "Note", "x")
    play(1, 0.5)
    timer.Paused = true
    timer.Paused = true
    assert.same({ "", 1.5, true, false }, { play(9), timer.Remaining, timer.Paused, timer.Done })
    timer.Paused = false
    assert.same({ "", "x", "", "x" }, { play(1), play(1, 0.5), play(1, 1.5), play(1, 0.5) })
    timer.Paused = true
    timer:Cancel()
    timer.Paused = true
    assert.same({ 0, false }, { timer.Remaining, timer.Paused })
    assert.raises("Paused must be", function()
      timer.Paused = 1
    end)
  end)

  it("cannot hold a tick up by pausing and going on", function()
    local timer
    timer = sg.Every(world, 0.25, function()
      stage.note("x")
      timer.Paused = true
      timer.Paused = false
    end)
    assert.equal("x x", play(2))
  end)

  it("is rewound with its arguments and its pause", function()
    local bag = { Gold = 1 }
    local timer = sg.After(owner, 2, function(_, given)
      given.Gold = given.Gold + 1
      stage.note(given.Gold)
    end, bag)
    local running = world:Snapshot()
    play(1)
    timer.Paused = true
    local paused = world:Snapshot()
    world:Restore(running)
    assert.same({ false, "2" }, { timer.Paused, play(2) })
    world:Restore(paused)
    assert.same({ "", 1 }, { play(5), timer.Remaining })
    timer.Paused = false
    assert.equal("2", play(1))
  end)
end)
