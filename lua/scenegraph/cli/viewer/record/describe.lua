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

---@param words string
---@return string
local function quote(words)
  local is_plain = not words:find("[^0-9A-Za-z_ .]")
  return is_plain and '"' .. words .. '"' or json.string(text.escape(words))
end

---@param names string[]
---@return string
local function encode_names(names)
  local encoded = {}
  for index, name in ipairs(names) do
    encoded[index] = quote(name)
  end
  return "[" .. table.concat(encoded, ",") .. "]"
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

---@param collider sg.ColliderComponent
---@return string
local function encode_collider(collider)
  return json.encode {
    shape = collider.Shape,
    center = { parts_of(collider.Center) },
    size = { parts_of(collider.Size) },
    radius = collider.Radius,
    height = collider.Height,
    trigger = collider.Trigger and true or nil,
  }
end

---@param entity sg.Entity
---@param about sg.cli.Description
---@return string
local function encode(entity, about)
  local step, bounds = entities.escape_name(about.name), about.mesh and about.mesh.Bounds
  local members = {
    '"name":' .. quote(about.name),
    '"components":' .. encode_names(entities.class_names(about.components)),
  }
  ---@param member string|false|nil
  local function add(member)
    members[#members + 1] = member or nil
  end
  add(step ~= about.name and '"step":' .. quote(step))
  add(about.tags[1] and '"tags":' .. encode_names(about.tags))
  add(not about.enabled and '"disabled":true')
  add(about.origin and '"origin":' .. json.encode(about.origin))
  add(about.light and '"light":true')
  add(about.camera and '"camera":' .. (entity.Facing == "-Z" and -1 or 1))
  add(about.collider and '"collider":' .. encode_collider(about.collider))
  add(about.mesh and not about.mesh.Visible and '"hidden":true')
  add(about.drawing and '"mesh":' .. about.drawing.json)
  if bounds then
    local x, y, z = parts_of(bounds.Min)
    add('"bounds":' .. json.encode { x, y, z, parts_of(bounds.Max) })
  end
  return "{" .. table.concat(members, ",") .. "}"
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
    and not (last.drawing and last.drawing.is_unfinished)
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
