-- Facts about entities, in the forms that the tree, the prompt and the viewer share.

local sg = require "scenegraph"

local entities = {}

---A name as it is written in a path.
---@param name string
---@return string
function entities.escape_name(name)
  return (name:gsub("[.[\\]", "\\%0"))
end

---Makes a function that takes the names of one parent's children, in order, and gives each one's
---step in a path, such as "Wheel[2]". `EntityPath` would scan the earlier siblings every time.
---@return fun(name: string): string
function entities.step_namer()
  local counts = {}
  return function(name)
    local count = (counts[name] or 0) + 1
    counts[name] = count
    local step = entities.escape_name(name)
    return (count > 1 or name == "") and ("%s[%d]"):format(step, count) or step
  end
end

---The name of a class or of a component's class. Any other value gives nil.
---@param value any
---@return string?
function entities.class_name(value)
  local ok, name = pcall(sg.GetClassName, value)
  return ok and name or nil
end

---@param components sg.Component[]
---@return string[]
function entities.class_names(components)
  local names = {}
  for index, component in ipairs(components) do
    names[index] = sg.GetClassName(component)
  end
  return names
end

---@param entity sg.Entity
---@return boolean has_origin
---@return sg.Entity? followed Nil for an origin that is a Lua object.
function entities.origin(entity)
  local origin = entity:GetOrigin()
  local cast = origin and sg.entity_origin:Cast(origin)
  return origin ~= nil, cast and cast.Entity or nil
end

---Whether two lists, such as of components or tags, hold the very same values.
---@param a any[]
---@param b any[]
---@return boolean
function entities.same_items(a, b)
  for index = 1, #a do
    if not rawequal(a[index], b[index]) then
      return false
    end
  end
  return #a == #b
end

return entities
