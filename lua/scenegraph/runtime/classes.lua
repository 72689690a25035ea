-- Component classes. Scripts see an empty table that forwards to the class's members, so that every
-- assignment is checked.

local check = require "scenegraph.runtime.check"
local copy = require "scenegraph.runtime.copy"
local instances = require "scenegraph.runtime.instances"
local native = require "scenegraph.native"

local classes = {}

---@class sg.Class
---@field object table What scripts see.
---@field name string
---@field parent? sg.Class
---@field family sg.Class The direct subclass of `sg.component` that it descends from.
---@field lineage sg.Class[] Itself and its ancestors, without `sg.component`.
---@field is table<sg.Class, boolean> Itself and all its ancestors.
---@field members table Defaults and methods; inherits its parent's.
---@field table_defaults table<any, boolean> Its own members that each instance needs a copy of.
---@field requires sg.Class[] Its own; those of its ancestors count too.
---@field kind sg.Kind
---@field built_in boolean
---@field metatable table For its instances.
---@field used boolean It has had an instance.

---What a built-in class does beyond holding fields. Its subclasses share it.
---@class sg.Kind
---@field fields table<string, sg.Field>
---@field find_conflict? fun(record: sg.Record): string? Checks the fields against each other.
---@field changed? fun(record: sg.Record, key: string)
---@field added? fun(record: sg.Record, entity: sg.Entity)
---@field removed? fun(record: sg.Record, entity: sg.Entity)
---@field cloned? fun(record: sg.Record, original: sg.Record)

local MAX_LINEAGE = 100

---Goes up when a class that is in use gets a hook or an order, which worlds then have to look for.
classes.revision = 0

---@type table<any, sg.Class>
local class_of = setmetatable({}, { __mode = "k" })

---@param value any
---@return sg.Class?
function classes.find(value)
  return class_of[value]
end

---@param entity sg.Entity?
---@param value any
---@param name string
---@return sg.Class
function classes.check(entity, value, name)
  local class = class_of[value]
  if not class then
    native.raise_type(entity, value, name, "a component class")
  end
  return class
end

---@param value any
---@return sg.Class[]
local function read_requires(value)
  local list = check.list(nil, value == nil and {} or value, "Requires")
  for place, object in ipairs(list) do
    list[place] = classes.check(nil, object, string.format("Requires[%d]", place))
    if not list[place].parent then
      native.raise(nil, "Requires must name subclasses of sg.component, not sg.component itself")
    end
  end
  return list
end

---@param class sg.Class
---@param key any
---@param value any
local function set_member(class, key, value)
  local field = class.kind.fields[key]
  if key == "Entity" or key == "Extend" or field and field.get then
    native.raise(nil, key .. " cannot be set on a class")
  elseif key == "Requires" then
    class.requires = read_requires(value)
  elseif key == "Order" and value ~= nil and not check.is_finite(value) then
    native.raise_type(nil, value, "Order", "a finite number")
  elseif field then
    value = instances.read_field(field, nil, value, key)
  else
    instances.check_hook(nil, key, value)
    class.table_defaults[key] = copy.is_plain(value) or nil
  end
  class.members[key] = value
  if class.used and (instances.HOOKS[key] or key == "Order") then
    classes.revision = classes.revision + 1
  end
end

local extend

local CLASS_METATABLE = {
  __metatable = "component class",
  __name = "component class",
  __index = function(object, key)
    if key == "Extend" then
      return extend
    end
    return class_of[object].members[key]
  end,
  __newindex = function(object, key, value)
    local class = class_of[object]
    if class.built_in then
      native.raise(nil, string.format("sg.%s cannot be changed; Extend it instead", class.name))
    end
    set_member(class, key, value)
  end,
  __call = function(object, given)
    local class = class_of[object]
    if not class.parent then
      native.raise(nil, 'sg.component has no instances; make a class with :Extend("name")')
    end
    return instances.new(class, given).object
  end,
  __tostring = function(object)
    return class_of[object].name
  end,
}

---@param name string
---@param parent sg.Class?
---@param kind sg.Kind
---@param built_in boolean
---@return sg.Class
local function new_class(name, parent, kind, built_in)
  local class = {
    object = setmetatable({}, CLASS_METATABLE),
    name = name,
    parent = parent,
    lineage = {},
    is = {},
    members = parent and setmetatable({}, { __index = parent.members }) or {},
    table_defaults = {},
    requires = {},
    kind = kind,
    built_in = built_in,
    used = false,
  }
  local ancestor = class
  while ancestor do
    class.is[ancestor] = true
    class.lineage[#class.lineage + 1] = ancestor.parent and ancestor
    ancestor = ancestor.parent
  end
  class.family = class.lineage[#class.lineage] or class
  class.metatable = instances.metatable(class)
  class_of[class.object] = class
  return class
end

---@param self table
---@param name string
---@param members table?
---@return table class
function extend(self, name, members)
  local parent = classes.check(nil, self, "self")
  if type(name) ~= "string" or name == "" then
    native.raise_type(nil, name, "name", "a string that is not empty")
  elseif #parent.lineage >= MAX_LINEAGE then
    native.raise(nil, string.format("classes cannot be more than %d deep", MAX_LINEAGE))
  end
  local class = new_class(name, parent, parent.kind, false)
  for key, value in next, members == nil and {} or check.type(nil, members, "members", "table") do
    set_member(class, key, value)
  end
  return class.object
end

---Adds a built-in class to the module.
---@param name string
---@param parent sg.Class?
---@param kind sg.Kind
---@param requires sg.Class?
---@return sg.Class
function classes.define(name, parent, kind, requires)
  for key, field in next, parent and parent.kind.fields or {} do
    kind.fields[key] = field
  end
  local class = new_class(name, parent, kind, true)
  for key, field in next, kind.fields do
    class.members[key] = field.default
  end
  class.requires = { requires }
  native.module[name] = class.object
  return class
end

classes.component = classes.define("component", nil, { fields = {} })
classes.component.members.Order = 0

---@param value table A component or a class.
---@return string
function native.module.GetClassName(value)
  local record = instances.record(value)
  local class = record and record.class or class_of[value]
  if not class then
    native.raise_type(nil, value, "value", "a component or a component class")
  end
  return class.name
end

return classes
