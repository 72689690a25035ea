-- Under LuaJIT, replaces the hot functions of the binding with ones that it can compile. Each tries
-- the calls that src/lua/compiled lists for it, and otherwise tail-calls the ordinary function, so
-- that errors are the same.
--
-- The functions are written as text, because LuaJIT compiles closures that share their code less
-- well. None uses `next`, which older builds miscompile. None tail-calls on its way to a result,
-- since a trace may hold only a few such calls. A script can reach their environment, so it is
-- empty: they have only upvalues.

local native = require "scenegraph.native"

local format, concat = string.format, table.concat

---@class sg.CompiledForm One way to pass an argument: the type of each Lua value that it takes.
---@field [integer] string
---@field pass? string What C is given, where %s stands for those values.

local XYZ = { "number", "number", "number", pass = "nil, %s" }
local XYZW = { "number", "number", "number", "number", pass = "nil, %s" }
local VECTOR3 = { "vector3", pass = "%s, 0, 0, 0" }
local ENTITY = { "entity", pass = "%s, 0, 0, 0" }

---By the names in src/lua/compiled/calls.h. `c` is their C type, if it is not a pointer.
---@type table<string, { c: string?, [integer]: sg.CompiledForm }>
local ARGUMENTS = {
  double = { c = "double", { "number" } },
  a_space = { c = "int", { "space", pass = "SPACES[%s]" } },
  a_world = { { "world" } },
  an_entity = { { "entity" } },
  a_vector3 = { { "vector3" } },
  a_rotation = { { "rotation" } },
  a_transform = { { "transform" } },
  VECTOR = { c = "void *, double, double, double", XYZ, VECTOR3 },
  TARGET = { c = "void *, double, double, double", XYZ, VECTOR3, ENTITY },
  ROTATION = {
    c = "void *, double, double, double, double",
    XYZW,
    { "rotation", pass = "%s, 0, 0, 0, 0" },
  },
}

local CHECKS = { number = 'type(%s) == "number"', space = "SPACES[%s]" }

---@class sg.CompiledResult
---@field body string Makes the call, whose arguments replace $. Returns true and the results.
---@field names string Of the results.
---@field finish? string Returns them to the script.

---All calls share `out`, so it is read before anything is tested: a failed test leaves the trace,
---which may run a finalizer, which may make another call.
---
---The store that follows keeps the reads where they are. On x86, LuaJIT may merge a read into the
---instruction that uses its value, even past another call, but never past a store.
---@return sg.CompiledResult
local function numbers(names, reads, results)
  local body = "local done = call($, out); local %s = %s; out[0] = 0; return done ~= 0, %s"
  return { body = format(body, names, reads, results or names), names = names }
end

---@return sg.CompiledResult
local function new_value(name)
  return { body = format("local a = new_%s(); return a and call($, a) ~= 0, a", name), names = "a" }
end

local NO_RESULT = { body = "return call($) ~= 0", names = "_", finish = "return" }

---@type table<string, sg.CompiledResult>
local RESULTS = {
  one_boolean = numbers("a", "out[0]", "a ~= 0"),
  one_number = numbers("a", "out[0]"),
  three_numbers = numbers("a, b, c", "out[0], out[1], out[2]"),
  four_numbers = numbers("a, b, c, d", "out[0], out[1], out[2], out[3]"),
  new_vector3 = new_value("vector3"),
  new_rotation = new_value("rotation"),
  new_transform = new_value("transform"),
  -- If no script has seen the entity yet, the ordinary function makes its handle.
  hit_or_nil = {
    body = [[
      local done = call($, out)
      local slot, id, distance, x, y, z = out[0], out[1], out[2], out[3], out[4], out[5]
      out[0] = 0
      if done == 0 or slot == 0 then return done ~= 0 end
      local handle = (handles[p1] or find_handles(p1))[slot]
      return handle and is_handle_of(handle, id) ~= 0, handle, distance, x, y, z]],
    names = "a, b, c, d, e",
    finish = "if a then return a, b, c, d, e end return nil",
  },
}

local BLANKS = [[
local blanks, count = {}, 0
return function()
  if count <= 0 then count = make_blanks(blanks, metatable) end
  local blank = blanks[count]
  blanks[count], count = false, count - 1
  return blank
end]]

local FIND_HANDLES = [[
return function(of)
  local found = get_handles(of) or {}
  handles[of] = found
  return found
end]]

local INDEX = [[
return function(self, key)
  local get = getters[key]
  if get then
    local done, value = get(self)
    if done then return value end
  else
    local member = members[key]
    if type(member) == "function" then return member end
  end
  return ordinary(self, key)
end]]

local NEW_INDEX = [[
return function(self, key, value)
  local set = setters[key]
  if not (set and set(self, value)) then return ordinary(self, key, value) end
end]]

-- `advance` is a function so that it is compiled even where a hook keeps the loop from being.
local ROSTER_LOOP = [[
local function advance(high, low)
  return (next_on_roster(high, low))
end
return function(high, low, components, name, dt)
  while true do
    local index = advance(high, low)
    local component = components[index]
    if index == 0 then return end
    local hook = component and component[name]
    if hook then hook(component, dt) end
  end
end]]

local parts, libraries ---@type table, table
local shared = { type = type, select = select, SPACES = { object = 0, inertial = 1, world = 2 } }

