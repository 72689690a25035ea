-- All that the viewer shows of an entity but its place and its fields.

local entities = require "scenegraph.cli.entities"
local json = require "scenegraph.cli.json"
local sg = require "scenegraph"
local text = require "scenegraph.cli.text"

local same_items = entities.same_items

---@class sg.cli.Description
---@field json string
---@field name string
---@field enabled boolean
---@field origin integer|"lua"|nil The id of the entity that it follows.
---@field components sg.Component[]
---@field tags string[]
---@field mesh sg.MeshComponent?
---@field collider sg.ColliderComponent?
---@field camera sg.Component?
---@field light sg.Component?
---@field looks any[] What `json` has from those four.
---@field drawing sg.cli.Drawing?
---@field morphs boolean?

---@param names string[]
---@return string[]
local function escaped(names)
  local list = {}
  for index, name in ipairs(names) do
    list[index] = text.escape(name)
  end
  return list
end

---@param entity sg.Entity
---@return integer|"lua"|nil
local function origin_of(entity)
  local has_origin, followed = entities.origin(entity)
  return followed and followed:IsValid() and followed.Id or has_origin and "lua" or nil
end

---@param vector any A built-in component's, which always reads as a vector3.
---@return number, number, number
local function parts_of(vector)
  return vector:Unpack()
end

---@param list any[]
---@param ... any
local function append(list, ...)
  for place = 1, select("#", ...) do
    list[#list + 1] = select(place, ...) or false
  end
end

---@param entity sg.Entity
---@param about sg.cli.Description
---@return any[] Plain values, to compare.
local function looks_of(entity, about)
  local looks, mesh, collider = { about.camera and entity.Facing }, about.mesh, about.collider
  if mesh then
    local bounds = mesh.Bounds
    append(looks, mesh.Mesh, mesh.Visible)
    if bounds then
      append(looks, parts_of(bounds.Min))
      append(looks, parts_of(bounds.Max))
    end
  end
  if collider then
    append(looks, collider.Shape, collider.Radius, collider.Height, not collider.Trigger)
    append(looks, parts_of(collider.Center))
    append(looks, parts_of(collider.Size))
  end
  return looks
end

---@param entity sg.Entity
---@param about sg.cli.Description
---@return string
local function encode(entity, about)
  local step, collider = entities.escape_name(about.name), about.collider
  local bounds = about.mesh and about.mesh.Bounds
  local box
  if bounds then
    box = { parts_of(bounds.Min) }
    append(box, parts_of(bounds.Max))
  end
  return json {
    name = text.escape(about.name),
    step = step ~= about.name and text.escape(step) or nil,
    components = escaped(entities.class_names(about.components)),
    tags = about.tags[1] and escaped(about.tags),
    disabled = not about.enabled or nil,
    origin = about.origin,
    light = about.light and true,
    camera = about.camera and (entity.Facing == "-Z" and -1 or 1),
    hidden = about.mesh and not about.mesh.Visible or nil,
    mesh = about.drawing and about.drawing.outline,
    bounds = box,
    collider = collider and {
      shape = collider.Shape,
      center = { parts_of(collider.Center) },
      size = { parts_of(collider.Size) },
      radius = collider.Radius,
      height = collider.Height,
      trigger = collider.Trigger and true or nil,
    },
  }
end

---@param entity sg.Entity
---@param last sg.cli.Description? It is given back if it still holds, as it mostly does.
---@param meshes sg.cli.Meshes
---@return sg.cli.Description
return function(entity, last, meshes)
  local name, enabled, origin = entity.Name, entity.Enabled, origin_of(entity)
  local components, tags = entity:GetComponents(), entity:GetTags()
  if
    last
    and last.name == name
    and last.enabled == enabled
    and last.origin == origin
    and same_items(last.components, components)
    and same_items(last.tags, tags)
    and same_items(last.looks, looks_of(entity, last))
    and (not last.drawing or last.drawing.outline)
  then
    return last
  end
  local about = {
    name = name,
    enabled = enabled,
    origin = origin,
    components = components,
    tags = tags,
  }
  if components[2] or components[1] ~= entity:GetComponent(sg.transform_component) then
    about.mesh = entity:GetComponent(sg.mesh_component)
    about.collider = entity:GetComponent(sg.collider_component)
    about.camera = entity:GetComponent(sg.camera_component)
    about.light = entity:GetComponent(sg.light_component)
  end
  about.looks = looks_of(entity, about)
  about.drawing = about.mesh and meshes:drawing(about.mesh, last and last.drawing)
  about.morphs = about.drawing and about.drawing.morphs
  about.json = encode(entity, about)
  return about
end
