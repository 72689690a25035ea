-- Scripts that run in the middle of a call: finalizers, Lua origins and hooks.
local calls = require("tests.lua.calls")
local dialect = require("spec.support.dialect")
local fixture = require("tests.lua.fixture")
local host = require("host")
local random = require("spec.support.random")
local sg = require("scenegraph")

local tests = {}

local EDITS = {
  function(names)
    names.world:Close()
  end,
  function(names)
    for _, top in ipairs(names.world:GetSimulationEntity().ChildEntities) do
      top:Destroy()
    end
    names.loose:Destroy()
    names.group:Compact()
  end,
  function(names)
    for i = 1, 70 do
      names.group:Add(names.world:Spawn { Name = "Crowd" .. i, Parent = names.e })
    end
    names.world:UpdateLocalToWorld()
  end,
  function(names)
    names.e.Name = ("longer"):rep(50)
    names.child:Destroy()
    names.other.Parent = names.e
    names.world:Tick()
  end,
}

-- Makes the call with a whole collection at every allocation, and runs `edit` from the finalizer
-- of the collection numbered `turn`. Returns whether the call lasted that long.
local function interrupt(turn, edit, callee, arguments)
  local calling, edited = false, false
  local function tripwire()
    turn = turn - (calling and 1 or 0)
    if turn == 0 then
      edited = true
      pcall(edit)
    elseif turn > 0 then
      dialect.finalizer(tripwire)
    end
  end
  dialect.finalizer(tripwire)
  dialect.hurry_collector(true)
  collectgarbage()
  calling = true
  calls.try(callee, arguments)
  calling, turn = false, -1
  dialect.hurry_collector(false)
  return edited
end

function tests.a_finalizer_may_edit_in_any_call()
  local rng, interruptions = random.new(1), 0
  calls.each(function(call)
    for _, edit in ipairs(host.length(0, 1) == 1 and EDITS or { rng:pick(EDITS) }) do
      local turn = 1
      repeat
        local names = fixture.new()
        local edited = interrupt(turn, function()
          edit(names)
        end, call.bind(names))
        fixture.check_usable(names)
        interruptions = interruptions + (edited and 1 or 0)
        turn = turn + rng:integer(1, 1 + math.floor(turn * host.length(10, 1) / 10))
      until not edited
    end
  end)
  assert(interruptions > 100, "the collector is not aggressive enough")
end

local function follow_function(entity, answer)
  entity:SetOrigin({
    GetTransform = function()
      answer()
      return sg.transform {}
    end,
  })
end

function tests.an_origin_may_make_any_call()
  calls.each(function(call)
    local names = fixture.new()
    local callee, arguments = call.bind(names)
    local asked = 0
    follow_function(names.world:Spawn {}, function()
      asked = asked + 1
      calls.try(callee, arguments)
      coroutine.wrap(calls.try)(callee, arguments)
    end)
    local before = fixture.snapshot(names)
    names.world:Update()
    assert(asked > 0 and fixture.snapshot(names) == before, "the origin changed the world")
    fixture.check_usable(names)
  end)
end

function tests.an_origin_may_fail_in_any_call()
  calls.each(function(call)
    for turn = 1, math.huge do
      local names, asked = fixture.new(), 0
      local callee, arguments = call.bind(names)
      follow_function(names.top, function()
        asked = asked + 1
        assert(asked ~= turn, "the origin failed")
      end)
      local before = fixture.snapshot(names)
      local succeeded, message = calls.try(callee, arguments)
      if asked < turn then
        break
      end
      assert(not succeeded, "the origin's error was lost")
      assert(message:find("the origin failed"), message)
      fixture.check_unchanged(names, before, message)
      fixture.check_usable(names)
    end
  end)
end

function tests.an_origin_may_edit_the_arguments_of_any_call()
  calls.each(function(call)
    local names = fixture.new()
    local callee, arguments = call.bind(names)
    local spare = names.world:Spawn { Children = { {}, {}, {}, {}, {}, {}, {}, {} } }.ChildEntities
    follow_function(names.top, function()
      for _, argument in ipairs(arguments) do
        local is_plain = type(argument) == "table" and not getmetatable(argument)
        for key in pairs(is_plain and argument or {}) do
          argument[key] = nil
        end
      end
      pcall(names.group.Remove, names.group, names.other)
      pcall(names.group.Compact, names.group)
      for _, entity in ipairs(spare) do
        pcall(names.group.Add, names.group, entity)
      end
      collectgarbage()
    end)
    calls.try(callee, arguments)
    fixture.check_usable(names)
  end)
end

local HOOKS = [[OnAddedToScene OnBeginSimulation OnSimulate OnPrePhysics OnReceive OnEndSimulation
  OnRemovingFromScene]]

function tests.a_hook_may_make_any_call()
  local class = sg.component:Extend("meddler", {})
  local pending
  for hook in HOOKS:gmatch("%S+") do
    class[hook] = function()
      local job = pending
      if job and job.hook == hook then
        pending = nil
        calls.try(job.callee, job.arguments)
      end
    end
  end
  calls.each(function(call)
    for hook in HOOKS:gmatch("%S+") do
      local names = fixture.new()
      local callee, arguments = call.bind(names)
      pending = { hook = hook, callee = callee, arguments = arguments }
      local steps = {
        { names.child.AddComponents, names.child, { class {} } },
        { names.world.Tick, names.world },
        { names.top.SendDown, names.top, {} },
        { names.top.Destroy, names.top },
      }
      for _, step in ipairs(steps) do
        if pending then
          step[1](table.unpack(step, 2))
        end
      end
      assert(not pending, hook .. " did not run")
      fixture.check_usable(names)
    end
  end)
end

-- Finalizers run in the reverse order of their marking, so these find the world collected. The last
-- ones run as the Lua state closes.
function tests.a_finalizer_may_outlive_the_world()
  local finalized = 0
  local function heir(self)
    calls.try(self.callee, self.arguments)
    finalized = finalized + 1
  end
  local function bequeath(call)
    local holder = dialect.finalizer(heir)
    holder.callee, holder.arguments = call.bind(fixture.new())
    return holder
  end
  calls.each(bequeath)
  collectgarbage()
  assert(finalized == #calls.all)
  tests.heirs = {}
  for _, call in ipairs(calls.all) do
    -- Lua finalizes nothing that is made while it closes, so a new world would leak, like a file.
    if not call.text:find("^sg.world") then
      table.insert(tests.heirs, bequeath(call))
    end
  end
end

return tests
