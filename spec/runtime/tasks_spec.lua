local host = require "spec.support.host"
local memory = require "spec.support.memory"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("tasks, timers and events", function()
  local world, log, actor

  local function note(...)
    local words = { ... }
    for place = 1, select("#", ...) do
      words[place] = tostring(words[place])
    end
    log[#log + 1] = table.concat(words, ",")
  end

  local function take()
    local text = table.concat(log, " ")
    log = {}
    return text
  end

  local function ticks(count)
    for _ = 1, count do
      world:Tick()
    end
  end

  local function spawn(class)
    local component = (class or actor) {}
    world:Spawn { Name = "Actor", Components = { component } }
    return component
  end

  local function sleeper(seconds, ...)
    local results = table.pack(...)
    return function()
      sg.Sleep(seconds)
      note("slept" .. seconds)
      return table.unpack(results, 1, results.n)
    end
  end

  before_each(function()
    world, log = scoped(sg.world { FixedStep = 1 }), {}
    actor = sg.component:Extend("actor", {
      Note = function(_, ...)
        note("method", ...)
      end,
    })
  end)

  describe("a task", function()
    it("runs up to its first wait, and gives its results to those who await it", function()
      local task = sg.Start(world, function(a, b)
        note(a, b)
        sg.Sleep(2)
        return nil, "b"
      end, 1, 2)
      sg.Start(spawn(), function()
        note(task:Await())
      end)
      assert.same({ "1,2", false }, { take(), task.Done })
      ticks(2)
      assert.same({ "true,nil,b", true }, { take(), task.Done })
      assert.same({ true, nil, "b" }, { task:Await() })
    end)

    it("resumes in the order of hooks, then of starting, and a world's last", function()
      local late, first, second = spawn(actor:Extend("late", { Order = 1 })), spawn(), spawn()
      for place, owner in ipairs { world, late, second, first, second, world } do
        sg.Start(owner, function()
          for _, seconds in ipairs { 0, 100, 0 } do
            sg.Sleep(seconds)
            note(place)
          end
        end)
      end
      ticks(102)
      assert.equal(("4 3 5 2 1 6 "):rep(3), take() .. " ")
    end)

    it("resumes at most once a tick, however often it is woken", function()
      local ping, pong = sg.event(), sg.event()
      for name, pair in pairs { a = { ping, pong }, b = { pong, ping } } do
        sg.Start(world, function()
          while true do
            pair[1]:Await()
            note(name)
            pair[2]:Signal()
          end
        end)
      end
      ping:Signal()
      ticks(2)
      assert.equal("a b a b", take())
    end)

    it("gives false if it is cancelled or raises, and the error goes to OnError", function()
      local value, owner = {}, spawn()
      local function fail_on_purpose()
        error(value)
      end
      local raising = sg.Start(owner, function()
        sg.NextTick()
        fail_on_purpose()
      end)
      local cancelled = sg.Start(world, sleeper(9))
      sg.Start(world, function()
        note(raising:Await(), cancelled:Await())
      end)
      function world.OnError(message, component, traceback, raised)
        assert.contains("in a task of actor on 'Actor'", message)
        assert.contains("fail_on_purpose", traceback)
        note(component == owner, raised == value)
        cancelled:Cancel()
      end
      ticks(10)
      assert.equal("true,true false,false", take())
    end)

    it("ends with its owner's simulation, as timers and subscriptions do", function()
      local event = sg.event()
      for _, finish in ipairs {
        function(owner)
          owner.Entity.Enabled = false
        end,
        function(owner)
          owner.Entity:Destroy()
        end,
        function(owner)
          owner:RemoveFromEntity()
        end,
        function()
          world:Close()
        end,
      } do
        local owner = spawn()
        local all = { sg.Start(owner, sleeper(1)), sg.Every(owner, 1, "Note") }
        all[3] = event:Subscribe(owner, "Note")
        owner.Entity:Clone()
        finish(owner)
        event:Signal()
        pcall(ticks, 1)
        assert.same({ true, true, true, "" }, { all[1].Done, all[2].Done, all[3].Done, take() })
      end
    end)

    it("is closed when it is cancelled, and a world's when the world closes", function()
      host.needs("close")
      local function guarded(name)
        host.closing(function()
          note(name)
        end, sleeper(9))
      end
      sg.Start(world, guarded, "cancelled"):Cancel()
      sg.Start(world, guarded, "closed")
      world:Close()
      assert.equal("cancelled closed", take())
    end)

    it("may await one of another world, but not itself", function()
      local other = scoped(sg.world())
      local theirs, own = sg.Start(other, sleeper(0, "x")), nil
      own = sg.Start(world, function()
        note(theirs:Await())
        own:Await()
      end)
      ticks(1)
      other:Tick()
      assert.raises("cannot await itself", ticks, 1)
      assert.equal("slept0 true,x", take())
    end)

    it("needs an owner that is simulating, or about to", function()
      local parked = spawn()
      parked.Entity.Enabled = false
      assert.raises("is not simulating", sg.Start, parked, print)
      assert.raises("is on no entity", sg.After, actor {}, 1, print)
      assert.raises("owner must be a component or a world", sg.Every, parked.Entity, 1, print)
      assert.raises("fn must be a function", sg.Start, world)
      function actor:OnAddedToScene()
        sg.After(self, 1, "Note")
      end
      spawn()
      ticks(1)
      assert.equal("method", take())
    end)
  end)

  describe("Race and Sync", function()
    local function contest(kind, ...)
      local branches = table.pack(...)
      return sg.Start(world, function()
        note(pcall(kind, table.unpack(branches, 1, branches.n)))
      end)
    end

    it("end in the tick of the deciding branch, and cancel the rest", function()
      contest(sg.Race, sleeper(3), sleeper(2, "a", "b"), sleeper(2))
      ticks(2)
      assert.equal("slept2 true,2,a,b", take())
      contest(sg.Sync, sleeper(2, "a", "unused"), sleeper(1), sleeper(1, "c"))
      ticks(2)
      assert.equal("slept1 slept1 slept2 true,a,nil,c", take())
    end)

    it("never start what comes after a branch that ends at once", function()
      contest(sg.Race, sleeper(1), function() end, error)
      contest(sg.Sync)
      ticks(2)
      assert.equal("true,2 true", take())
    end)

    it("pass a branch's error to the caller, and cancel the others", function()
      for _, kind in ipairs { sg.Race, sg.Sync } do
        contest(kind, sleeper(2), function()
          sg.NextTick()
          error("broke", 0)
        end)
        ticks(3)
        assert.equal("false,broke", take())
      end
    end)

    it("give OnError the stack of the branch that raised", function()
      local line
      local function faulty()
        sg.NextTick()
        line = debug.getinfo(1, "l").currentline + 1
        error("broke", 0)
      end
      function world.OnError(message, _, traceback)
        note(message, traceback:find("tasks_spec.lua:" .. line .. ":", 1, true) ~= nil)
      end
      sg.Start(world, sg.Sync, sleeper(9), function()
        sg.Race(faulty, sleeper(9))
      end)
      ticks(1)
      assert.equal("broke (in a task),true", take())
    end)

    it("are cancelled with their caller, however deep they go", function()
      local function deeper()
        sg.NextTick()
        sg.Race(deeper, sleeper(1000))
      end
      local task = sg.Start(world, deeper)
      ticks(300)
      task:Cancel()
      world:Tick(1000)
      assert.equal("", take())
      world:Snapshot() -- which raises if any task is left
    end)

    it("are refused outside a task", function()
      assert.raises("only the coroutine of a task", sg.Race, print)
      assert.raises("argument 2 must be a function", sg.Sync, print, 5)
    end)
  end)

  describe("a timer", function()
    it("fires by due time and then age, between OnPrePhysics and the tasks", function()
      function actor.OnPrePhysics()
        note("pre")
      end
      local owner = spawn()
      sg.Start(owner, sleeper(1))
      for place, seconds in ipairs { 1, 0.5, 1, 0 } do
        sg.After(world, seconds, function()
          note(place)
        end)
      end
      local named = sg.After(owner, 0.75, "Note")
      ticks(1)
      assert.same({ "pre 4 2 method 1 3 slept1", true }, { take(), named:Await() })
    end)

    it("keeps its phase at any step", function()
      for _, step in ipairs { 1 / 60, 1 / 144, 0.25, 100 } do
        local clock, count = scoped(sg.world { FixedStep = step }), 0
        sg.Every(clock, 0.02, function()
          count = count + 1
        end)
        for _ = 1, math.floor(100 / step + 0.5) do
          clock:Tick()
        end
        assert.equal(5000, count)
      end
    end)

    it("cannot hold a tick up by setting itself again", function()
      local function again()
        note(world.Time == 1)
        sg.After(world, 0, again)
      end
      sg.After(world, 0, again)
      ticks(2)
      assert.equal("true false", take())
      assert.raises("at least 0.000001", sg.Every, world, 0, again)
      assert.raises("actor has no method 'Nope'", sg.After, spawn(), 1, "Nope")
    end)

    it("holds up no other when one of the world's raises", function()
      sg.Every(world, 0.0625, function()
        note("jam")
        error("jam")
      end)
      sg.After(spawn(), 0.125, function()
        note("after")
      end)
      assert.raises({ "jam", "in a timer" }, world.Tick, world, 0.25)
      assert.equal("jam jam after jam jam", take())
    end)

    it("goes on after an error, and may cancel itself", function()
      local timer
      timer = sg.Every(spawn(), 0.25, function()
        note("fired")
        return #log == 3 and timer:Cancel() or error("jam")
      end)
      assert.raises({ "jam", "in a timer of actor" }, ticks, 1)
      assert.same({ "fired fired fired", false }, { take(), timer:Await() })
    end)
  end)

  describe("an event", function()
    it("calls those who were subscribed at the signal and still are, oldest first", function()
      local event, other, doomed = sg.event(), scoped(sg.world()), nil
      event:Subscribe(world, function(owner, ...)
        note(owner == world, ...)
        doomed:Cancel()
        event:Subscribe(world, error)
        error("first")
      end)
      event:Subscribe(other, function()
        note("other")
      end)
      doomed = event:Subscribe(world, note)
      event:Subscribe(spawn(), "Note")
      assert.raises({ "first", "in a subscriber" }, event.Signal, event, 1, nil)
      assert.equal("true,1,nil other method,1,nil", take())
    end)

    it("gives a waiter the values of the next signal only", function()
      local event = sg.event()
      event:Signal("early")
      sg.Start(world, function()
        note(event:Await())
      end)
      event:Signal("next", nil)
      event:Signal("later")
      ticks(2)
      assert.equal("next,nil", take())
    end)

    it("keeps a signal's values for a waiter whose turn comes after the next signal", function()
      local event = sg.event()
      for _, name in ipairs { "a", "b" } do
        sg.Start(world, function()
          while true do
            note(name, event:Await())
            event:Signal(name)
          end
        end)
      end
      event:Signal(1, 2)
      ticks(2)
      assert.equal("a,1,2 b,1,2 b,a a,b a,b b,a b,a", take())
    end)

    it("stops subscribers that signal it again without end", function()
      local event = sg.event()
      for _ = 1, 2 do
        event:Subscribe(world, function()
          event:Signal()
        end)
      end
      assert.raises("nested too deeply", event.Signal, event)
    end)

    it("words an error once, however many signals it passes through", function()
      local event, depth = sg.event(), 0
      event:Subscribe(world, function()
        depth = depth + 1
        assert(depth < 20, "first")
        event:Signal()
      end)
      event:Subscribe(world, function()
        error("second")
      end)
      local _, message = pcall(event.Signal, event)
      assert.matches("first", message)
      assert.equal(4, select(2, message:gsub("in a subscriber", "")))
    end)

    it("keeps neither a dropped world nor what has ended", function()
      local event, seen = sg.event(), setmetatable({}, { __mode = "k" })
      local function abandon()
        local dropped = sg.world()
        seen[dropped] = event:Subscribe(dropped, function()
          return dropped
        end) and true
        for _ = 1, 100 do
          seen[event:Subscribe(world, print)] = true
        end
        for key in pairs(seen) do
          if key ~= dropped then
            key:Cancel()
          end
        end
      end
      abandon()
      for _ = 1, 4 do
        collectgarbage()
      end
      assert.is_nil(next(seen))
    end)
  end)

  it("make no garbage in a steady tick", function()
    local event, owner = sg.event(), spawn()
    actor.Count = 0
    function actor:Add()
      self.Count = self.Count + 1
    end
    event:Subscribe(owner, "Add")
    sg.Start(owner, function()
      while true do
        event:Await()
      end
    end)
    sg.Every(owner, 0.5, function()
      event:Signal(1, 2)
    end)
    assert.equal(
      0,
      memory.allocated(function()
        world:Tick()
      end)
    )
    assert.equal(202, owner.Count)
  end)
end)
