-- Running out of memory, stack or entities, at every point of every call.
local host = require("host")
local random = require("spec.support.random")

local tests = {}

-- Lua asks a second time, after an emergency collection.
local ONCE, FOR_GOOD = 2, math.maxinteger

-- Ids are never given twice, so a second try makes other ones.
local function without_ids(snapshot)
  return (snapshot:gsub("#[1-9]%d*", "#"))
end

local function starve_each_call(drought)
  local calls, fixture = require("tests.lua.calls"), require("tests.lua.fixture")
  local rng = random.new(drought)
  local function result_of(names)
    return pcall(names.world.Stats, names.world) and without_ids(fixture.snapshot(names))
  end
  calls.each(function(call)
    local fed = fixture.new()
    calls.try(call.bind(fed))
    local expected, grants = result_of(fed), 0
    repeat
      collectgarbage() -- an emergency collection puts the next one off, and runs no finalizers
      local names = fixture.new()
      local callee, arguments = call.bind(names)
      local before = fixture.snapshot(names)
      local results =
        table.pack(host.starve(grants, drought, callee, table.unpack(arguments, 1, arguments.n)))
      local refused, succeeded, message = results[1], calls.outcome(table.unpack(results, 2, 4))
      local where = ("after %d allocations: "):format(grants)
      if refused and not succeeded then
        assert(message:find("memory") or call.text:find("Absent"), where .. message)
        fixture.check_unchanged(names, before, where .. message)
        succeeded, message = calls.try(callee, arguments)
        assert(succeeded or call.text:find("Absent"), where .. tostring(message))
      end
      assert(result_of(names) == expected, where .. "the call did not have its whole effect")
      fixture.check_usable(names)
      grants = grants + rng:integer(1, 1 + math.floor(grants / host.length(4, 1000000)))
    until not refused
  end)
end

function tests.any_allocation_may_fail_for_good()
  starve_each_call(FOR_GOOD)
end

function tests.any_allocation_may_fail_once()
  starve_each_call(ONCE)
end

local function define_witness(counts)
  local witness = require("scenegraph").component:Extend("witness", {})
  for hook, step in pairs({ OnBeginSimulation = 1, OnEndSimulation = -1 }) do
    witness[hook] = function(self)
      counts[self] = counts[self] + step
    end
  end
  function witness:OnSimulate()
    while self.Entity do
      require("scenegraph").Sleep(0.01)
    end
  end
  function witness:OnPrePhysics()
    self.Ticked = true
  end
  return witness
end

-- A hook that fails does not undo its call, so this asks only that the world goes on.
function tests.hooks_may_run_out_of_memory()
  local fixture, counts = require("tests.lua.fixture"), {}
  local witness = define_witness(counts)
  local function play(names, first, second)
    names.model:Play("Open")
    names.mover:Play()
    names.child:AddComponents({ first })
    names.world:Tick()
    names.world:Spawn { Parent = names.e, Components = { second } }
    names.e.Enabled = false
    names.e.Enabled = true
    names.e:RemoveFromParent()
    names.top:AddChild(names.e)
    names.world:Tick()
    names.e:Destroy()
  end
  for _, drought in ipairs({ ONCE, FOR_GOOD }) do
    for grants = 0, math.huge do
      collectgarbage()
      local names, first, second, third = fixture.new(), witness {}, witness {}, witness {}
      counts[first], counts[second], counts[third] = 0, 0, 0
      local refused = host.starve(grants, drought, play, names, first, second)
      names.other:AddComponents({ third })
      names.world:Tick()
      assert(third.Ticked, "ticks have stopped")
      fixture.check_usable(names)
      for component, count in pairs(counts) do
        assert(count == 0, ("after %d allocations: hooks do not pair up"):format(grants))
        counts[component] = nil
      end
      if not refused then
        break
      end
    end
  end
end

