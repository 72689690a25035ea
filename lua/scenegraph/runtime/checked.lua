-- The checked fields of built-in components.
--
-- While a component is on an entity, a field that has a `load` lives in the core. The component
-- also notes the values that were assigned to it: that tells its own from its class's, keeps a
-- table's identity and an integer's type, and is all there is while it has no entity.

local fields = require "scenegraph.runtime.fields"
local native = require "scenegraph.native"

local class_of, owner_of, OWN_VALUES = native.class_of, native.owner_of, native.OWN_VALUES

local checked = {}

---What a built-in class does beyond holding fields. Its subclasses share it.
---@class sg.Kind
---@field fields table<string, sg.Field>
---@field pool? integer The kind of the core's record, which goes with the component.
---@field create? fun(entity: sg.Entity, component: table) Adds that record. Each `save` follows.
---@field class_for? fun(entity: sg.Entity): sg.Class For a record that C has added.
---@field adopted? fun(component: table, entity: sg.Entity) Finishes the component of such a record.
---@field related? string[] Up to three fields that `find_conflict` takes.
---@field find_conflict? fun(...: any): string?
---@field changed? fun(component: table, key: string, entity: sg.Entity?)
---@field added? fun(component: table, entity: sg.Entity)
---@field removing? fun(component: table, entity: sg.Entity)
---@field cloned? fun(copy: table, original: table)

---Stands for an own value of nil, which only C can give a field whose default is another.
local NONE = setmetatable({}, { __metatable = "none" })

---@param component table
---@return table<string, any>
function checked.own_values(component)
  local values = rawget(component, OWN_VALUES)
  if type(values) ~= "table" then
    values = {}
    rawset(component, OWN_VALUES, values)
  end
  return values
end

---@param component table
---@param key string
---@return any
local function own_value(component, key)
  local values = rawget(component, OWN_VALUES)
  if values then
    return values[key]
  end
end

---The value that was assigned, or else the class's.
---@param component table
---@param class sg.Class
---@param key string
---@return any
local function assigned(component, class, key)
  local value = own_value(component, key)
  if value == nil then
    return class.members[key]
  elseif rawequal(value, NONE) then
    return nil
  end
  return value
end

---The entity that holds a field with `get`: the component's, even if that is destroyed.
---@param component table
---@return sg.Entity?
local function holder_of(component)
  local entity = rawget(component, "Entity")
  return native.type(entity) == "entity" and not entity:IsValid() and entity or owner_of(component)
end

---@param component table
---@param key string
---@return any
function checked.get(component, key)
  local class = class_of(component)
  local field = class.kind.fields[key]
  local entity = field.get and holder_of(component) or field.load and owner_of(component)
  if entity and field.get then
    return (field.get(entity))
  elseif entity then
    return (field.load(entity, assigned(component, class, key)))
  end
  return (assigned(component, class, key))
end

---@param component table
---@param name string?
---@param key string?
---@param value any
---@return any
local function value_if(component, name, key, value)
  if name == key or not name then
    return value
  end
  return (checked.get(component, name))
end

---Raises if the fields would be at odds with each other, were `key` to have that value.
---@param component table
---@param key string?
---@param value any
function checked.check_conflicts(component, key, value)
  local kind = class_of(component).kind
  local related = kind.related
  local conflict = related
    and kind.find_conflict(
      value_if(component, related[1], key, value),
      value_if(component, related[2], key, value),
      value_if(component, related[3], key, value)
    )
  if conflict then
    native.raise(owner_of(component), conflict)
  end
end

---Raises, or gives what to keep.
---@param field sg.Field
---@param entity sg.Entity?
---@param value any
---@param key string
---@return any
function checked.read(field, entity, value, key)
  if value == nil and field.optional then
    return nil
  end
  return (field.read(entity, value, key))
end

---@param component table
---@param key string
---@param value any
function checked.set(component, key, value)
  local class, entity = class_of(component), owner_of(component)
  local field = class.kind.fields[key]
  value = checked.read(field, entity, value, key)
  local holder = field.set and holder_of(component)
  if holder then
    field.set(holder, value)
    return
  end
  local effective = value
  if value == nil then
    effective = class.members[key]
  end
  checked.check_conflicts(component, key, effective)
  local values = checked.own_values(component)
  local before = values[key]
  values[key] = value -- which takes any memory that is needed, before the core changes
  if entity and field.save then
    local saved, raised = pcall(field.save, entity, effective, component, true)
    if not saved then
      values[key] = before
      error(raised, 0)
    end
  end
  if class.kind.changed then
    class.kind.changed(component, key, entity)
  end
