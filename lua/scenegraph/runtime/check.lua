-- Argument checks. Nothing is coerced, and tables are read raw, so no script runs in a check.
-- `entity` is the one that an error names.

local native = require "scenegraph.native"

local check = {}

---@param value any
---@return boolean
function check.is_finite(value)
  return type(value) == "number" and value - value == 0
end

---@param entity sg.Entity?
---@param value any
---@param name string
---@param expected type
---@return any value
function check.type(entity, value, name, expected)
  if type(value) ~= expected then
    native.raise_type(entity, value, name, "a " .. expected)
  end
  return value
end

---A table whose keys are 1 to n. Returns a copy, which no hook can edit.
---@param entity sg.Entity?
---@param value any
---@param name string
---@return any[]
function check.list(entity, value, name)
  if type(value) ~= "table" then
    native.raise_type(entity, value, name, "a list")
  end
  local list, count = {}, 0
  for _ in next, value do
    count = count + 1
    list[count] = rawget(value, count)
    if list[count] == nil then
      native.raise(entity, name .. " must be a list, with no gaps and no named keys")
    end
  end
  return list
end

return check
