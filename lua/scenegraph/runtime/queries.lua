-- Tags, and the queries over an entity's descendants (depth first, itself included) and its
-- ancestors (nearest first, itself left out).

local builtins = require "scenegraph.runtime.builtins"
local check = require "scenegraph.runtime.check"
local classes = require "scenegraph.runtime.classes"
local components = require "scenegraph.runtime.components"
local native = require "scenegraph.native"
local nodes = require "scenegraph.runtime.nodes"

local Entity = native.entity_members

---Up to this many holders, climbing from each is taken to be cheaper than walking a subtree.
local FEW = 16

---@param self sg.Entity
---@param tag string
function Entity.AddTag(self, tag)
  nodes.add_tag(check.writable_entity(self), self, check.type(self, tag, "tag", "string"))
end

---@param self sg.Entity
---@param tag string
function Entity.RemoveTag(self, tag)
  nodes.remove_tag(check.writable_entity(self), self, check.type(self, tag, "tag", "string"))
end

---@param self sg.Entity
---@param tag string
---@return boolean
function Entity.ContainsTag(self, tag)
  return (nodes.has_tag(check.entity(self), self, check.type(self, tag, "tag", "string")))
end

---@param self sg.Entity
---@return string[]
function Entity.GetTags(self)
  return (nodes.tags(check.entity(self), self))
end

---@param top sg.Entity
---@return sg.Entity[]
local function descendants(top)
  local list = { top }
  for entity in top:Descendants() do
    list[#list + 1] = entity
  end
  return list
end

---@param entity sg.Entity
---@return sg.Entity[]
local function ancestors(entity)
  local list, parent = {}, entity:GetParent()
  while parent do
    list[#list + 1], parent = parent, parent:GetParent()
  end
  return list
end

---@generic K
---@param entities sg.Entity[]
---@param has fun(state: sg.State, entity: sg.Entity, key: K): boolean
---@param state sg.State
---@param key K
---@return sg.Entity[]
local function filter(entities, has, state, key)
  local list = {}
  for _, entity in ipairs(entities) do
    if has(state, entity, key) then
      list[#list + 1] = entity
    end
  end
  return list
end

---@generic K: string|sg.Class
---@param state sg.State
---@param top sg.Entity
---@param key K
---@param has fun(state: sg.State, entity: sg.Entity, key: K): boolean
---@return sg.Entity[]
local function holders(state, top, key, has)
  local index = state.indexes[key]
  if not index then
    return {}
  elseif top == state.root or index.count <= FEW then
    return native.select(top, nodes.indexed(index))
  end
  return filter(native.collect(top, "watched") or {}, has, state, key)
end

---@param state sg.State
---@param top sg.Entity
---@param class sg.Class
---@return sg.Entity[]
local function descendants_with(state, top, class)
  if class == builtins.transform then
    return native.collect(top, "transform") or {}
  elseif class == classes.component then
    return filter(descendants(top), components.has, state, class)
  end
  return holders(state, top, class, components.has)
end

---@param state sg.State
---@param entities sg.Entity[]
---@param class sg.Class
---@return sg.Component[]
local function components_of(state, entities, class)
  local list = {}
  for _, entity in ipairs(entities) do
    components.append(state, entity, class, list)
  end
  return list
end

---@param self sg.Entity
---@return sg.Entity[]
function Entity.FindDescendantEntities(self)
  check.entity(self)
  return (descendants(self))
end

---@param self sg.Entity
---@param tag string
---@return sg.Entity[]
function Entity.FindDescendantEntitiesWithTag(self, tag)
  return (holders(check.entity(self), self, check.type(self, tag, "tag", "string"), nodes.has_tag))
end

---@param self sg.Entity
---@param class sg.ComponentClass
---@return sg.Entity[]
function Entity.FindDescendantEntitiesWithComponent(self, class)
  return (descendants_with(check.entity(self), self, classes.check(self, class, "class")))
end

---@param self sg.Entity
---@param class sg.ComponentClass
---@return sg.Component[]
function Entity.FindDescendantComponents(self, class)
  local state, wanted = check.entity(self), classes.check(self, class, "class")
  return (components_of(state, descendants_with(state, self, wanted), wanted))
end

---@param self sg.Entity
---@return sg.Entity[]
function Entity.FindAncestorEntities(self)
  check.entity(self)
  return (ancestors(self))
end

---@param self sg.Entity
---@param tag string
---@return sg.Entity[]
function Entity.FindAncestorEntitiesWithTag(self, tag)
  local state = check.entity(self)
  return (filter(ancestors(self), nodes.has_tag, state, check.type(self, tag, "tag", "string")))
end

---@param self sg.Entity
---@param class sg.ComponentClass
---@return sg.Entity[]
function Entity.FindAncestorEntitiesWithComponent(self, class)
  local state = check.entity(self)
  return (filter(ancestors(self), components.has, state, classes.check(self, class, "class")))
end

---@param self sg.Entity
---@param class sg.ComponentClass
---@return sg.Component[]
function Entity.FindAncestorComponents(self, class)
  local state = check.entity(self)
  return (components_of(state, ancestors(self), classes.check(self, class, "class")))
end
