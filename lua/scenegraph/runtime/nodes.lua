-- What Lua keeps for an entity: its `Data`, tags and components. Only an entity with one of those
-- has a node, and those entities are watched in the core. Nothing here runs a hook.

local check = require "scenegraph.runtime.check"
local native = require "scenegraph.native"
local schedule = require "scenegraph.runtime.schedule"
local tasks = require "scenegraph.runtime.tasks"

local nodes = {}

---Its components in the order added, and each also under its family.
---@class sg.Node
---@field [integer] sg.Record
---@field [sg.Class] sg.Record
---@field data? table
---@field tags? table<string, boolean>

---@class sg.Index
---@field entities table<sg.Entity, true>
---@field count integer
---@field peak integer The most that `entities` has held.

---@param state sg.State
---@param key string|sg.Class
---@param entity sg.Entity
local function index(state, key, entity)
  local found = state.indexes[key] or { entities = {}, count = 0, peak = 0 }
  if not found.entities[entity] then
    found.entities[entity] = true
    found.count = found.count + 1
    if found.count > found.peak then
      found.peak, state.indexes[key] = found.count, found
    end
  end
end

---The entities of an index, to walk. A table keeps its size as it empties, so it may be renewed.
---@param found sg.Index
---@return table<sg.Entity, true>
function nodes.indexed(found)
  if found.peak > 4 * found.count + 64 then
    local entities = {}
    for entity in next, found.entities do
      entities[entity] = true
    end
    found.entities, found.peak = entities, found.count
  end
  return found.entities
end

---@param state sg.State
---@param key string|sg.Class
---@param entity sg.Entity
local function unindex(state, key, entity)
  local found = state.indexes[key]
  if found and found.entities[entity] then
    found.entities[entity] = nil
    found.count = found.count - 1
    if found.count == 0 then
      state.indexes[key] = nil
    end
  end
end

---@param state sg.State
---@param entity sg.Entity
---@return sg.Node
function nodes.ensure(state, entity)
  local node = state.nodes[entity]
  if not node then
    node = {}
    native.watch(entity, true)
    state.nodes[entity] = node
  end
  return node
end

---@param state sg.State
---@param entity sg.Entity
local function release_if_empty(state, entity)
  if next(state.nodes[entity]) == nil then
    state.nodes[entity] = nil
    native.watch(entity, false)
  end
end

---@param state sg.State
---@param entity sg.Entity
---@param tag string
function nodes.add_tag(state, entity, tag)
  local node = nodes.ensure(state, entity)
  local tags = node.tags or {}
  node.tags = tags
  tags[tag] = tags[tag] or false -- takes the memory first, so that the tag and its index agree
  index(state, tag, entity)
  tags[tag] = true
end

---@param state sg.State
---@param entity sg.Entity
---@param tag string
function nodes.remove_tag(state, entity, tag)
  local node = state.nodes[entity]
  if node and node.tags and node.tags[tag] then
    node.tags[tag] = nil
    unindex(state, tag, entity)
  end
end

---@param state sg.State
---@param entity sg.Entity
---@param tag string
---@return boolean
function nodes.has_tag(state, entity, tag)
  local node = state.nodes[entity]
  return node ~= nil and node.tags ~= nil and node.tags[tag] == true
end

---@param state sg.State
---@param entity sg.Entity
---@return string[] sorted
function nodes.tags(state, entity)
  local node, list = state.nodes[entity], {}
  for tag, present in next, node and node.tags or {} do
    list[#list + 1] = present and tag or nil
  end
  table.sort(list)
  return list
end

---Puts a component on an entity. `remove_record` undoes as much as was done.
---@param state sg.State
---@param entity sg.Entity
---@param record sg.Record
function nodes.add_record(state, entity, record)
  local node = nodes.ensure(state, entity)
  state.sequence = state.sequence + 1
  record.state, record.entity, record.serial = state, entity, state.sequence
  state.components = state.components + 1
  node[#node + 1] = record
  node[record.class.family] = record
  local lineage = record.class.lineage
  for place = 1, #lineage do
    index(state, lineage[place], entity)
  end
  schedule.refresh(record)
end

---@param state sg.State
---@param record sg.Record
local function retire(state, record)
  record.phase, record.target, record.began = 0, 0, 0
  tasks.drop(record)
  schedule.withdraw(state, record)
  for _, class in ipairs(record.class.lineage) do
    unindex(state, class, record.entity)
  end
  record.state = nil
  state.components = state.components - 1
end

---@param state sg.State
---@param record sg.Record
function nodes.remove_record(state, record)
  local entity = record.entity
  local node = state.nodes[entity]
  retire(state, record)
  record.entity = record.intended
  node[record.class.family] = nil
  for place = #node, 1, -1 do
    if node[place] == record then
      table.remove(node, place)
      break
    end
  end
  release_if_empty(state, entity)
end

---Drops the node of an entity that is gone. Its components keep the dead handle.
---@param state sg.State
---@param entity sg.Entity
function nodes.forget(state, entity)
  local node = state.nodes[entity]
  if not node then
    return
  end
  state.nodes[entity] = nil
  for _, record in ipairs(node) do
    retire(state, record)
    record.spent = true
  end
  if node.tags then
    for tag in next, node.tags do
      unindex(state, tag, entity)
    end
  end
end

---Destroys a subtree in which no component has a hook to come.
---@param state sg.State
---@param top sg.Entity
function nodes.destroy(state, top)
  local watched = native.collect(top, "watched")
  native.destroy(top)
  if watched then
    for _, entity in ipairs(watched) do
      nodes.forget(state, entity)
    end
  end
end

---Appends the components of a subtree to `batch`, parents first.
---@param state sg.State
---@param top sg.Entity
---@param batch sg.Record[]?
---@return sg.Record[]? batch Nil if it was, and there are none.
function nodes.gather(state, top, batch)
  local watched = state.components > 0 and native.collect(top, "watched")
  if watched then
    for _, entity in ipairs(watched) do
      local node = state.nodes[entity]
      if node and node[1] then
        batch = batch or {}
        table.move(node, 1, #node, #batch + 1, batch)
      end
    end
  end
  return batch
end

native.entity_members.Data = {
  get = function(self)
    local node = nodes.ensure(native.state(self), self)
    local data = node.data or {}
    node.data = data
    return data
  end,
  set = function(self, data)
    local state = check.entity(self)
    check.type(self, data, "Data", "table")
    nodes.ensure(state, self).data = data
  end,
}

return nodes
