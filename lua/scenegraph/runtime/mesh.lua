-- How the name of a mesh finds its geometry.

local builtins = require "scenegraph.runtime.builtins"
local native = require "scenegraph.native"

local meshes = {}

---The two parts of "<path>#/meshes/<index>", or nothing.
---@param name any
---@return string? path
---@return number? index
function meshes.split_name(name)
  if type(name) == "string" then
    local path, index = string.match(name, "^(.+)#/meshes/(%d+)$")
    return path, tonumber(index or "")
  end
end

---A name that a script gave opens no file: it finds one that the world shows already.
---@param entity sg.Entity
function native.callbacks.bind_mesh(entity)
  local mesh = entity:GetComponent(builtins.mesh_component.object)
  local path, index = meshes.split_name(mesh and mesh.Mesh)
  local asset = path and native.find_asset(entity, path)
  if asset then
    native.bind_mesh(entity, asset, index)
  end
end

return meshes
