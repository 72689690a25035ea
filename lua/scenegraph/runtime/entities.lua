-- The few members of an entity that are written in Lua.

local check = require "scenegraph.runtime.check"
local native = require "scenegraph.native"

---@param self sg.Entity
---@return string[]
function native.entity_members.GetTags(self)
  local tags = native.list_tags(self)
  table.sort(tags)
  return tags
end

---@param self sg.Entity
---@param list sg.Entity[]
---@param options table?
function native.entity_members.AddEntities(self, list, options)
  native.check_entity(self, "self")
  local entities, world = check.list(self, list, "entities"), self.World
  for place, entity in ipairs(entities) do
    native.check_entity(entity, string.format("entities[%d]", place), world, self)
  end
  native.add_entities(self, entities, options)
end

---For `Clone`, which points origins into the copy.
---@param origin sg.EntityOrigin
---@param entity sg.Entity
---@return sg.EntityOrigin
function native.callbacks.origin_like(origin, entity)
  local spec = { Entity = entity, Rotation = origin.Rotation, Scale = origin.Scale }
  return (native.module.entity_origin(spec))
end
