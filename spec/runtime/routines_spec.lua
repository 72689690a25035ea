local memory = require "spec.support.memory"
local new_stage = require "spec.runtime.stage"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("a routine", function()
  local stage, world, actor, note, play, owner

  before_each(function()
    stage = new_stage()
    world, actor, note, play = stage.world, stage.actor, stage.note, stage.play
    owner = stage.spawn()
  end)

  local function waiting(wait, next_step)
    return sg.StartRoutine(owner, "Wait", wait, next_step)
  end

  it("runs its first step at once, and each later one after its wait", function()
    function actor.First(_, ...)
      note("first", ...)
      return 2, "Second"
    end
    function actor.Second(_, ...)
      note("second", select("#", ...))
      return 0
    end
    local routine = sg.StartRoutine(owner, "First", 1, nil)
    assert.same({ "first,1,nil", "First", "routine" }, { play(1), routine.Step, tostring(routine) })
    assert.same({ "second,0", "Second", false }, { play(1), routine.Step, routine.Done })
    assert.same({ "", "Second", true }, { play(1), routine.Step, routine.Done })
    assert.is_true(routine:Await())
    assert.is_true(waiting():Await())
  end)

  it("gives the next step what Await would", function()
    local event, other = sg.event(), scoped(sg.world())
    local door = assert(world:Load("docs/door.gltf"))
    local cancelled, foreign = sg.After(world, 9, print), sg.After(other, 0, function() end)
    for _, wait in ipairs {
      sg.Start(world, function()
        sg.NextTick()
        return "loot", nil
      end),
      cancelled,
      event,
      foreign,
      waiting(1),
      owner.Entity:Tween({ Scale = 2 }, 1),
      door:Play("Open", { Speed = 100 }),
    } do
      waiting(wait, "Note")
    end
    cancelled:Cancel()
    event:Signal(7, "up")
    other:Tick()
    assert.equal("false 7,up true true true true true,loot,nil", play(1))
  end)

  it("resumes in the next tick from what is done already", function()
    local done = waiting()
    function actor.Again()
      note("again")
      return done, "Again"
    end
    sg.StartRoutine(owner, "Again")
    assert.equal("again again again", play(2))
  end)

  it("takes its turn among tasks, by Order, owner and starting, whatever Go does", function()
    local late = stage.spawn(actor:Extend("late", { Order = 1 }))
    local function start(component, name)
      actor[name] = function(_, seconds)
        note(name)
        return seconds or 0, name
      end
      return sg.StartRoutine(component, name)
    end
    start(late, "d")
    local first = start(owner, "a")
    sg.Start(owner, function()
      while sg.NextTick() do
        note("b")
      end
    end)
    start(owner, "c")
    assert.equal("d a c a b c d", play(1))
    first:Go("a", 100)
    first:Go("a")
    assert.equal("a a a b c d a b c d", play(2))
  end)

  describe("that loops on seconds", function()
    local count
    before_each(function()
      count = 0
      function actor:Beat()
        count = count + 1
        return self.Period, "Beat"
      end
    end)

    it("does not drift, even past a long tick", function()
      owner.Period = 0.1
      sg.StartRoutine(owner, "Beat")
      play(1, 0.7)
      play(1400, 0.0495)
      assert.equal(1 + 700, count)
    end)

    it("carries no overshoot past Go or any other wait", function()
      function actor.Pause()
        return 0, "Beat"
      end
      owner.Period = 1.5
      local routine = waiting(0.5, "Pause")
      play(3)
      assert.equal(1, count)
      play(1)
      routine:Go("Beat")
      play(1)
      assert.equal(3, count)
    end)

    it("runs once a tick if they are shorter, and builds up no debt", function()
      owner.Period = 0.01
      sg.StartRoutine(owner, "Beat")
      play(100)
      owner.Period = 10
      play(8)
      assert.equal(102, count)
    end)
  end)

  describe("with Go", function()
    it("drops any wait, and cancels nothing", function()
      local event, timer = sg.event(), sg.After(world, 2, function() end)
      for _, wait in ipairs { 0, 2, 100, event, timer, owner.Entity:Tween({ Scale = 2 }, 2) } do
        local routine = waiting(wait, "Note")
        event:Signal()
        routine:Go("Wait", 1000, "Note")
      end
      play(1)
      event:Signal()
      assert.equal("", play(200))
      assert.same({ true, 2 }, { timer:Await(), owner.Entity.LocalScale.X })
    end)

    it("starts one that has ended, unless its owner has stopped", function()
      local routine = waiting()
      routine:Go("Wait", 1, "Note")
      assert.is_false(routine.Done)
      routine:Cancel()
      assert.is_false(routine:Await())
      routine:Go("Note", "back")
      assert.same({ "back", "Note", true }, { play(1), routine.Step, routine:Await() })
      owner.Entity.Enabled = false
      assert.raises("is not simulating", routine.Go, routine, "Note")
      world:Close()
      assert.raises("closed", routine.Go, routine, "Note")
    end)

    it("from its own step, has that step's wait ignored", function()
      function actor:Jump()
        self.Brain:Go("Wait", 2, "Note")
        return 0, "Jump"
      end
      function actor:Quit()
        self.Brain:Cancel()
        return 0, "Note"
      end
      owner.Brain = waiting(0, "Jump")
      play(2)
      assert.equal("Wait", owner.Brain.Step)
      play(1)
      assert.equal("Note", owner.Brain.Step)
      owner.Brain:Go("Quit")
      assert.same({ true, "Quit" }, { owner.Brain.Done, owner.Brain.Step })
    end)

    it("keeps its waiters waiting if it starts again before their turn", function()
      local routine = waiting(9)
      waiting(routine, "Note")
      routine:Cancel()
      routine:Go("Wait", 2)
      assert.same({ "", "true" }, { play(1), play(1) })
    end)

    it("stops one that goes on without end", function()
      function actor:Spin()
        self.Brain:Go("Spin")
      end
      owner.Brain = waiting(9)
      assert.raises("nested too deeply", owner.Spin, owner)
      assert.is_true(owner.Brain.Done)
    end)
  end)

  it("ends with its owner, even from its own step", function()
    for _, finish in ipairs {
      function(self)
        self.Entity.Enabled = false
      end,
      function(self)
        self.Entity:Destroy()
      end,
      function()
        world:Close()
      end,
    } do
      function actor:Finish()
        finish(self)
        return 0, "Note"
      end
      owner = stage.spawn()
      local routine, other = waiting(0, "Finish"), waiting(0, "Note")
      play(1)
      assert.same(
        { true, true, "Finish", "Wait" },
        { routine.Done, other.Done, routine.Step, other.Step }
      )
    end
  end)

  it("ends at an error, which goes to OnError and stops no other", function()
    function actor.Fail()
      error("on purpose")
    end
    local failing, rescued = waiting(0, "Fail"), waiting(0, "Fail")
    waiting(failing, "Note")
    local errors = 0
    function world.OnError(message, component, traceback)
      assert.contains({ "on purpose", "in a routine of actor on 'Actor'" }, message)
      assert.contains("routines_spec.lua", traceback)
      assert.equal(owner, component)
      errors = errors + 1
      if errors == 2 then
        rescued:Go("Wait", 9)
      end
    end
    assert.equal("false", play(1))
    assert.same({ 2, true, "Fail", false }, { errors, failing.Done, failing.Step, rescued.Done })
  end)

  it("says what is wrong with a step or its results", function()
    assert.raises("owner must be a component", sg.StartRoutine, world, "Tick")
    assert.raises("must be the name of a method", sg.StartRoutine, owner, print)
    assert.raises("actor has no method 'Nope'", sg.StartRoutine, owner, "Nope")
    assert.raises("actor has no method 'Nope'", waiting, 1, "Nope")
    assert.raises("second result of the step 'Wait' must be the name", waiting, 1, print)
    for _, wait in ipairs { "Note", -1, 0 / 0, math.huge, {}, owner.Entity, false } do
      assert.raises("first result of the step 'Wait' must be", waiting, wait)
    end
    assert.raises("what to wait for", waiting, nil, "Note")
    function actor.Doze()
      sg.Sleep(1)
    end
    assert.raises("A step of a routine returns", sg.StartRoutine, owner, "Doze")

    local routine = waiting(1, "Note")
    assert.raises("has no method 'Nope'", routine.Go, routine, "Nope")
    assert.is_false(routine.Done)
    actor.Note = nil
    assert.raises("the method 'Note' is gone", play, 1)
    assert.raises("cannot wait for itself", routine.Go, routine, "Wait", routine)
  end)

  it("makes no garbage, whatever it waits for", function()
    local event, done, steps = sg.event(), waiting(), 0
    local cycle = { A = { 0, "B" }, B = { event, "C" }, C = { 40, "D" }, D = { done, "A" } }
    for name, step in pairs(cycle) do
      actor[name] = function()
        steps = steps + 1
        return step[1], step[2]
      end
    end
    local routine, jumper = sg.StartRoutine(owner, "A"), waiting(event)
    local function round()
      for _ = 1, 50 do
        event:Signal(1, "two")
        jumper:Go("Wait", event, "Wait")
        jumper:Go("Wait", 5)
        world:Tick()
      end
    end
    assert.equal(0, memory.allocated(round, 5))
    assert.is_true(steps > 20 and not routine.Done)
  end)

  describe("under Restore", function()
    it("waits again for what it waited for", function()
      local event = sg.event()
      for _, wait in ipairs { 2, 100, event, sg.After(world, 3, function() end) } do
        waiting(wait, "Note")
      end
      local snapshot = world:Snapshot()
      for _ = 1, 3 do
        event:Signal("a")
        assert.same({ "a", "", "true" }, { play(1), play(1), play(1) })
        event:Signal("b")
        play(200)
        world:Restore(snapshot)
      end
    end)

    it("is as it was, though it has ended or started again since", function()
      owner.Ended, owner.Running = waiting(), waiting(1, "Note")
      owner.Cancelled = waiting(1)
      owner.Cancelled:Cancel()
      local snapshot = world:Snapshot()
      owner.Running:Cancel()
      owner.Cancelled:Go("Note")
      owner.Ended:Go("Note")
      owner.Ended:Go("Wait", 9)
      owner.Running:Go("Note")
      world:Restore(snapshot)
      assert.same({ "Wait", true }, { owner.Ended.Step, owner.Ended:Await() })
      assert.is_false(owner.Cancelled:Await())
      assert.same({ "Wait", false }, { owner.Running.Step, owner.Running.Done })
      play(1)
      assert.same({ "Note", true }, { owner.Running.Step, owner.Running:Await() })
    end)
  end)
end)
