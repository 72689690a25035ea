-- All that the viewer shows of an entity but its place.

local entities = require "scenegraph.cli.entities"
local json = require "scenegraph.cli.json"
local sg = require "scenegraph"
local text = require "scenegraph.cli.text"

local same_items = entities.same_items

---@class sg.cli.Description
---@field json string
---@field name string
---@field enabled boolean
---@field components sg.Component[]
---@field tags string[]
---@field mesh sg.MeshComponent?
---@field bounds table? Read-only, so other bounds are another table.
---@field facing string? A camera's.

---@param names string[]
---@return string
local function encode_names(names)
  local encoded = {}
  for index, name in ipairs(names) do
    encoded[index] = json.string(text.escape(name))
  end
  return "[" .. table.concat(encoded, ",") .. "]"
end

---@param entity sg.Entity
---@param about sg.cli.Description
---@return string
local function encode(entity, about)
  local members = {
    '"name":' .. json.string(text.escape(about.name)),
    '"step":' .. json.string(text.escape(entities.escape_name(about.name))),
    '"components":' .. encode_names(entities.class_names(about.components)),
    '"tags":' .. encode_names(about.tags),
  }
  members[#members + 1] = not about.enabled and '"disabled":true' or nil
  members[#members + 1] = entity:GetComponent(sg.light_component) and '"light":true'
  members[#members + 1] = about.facing and '"camera":' .. (about.facing == "-Z" and -1 or 1)
  if about.bounds then
    local x, y, z = about.bounds.Min:Unpack()
    members[#members + 1] = '"bounds":' .. json.encode { x, y, z, about.bounds.Max:Unpack() }
  end
  return "{" .. table.concat(members, ",") .. "}"
end

---@param entity sg.Entity
---@param last sg.cli.Description? It is given back if it still holds, as it mostly does.
---@return sg.cli.Description
return function(entity, last)
  local name, enabled = entity.Name, entity.Enabled
  local components, tags = entity:GetComponents(), entity:GetTags()
  if
    last
    and last.name == name
    and last.enabled == enabled
    and same_items(last.components, components)
    and same_items(last.tags, tags)
    and (not last.mesh or last.mesh.Bounds == last.bounds)
    and (not last.facing or last.facing == entity.Facing)
  then
    return last
  end
  local mesh = entity:GetComponent(sg.mesh_component) --[[@as sg.MeshComponent?]]
  local about = {
    json = "",
    name = name,
    enabled = enabled,
    components = components,
    tags = tags,
    mesh = mesh,
    bounds = mesh and mesh.Bounds,
    facing = entity:GetComponent(sg.camera_component) and entity.Facing,
  }
  about.json = encode(entity, about)
  return about
end
