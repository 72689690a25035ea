-- Component classes. Scripts see an empty table that forwards to the class's members, so that every
-- assignment is checked. A class holds what it inherits too, so a lookup never climbs; a change is
-- handed down to the subclasses instead.

local check = require "scenegraph.runtime.check"
local instances = require "scenegraph.runtime.instances"
local mistakes = require "scenegraph.runtime.mistakes"
local native = require "scenegraph.native"

local classes = {}

---@class sg.Class
---@field object table What scripts see.
---@field description userdata What C sees.
---@field name string
---@field parent? sg.Class
---@field family sg.Class The direct subclass of `sg.component` that it descends from.
---@field depth integer
---@field is table<sg.Class, boolean> Itself and all its ancestors.
---@field subclasses table<sg.Class, true> Weak.
---@field newest table<string, sg.Class> Its latest subclass of each name. Weak.
---@field own table Its own defaults and methods.
---@field members table Its own and its ancestors'.
---@field table_defaults table The members that each instance needs a copy of.
---@field shared_defaults table The members that are tables, and that all instances share.
---@field own_transient table<string, true> What `sg.Transient` named for it. Never edited in place.
---@field transient table<string, true> The same, with its ancestors'.
---@field requires sg.Class[] Its own; those of its ancestors count too.
---@field kind sg.Definition Of the built-in class that it is or extends.
---@field built_in boolean
---@field stand_in? boolean
---@field metatable table For its instances.
---@field careful_index function
---@field warned table<string, boolean>

local MAX_DEPTH = 100
local WEAK_KEYS, WEAK_VALUES = { __mode = "k" }, { __mode = "v" }

-- Places in a metatable, as src/lua/runtime/classes.h has them.
local REQUIREMENTS, CLASS_ITSELF = 3, 4

---Stands for nil in a table of changes.
classes.REMOVED = setmetatable({}, { __metatable = "removed" })
local REMOVED = classes.REMOVED

---Set while `sg.Reload` runs. The reloader is told of each change first, and may redefine a class.
---@class sg.Reloader
---@field note fun(class: sg.Class)
---@field note_new fun(class: sg.Class)
---@type sg.Reloader?
classes.reloader = nil

---Programs may have had classes of these names before the library did. A host knows classes only by
---name, so for it the program's class wins.
local SHARED_NAMES = { character_component = true, navigation_component = true }

---@type table<string, sg.Class>
local built_in_by_name = {}

---@type fun(value: any): sg.Class?
classes.find = native.find_class

---@param entity sg.Entity?
---@param value any
---@param name string
---@return sg.Class
function classes.check(entity, value, name)
  local class = classes.find(value)
  if not class then
    native.raise_type(entity, value, name, "a component class")
  end
  return class --[[@as sg.Class]]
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

---Raises, or gives what to keep.
---@param class sg.Class
---@param key any
---@param value any
---@return any
local function read_member(class, key, value)
  local field = class.kind.fields[key]
  if key == "Entity" or key == "Extend" then
    native.raise(nil, key .. " cannot be set on a class")
  elseif key == "Order" and value ~= nil and not check.is_finite(value) then
    native.raise_type(nil, value, "Order", "a finite number")
  elseif field then
    value = native.check_default(class.kind.builtin, field, value)
  elseif key == nil or key ~= key then
    native.raise(nil, "a member's key cannot be nil or NaN")
  end
  mistakes.check_hook(class, nil, key, value)
  if value == nil then
    return REMOVED
  end
  return value
end

---Tells C what a save must know: which fields it leaves out, and which defaults it cannot hold.
---@param class sg.Class
local function describe_storage(class)
  local transient, fields, shared = {}, {}, {}
  for _, names in ipairs { class.own_transient, class.parent and class.parent.transient } do
    for name in next, names do
      transient[name], fields[name] = true, name ~= "OnSimulate" or nil
    end
  end
  if class.own.OnSimulate ~= nil then -- an ancestor's mark is for the ancestor's task
    transient.OnSimulate = class.own_transient.OnSimulate
  end
  for key, value in next, class.shared_defaults do
    shared[key] = not fields[key] and value or nil
  end
  class.transient = transient
  native.describe_storage(
    class.description,
    fields,
    transient.OnSimulate,
    shared,
    class.built_in,
    class.stand_in
  )
end

