-- Components as scripts see them: tables that hold their own fields. All that a world relies on is
-- in a record that scripts cannot reach, so nothing done to the table can corrupt the world.

local check = require "scenegraph.runtime.check"
local copy = require "scenegraph.runtime.copy"
local fields = require "scenegraph.runtime.fields"
local native = require "scenegraph.native"
local schedule = require "scenegraph.runtime.schedule"

local instances = {}

---@class sg.Record
---@field object table What scripts see.
---@field class sg.Class
---@field values? table<string, any> The checked fields that were set.
---@field state? sg.State Its world's, while it is on a live entity.
---@field entity sg.Entity What `Entity` reads; nil until it has one.
---@field intended? sg.Entity The `Entity` that it was made with.
---@field serial integer When it was added.
---@field phase integer
---@field target integer
---@field began integer When its simulation began; 0 if that is not running.
---@field busy boolean One of its hooks is running.
---@field removing? boolean
---@field spent? boolean Its entity was destroyed.
---@field last_place? string[] Names, from its entity up.
---@field task? sg.Task
---@field entries? table<sg.TickPhase, sg.Entry>
---@field animate? fun(record: sg.Record, dt: number) Its work in the animation phase.
---@field playback? sg.Playback

---@type table<string, boolean>
instances.HOOKS = {
  OnAddedToScene = true,
  OnBeginSimulation = true,
  OnSimulate = true,
  OnEndSimulation = true,
  OnRemovingFromScene = true,
  OnPrePhysics = true,
  OnPostPhysics = true,
  OnReceive = true,
}
local HOOKS = instances.HOOKS

local HOOK_BY_LOWER_CASE = {}
for name in next, HOOKS do
  HOOK_BY_LOWER_CASE[string.lower(name)] = name
end

---Refuses a hook that could never run: one that is no function, or has its name in the wrong case.
---@param entity sg.Entity?
---@param key any
---@param value any
function instances.check_hook(entity, key, value)
  if HOOKS[key] and value then
    check.type(entity, value, key, "function")
  elseif type(value) == "function" and type(key) == "string" then
    local meant = HOOK_BY_LOWER_CASE[string.lower(key)]
    if meant then
      native.raise(entity, string.format("unknown hook '%s' (did you mean '%s'?)", key, meant))
    end
  end
end

---@type table<any, sg.Record>
local records = setmetatable({}, { __mode = "k" })

---@param value any
---@return sg.Record?
function instances.record(value)
  return records[value]
end

---@param value any
---@param class sg.Class?
---@return sg.Record
function instances.check_self(value, class)
  local record = records[value]
  if not record or class and not record.class.is[class] then
    native.raise_type(nil, value, "self", class and "a " .. class.name or "a component")
  end
  return record
end

---The entity that an error should name.
---@param record sg.Record
---@return sg.Entity?
local function owner(record)
  return record.state and record.entity or nil
end

---Reads a checked field.
---@param record sg.Record
---@param key string
---@return any
function instances.get(record, key)
  local class = record.class
  local get = class.kind.fields[key].get
  if get and (record.state or record.spent) then
    return (get(record.entity))
  end
  local value = record.values[key]
  if value == nil then
    return class.members[key]
  end
  return value
end

---@param field sg.Field
---@param entity sg.Entity?
---@param value any
---@param key string
---@return any
function instances.read_field(field, entity, value, key)
  if value == nil and field.optional then
    return nil
  end
  return (field.read(entity, value, key))
end

---@param record sg.Record
local function validate(record)
  local find_conflict = record.class.kind.find_conflict
  local conflict = find_conflict and find_conflict(record)
  if conflict then
    native.raise(owner(record), conflict)
  end
end

---@param record sg.Record
---@param key string
local function accept_change(record, key)
  validate(record)
  local changed = record.class.kind.changed
  if changed then
    changed(record, key)
  end
end

---Writes a checked field.
---@param record sg.Record
---@param key string
---@param value any
function instances.set(record, key, value)
  local field = record.class.kind.fields[key]
  value = instances.read_field(field, owner(record), value, key)
  if field.set and (record.state or record.spent) then
    field.set(record.entity, value)
    return
  end
  local before = record.values[key]
  record.values[key] = value
  local ok, raised = pcall(accept_change, record, key)
  if not ok then
    record.values[key] = before
    error(raised, 0)
  end