-- What the viewer asks for. A call that fails loses nothing, so the next one has it all.
function tests.inspecting_a_world_may_run_out_of_memory()
  local fixture, inspect = require("tests.lua.fixture"), debug.getregistry()["scenegraph.inspect"]
  local function prepare()
    local names = fixture.new()
    local world = names.world
    local trace = inspect.attach(world)
    world.OnError, world.Physics = function() end, error
    names.model:Play("Open")
    names.sg.After(names.component, 9, print)
    world:Tick()
    world:Raycast(2, 0, 2, 0, -1, 0)
    return names, trace
  end
  local function in_words(ok, ...)
    assert(ok, ...)
    return inspect.json { ... }
  end
  local questions = {
    casts = inspect.casts,
    marks = inspect.marks,
    attach = function(world)
      return inspect.detach(world, inspect.attach(world))
    end,
    activities = function(world)
      local entries = 0
      for _, list in pairs((inspect.activities(world, 99))) do
        entries = entries + #list
      end
      return entries
    end,
    ground = function(world)
      local navigation = inspect.navigations(world)[1]
      return navigation and inspect.base64(select(2, inspect.ground(navigation, nil, 99))[1])
    end,
    json = function()
      return inspect.json { list = { 1.5, ("x"):rep(99) } }
    end,
  }
  for name, ask in pairs(questions) do
    local expected, grants = nil, math.maxinteger
    repeat
      collectgarbage()
      local names, trace = prepare()
      local results = table.pack(host.starve(grants, FOR_GOOD, ask, names.world, trace))
      local refused = results[1]
      assert(collectgarbage("isrunning"), name .. " left the collector stopped")
      if refused then
        assert(results[2] or results[3]:find("memory"), results[3])
      end
      local answer = results[2] and in_words(table.unpack(results, 2, results.n))
        or in_words(pcall(ask, names.world, trace))
      answer = answer:gsub('"traceback":".-[^\\]"', "")
      assert(answer == (expected or answer), ("%s after %d allocations"):format(name, grants))
      fixture.check_usable(names)
      local is_done = expected and not refused
      grants, expected = expected and grants + 1 + math.floor(grants / 4) or 0, answer
    until is_done
  end
end

function tests.ticking_components_begin_with_their_entity_or_not_at_all()
  local sg = require("scenegraph")
  local class = sg.component:Extend("ticker")
  function class:OnPrePhysics()
    self.Ticked = true
  end
  local grants = 0
  repeat
    local world = sg.world()
    local a, b = class {}, class {}
    local spec = { Components = { a }, Children = { { Components = { b } } } }
    local refused, spawned = host.starve(grants, FOR_GOOD, world.Spawn, world, spec)
    world:Tick()
    assert(world:Stats().Entities == (spawned and 2 or 0), "the failed call changed the world")
    assert((a.Ticked and b.Ticked or false) == spawned, "a component missed the tick")
    world:Close()
    grants = grants + 1
  until not refused
end

function tests.opening_the_module_may_fail()
  local grants = 0
  repeat
    local _, opened, result = host.starve(grants, FOR_GOOD, require, "scenegraph")
    assert(opened or result:find("memory"), result)
    package.loaded.scenegraph = opened and result or nil -- LuaJIT leaves a mark of the failure
    collectgarbage()
    grants = grants + 1 + math.floor(grants / host.length(10, 40))
  until opened
  require("tests.lua.calls").make_each()
end

local function nested(levels, callee, ...)
  if levels == 0 then
    return callee(...)
  end
  return select(2, assert(pcall(nested, levels - 1, callee, ...)))
end

function tests.any_call_may_overflow_the_c_stack()
  local calls, fixture = require("tests.lua.calls"), require("tests.lua.fixture")
  -- Where its stack ends, Lua 5.4 skips finalizers, which would show as a leak.
  local function try_nested(levels, callee, arguments)
    collectgarbage("stop")
    local reached, succeeded, message = pcall(nested, levels, calls.try, callee, arguments)
    collectgarbage("restart")
    return reached, succeeded, message
  end
  calls.each(function(call)
    for levels = 200, 0, -1 do
      local names = try_nested(levels, os.clock, { n = 0 }) and fixture.new()
      if names then
        local callee, arguments = call.bind(names)
        local before = fixture.snapshot(names)
        local succeeded, message = select(2, assert(try_nested(levels, callee, arguments)))
        if succeeded or not (message:find("overflow") or message:find("too deeply")) then
          assert(succeeded or call.text:find("Absent"), message)
          return fixture.check_usable(names)
        end
        fixture.check_unchanged(names, before, message)
        fixture.check_usable(names)
      end
    end
    error("the call never had enough stack")
  end)
end

function tests.any_entity_may_be_one_too_many()
  local calls, fixture = require("tests.lua.calls"), require("tests.lua.fixture")
  local refusals = 0
  calls.each(function(call)
    local full = fixture.new().world:Stats().Entities
    for room = 0, math.huge do
      local names = fixture.new(full + room)
      local callee, arguments = call.bind(names)
      local before = fixture.snapshot(names)
      local succeeded, message = calls.try(callee, arguments)
      if succeeded or call.text:find("Absent") then
        break
      end
      refusals = refusals + 1
      assert(message:find("MaxEntities"), message)
      fixture.check_unchanged(names, before, message)
    end
  end)
  assert(refusals > 10, "too few calls make entities")
end

return tests
