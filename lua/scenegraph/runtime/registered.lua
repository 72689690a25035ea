-- `sg.Register` and `sg.Transient`, which say what is part of the program and not of the game.
-- src/lua/runtime/registered.h has what follows from that.

local classes = require "scenegraph.runtime.classes"
local native = require "scenegraph.native"

local PLAIN_TYPES = { ["nil"] = true, boolean = true, number = true, string = true }

---@generic T
---@param name string
---@param value T
---@return T
function native.module.Register(name, value)
  if type(name) ~= "string" or name == "" then
    native.raise_type(nil, name, "name", "a string that is not empty")
  elseif PLAIN_TYPES[type(value)] then
    native.raise_type(nil, value, "value", "a table, a function or a userdata")
  elseif native.class_of(value) then
    native.raise(nil, "a component is part of the game, so it cannot be registered")
  end
  native.register(name, value)
  if type(value) == "table" then
    classes.review_defaults(classes.component)
  end
  return value
end

---@param object table A class.
---@param ... string
function native.module.Transient(object, ...)
  local class, names = classes.check(nil, object, "class"), {}
  if class.built_in then
    native.raise(nil, string.format("sg.%s cannot be changed; Extend it instead", class.name))
  end
  for place = 1, math.max(select("#", ...), 1) do
    local name = (select(place, ...))
    if type(name) ~= "string" then
      native.raise_type(nil, name, "a field's name", "a string")
    elseif name == "Entity" or class.kind.fields[name] then
      native.raise(nil, name .. " is a built-in field, so it cannot be transient")
    end
    names[name] = true
  end
  for name in next, class.own_transient do
    names[name] = true
  end
  classes.set_transient(class, names)
end
