-- Whatever a script passes, it gets a result or a clear error, and an error changes nothing.
local calls = require("tests.lua.calls")
local fixture = require("tests.lua.fixture")
local host = require("host")
local random = require("spec.support.random")
local sg = require("scenegraph")

local tests = {}

local OBJECTS = "world e group origin columns column model v r t m"
for _, area in ipairs(require("tests.lua.samples.init")) do
  OBJECTS = OBJECTS .. " " .. area.objects
end

local function trap(action)
  local metatable = {}
  for event in ("index newindex len pairs call tostring eq lt le concat mul"):gmatch("%S+") do
    metatable["__" .. event] = action
  end
  return setmetatable({}, metatable)
end

local stranger, closed = fixture.new(), fixture.new()
closed.world:Close()

-- Makers of bad values, which get the fixture.
local BAD = {
  function() end,
  function(names)
    local dead = names.world:Spawn {}
    dead:Destroy()
    return dead
  end,
  function(names)
    return names.world:GetSimulationEntity()
  end,
  function(names)
    return names.child
  end,
  function()
    local loop = {}
    loop[1], loop.Children = loop, loop
    return loop
  end,
  function()
    local loop = {}
    loop.Children = { loop }
    return { loop }
  end,
  function()
    return trap(function()
      error("a trap")
    end)
  end,
  function(names)
    return trap(function()
      names.sprung = true
      names.world:Close()
    end)
  end,
  function(names)
    return trap(function()
      names.sprung = true
      names.top:Destroy()
      return 3
    end)
  end,
}

