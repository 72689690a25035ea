-- Argument checks. Nothing is coerced, and tables are read raw, so no script runs in a check.
-- `entity` is the one that an error names.

local native = require "scenegraph.native"

local check = {}

---A method's receiver, which must be a live entity.
---@param self any
function check.entity(self)
  native.check_entity(self, "self")
end

---@param self any
function check.world(self)
  if native.type(self) ~= "world" then
    native.raise_type(nil, self, "self", "a world")
  end
end

---@param value any
---@return boolean
function check.is_finite(value)
  return type(value) == "number" and value - value == 0
end

---@param entity sg.Entity?
---@param value any
---@param name string
---@return number
function check.seconds(entity, value, name)
  if not check.is_finite(value) or value < 0 then
    native.raise_type(entity, value, name, "a finite number of seconds, 0 or more")
  end
  return value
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

---A table that has no key outside `known`.
---@param entity sg.Entity?
---@param value any
---@param name string
---@param known table<string, any>
function check.keys(entity, value, name, known)
  check.type(entity, value, name, "table")
  for key in next, value do
    if type(key) == "number" then
      native.raise(entity, string.format("%s takes named keys, but has the key [%s]", name, key))
    elseif known[key] == nil then
      native.raise_unknown(entity, "key", key, known)
    end
  end
end

return check
