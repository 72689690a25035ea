-- What leads from a component back to a file: the meshes that a level names, and sg.GetExtras.

local catalogue = require "scenegraph.files.catalogue"
local entries = require "scenegraph.files.entries"
local mesh_class = require "scenegraph.runtime.mesh"
local native = require "scenegraph.native"
local stored = require "scenegraph.runtime.stored"

local PARTS = {
  mesh = catalogue.built_in("mesh_component"),
  camera = catalogue.built_in("camera_component"),
  light = catalogue.built_in("light_component"),
}

local meshes = {}

---A name in a saved level may open its file, on first use, within the reach of the level's own.
---@param entity sg.Entity
---@param name any
---@param source sg.Source
function meshes.link(entity, name, source)
  local path, index = mesh_class.split_name(name)
  if not path or native.mesh_name(entity) then
    return
  end
  source.links = source.links or {}
  if not source.links[path] then
    local asset, is_new = native.find_asset(entity, path, source.asset)
    if asset and is_new and source.read then
      native.keep_read(entity, asset, source.read)
    end
    source.links[path] = asset
  end
  native.bind_mesh(entity, source.links[path], index)
end

function native.module.GetExtras(owner)
  local class, entity = stored.class_of(owner)
  for part, family in next, PARTS do
    if class and entries.is_a(owner, family) then
      if not entity then
        return nil
      elseif part == "mesh" and not native.mesh_name(entity) then
        native.callbacks.bind_mesh(entity)
      end
      return (native.part_extras(entity, part))
    end
  end
  local known, extras = native.file_extras(owner)
  if not known then
    native.raise_type(nil, owner, "x", "a model, a clip, or a mesh, camera or light component")
  end
  return extras
end

return meshes