end

---@param record sg.Record
---@param key any
local function raise_unknown(record, key)
  local known = { Entity = true }
  local class = record.class ---@type sg.Class?
  while class do
    for name in next, class.members do
      known[name] = true
    end
    class = class.parent
  end
  for name in next, record.class.kind.fields do
    known[name] = true
  end
  native.raise_unknown(owner(record), record.class.name .. " member", key, known)
end

---@param record sg.Record
---@param key any
---@param value any
local function set_own(record, key, value)
  if record.class.built_in then
    raise_unknown(record, key)
  end
  instances.check_hook(owner(record), key, value)
  rawset(record.object, key, value)
end

---@param object table
---@param key any
---@param value any
local function assign(object, key, value)
  local record = records[object]
  if key == "Entity" then
    native.raise(owner(record), "Entity cannot be assigned; use entity:AddComponents{component}")
  elseif record.class.kind.fields[key] then
    instances.set(record, key, value)
  else
    set_own(record, key, value)
    if HOOKS[key] then
      schedule.refresh(record)
    end
  end
end

---@param object table
---@return string
local function show(object)
  local record = records[object]
  local entity = owner(record)
  return entity and record.class.name .. " on " .. native.describe(entity) or record.class.name
end

---@param object table
---@return function, table
local function list_fields(object)
  local record, all = records[object], {}
  for key, value in next, object do
    all[key] = value
  end
  for key, field in next, record.class.kind.fields do
    if not (field.get and record.spent) then
      all[key] = instances.get(record, key)
    end
  end
  return next, all
end

---@param class sg.Class
---@return table
function instances.metatable(class)
  local members, checked = class.members, class.kind.fields
  return {
    __metatable = "component",
    __name = "component",
    __tostring = show,
    __pairs = next(checked) and list_fields,
    __newindex = assign,
    __index = function(object, key)
      if key == "Entity" then
        return records[object].entity
      elseif checked[key] then
        return (instances.get(records[object], key))
      end
      local value = members[key]
      if value == nil and class.built_in and type(key) == "string" and not HOOKS[key] then
        raise_unknown(records[object], key)
      end
      return value
    end,
  }
end

---A component with no field set.
---@param class sg.Class
---@return sg.Record
function instances.blank(class)
  local object = setmetatable({}, class.metatable)
  local record = {
    object = object,
    class = class,
    values = next(class.kind.fields) and {},
    serial = 0,
    phase = 0,
    target = 0,
    began = 0,
    busy = false,
    state = false, -- a ninth field, which leaves room to join an entity without allocating
  }
  records[object] = record
  local ancestor = class
  while ancestor and not ancestor.used do
    ancestor.used, ancestor = true, ancestor.parent
  end
  return record
end

---@param record sg.Record
local function copy_table_defaults(record)
  local class, defaults = record.class, nil
  for level = 1, #class.lineage do
    for key in next, class.lineage[level].table_defaults do
      local value = class.members[key]
      if copy.is_plain(value) and rawget(record.object, key) == nil then
        defaults = defaults or {}
        defaults[key] = value
      end
    end
  end
  if defaults then
    copy.fill({ defaults }, { [defaults] = record.object })
  end
end

---@param class sg.Class
---@param given any
---@return sg.Record
function instances.new(class, given)
  local record = instances.blank(class)
  if given ~= nil then
    if type(given) ~= "table" then
      native.raise_type(nil, given, "the fields of a " .. class.name, "a table")
    end
    for key, value in next, given do
      local field = class.kind.fields[key]
      if key == "Entity" then
        native.check_entity(value, "Entity")
        record.entity, record.intended = value, value
      elseif field then
        record.values[key] = field.read(nil, value, key)
      else
        set_own(record, key, value)
      end
    end
  end
  validate(record)
  copy_table_defaults(record)
  return record
end

---The fields that were set on the component itself, as its class would take them again.
---@param record sg.Record
---@return table
function instances.stored_fields(record)
  local stored = {}
  for key, value in next, record.object do
    stored[key] = value
  end
  for key, field in next, record.class.kind.fields do
    stored[key] = nil
    if not (field.get and record.state) then
      stored[key] = fields.thaw(record.values[key])
    end
  end
  return stored
end

return instances
