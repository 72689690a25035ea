-- Runs a module again, and finds out whether that is enough.
--
-- Only its classes change in place. The rest of the scene still holds whatever else the first run
-- returned or put in a global, so the second run must have made the same, and must not need it.

local native = require "scenegraph.cli.native"
local sg = require "scenegraph"

local is_same

---@param a table
---@param b table
---@param seen table
---@return boolean
local function is_same_table(a, b, seen)
  for key, value in next, a do
    if not is_same(value, rawget(b, key), seen) then
      return false
    end
  end
  for key in next, b do
    if rawget(a, key) == nil then
      return false
    end
  end
  return is_same(debug.getmetatable(a), debug.getmetatable(b), seen)
end

---@param a function
---@param b function
---@param seen table
---@return boolean
local function is_same_function(a, b, seen)
  local is_lua, code = pcall(string.dump, a, true)
  if not is_lua or code ~= select(2, pcall(string.dump, b, true)) then
    return false
  end
  for place = 1, debug.getinfo(a, "u").nups do
    local _, ours = debug.getupvalue(a, place)
    local _, theirs = debug.getupvalue(b, place)
    if not is_same(ours, theirs, seen) then
      return false
    end
  end
  return true
end

---Whether two runs of a module made the same thing.
---@param a any
---@param b any
---@param seen table The tables and functions that are being compared, or have been.
---@return boolean
function is_same(a, b, seen)
  local kind = type(a)
  if rawequal(a, b) or kind ~= type(b) then
    return rawequal(a, b)
  elseif kind ~= "table" and kind ~= "function" then
    return a == b
  elseif seen[a] then
    return rawequal(seen[a], b)
  end
  seen[a] = b
  return (kind == "table" and is_same_table or is_same_function)(a, b, seen)
end

---Raises if the module does, and then its classes are as they were.
---@param name string
---@param copies table<table, true> Gets the tables that it has made a second time.
---@return boolean is_same Apart from its classes.
local function run_again(name, copies)
  local old, globals, pairs_seen = package.loaded[name], {}, {}
  for key, value in next, _G do
    globals[key] = value
  end
  local ok, problem = sg.Reload(function()
    package.loaded[name] = nil
    require(name)
  end)
  if not ok then
    error(problem, 0)
  end
  local compared, same = pcall(function() -- it may nest deeper than Lua's stack allows
    return is_same(old, package.loaded[name], pairs_seen) and is_same_table(globals, _G, pairs_seen)
  end)
  if not (compared and same) then
    return false
  end
  for _, copy in next, pairs_seen do
    copies[copy] = type(copy) == "table" or nil
  end
  package.loaded[name] = old
  for key, value in next, globals do
    rawset(_G, key, value)
  end
  return true
end

---@param name string
---@return boolean is_enough If not, only a restart makes the saved file take effect.
return function(name)
  local copies, changes = setmetatable({}, { __mode = "k" }), native.class_changes()
  if not run_again(name, copies) or native.class_changes() == changes then
    return false
  end
  -- A copy that survives is held by the new methods, while other code holds the original.
  collectgarbage()
  return next(copies) == nil
end
