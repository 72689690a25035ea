-- `sg.mesh_component`, and how its name finds its geometry.

local builtins = require "scenegraph.runtime.builtins"
local check = require "scenegraph.runtime.check"
local checked = require "scenegraph.runtime.checked"
local classes = require "scenegraph.runtime.classes"
local fields = require "scenegraph.runtime.fields"
local instances = require "scenegraph.runtime.instances"
local native = require "scenegraph.native"

local MESH = native.POOLS.mesh

local meshes = {}

local BOUNDS_KEYS = { Min = true, Max = true }
local read_vector = fields.value("vector3")

---@param vector sg.Vector3
---@param x number
---@param y number
---@param z number
---@return boolean
local function is_at(vector, x, y, z)
  local own_x, own_y, own_z = vector:Unpack()
  return own_x == x and own_y == y and own_z == z
end

---@param box table?
---@return boolean
local function is_box(box, a, b, c, x, y, z)
  return box ~= nil and is_at(box.Min, a, b, c) and is_at(box.Max, x, y, z)
end

---The instances of a mesh share one view of its bounds, found by a sum of its numbers.
---@type table<number, table>
local recent_boxes = setmetatable({}, { __mode = "v" })

---@type sg.Field
local bounds_field = {
  optional = true,
  read = function(entity, value, name)
    value = fields.thaw(value)
    check.keys(entity, value, name, BOUNDS_KEYS)
    local min = read_vector(entity, rawget(value, "Min"), name .. ".Min")
    local max = read_vector(entity, rawget(value, "Max"), name .. ".Max")
    if min.X > max.X or min.Y > max.Y or min.Z > max.Z then
      native.raise(entity, string.format("%s.Min must not exceed %s.Max on any axis", name, name))
    end
    return fields.freeze({ Min = min, Max = max }, name)
  end,
  load = function(entity, known)
    if native.read_record(entity, MESH, "has_bounds") == false then
      return nil
    end
    local a, b, c, x, y, z = native.read_record(entity, MESH, "bounds")
    if not a or is_box(known, a, b, c, x, y, z) then
      return known
    end
    local key, vector3 = a / 8 + b / 9 + c / 11 + x / 13 + y / 17 + z / 19, native.module.vector3
    local box = recent_boxes[key]
    if not is_box(box, a, b, c, x, y, z) then
      box = fields.freeze({ Min = vector3(a, b, c), Max = vector3(x, y, z) }, "Bounds")
      recent_boxes[key] = box
    end
    return box
  end,
  save = function(entity, bounds, _, assigned)
    native.set_mesh_bounds(entity, bounds and bounds.Min, bounds and bounds.Max, assigned)
  end,
}

---A value that is no string is the renderer's own handle for the same geometry.
---@param component table
---@param entity sg.Entity
local function follow_name(component, entity)
  local name = checked.get(component, "Mesh")
  if name == nil or type(name) == "string" then
    native.unbind_unless_named(entity, name)
  end
  builtins.read_triangles(entity)
end

-- Among its own values, a mesh that is on no entity keeps what a file gave it as `from_file`.
local class = classes.define("mesh_component", classes.component, {
  pool = MESH,
  fields = {
    Mesh = fields.asset,
    Bounds = bounds_field,
    Visible = fields.in_record(MESH, "visible", fields.boolean(true)),
  },
  create = function(entity, component)
    if native.read_record(entity, MESH, "visible") == nil then
      native.set_mesh_bounds(entity)
    end
    local kept = checked.own_values(component).from_file
    if type(kept) == "table" then
      native.unpack_mesh(entity, kept[1], kept[2], kept[3])
    end
  end,
  adopted = function(component, entity)
    checked.own_values(component).Mesh = native.mesh_name(entity)
  end,
  added = function(component, entity)
    follow_name(component, entity)
    checked.own_values(component).from_file = nil
  end,
  removing = function(component, entity)
    local asset, bytes = native.pack_mesh(entity)
    checked.own_values(component).from_file = asset and { asset, bytes, entity.World }
  end,
  changed = function(component, key, entity)
    if entity and key == "Mesh" then
      follow_name(component, entity)
    end
  end,
}, builtins.transform)

---@param self any
---@return sg.Entity
local function entity_of(self)
  local entity = native.owner_of(instances.check_self(self, class))
  if not entity then
    native.raise(nil, "the mesh is on no entity")
  end
  return entity --[[@as sg.Entity]]
end

---@param value any
---@param cause string?
---@return any
---@return string?
local function with_any_cause(value, cause)
  if cause then
    return nil, cause
  end
  return value
end

-- None of these ends in a tail call to C, so that an error names the method.
for name, method in
  next,
  {
    GetGeometry = function(self)
      return with_any_cause(native.mesh_geometry(entity_of(self)))
    end,
    GetInstances = function(self)
      return with_any_cause(native.mesh_instances(entity_of(self)))
    end,
    GetJoints = function(self)
      return (native.mesh_joints(entity_of(self)))
    end,
    GetMorphWeights = function(self, out)
      return (native.get_morph_weights(entity_of(self), out))
    end,
    SetMorphWeights = function(self, list)
      native.set_morph_weights(entity_of(self), list)
    end,
  }
do
  classes.add_member(class, name, method)
end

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
  local mesh = entity:GetComponent(class.object)
  local path, index = meshes.split_name(mesh and mesh.Mesh)
  local asset = path and native.find_asset(entity, path)
  if asset then
    native.bind_mesh(entity, asset, index)
  end
end

return meshes
