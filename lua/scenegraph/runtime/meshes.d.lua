---@meta
-- The functions of src/lua/api/meshes. Each takes the entity that has the mesh.

---@class sg.NativeCallbacks
---@field bind_mesh fun(entity: sg.Entity) Finds the geometry of a mesh that has only a name.

---@class sg.Native
local native = {}

---Nil unless the mesh is a file's.
---@param entity sg.Entity
---@return string?
function native.mesh_name(entity) end

---A file that the entity's world shows.
---@param entity sg.Entity
---@param path string
---@return userdata? asset
function native.find_asset(entity, path) end

---@param entity sg.Entity
---@param asset userdata
---@param index? number
function native.bind_mesh(entity, asset, index) end

---@param entity sg.Entity
---@param part string
---@return any
function native.part_extras(entity, part) end

---@param value any
---@return boolean is_model_or_clip
---@return any extras
function native.file_extras(value) end
