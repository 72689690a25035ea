local new_stage = require "spec.runtime.stage"
local sg = require "scenegraph"

-- Each starts a loop that notes the signals of `hit`. `pause` gives something else to wait for
-- after a signal, or nil.
local LISTENERS = {
  task = function(stage, hit, pause)
    return sg.Start(stage.spawn(), function()
      while true do
        stage.note(hit:Await())
        local wait = pause()
        if type(wait) == "number" then
          sg.Sleep(wait)
        elseif wait then
          wait:Await()
        end
      end
    end)
  end,
  routine = function(stage, hit, pause)
    function stage.actor.Listen()
      return hit, "Hear"
    end
    function stage.actor.Hear(_, ...)
      stage.note(...)
      local wait = pause()
      return wait or hit, wait and "Listen" or "Hear"
    end
    return sg.StartRoutine(stage.spawn(), "Listen")
  end,
}

local function never() end

for kind, listen in pairs(LISTENERS) do
  describe("a " .. kind .. " that loops on an event", function()
    local stage, hit

    before_each(function()
      stage, hit = new_stage(), sg.event()
    end)

    it("gets every signal, in one turn", function()
      listen(stage, hit, never)
      hit:Signal(10)
      hit:Signal(20, nil, "c", nil)
      hit:Signal()
      hit:Signal(30)
      assert.same({ "10 20,nil,c,nil  30", "" }, { stage.play(1), stage.play(1) })
      hit:Signal(table.unpack({}, 1, 300))
      assert.equal(300, select(2, stage.play(1):gsub("nil", "")))
    end)

    it("discards the rest at any other wait", function()
      local other, wait = sg.event(), nil
      listen(stage, hit, function()
        return wait
      end)
      for _, given in ipairs { 0, other, sg.After(stage.world, 5.5, never) } do
        wait = given
        hit:Signal(1)
        hit:Signal(2)
        assert.equal("1", stage.play(1))
        hit:Signal(3)
        other:Signal(4)
        assert.equal("", stage.play(1))
      end
    end)

    it("does not hear its own signals, which would never let the tick end", function()
      listen(stage, hit, function()
        hit:Signal("echo")
      end)
      hit:Signal(1)
      assert.equal("1", stage.play(2))
    end)

    it("hears each signal once, however often it has stopped listening", function()
      local wait = 0
      listen(stage, hit, function()
        return wait
      end)
      for _ = 1, 30 do
        hit:Signal(0)
        stage.play(2)
      end
      wait = nil
      hit:Signal(1)
      assert.equal("1", stage.play(2))
    end)
  end)
end

describe("a routine's queued signals", function()
  it("are rewound", function()
    local stage, hit = new_stage(), sg.event()
    local routine = LISTENERS.routine(stage, hit, never)
    hit:Signal(1)
    hit:Signal(2)
    local snapshot = stage.world:Snapshot()
    for _ = 1, 20 do
      hit:Signal(3)
      assert.equal("1 2 3", stage.play(1))
      routine:Go("Wait", 9)
      hit:Signal(4)
      stage.world:Restore(snapshot)
    end
  end)

  it("outlast a Go from its own step, but not one from outside", function()
    local stage, hit, routine = new_stage(), sg.event(), nil
    routine = LISTENERS.routine(stage, hit, function()
      routine:Go("Listen")
    end)
    hit:Signal(1)
    hit:Signal(2)
    assert.equal("1 2", stage.play(1))
    hit:Signal(3)
    routine:Go("Listen")
    assert.equal("", stage.play(1))
  end)
end)
