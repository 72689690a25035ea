-- The methods of a mesh component, how its name finds its geometry, and sg.GetExtras.

local catalogue = require "scenegraph.files.catalogue"
local classes = require "scenegraph.runtime.classes"
local entries = require "scenegraph.files.entries"
local native = require "scenegraph.native"
local stored = require "scenegraph.runtime.stored"

local Mesh = catalogue.built_in("mesh_component")
local PARTS = {
  mesh = Mesh,
  camera = catalogue.built_in("camera_component"),
  light = catalogue.built_in("light_component"),
}

local meshes = {}

local methods = classes.check(nil, Mesh, "class").members

---@param self any
---@return sg.Entity
local function entity_of(self)
  local class, entity = stored.class_of(self)
  if not (class and entries.is_a(self, Mesh)) then
    native.raise_type(nil, self, "self", "a mesh_component")
  elseif not entity then
    native.raise(nil, "the mesh is on no entity")
  end
  return entity --[[@as sg.Entity]]
end

function methods.GetGeometry(self)
  local geometry, cause = native.mesh_geometry(entity_of(self))
  if not geometry then
    return nil, cause
  end
  return geometry
end

function methods.GetInstances(self)
  local matrices, cause = native.mesh_instances(entity_of(self))
  if cause then
    return nil, cause
  end
  return matrices
end

function methods.GetJoints(self)
  return (native.mesh_joints(entity_of(self)))
end

function methods.GetMorphWeights(self, out)
  return (native.get_morph_weights(entity_of(self), out))
end

function methods.SetMorphWeights(self, list)
  native.set_morph_weights(entity_of(self), list)
end

---@param name any
---@return string? path
---@return number? index
local function split(name)
  if type(name) == "string" then
    local path, index = string.match(name, "^(.+)#/meshes/(%d+)$")
    return path, tonumber(index or "")
  end
end

---A name that a script gave opens no file: it finds one that the world shows already.
---@param entity sg.Entity
function native.callbacks.bind_mesh(entity)
  local mesh = entity:GetComponent(Mesh)
  local path, index = split(mesh and mesh.Mesh)
  local asset = path and native.find_asset(entity, path)
  if asset then
    native.bind_mesh(entity, asset, index)
  end
end

---A name in a saved level may open its file, on first use, within the reach of the level's own.
---@param entity sg.Entity
---@param name any
---@param source sg.Source
function meshes.link(entity, name, source)
  local path, index = split(name)
  if not path then
    return
  end
  source.links = source.links or {}
  if not source.links[path] then
    local asset, is_new = native.find_asset(entity, path, source.asset)
    if is_new and source.read then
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
