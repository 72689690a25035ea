-- `Clone`: the core copies the entities, and this copies what Lua keeps for them.

local build = require "scenegraph.runtime.build"
local check = require "scenegraph.runtime.check"
local components = require "scenegraph.runtime.components"
local copy = require "scenegraph.runtime.copy"
local hooks = require "scenegraph.runtime.hooks"
local instances = require "scenegraph.runtime.instances"
local native = require "scenegraph.native"
local nodes = require "scenegraph.runtime.nodes"

local entity_origin = native.module.entity_origin

---@param original sg.Entity
---@param top sg.Entity Its copy.
---@return fun(value: any): any translate Points an entity or an origin into the copy.
local function translator(original, top)
  local twins -- made only when needed, as it gives every twin a userdata
  return function(value)
    local kind = native.type(value)
    if kind ~= "entity" and kind ~= "entity_origin" then
      return value
    end
    twins = twins or native.twins(original, top)
    if kind == "entity" then
      return twins[value] or value
    end
    local twin = twins[value.Entity]
    return twin and entity_origin { Entity = twin, Rotation = value.Rotation, Scale = value.Scale }
      or value
  end
end

---@param original sg.Record
---@return sg.Record
local function copy_record(original)
  local kind = original.class.kind
  local record = instances.blank(original.class)
  for key, field in next, kind.fields do
    if not field.get then
      record.values[key] = original.values[key]
    end
  end
  if kind.cloned then
    kind.cloned(record, original)
  end
  return record
end

---@param state sg.State
---@param original sg.Entity
---@param top sg.Entity
---@param watched sg.Entity[]
---@param batch sg.Record[]
local function copy_nodes(state, original, top, watched, batch)
  local twins = native.twins(original, top, true) ---@type table<any, any>
  local pending = {}
  for _, entity in ipairs(watched) do
    local node, twin = state.nodes[entity] or {}, twins[entity]
    local data = node.data
    if data then
      if not twins[data] then
        local metatable = getmetatable(data)
        twins[data] = setmetatable({}, type(metatable) == "table" and metatable or nil)
        pending[#pending + 1] = data
      end
      nodes.ensure(state, twin).data = twins[data]
    end
    if node.tags then
      for _, tag in ipairs(nodes.tags(state, entity)) do
        nodes.add_tag(state, twin, tag)
      end
    end
    for _, record in ipairs(node) do
      local new = copy_record(record)
      twins[record.object], pending[#pending + 1] = new.object, record.object
      components.place(state, twin, new, batch)
    end
  end
  copy.fill(pending, twins, translator(original, top))
end

---The keys that hold several things add to what was copied.
---@param state sg.State
---@param top sg.Entity
---@param spec table
---@param batch sg.Record[]
local function apply(state, top, spec, batch)
  native.configure(top, spec)
  local data = rawget(spec, "Data")
  if data ~= nil then
    for key, value in next, check.type(top, data, "Data", "table") do
      rawset(top.Data, key, value)
    end
  end
  build.furnish(state, top, spec, batch, false)
  build.add_children(state, top, spec, batch)
end

---@param state sg.State
---@param top sg.Entity
---@param batch sg.Record[]
---@param original sg.Entity
---@param parent sg.Entity?
---@param spec table?
---@return sg.Record[]?
local function complete_clone(state, top, batch, original, parent, spec)
  local watched = native.collect(original, "watched")
  if watched then
    copy_nodes(state, original, top, watched, batch)
  end
  if parent then
    native.set_parent(top, parent, false)
  end
  if spec then
    apply(state, top, spec, batch)
  end
  local parents_first = batch[1] and nodes.gather(state, top)
  if parents_first then
    hooks.check_room(state, original)
  end
  return parents_first
end

---@param self sg.Entity
---@param spec sg.EntitySpec?
---@return sg.Entity
function native.entity_members.Clone(self, spec)
  local state = check.writable_entity(self)
  local parent
  if spec ~= nil then
    parent = rawget(check.type(self, spec, "options", "table"), "Parent")
  end
  if parent ~= nil then
    native.check_entity(parent, "Parent", state.world, self)
  else
    parent = self:GetParent()
  end
  local batch = {}
  local top = native.clone(self)
  build.complete(state, top, batch, complete_clone, self, parent, spec)
  return top
end
