-- Adding components to entities, finding them there, and removing them.

local builtins = require "scenegraph.runtime.builtins"
local check = require "scenegraph.runtime.check"
local classes = require "scenegraph.runtime.classes"
local hooks = require "scenegraph.runtime.hooks"
local instances = require "scenegraph.runtime.instances"
local lifecycle = require "scenegraph.runtime.lifecycle"
local native = require "scenegraph.native"
local nodes = require "scenegraph.runtime.nodes"

local Entity, TRANSFORM = native.entity_members, builtins.transform

local components = {}

---@param state sg.State
---@param entity sg.Entity
---@param family sg.Class
---@return sg.Record?
local function held(state, entity, family)
  local node = state.nodes[entity]
  return node and node[family]
end

---Whether the entity has a component of that class, without making an object for its transform.
---@param state sg.State
---@param entity sg.Entity
---@param class sg.Class
---@return boolean
function components.has(state, entity, class)
  if TRANSFORM.is[class] and native.has_transform(entity) then
    return true
  end
  local node = state.nodes[entity]
  local record = node and node[class.parent and class.family or 1]
  return record ~= nil and record.class.is[class] == true
end

---@param state sg.State
---@param entity sg.Entity
---@return sg.Record?
local function transform_of(state, entity)
  local record = held(state, entity, TRANSFORM)
  if not record and native.has_transform(entity) then
    record = instances.blank(TRANSFORM)
    nodes.add_record(state, entity, record)
  end
  return record
end

---The entity's component of that class; for `sg.component`, its first.
---@param state sg.State
---@param entity sg.Entity
---@param class sg.Class
---@return sg.Record?
function components.find(state, entity, class)
  local record = TRANSFORM.is[class] and transform_of(state, entity)
  if record then
    return record
  end
  local node = state.nodes[entity]
  record = node and node[class.parent and class.family or 1]
  return record and record.class.is[class] and record or nil
end

