-- What leads from a component back to a file: the name of a mesh, and sg.GetExtras.

local builtins = require "scenegraph.runtime.builtins"
local native = require "scenegraph.native"

local PARTS = {
  [builtins.mesh_component] = "mesh",
  [builtins.camera_component] = "camera",
  [builtins.light_component] = "light",
}

---A name that a script gave opens no file: it finds one that the world shows already.
---@param entity sg.Entity
function native.callbacks.bind_mesh(entity)
  local mesh = entity:GetComponent(builtins.mesh_component.object)
  local name = mesh and mesh.Mesh
  local path, index = string.match(type(name) == "string" and name or "", "^(.+)#/meshes/(%d+)$")
  local asset = path and native.find_asset(entity, path)
  if asset then
    native.bind_mesh(entity, asset, tonumber(index))
  end
end

function native.module.GetExtras(owner)
  local class = native.class_of(owner)
  local part = class and PARTS[class.family]
  if part then
    local entity = native.owner_of(owner)
    if entity and part == "mesh" and not native.mesh_name(entity) then
      native.callbacks.bind_mesh(entity)
    end
    return entity and (native.part_extras(entity, part))
  end
  local known, extras = native.file_extras(owner)
  if not known then
    native.raise_type(nil, owner, "x", "a model, a clip, or a mesh, camera or light component")
  end
  return extras
end