---Runs the text, in which the names in `own` and `shared` are locals.
---@param text string
---@param own table<string, any>
---@return function
local function build(text, own)
  local names, values = {}, {}
  for name in string.gmatch(text, "[%a_][%w_]*") do
    local value = own[name] or shared[name]
    if value and not names[name] then
      names[#names + 1], names[name], values[#values + 1] = name, true, value
    end
  end
  text = format("local %s = ...; %s", concat(names, ", "), text)
  local chunk = assert(libraries.loadstring(text, "=scenegraph.compiled"))
  return (libraries.setfenv(chunk, {})(libraries.unpack(values)))
end

---@class sg.CompiledCase A call with one form for each argument.
---@field try function Checks the types of its arguments, and returns true and any results if done.
---@field count integer How many arguments.
---@field result sg.CompiledResult

---@param call function
---@param forms sg.CompiledForm[]
---@param result sg.CompiledResult
---@return sg.CompiledCase
local function new_case(call, forms, result)
  local names, checks, passed = {}, {}, {}
  for i, form in ipairs(forms) do
    for _, kind in ipairs(form) do
      local name = "p" .. #names + 1
      names[#names + 1] = name
      -- A userdata of any type would pass for a pointer, so this check is what keeps C safe.
      checks[#names] = format(CHECKS[kind] or ("metatable_of(%s) == " .. kind), name)
    end
    passed[i] = format(form.pass or "%s", concat(names, ", ", #names - #form + 1))
  end
  local body = string.gsub(result.body, "%$", concat(passed, ", "))
  local text = "return function(%s) if %s then %s end end"
  text = format(text, concat(names, ", "), concat(checks, " and "), body)
  return { try = build(text, { call = call }), count = #names, result = result }
end

---Adds a case for each way to pass the arguments of an entry of the list.
---@param cases sg.CompiledCase[]
---@param entry { parameters: string, address: lightuserdata }
local function add_cases(cases, entry)
  local arguments, c_types, result = {}, {}, NO_RESULT
  for name in string.gmatch(entry.parameters, "([%w_]+)[^,]*") do
    local argument = ARGUMENTS[name]
    arguments[#arguments + 1], result = argument, argument and result or assert(RESULTS[name])
    c_types[#c_types + 1] = argument and argument.c or "void *"
  end
  local call = parts.cast(format("int (*)(%s)", concat(c_types, ", ")), entry.address)
  local forms = {}
  local function choose(place)
    if place > #arguments then
      cases[#cases + 1] = new_case(call, forms, result)
      return
    end
    for _, form in ipairs(arguments[place]) do
      forms[place] = form
      choose(place + 1)
    end
  end
  choose(1)
end

---@param cases sg.CompiledCase[]
---@param ordinary function
---@return function
local function new_function(cases, ordinary)
  local lines, own = { 'return function(...) local count = select("#", ...)' }, {}
  for i, case in ipairs(cases) do
    local names = case.result.names
    local line = "if count == %d then local done, %s = try%d(...); if done then %s end end"
    lines[i + 1] = format(line, case.count, names, i, case.result.finish or ("return " .. names))
    own["try" .. i] = case.try
  end
  lines[#lines + 1], own.ordinary = "return ordinary(...) end", ordinary
  return (build(concat(lines, "\n"), own))
end

---@param owner string A type, or "sg".
---@param uses table<"call"|"get"|"set", table<string, sg.CompiledCase[]>>
local function replace_members(owner, uses)
  local metatable = shared[owner]
  local members, replaced = metatable and metatable.members or native.module, {}
  for name, cases in next, uses.call do
    local holder = members[name] and members or metatable
    replaced[name] = members[name]
    holder[name] = new_function(cases, holder[name])
  end
  parts.list_members(replaced) -- so that errors still name them
  if not metatable then
    return
  end
  local own = { members = members, getters = {}, setters = {}, ordinary = metatable.__index }
  for name, cases in next, uses.get do
    own.getters[name] = cases[1].try
  end
  for name, cases in next, uses.set do
    own.setters[name] = cases[#cases].try -- the form that takes one value
  end
  metatable.__index = build(INDEX, own)
  if next(own.setters) then
    own.ordinary = metatable.__newindex
    metatable.__newindex = build(NEW_INDEX, own)
  end
end

local function share_parts()
  shared.metatable_of = libraries.debug.getmetatable -- `getmetatable` can be fooled
  shared.out = parts.cast("double *", parts.results)
  shared.is_handle_of = parts.cast("int (*)(void *, double)", parts.is_handle_of)
  shared.next_on_roster = parts.cast("int (*)(uint32_t, uint32_t)", parts.next_on_roster)
  shared.handles = setmetatable({}, { __mode = "kv" })
  shared.find_handles = build(FIND_HANDLES, parts)
  for name, described in next, parts.types do
    shared[name], shared["new_" .. name] = described.metatable, build(BLANKS, described)
  end
end

---@param given_parts table What sgl_push_compiled_parts gives.
---@param given_libraries table The private copies of the standard libraries.
return function(given_parts, given_libraries)
  parts, libraries = given_parts, given_libraries
  share_parts()
  local owners = {}
  for _, entry in ipairs(parts.calls) do
    local owner, use, name = string.match(entry.name, "(%S+) (%S+) (%S+)")
    owners[owner] = owners[owner] or { call = {}, get = {}, set = {} }
    local members = owners[owner][use]
    members[name] = members[name] or {}
    add_cases(members[name], entry)
  end
  for owner, uses in next, owners do
    replace_members(owner, uses)
  end
  native.callbacks.call_roster = build(ROSTER_LOOP, {})
end
