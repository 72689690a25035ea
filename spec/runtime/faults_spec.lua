-- Kinds of fault in a runtime. Those of cost are run at a size where the wrong cost would take
-- minutes, so they need no clock.
local dialect = require "spec.support.dialect"
local host = require "spec.support.host"
local memory = require "spec.support.memory"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"
local shell = require "spec.support.shell"

describe("the runtime", function()
  local world, root

  before_each(function()
    world = scoped(sg.world())
    root = world:GetSimulationEntity()
  end)

  local function crowd(count, parent, class)
    for _ = 1, count do
      world:Spawn { Parent = parent, Components = { class {} } }
    end
  end

  it("ends children that each destroy their dying parent", function()
    local parent, ended = world:Spawn {}, 0
    local child = sg.component:Extend("child", {
      OnEndSimulation = function()
        ended = ended + 1
        parent:Destroy()
      end,
    })
    crowd(30000, parent, child)
    parent:Destroy()
    assert.equal(30000, ended)
  end)

  it("names an entity among many namesakes by its id", function()
    local last
    crowd(3000, root, sg.component:Extend("faulty", { OnPrePhysics = error }))
    function world.OnError(message, component)
      last = { message, ("'(unnamed)' (entity #%d)"):format(component.Entity.Id) }
    end
    world:Tick()
    assert.contains(last[2], last[1])
  end)

  it("pays for the holders and the receivers, not for the meshes around them", function()
    local level, heard = world:Spawn {}, 0
    local ear = sg.component:Extend("ear", {
      OnReceive = function()
        heard = heard + 1
      end,
    })
    local prefab = world:Spawn { Parent = level, Components = { sg.mesh_component {} } }
    for _ = 1, 15 do
      prefab:Clone { Parent = prefab }
    end
    local tagged = {}
    for place = 1, 17 do
      tagged[place] = world:Spawn { Parent = level, Tags = { "exit" } }
    end
    world:Spawn { Parent = level, Components = { ear {} } }
    local parked = world:Spawn { Enabled = false, Components = { ear {} } }
    for _ = 1, 5000 do
      level:SendDown(true)
      assert(level:FindDescendantEntitiesWithTag("exit")[17] == tagged[17])
      parked:Clone({ Enabled = true }):Destroy()
      world:Tick()
    end
    assert.equal(5000, heard)
  end)

  it("stops two components that both forward an event", function()
    local function forward(self, event)
      self.Entity:SendDown(event)
    end
    local a, b = sg.component:Extend("a") {}, sg.component:Extend("b") {}
    a.OnReceive, b.OnReceive = forward, forward
    local e = world:Spawn { Components = { a, b } }
    assert.raises("nested too deeply", e.SendDown, e, 1)
    world.OnError = function() end
    e:SendDown(1)
    a.OnReceive, b.OnReceive = nil, function()
      return true
    end
    assert.is_true(e:SendDown(1))
  end)

  it("ends a dropped world later, if it is collected where no hook can nest", function()
    local ended, probe, diver = 0, sg.component:Extend("probe"), sg.component:Extend("diver")
    function probe.OnEndSimulation()
      ended = ended + 1
    end
    local doomed = { sg.world() }
    doomed[1]:Spawn { Components = { probe {} } }
    function diver:OnReceive(event)
      if not pcall(self.Entity.SendDown, self.Entity, event) and doomed[1] then
        doomed[1] = nil
        collectgarbage()
      end
    end
    world:Spawn({ Components = { diver {} } }):SendDown(1)
    collectgarbage()
    collectgarbage()
    assert.equal(1, ended)
  end)

  it("ends a dropped world at every depth where Lua runs a finalizer", function()
    local probe, dropped, ended = sg.component:Extend("probe"), 0, 0
    function probe.OnEndSimulation()
      ended = ended + 1
    end
    local function dive(depth)
      if depth > 0 then
        pcall(dive, depth - 1)
      else
        collectgarbage()
      end
    end
    local function drop_and_dive(depth, make)
      local held = { make() }
      collectgarbage()
      collectgarbage()
      table.remove(held)
      dive(depth)
    end
    for depth = 170, 200 do
      local finalized = false
      drop_and_dive(depth, function()
        return dialect.finalizer(function()
          finalized = true
        end)
      end)
      if finalized then
        dropped = dropped + 1
        drop_and_dive(depth, function()
          return sg.world():Spawn { Components = { probe {} } }
        end)
      end
    end
    collectgarbage()
    collectgarbage()
    assert.is_true(dropped > 0)
    assert.equal(dropped, ended)
  end)

  it("hands a class's new default to the core, or refuses it", function()
    local box = { Min = { -1, -1, 4 }, Max = { 1, 1, 6 } }
    local rock, lens = sg.mesh_component:Extend("rock"), sg.camera_component:Extend("lens")
    local camera, loose = lens { ZFar = 10 }, lens { ZFar = 3 }
    world:Spawn { Components = { camera } }
    world:Spawn { Components = { rock:Extend("pebble") { Bounds = box } } }
    local own = world:Spawn { Components = { rock { Bounds = box, Visible = true } } }
    rock.Visible = false
    assert.same({ own }, world:GetVisible(camera))
    assert.raises("ZFar must exceed ZNear", function()
      lens.ZNear = 50
    end)
    assert.same({ 0.1, 0.1 }, { lens.ZNear, camera.ZNear })
    lens.ZNear = 7
    assert.same({}, world:GetVisible(camera))
    assert.raises("ZFar must exceed ZNear", world.Spawn, world, { Components = { loose } })
  end)

  it("never lets an instance reach its class's table", function()
    local walker = sg.component:Extend("walker", { Path = {} })
    local first = walker {}
    first.Path = nil
    table.insert(first.Path, 1)
    walker.Late = {}
    table.insert(first.Late, 1)
    assert.same({ { 1 }, {}, {} }, { first.Path, walker({}).Path, walker.Late })
  end)

  it("calls a hook that is a callable table, as a spy is", function()
    local class = sg.component:Extend("watched", { OnPrePhysics = function() end })
    class.OnSimulate = function() end
    local hooks = { spy.on(class, "OnPrePhysics"), spy.on(class, "OnSimulate") }
    world:Spawn { Components = { class {} } }
    world:Tick()
    assert.spy(hooks[1]).was.called(1)
    assert.spy(hooks[2]).was.called(1)
  end)

  it("warns once of a misspelt hook, and of an Order on an instance", function()
    local output = shell.run({
      host.lua,
      "-e",
      [[if warn then warn "@on" end
        local class = require("scenegraph").component:Extend("door", { OnPrePhysic = print })
        class.OnPrePhysic, class.OnHit, class.OnOpened = print, print, print
        class{ Order = -5 }.Order = 1
        class{}.Order = 2]],
    })
    local warnings = {}
    for line in output.stderr:gmatch("warning: ([^\n]*)") do
      warnings[#warnings + 1] = line
    end
    assert.same({
      "door.OnPrePhysic is no hook (did you mean 'OnPrePhysics'?)",
      "door.Order is set on an instance, where it has no effect; set it on a class",
    }, warnings)
  end)

  it("gives OnError the hook's stack and what it raised", function()
    local value, seen = { code = 7 }, nil
    local function overheat()
      error(value)
    end
    local engine = sg.component:Extend("engine", {
      OnPrePhysics = function()
        overheat()
      end,
    }) {}
    world:Spawn { Components = { engine } }
    function world.OnError(_, component, traceback, raised)
      seen = { component == engine, traceback:find("overheat") ~= nil, raised == value }
    end
    world:Tick()
    assert.same({ true, true, true }, seen)
  end)

  it("parks and wakes a pool, and sends, without garbage", function()
    host.needs("close") -- without it, a waiting coroutine cannot be used again
    local spark = sg.component:Extend("spark", { OnReceive = rawequal, OnEndSimulation = type })
    function spark.OnSimulate()
      sg.Sleep(1)
    end
    local e = world:Spawn { Components = { spark {} } }
    assert.equal(
      0,
      memory.allocated(function()
        e.Enabled = false
        e.Enabled = true
        root:SendDown(1)
        e:SendUp(1)
        world:Tick()
      end)
    )
  end)

  it("lets go of classes that it has no more use for", function()
    local seen = setmetatable({}, { __mode = "k" })
    for _ = 1, 300 do
      local class = sg.component:Extend("brief")
      seen[class] = true
      world:Spawn({ Components = { class {} } }):Destroy()
    end
    collectgarbage()
    collectgarbage()
    local left = 0
    for _ in pairs(seen) do
      left = left + 1
    end
    assert.is_true(left < 100)
  end)

  it("tells whether an entity is simulating", function()
    local parent = world:Spawn {}
    local child = world:Spawn { Parent = parent }
    local answers = { child:IsSimulating() }
    parent.Enabled = false
    answers[2] = child:IsSimulating()
    answers[3] = child:RemoveFromParent():IsSimulating()
    child:Destroy()
    assert.same(
      { true, false, false, false },
      { answers[1], answers[2], answers[3], child:IsSimulating() }
    )
  end)
end)
