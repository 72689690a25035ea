-- Makes a class of each built-in component that C describes. src/lua/fields has their accessors.

local classes = require "scenegraph.runtime.classes"
local native = require "scenegraph.native"

---@class sg.Definition
---@field name string
---@field base? string The built-in class that it extends, if not `sg.component`.
---@field requires? string One that it requires besides a transform.
---@field needs_no_transform? boolean
---@field builtin? userdata What C knows of it. Nil for `sg.component`.
---@field fields table<string, lightuserdata>
---@field defaults table<string, any>

---The classes by name.
---@type table<string, sg.Class>
local builtins = {}

for _, definition in ipairs(native.builtins) do
  local class = classes.define(definition, builtins[definition.base] or classes.component)
  for name, method in next, native.builtin_methods[definition.name] or {} do
    classes.add_member(class, name, method)
  end
  builtins[definition.name] = class
end

local transform = builtins.transform_component
native.set_transform_class(transform.object)

for _, definition in ipairs(native.builtins) do
  local class = builtins[definition.name]
  if class ~= transform and not definition.base and not definition.needs_no_transform then
    classes.change(class, {}, { transform, builtins[definition.requires] })
  end
end

return builtins
