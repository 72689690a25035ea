-- The arguments of Load, Save and the methods of a model.

local check = require "scenegraph.runtime.check"
local native = require "scenegraph.native"

local options = {}

local NONE = {}

---The caller's table, to be read with `rawget`, or an empty one.
---@param entity sg.Entity?
---@param value any
---@param known table<string, true>
---@return table
function options.check(entity, value, known)
  if value == nil then
    return NONE
  end
  check.keys(entity, value, "options", known)
  return value
end

---@param entity sg.Entity?
---@param value any
---@param name string
---@return string
function options.path(entity, value, name)
  if type(value) ~= "string" or string.find(value, "\0", 1, true) then
    native.raise_type(entity, value, name, "a string without a zero byte")
  end
  return value
end

---@param entity sg.Entity?
---@param given table
---@param key string
---@return boolean
function options.flag(entity, given, key)
  local value = rawget(given, key)
  return value ~= nil and check.type(entity, value, key, "boolean")
end

---@param entity sg.Entity?
---@param given table
---@param key string
---@return function?
function options.callback(entity, given, key)
  local value = rawget(given, key)
  return value ~= nil and check.type(entity, value, key, "function") or nil
end

---@param world sg.World
---@param given table
---@return sg.Entity
function options.parent(world, given)
  local parent = rawget(given, "Parent")
  if parent == nil then
    return world:GetSimulationEntity()
  end
  native.check_entity(parent, "Parent", world)
  return parent
end

return options
