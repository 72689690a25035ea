-- Components as scripts see them: tables that hold their own fields, and their entity as `Entity`.
-- A default or a method is one table lookup away, unless the class has built-in fields or defaults
-- that are tables.

local mistakes = require "scenegraph.runtime.mistakes"
local native = require "scenegraph.native"

local class_of, owner_of, OWN_VALUES = native.class_of, native.owner_of, native.OWN_VALUES
local HOOKS = mistakes.HOOKS

local instances = {}

---The keys that need special handling. C copies any other key as a plain field.
---@type table<any, boolean>
instances.SPECIAL_KEYS = { Entity = true, Order = true, Requires = true }
local SPECIAL_KEYS = instances.SPECIAL_KEYS
for hook in next, HOOKS do
  SPECIAL_KEYS[hook] = true
end

---The hooks that a built-in component is asked for, and has not got.
local LATER_HOOKS =
  { OnOverlapBegin = true, OnOverlapEnd = true, OnClipEvent = true, OnResume = true }

---@param component table
---@param class sg.Class
---@param key any
local function raise_unknown(component, class, key)
  local known = { Entity = true }
  for _, names in ipairs { class.members, class.kind.fields } do
    for name in next, names do
      known[name] = true
    end
  end
  native.raise_unknown(owner_of(component), class.name .. " member", key, known)
end

---@param component table
---@param class sg.Class
---@param key any
---@param value any
local function set_own(component, class, key, value)
  if class.built_in then
    raise_unknown(component, class, key)
  elseif
    key == "Order" and type(value) == "number" or key == "Requires" and type(value) == "table"
  then
    mistakes.warn_of_class_key(class, key)
  elseif SPECIAL_KEYS[key] or type(value) == "function" then
    mistakes.check_hook(class, owner_of(component), key, value)
  end
  rawset(component, key, value)
end

---@param component table
---@return string
local function show(component)
  local name, entity = class_of(component).name, owner_of(component)
  return entity and name .. " on " .. native.describe(entity) or name
end

---As `next`, without what the runtime keeps in the table.
---@param component table
---@param key any
---@return any key
---@return any value
local function next_field(component, key)
  local value
  repeat
    key, value = next(component, key)
  until key ~= "Entity" and key ~= OWN_VALUES
  return key, value
end

---@param component table
---@return function, table
local function list_fields(component)
  if not class_of(component).kind.builtin then
    return next_field, component
  end
  local all = native.list_fields(component)
  for key, value in next_field, component do
    all[key] = value
  end
  return next, all
end

---What the viewer's inspector shows: its own fields, its class's defaults, and the built-in fields
---that apply to it.
---@param component table
---@return table
local function inspect(component)
  local class = class_of(component)
  local all = class.kind.builtin and native.list_fields(component, true) or {}
  for key, value in next, class.members do
    if not (SPECIAL_KEYS[key] or class.kind.fields[key]) then
      all[key] = value
    end
  end
  for key, value in next_field, component do
    all[key] = value
  end
  return all
end

---For a class with built-in fields: a metamethod in C, which leaves all other keys to `otherwise`.
---@param class sg.Class
---@param metatable table Its instances'.
---@param name "__index"|"__newindex"|"__call"
---@param otherwise function
---@return function
function instances.accessor(class, metatable, name, otherwise)
  if not class.kind.builtin then
    return otherwise
  end
  return (native.new_accessor(class.description, class.kind.fields, metatable, name, otherwise))
end

---Gives the component its own copy of each of those defaults that it has no value for.
---@param component table
---@param defaults table
local function copy_defaults(component, defaults)
  local missing
  for key, value in next, defaults do
    if rawget(component, key) == nil then
      missing = missing or {}
      missing[key] = value
    end
  end
  if missing then
    native.fill_copies({ missing }, { [missing] = component })
  end
end

---For a component that Load has filled.
---@param component table
function native.callbacks.copy_defaults(component)
  copy_defaults(component, class_of(component).table_defaults)
end

---The `__index` of a class that needs more than a table of members.
---@param class sg.Class
---@return function
function instances.careful_index(class)
  local members, table_defaults, built_in = class.members, class.table_defaults, class.built_in
  return instances.accessor(class, class.metatable, "__index", function(component, key)
    if table_defaults[key] then -- it was set to nil, or the class gained it later
      copy_defaults(component, { [key] = table_defaults[key] })
      return (rawget(component, key))
    end
    local value = members[key]
    if value == nil and built_in and type(key) == "string" then
      if not (key == "Entity" or HOOKS[key] or LATER_HOOKS[key]) then
        raise_unknown(component, class, key)
      end
    end
    return value
  end)
end

---Its places are those of src/lua/runtime/classes.h. The class sets `__index`.
---@param class sg.Class
---@return table
function instances.metatable(class)
  local built_in = class.built_in
  local metatable = {
    class.description,
    class.members,
    {},
    __metatable = "component",
    __name = "component",
    __tostring = show,
    __pairs = list_fields,
    __inspect = inspect,
  }
  metatable.__newindex = instances.accessor(
    class,
    metatable,
    "__newindex",
    function(component, key, value)
      if not (SPECIAL_KEYS[key] or built_in or type(value) == "function") then
        rawset(component, key, value)
      elseif key == "Entity" then
        native.raise(nil, "Entity cannot be assigned; use entity:AddComponents{component}")
      else
        set_own(component, class, key, value)
        if HOOKS[key] then
          native.refresh_hooks(component)
        end
      end
    end
  )
  return metatable
end

---@param class sg.Class
---@param given any
---@return table component
function instances.new(class, given)
  local component = setmetatable({}, class.metatable)
  if given ~= nil then
    if type(given) ~= "table" then
      native.raise_type(nil, given, "the fields of a " .. class.name, "a table")
    end
    for key, value in class_of(given) and next_field or next, given do
      if key == "Entity" then
        native.check_entity(value, "Entity")
        rawset(component, key, value)
      elseif not class.kind.fields[key] then
        set_own(component, class, key, value)
      end
    end
  end
  if class.kind.builtin then
    native.set_fields(component, given or {})
  end
  copy_defaults(component, class.table_defaults)
  return component
end

return instances
