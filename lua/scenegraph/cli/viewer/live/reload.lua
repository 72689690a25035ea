-- Runs a module again, and finds out whether that is enough.
--
-- Its classes change in place. Anything else that it returns, or puts in a global, may have been
-- copied by the code that required it. If that has changed, only a restart makes it take effect.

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

---@param name string
---@return string? problem Then its classes are as they were.
---@return boolean needs_restart
return function(name)
  local old, globals = package.loaded[name], {}
  for key, value in next, _G do
    globals[key] = value
  end
  local ok, problem = sg.Reload(function()
    package.loaded[name] = nil
    require(name)
  end)
  if not ok then
    package.loaded[name] = old
    return tostring(problem), false
  end
  local compared, same = pcall(function() -- it may nest deeper than Lua's stack allows
    return is_same(old, package.loaded[name], {}) and is_same_table(globals, _G, {})
  end)
  return nil, not (compared and same)
end