local function add_constants(...)
  for _, value in ipairs({ ... }) do
    BAD[#BAD + 1] = function()
      return type(value) == "table" and not getmetatable(value) and { table.unpack(value) } or value
    end
  end
end
add_constants(true, false, 0, -1, 0.5, 0 / 0, math.huge, -1e308, 1e-320, 4294967296)
add_constants(math.maxinteger, math.mininteger, "", "1", "%s%n\0\xff", ("long"):rep(300))
add_constants({}, { 0 / 0, 1, 1 }, { false, {}, "x" }, os.clock, coroutine.create(next))
add_constants(io.stdout, host.userdata(), host.userdata(0), host.userdata(24), host.userdata(88))
add_constants(stranger.world, stranger.e, stranger.group, stranger.origin, stranger.component)
add_constants(stranger.clip, stranger.column, stranger.v, stranger.r, stranger.m, sg.component)
add_constants(closed.world, closed.e, closed.group, closed.origin, closed.component, closed.model)

-- Lua's own wording means that a check is missing.
local function check_message(message)
  assert(type(message) == "string", "the error is no string")
  for _, sign in ipairs({ "^scenegraph%.%S+:%d", "bad argument", "attempt to", "table index" }) do
    assert(not message:find(sign), message)
  end
end

-- The key paths of the arguments, of one more, and of all that their plain tables hold.
local function places_in(container, prefix, places)
  for key, value in next, container do
    local place = { table.unpack(prefix) }
    place[#place + 1] = key
    places[#places + 1] = place
    if type(value) == "table" and not getmetatable(value) then
      places_in(value, place, places)
    end
  end
  return places
end

local function places_of(call)
  local _, arguments = call.bind(fixture.new())
  local count = arguments.n
  arguments.n, arguments[count + 1] = nil, true
  local places = places_in(arguments, {}, {})
  -- get, set and tostring are not the library's, so their object stays.
  for i = #places, 1, -1 do
    local index = places[i][1]
    if index == 1 and call.text:find("^[gst][eo][ts]%a*%(") then
      table.remove(places, i)
    end
  end
  table.sort(places, function(a, b)
    return table.concat(a, ".") < table.concat(b, ".")
  end)
  return places
end

local function spoil(arguments, place, value)
  local container = arguments
  for depth = 1, #place - 1 do
    container = container[place[depth]]
  end
  container[place[#place]] = value
  arguments.n = math.max(arguments.n, place[1])
end

local function spoil_each_way(call, place, chosen)
  local names, before
  for kind, make in ipairs(BAD) do
    names = names or fixture.new()
    local value = make(names)
    local names_a_file = type(value) == "string" and call.text:find(":[SL][ao][va][ed]%(")
    local is_receiver = place[1] == 1 and (value == stranger.world or value == stranger.e)
    if chosen() and not names_a_file and not is_receiver then
      local callee, arguments = call.bind(names)
      before = before or fixture.snapshot(names)
      spoil(arguments, place, value)
      local succeeded, message = calls.try(callee, arguments)
      local where = ("bad value %d at %s: "):format(kind, table.concat(place, "."))
      local called_it = value == next and call.text:find("^sg%.Ease") -- so the error is its own
      if not succeeded and not names.sprung and not called_it then
        local clear, unclear = pcall(check_message, message)
        assert(clear, where .. tostring(unclear))
        fixture.check_unchanged(names, before, where .. message)
      else
        host.validate(names.world)
        pcall(names.world.Tick, names.world)
        fixture.check_usable(names)
        names, before = nil, nil
      end
    end
  end
end

function tests.each_argument_may_be_anything()
  local rng = random.new(1)
  local function chosen()
    return rng:integer(1, host.length(5, 1)) == 1
  end
  calls.each(function(call)
    for _, place in ipairs(places_of(call)) do
      spoil_each_way(call, place, chosen)
    end
  end)
end

function tests.each_operand_may_be_anything()
  for name in OBJECTS:gmatch("%S+") do
    local names = fixture.new()
    local object = names[name]
    local values = { object, names.v, names.r, names.t, names.m }
    for i, make in ipairs(BAD) do
      values[5 + i] = make(names)
    end
    for event, metamethod in pairs(debug.getmetatable(object)) do
      if type(metamethod) == "function" and event ~= "__gc" and event ~= "__close" then
        for i = 1, 5 + #BAD do
          for _, operands in ipairs({ { object, values[i], 1 }, { values[i], object, 1 } }) do
            -- Only operators can find another's value on their left.
            if operands[1] == object or event:find("^__[asmde][duiq][dblv]?$") then
              operands.n = 3
              local succeeded, message = calls.try(metamethod, operands)
              check_message(succeeded and "" or message)
            end
          end
        end
      end
    end
    fixture.check_usable(names)
  end
end

local function members_of(object)
  return debug.getmetatable(object).members or {}
end

function tests.every_function_has_a_sample_call()
  calls.make_each()
  local names, sampled = fixture.new(), {}
  -- These work only in a task; waits.lua spoils them there.
  for _, wait in ipairs({ sg.Sleep, sg.NextTick, sg.Race, sg.Sync, sg.event().Await }) do
    sampled[wait] = true
  end
  for _, call in ipairs(calls.all) do
    sampled[call.bind(names)] = true
  end
  local missing = {}
  for name in ("sg " .. OBJECTS):gmatch("%S+") do
    for key, member in pairs(name == "sg" and sg or members_of(names[name])) do
      if type(member) == "function" and not sampled[member] then
        missing[#missing + 1] = name .. "." .. key
      end
    end
  end
  assert(#missing == 0, "calls.lua lacks " .. table.concat(missing, ", "))
end

local function check_raises(cause, what, callee, arguments)
  local succeeded, message = calls.try(callee, arguments)
  assert(not succeeded, what .. " did not raise")
  assert(message:find(cause, 1, true), message)
end

function tests.dead_handles_raise()
  for ending, cause in pairs({ Destroy = "destroyed", Close = "closed" }) do
    local function finish(names)
      local victim = ending == "Close" and names.world or names.top
      victim[ending](victim)
    end
    calls.each(function(call)
      local names = fixture.new()
      local callee, arguments = call.bind(names)
      local receiver = arguments[1]
      local dies = receiver == names.e or receiver == names.top or receiver == names.child
      local closes = ending == "Close" and (receiver == names.world or receiver == names.group)
      finish(names)
      local exempt = callee == tostring
        or call.text == "e:IsValid()"
        or call.text == "e:IsSimulating()"
        or call.text == "world:Close()"
      if (dies or closes) and not exempt then
        check_raises(cause, call.text, callee, arguments)
      else
        local succeeded, message = calls.try(callee, arguments)
        check_message(succeeded and "" or message)
      end
      fixture.check_usable(names)
    end)

    local names = fixture.new()
    local index = debug.getmetatable(names.e).__index
    finish(names)
    for key, member in pairs(members_of(names.e)) do
      if type(member) ~= "function" then
        check_raises(cause, key, index, table.pack(names.e, key))
      end
    end
  end
end

function tests.metatables_are_out_of_reach()
  local names = fixture.new()
  names.entity_origin, names.bounds = sg.entity_origin, names.mesh.Bounds
  for name in (OBJECTS .. " component mesh door entity_origin bounds"):gmatch("%S+") do
    local object = names[name]
    assert(type(getmetatable(object)) ~= "table", name .. " shows its metatable")
    assert(not pcall(setmetatable, object, {}), name .. " lets its metatable be swapped")
    for _, key in ipairs({ "__index", "__gc", "members" }) do
      local found, value = pcall(function()
        return object[key]
      end)
      assert(not found or value == nil, name .. " shows " .. key)
    end
  end
end

return tests