end

---The fields whose value is the component's own: those assigned to it, and those that C has set.
---@param component table
---@return table<string, any>
function checked.own_fields(component)
  local class, entity, own = class_of(component), owner_of(component), {}
  for key, field in next, class.kind.fields do
    if not (field.get and entity) then
      local value = own_value(component, key)
      if field.load and entity then
        local known = assigned(component, class, key)
        local actual = field.load(entity, known)
        if not rawequal(actual, known) then
          value = actual
        end
      end
      if not rawequal(value, NONE) then
        own[key] = fields.thaw(value)
      end
    end
  end
  return own
end

---Notes the core's values, so that they outlast the record.
---@param component table
---@param class sg.Class
---@param entity sg.Entity
local function keep_loaded(component, class, entity)
  for key, field in next, class.kind.fields do
    if field.load then
      local known = assigned(component, class, key)
      local actual = field.load(entity, known)
      if not rawequal(actual, known) then
        checked.own_values(component)[key] = actual == nil and NONE or actual
      end
    end
  end
end

---After a class's defaults have changed: raises if an instance's fields are now at odds, and
---otherwise hands the new defaults to the core.
---@param class sg.Class
---@param keys table<any, any> Those that changed.
function checked.follow_defaults(class, keys)
  local heirs = native.instances_of(class.object)
  for _, heir in ipairs(class.kind.related and heirs or {}) do
    local values, heirs_class = {}, class_of(heir)
    for place, name in ipairs(class.kind.related) do
      if keys[name] ~= nil then
        values[place] = assigned(heir, heirs_class, name)
      else
        values[place] = checked.get(heir, name)
      end
    end
    local conflict = class.kind.find_conflict(values[1], values[2], values[3])
    if conflict then
      native.raise(owner_of(heir), conflict)
    end
  end
  for _, heir in ipairs(heirs) do
    local entity = owner_of(heir)
    for key, field in next, class.kind.fields do
      if entity and keys[key] ~= nil and own_value(heir, key) == nil then
        if field.save then
          field.save(entity, class_of(heir).members[key], heir, true)
        end
        if class.kind.changed then
          class.kind.changed(heir, key, entity)
        end
      end
    end
  end
end

-- What C calls as a built-in component joins an entity, leaves one, or is copied.

---@param component table
---@param entity sg.Entity
function native.callbacks.added(component, entity)
  local class = class_of(component)
  local kind, related = class.kind, class.kind.related
  local conflict = related
    and kind.find_conflict(
      assigned(component, class, related[1]),
      assigned(component, class, related[2]),
      related[3] and assigned(component, class, related[3])
    )
  if conflict then -- its class's defaults have changed since it was made
    native.raise(entity, conflict)
  end
  if kind.create then
    kind.create(entity, component)
  end
  for key, field in next, kind.fields do
    if field.save then
      field.save(entity, assigned(component, class, key), component, false)
    end
  end
  if kind.added then
    kind.added(component, entity)
  end
end

---@param component table
---@param entity sg.Entity
function native.callbacks.removing(component, entity)
  local class = class_of(component)
  keep_loaded(component, class, entity)
  if class.kind.removing then
    class.kind.removing(component, entity)
  end
end

---The core has copied the record already.
---@param copy table
---@param original table
function native.callbacks.cloned(copy, original)
  local kind, values = class_of(original).kind, rawget(original, OWN_VALUES)
  for key, field in next, kind.fields do
    if values and not field.get and values[key] ~= nil then
      checked.own_values(copy)[key] = values[key]
    end
  end
  if kind.cloned then
    kind.cloned(copy, original)
  end
end

---The built-in class that stands for each kind of record.
---@type table<integer, sg.Class>
checked.class_by_pool = {}

---@param entity sg.Entity
---@param pool integer
---@return table component
function native.callbacks.adopt(entity, pool)
  local class = checked.class_by_pool[pool]
  class = class.kind.class_for and class.kind.class_for(entity) or class
  local component = setmetatable({}, class.metatable)
  keep_loaded(component, class, entity)
  if class.kind.adopted then
    class.kind.adopted(component, entity)
  end
  return component
end

return checked
