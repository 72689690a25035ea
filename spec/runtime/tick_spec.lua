local host = require "spec.support.host"
local random = require "spec.support.random"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("a tick", function()
  local world, log

  local function note(text)
    log[#log + 1] = text
  end

  local function take()
    local text = table.concat(log, " ")
    log = {}
    return text
  end

  local function spawn(members)
    local instance = sg.component:Extend("actor", members) {}
    return world:Spawn { Name = "Actor", Components = { instance } }, instance
  end

  -- Notes its name in all three phases.
  local function busy(name, order)
    return spawn {
      Order = order,
      OnPrePhysics = function()
        note("pre:" .. name)
      end,
      OnSimulate = function()
        while sg.NextTick() do
          note("co:" .. name)
        end
      end,
      OnPostPhysics = function()
        note("post:" .. name)
      end,
    }
  end

  before_each(function()
    world, log = sg.world { FixedStep = 0.25 }, {}
  end)

  it("advances the time, and runs the phases in order", function()
    busy("a")
    function world.Physics(dt)
      note(("physics:%g@%g"):format(dt, world.Time))
    end
    world:Tick()
    world:Tick(1)
    assert.equal("pre:a co:a physics:0.25@0.25 post:a pre:a co:a physics:1@1.25 post:a", take())
  end)

  it("goes by Order, and then by who began first", function()
    local a = busy("a")
    busy("late", 1)
    busy("b")
    world:Tick()
    busy("early", -1)
    a.Enabled = false
    a.Enabled = true
    take()
    world:Tick()
    local expected = "pre:early pre:b pre:a pre:late"
    assert.equal(
      table.concat({ expected, (expected:gsub("pre", "co")), (expected:gsub("pre", "post")) }, " "),
      take()
    )
  end)

  it("leaves what begins in it for the next, and drops what ends in it at once", function()
    local victim, restarted
    spawn {
      OnPrePhysics = function(self)
        busy("new")
        victim:Destroy()
        restarted.Enabled = false
        restarted.Enabled = true
        self:RemoveFromEntity()
      end,
    }
    victim, restarted = busy("victim"), busy("old")
    world:Tick()
    assert.equal("", take())
    world:Tick()
    assert.equal("pre:new pre:old co:new co:old post:new post:old", take())
  end)

  it("picks up hooks that are defined late", function()
    local class = sg.component:Extend("late")
    local instance = class:Extend("later") {}
    world:Spawn { Components = { instance } }
    world:Tick()
    function instance.OnPostPhysics()
      note("instance")
    end
    function class.OnPrePhysics()
      note("class")
    end
    world:Tick()
    instance.OnPostPhysics, class.OnPrePhysics = nil, nil
    world:Tick()
    assert.equal("class instance", take())
  end)

  it("runs a hook again that an instance switched off with false", function()
    local runs = 0
    local function count()
      runs = runs + 1
    end
    local blinker = sg.component:Extend("blinker", { OnPrePhysics = count }) {}
    world:Spawn { Components = { blinker } }
    for _, case in ipairs { { false, 0 }, { count, 1 }, { false, 1 }, { nil, 2 } } do
      blinker.OnPrePhysics = case[1]
      world:Tick()
      assert.equal(case[2], runs)
    end
  end)

  it("follows a change of Order with coroutines too", function()
    local turns = ""
    local function waiter(name, wait)
      return sg.component:Extend(name, {
        OnSimulate = function()
          while true do
            wait(0)
            turns = turns .. name
          end
        end,
      })
    end
    local a, b, c = waiter("a", sg.NextTick), waiter("b", sg.Sleep), waiter("c", sg.NextTick)
    world:Spawn { Components = { a {}, b {}, c {} } }
    world:Tick()
    a.Order, b.Order = 2, 1
    world:Tick()
    assert.equal("abccba", turns)
  end)

  it("refuses to nest, and a bad step or callback", function()
    spawn {
      OnPrePhysics = function()
        world:Tick()
      end,
    }
    for _, dt in ipairs { -1, 0 / 0, math.huge, "1", false } do
      assert.raises("dt must be", world.Tick, world, dt)
    end
    assert.raises("Physics must be a function", function()
      world.Physics = 1
    end)
    assert.raises("cannot be nested", world.Tick, world)
    assert.equal(0.25, world.Time)
  end)

  it("carries on past errors, and raises the first", function()
    world.Physics = error
    spawn {
      OnPrePhysics = function()
        error("first")
      end,
    }
    busy("a")
    assert.raises({ "first", "OnPrePhysics of actor on 'Actor'" }, world.Tick, world)
    assert.equal("pre:a co:a post:a", take())
  end)

  it("says where a hook was that destroyed its entity and then raised", function()
    local shell = sg.component:Extend("shell")
    function shell:OnPrePhysics()
      self.Entity.Parent:Destroy()
      error("dud")
    end
    world:Spawn { Name = "Gun.1\n", Children = { { Name = "Shell", Components = { shell {} } } } }
    assert.raises({ "dud", "of shell on 'Gun\\.1\\x0A.Shell'" }, world.Tick, world)
  end)

  it("stops when a hook closes the world", function()
    spawn {
      OnPrePhysics = function()
        world:Close()
      end,
    }
    busy("a")
    world.Physics = note
    world:Advance(1)
    assert.equal("", take())
    assert.raises("closed", world.Tick, world)
  end)

  describe("through Advance", function()
    it("runs the steps that are due, and carries the rest over", function()
      assert.same({ 0.5, 0 }, { world:Advance(0.125), world.Time })
      assert.same({ 0.25, 0.5 }, { world:Advance(0.4375), world.Time })
      assert.raises("seconds must be", world.Advance, world)
    end)

    it("runs 8 at most, and drops the others", function()
      assert.same({ 0.5, 2 }, { world:Advance(100.125), world.Time })
      assert.same({ 0.5, 2 }, { world:Advance(0), world.Time })
      assert.same({ 0, 4 }, { world:Advance(1e308), world.Time })
    end)

    it("loses no step to rounding", function()
      local tenths = scoped(sg.world { FixedStep = 0.1 })
      assert.equal(0, tenths:Advance(0.3))
      assert.close(0.3, tenths.Time)
    end)
  end)

  describe("with coroutines", function()
    it("wakes a sleeper on the tick that is due, however late in the game", function()
      local ticks, woke = 0, nil
      world:Tick(1e6)
      spawn {
        OnSimulate = function()
          sg.Sleep(100)
          woke = ticks
        end,
      }
      repeat
        ticks = ticks + 1
        world:Tick(1 / 60)
      until woke
      assert.equal(6000, woke)
    end)

    it("wakes many in the order that they began, without those cancelled", function()
      local rng, sleepers, expected = random.new(3), {}, {}
      for id = 1, 200 do
        local ticks = rng:integer(1, 20)
        sleepers[id] = { ticks = ticks }
        sleepers[id].entity = spawn {
          OnSimulate = function()
            sg.Sleep(ticks / 4 - rng:number(0, 0.2))
            note(id .. "@" .. world.Time * 4)
          end,
        }
      end
      for id = 3, 200, 3 do
        sleepers[id].entity:Destroy()
      end
      for tick = 1, 20 do
        world:Tick()
        for id, sleeper in ipairs(sleepers) do
          expected[#expected + 1] = id % 3 ~= 0
              and sleeper.ticks == tick
              and id .. "@" .. tick + 0.0
            or nil
        end
      end
      assert.same(expected, log)
    end)

    it("takes Sleep(0) and a bare yield as a wait for the next tick", function()
      spawn {
        OnSimulate = function()
          sg.Sleep(0)
          note(world.Time)
          coroutine.yield()
          note(world.Time)
          note(sg.NextTick())
        end,
      }
      for dt = 1, 4 do
        world:Tick(dt)
      end
      assert.same({ 1, 3, 3 }, log)
    end)

    it("closes a cancelled one before OnEndSimulation", function()
      host.needs("close")
      spawn({
        OnSimulate = function()
          host.closing(function()
            note("closed")
          end, function()
            sg.Sleep(0.1)
            note("woke")
          end)
        end,
        OnEndSimulation = function()
          note("ended")
        end,
      }).Enabled =
        false
      world:Tick()
      assert.equal("closed ended", take())
    end)

    it("lets one that destroys its entity run to its next wait", function()
      spawn {
        OnSimulate = function(self)
          sg.NextTick()
          self.Entity:Destroy()
          note(tostring(self.Entity:IsValid()))
          sg.NextTick()
          note("undead")
        end,
      }
      world:Advance(1)
      assert.equal("false", take())
    end)

    it("reports an error once, with its line", function()
      spawn {
        OnSimulate = function()
          sg.NextTick()
          sg.Sleep(-1)
        end,
      }
      assert.raises({ "tick_spec.lua:", "seconds must be", "on 'Actor'" }, world.Tick, world)
      world:Tick()
    end)

    it("lets nothing else wait", function()
      assert.raises("OnSimulate", sg.Sleep, 1)
      assert.raises("OnSimulate", coroutine.wrap(sg.NextTick))
      assert.raises({ "only the coroutine", "OnBeginSimulation" }, spawn, {
        OnSimulate = function()
          spawn { OnBeginSimulation = sg.NextTick }
        end,
      })
    end)

    it("is not fooled by a script that resumes or closes one", function()
      local thread
      spawn {
        OnSimulate = function()
          thread = coroutine.running()
          while true do
            sg.Sleep(0.5)
            note(world.Time)
          end
        end,
      }
      coroutine.resume(thread)
      world:Advance(0.75)
      host.needs("close")
      coroutine.close(thread)
      world:Advance(2)
      assert.same({ 0.5 }, log)
    end)
  end)
end)
