-- Facts about entities, in the forms that the tree, the prompt and the viewer share.

local sg = require "scenegraph"

local entities = {}

---A name as it is written in a path.
---@param name string
---@return string
function entities.escape_name(name)
  return (name:gsub("[.[\\]", "\\%0"))
end

---Gives the path step of each child of one parent, when called on them in order. Asking each for
---its `EntityPath` would take time in its depth and its namesakes.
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