---Recomputes those members and what is derived from them, in the class and its subclasses.
---@param class sg.Class
---@param keys table<any, any>
local function hand_down(class, keys)
  local parent, fields = class.parent, class.kind.fields
  for key in next, keys do
    local value = class.own[key]
    if value == nil and parent then
      value = parent.members[key]
    end
    class.members[key] = value
    local is_table = type(value) == "table" and key ~= "Requires" and not fields[key]
    local is_copied = is_table and native.holds_state(value)
    class.table_defaults[key] = is_copied and value or nil
    class.shared_defaults[key] = is_table and not is_copied and value or nil
  end
  local requirements = {}
  for place, required in ipairs(class.requires) do
    requirements[place] = required.object
  end
  for _, inherited in ipairs(parent and parent.metatable[REQUIREMENTS] or {}) do
    requirements[#requirements + 1] = inherited
  end
  local has_tables = next(class.table_defaults) ~= nil
  class.metatable[REQUIREMENTS] = requirements
  class.metatable.__index = (has_tables or next(fields)) and class.careful_index or class.members
  native.describe_class(class.description, class.members, has_tables, requirements[1])
  describe_storage(class)
  for subclass in next, class.subclasses do
    hand_down(subclass, keys)
  end
end

---Returns the changes that undo these.
---@param class sg.Class
---@param changes table<any, any>
---@return table<any, any>
local function swap_members(class, changes)
  local undo = {}
  for key in next, changes do
    local before = class.own[key]
    undo[key] = before == nil and REMOVED or before
  end
  for key, value in next, changes do
    if rawequal(value, REMOVED) then
      value = nil
    end
    class.own[key] = value
  end
  hand_down(class, changes)
  return undo
end

---After a class's defaults for built-in fields have changed: raises if an instance's fields now
---conflict, and otherwise writes the new defaults to the records.
---@param components table[] Its instances.
---@param keys table<any, any> Those that changed.
local function follow_defaults(components, keys)
  for _, component in ipairs(components) do
    native.check_new_defaults(component, keys)
  end
  for _, component in ipairs(components) do
    native.follow_new_defaults(component, keys)
  end
end

---Changes members that have been checked, or raises and leaves the class as it was.
---@param class sg.Class
---@param changes table<any, any>
---@param requires sg.Class[]
function classes.change(class, changes, requires)
  if classes.reloader then
    classes.reloader.note(class)
  end
  local has_builtin = false
  for key in next, changes do
    has_builtin = has_builtin or class.kind.fields[key] ~= nil
  end
  local components = has_builtin and native.instances_of(class.object) or {}
  for _, component in ipairs(components) do
    native.keep_record_values(component)
  end
  local required_before = class.requires
  class.requires = requires
  local undo = swap_members(class, changes)
  local followed, raised = pcall(follow_defaults, components, changes)
  if not followed then
    class.requires = required_before
    swap_members(class, undo)
    pcall(follow_defaults, components, undo)
    error(raised, 0)
  end
end

---Replaces the set of a class's own transient fields.
---@param class sg.Class
---@param names table<string, true>
function classes.set_transient(class, names)
  if classes.reloader then
    classes.reloader.note(class)
  end
  class.own_transient = names
  hand_down(class, {})
end

---Decides again which defaults are copied, here and in the subclasses, after a table is registered.
---@param class sg.Class
function classes.review_defaults(class)
  local changed
  for _, defaults in ipairs { class.table_defaults, class.shared_defaults } do
    for key, value in next, defaults do
      if native.holds_state(value) ~= (defaults == class.table_defaults) then
        changed = changed or {}
        changed[key] = true
      end
    end
  end
  if changed then
    hand_down(class, changed)
  end
  for subclass in next, class.subclasses do
    classes.review_defaults(subclass)
  end
end

---For the methods of built-in classes.
---@param class sg.Class
---@param key string
---@param value any
function classes.add_member(class, key, value)
  swap_members(class, { [key] = value })
end

local extend

---@param class sg.Class
---@return table
local function new_object(class)
  local members = class.members
  local function construct(_, given)
    if not class.parent then
      native.raise(nil, 'sg.component has no instances; make a class with :Extend("name")')
    end
    return (instances.new(class, given))
  end
  return setmetatable({}, {
    [CLASS_ITSELF] = class.description,
    __metatable = "component class",
    __name = "component class",
    __index = function(_, key)
      if key == "Extend" then
        return extend
      end
      return members[key]
    end,
    __newindex = function(_, key, value)
      if class.built_in then
        native.raise(nil, string.format("sg.%s cannot be changed; Extend it instead", class.name))
      end
      local requires = key == "Requires" and read_requires(value) or class.requires
      value = read_member(class, key, value)
      classes.change(class, { [key] = value }, requires)
    end,
    __call = class.kind.builtin and instances.accessor(class, class.metatable, "__call", construct)
      or native.new_constructor(
        class.description,
        class.metatable,
        instances.SPECIAL_KEYS,
        construct
      ),
    __tostring = function()
      return class.name
    end,
  })
end

---@param name string
---@param parent sg.Class?
---@param kind sg.Definition
---@param built_in boolean
---@return sg.Class
local function new_class(name, parent, kind, built_in)
  local class = {
    name = name,
    parent = parent,
    depth = parent and parent.depth + 1 or 0,
    is = {},
    subclasses = setmetatable({}, WEAK_KEYS),
    newest = setmetatable({}, WEAK_VALUES),
    own = {},
    members = {},
    table_defaults = {},
    shared_defaults = {},
    own_transient = {},
    requires = {},
    kind = kind,
    built_in = built_in,
    warned = {},
  }
  local ancestor = class
  while ancestor do
    class.is[ancestor], ancestor = true, ancestor.parent
  end
  class.family = parent and parent.parent and parent.family or class
  class.description = native.new_class(
    class,
    name,
    parent and parent.description,
    kind.builtin,
    class.family.built_in and class.family.name == "transform_component"
  )
  class.metatable = instances.metatable(class)
  class.careful_index = instances.careful_index(class)
  class.object = new_object(class)
  hand_down(class, parent and parent.members or {})
  if parent then
    parent.subclasses[class] = true
  end
  return class
end

---Makes those the class's members, in place of all that it had.
---@param class sg.Class
---@param members table
local function set_members(class, members)
  local changes, requires = {}, read_requires(rawget(members, "Requires"))
  for key in next, class.own do
    changes[key] = REMOVED
  end
  for key, value in next, members do
    changes[key] = read_member(class, key, value)
  end
  classes.change(class, changes, requires)
end

---@param parent sg.Class
---@param name string
---@return sg.Class
function classes.new_subclass(parent, name)
  if parent.depth >= MAX_DEPTH then
    native.raise(nil, string.format("classes cannot be more than %d deep", MAX_DEPTH))
  end
  local class = new_class(name, parent, parent.kind, false)
  if SHARED_NAMES[name] then
    native.hide_class_name(built_in_by_name[name].description)
  end
  return class
end

---A class with no members of its own, which `sg.Reload` never redefines.
---@param parent sg.Class
---@param name string
---@return sg.Class
function classes.new_stand_in(parent, name)
  local class = classes.new_subclass(parent, name)
  class.stand_in = true
  describe_storage(class)
  return class
end

---@param self table
---@param name string
---@param members table?
---@return table class
function extend(self, name, members)
  local parent, reloader = classes.check(nil, self, "self"), classes.reloader
  if type(name) ~= "string" or name == "" then
    native.raise_type(nil, name, "name", "a string that is not empty")
  end
  members = members == nil and {} or check.type(nil, members, "members", "table")
  local class = reloader and parent.newest[name] or classes.new_subclass(parent, name)
  set_members(class, members)
  if next(class.own_transient) then -- a reload defines the class from the start
    classes.set_transient(class, {})
  end
  if reloader and not parent.newest[name] then
    reloader.note_new(class)
  end
  parent.newest[name] = class
  return class.object
end

---Adds a built-in class to the module.
---@param definition sg.Definition
---@param parent sg.Class?
---@return sg.Class
function classes.define(definition, parent)
  local class = new_class(definition.name, parent, definition, true)
  swap_members(class, definition.defaults)
  if definition.builtin then
    native.set_builtin_metatable(definition.builtin, class.metatable)
  end
  native.module[definition.name], built_in_by_name[definition.name] = class.object, class
  return class
end

classes.component = classes.define { name = "component", fields = {}, defaults = {} }
classes.add_member(classes.component, "Order", 0)
classes.add_member(classes.component, "RemoveFromEntity", native.remove_from_entity)

---@param value table A component or a class.
---@return string
function native.module.GetClassName(value)
  local class = native.class_of(value) or classes.find(value)
  if not class then
    native.raise_type(nil, value, "value", "a component or a component class")
  end
  return class.name
end

return classes
