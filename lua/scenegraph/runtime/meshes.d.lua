---@meta
-- The functions of src/lua/meshes. Each takes the entity that has the mesh.

---@class sg.NativeCallbacks
---@field bind_mesh fun(entity: sg.Entity) Finds the geometry of a mesh that has only a name.

---@class sg.Native
local native = {}

---@param entity sg.Entity
---@return sg.Primitive[]?
---@return string? cause
function native.mesh_geometry(entity) end

---@param entity sg.Entity
---@return string?
---@return string? cause
function native.mesh_instances(entity) end

---@param entity sg.Entity
---@return sg.Entity[]
function native.mesh_joints(entity) end

---@param entity sg.Entity
---@param out any
---@return number[]
function native.get_morph_weights(entity, out) end

---@param entity sg.Entity
---@param list any
function native.set_morph_weights(entity, list) end

---Nil unless the mesh is a file's.
---@param entity sg.Entity
---@return string?
function native.mesh_name(entity) end

---A file that the entity's world shows, or else a link to one that `referrer` names.
---@param entity sg.Entity
---@param path string
---@param referrer? userdata
---@return userdata? asset
---@return boolean? is_new_link
function native.find_asset(entity, path, referrer) end

---@param entity sg.Entity
---@param asset? userdata Nil for a mesh that only the host knows.
---@param index? number
function native.bind_mesh(entity, asset, index) end

---@param entity sg.Entity
---@param name string?
function native.unbind_unless_named(entity, name) end

---What a file gave the mesh, or nothing.
---@param entity sg.Entity
---@return userdata? asset
---@return string? bytes
function native.pack_mesh(entity) end

---Gives that back. Joints are left out in another world.
---@param entity sg.Entity
---@param asset any
---@param bytes any
---@param world any
function native.unpack_mesh(entity, asset, bytes, world) end

---Keeps the function that the asset's geometry is to be read with, while the asset is in use.
---@param owner sg.World|sg.Entity
---@param asset userdata
---@param read function
function native.keep_read(owner, asset, read) end

---@param entity sg.Entity
---@param part string
---@return any
function native.part_extras(entity, part) end

---@param value any
---@return boolean is_model_or_clip
---@return any extras
function native.file_extras(value) end