---Appends the entity's components of that class to `list`, its transform first.
---@param state sg.State
---@param entity sg.Entity
---@param class sg.Class
---@param list sg.Component[]
function components.append(state, entity, class, list)
  local first = components.find(state, entity, class)
  if first then
    list[#list + 1] = first.object
  end
  if first and not class.parent then
    for _, record in ipairs(state.nodes[entity]) do
      list[#list + 1] = record ~= first and record.object or nil
    end
  end
end

---Puts a component on an entity that has room for it, and in `batch`.
---@param state sg.State
---@param entity sg.Entity
---@param record sg.Record
---@param batch sg.Record[]
function components.place(state, entity, record, batch)
  batch[#batch + 1] = record
  nodes.add_record(state, entity, record)
  local added = record.class.kind.added
  if added then
    added(record, entity)
  end
end

---Takes back the components of a call that failed, so that they can be used again.
---@param state sg.State
---@param batch sg.Record[]
function components.take_back(state, batch)
  for place = #batch, 1, -1 do
    local record = batch[place]
    if record.state then
      local entity, class = record.entity, record.class
      nodes.remove_record(state, record)
      if class.kind.removed and class.family ~= TRANSFORM then
        class.kind.removed(record, entity)
      end
    end
  end
end

---@param entity sg.Entity
---@param value any
---@param list_name string
---@param place integer
---@return sg.Record
local function check_addable(entity, value, list_name, place)
  local record = instances.record(value)
  if record and not (record.state or record.spent) and (record.entity or entity) == entity then
    return record
  end
  local name, class = string.format("%s[%d]", list_name, place), classes.find(value)
  if class then
    native.raise(
      entity,
      string.format("%s is a class; make a component with %s{}", name, class.name)
    )
  elseif not record then
    native.raise_type(entity, value, name, "a component")
  end
  ---@cast record sg.Record
  local problem = record.state and "is already on %s"
    or record.spent and "went with its entity, %s"
    or "was made for another Entity, %s"
  problem = string.format(problem, native.describe(record.entity))
  native.raise(entity, string.format("%s, a %s, %s", name, record.class.name, problem))
  return record
end

---@param entity sg.Entity
---@param class sg.Class
---@param rival sg.Class
local function raise_second(entity, class, rival)
  local format = "cannot add a %s: it already has a %s, and an entity holds one %s"
  native.raise(entity, string.format(format, class.name, rival.name, class.family.name))
end

---@param state sg.State
---@param entity sg.Entity
---@param record sg.Record
---@param batch sg.Record[]
local function add_requirements(state, entity, record, batch)
  local lineage = record.class.lineage
  for level = 1, #lineage do
    local requires = lineage[level].requires
    for place = 1, #requires do
      local class = requires[place]
      local rival = held(state, entity, class.family)
      if rival and (rival.removing or not rival.class.is[class]) then
        local format = rival.removing and "%s requires a %s, but its %s is being removed"
          or "%s requires a %s, but a %s is in its place"
        native.raise(entity, string.format(format, record.class.name, class.name, rival.class.name))
      elseif class == TRANSFORM then
        native.set_has_transform(entity, true)
      elseif not rival then
        components.place(state, entity, instances.new(class), batch)
      end
    end
  end
end

---Adds a script's list of components and what they require, to the entity and to `batch`. Runs no
---hook. If it raises, the caller takes `batch` back.
---@param state sg.State
---@param entity sg.Entity
---@param list any
---@param name string The list's.
---@param batch sg.Record[]
---@param fresh boolean? The entity is being made, so a transform in the list stands for its own.
function components.add(state, entity, list, name, batch, fresh)
  if instances.record(list) or classes.find(list) then
    native.raise(entity, name .. " must be a list of components; put braces around this one")
  end
  local first = #batch + 1
  for place, value in ipairs(check.list(entity, list, name)) do
    local record = check_addable(entity, value, name, place)
    local class = record.class
    local rival = held(state, entity, class.family)
    if rival or class.family == TRANSFORM and not fresh and native.has_transform(entity) then
      raise_second(entity, class, rival and rival.class or TRANSFORM)
    end
    components.place(state, entity, record, batch)
  end
  while batch[first] do
    add_requirements(state, entity, batch[first], batch)
    first = first + 1
  end
end

---@param self sg.Entity
---@param list sg.Component[]
function Entity.AddComponents(self, list)
  local state = check.writable_entity(self)
  hooks.check_room(state, self)
  local batch, had_transform = {}, native.has_transform(self)
  local ok, raised = pcall(components.add, state, self, list, "components", batch)
  if not ok then
    components.take_back(state, batch)
    if not had_transform and native.has_transform(self) then
      native.set_has_transform(self, false)
    end
    error(raised, 0)
  end
  hooks.finish(lifecycle.reconcile(state, batch))
end

---@param self sg.Entity
---@param class sg.ComponentClass
---@return sg.Component?
function Entity.GetComponent(self, class)
  local record = components.find(check.entity(self), self, classes.check(self, class, "class"))
  return record and record.object
end

---@param self sg.Entity
---@return sg.Component[]
function Entity.GetComponents(self)
  local list = {}
  components.append(check.entity(self), self, classes.component, list)
  return list
end

---@param state sg.State
---@param record sg.Record
local function check_not_required(state, record)
  local entity = record.entity
  for _, other in ipairs(state.nodes[entity]) do
    for _, ancestor in ipairs(other.class.lineage) do
      for _, class in ipairs(ancestor.requires) do
        if other ~= record and record.class.is[class] then
          local format = "cannot remove its %s while its %s requires it"
          native.raise(entity, string.format(format, record.class.name, other.class.name))
        end
      end
    end
  end
end

---@param state sg.State
---@param record sg.Record
---@return string? failure
local function remove(state, record)
  local entity = record.entity
  hooks.remember_place(record)
  local failure = lifecycle.reconcile(state, { record })
  if record.state then -- unless a hook destroyed the entity
    local removed = record.class.kind.removed
    if removed then
      removed(record, entity)
    end
    record.intended = nil
    nodes.remove_record(state, record)
  end
  return failure
end

---@param self sg.Component
function classes.component.members.RemoveFromEntity(self)
  local record = instances.check_self(self)
  if record.removing or not (record.state or record.spent) then
    return
  end
  local state = native.writable_state(record.entity)
  check_not_required(state, record)
  hooks.check_room(state, record.entity)
  record.removing = true
  local _, failure = pcall(remove, state, record)
  record.removing = nil
  hooks.finish(failure)
end

return components
