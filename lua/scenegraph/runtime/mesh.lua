-- `sg.mesh_component`.

local builtins = require "scenegraph.runtime.builtins"
local checked = require "scenegraph.runtime.checked"
local classes = require "scenegraph.runtime.classes"
local fields = require "scenegraph.runtime.fields"
local native = require "scenegraph.native"

local MESH = native.POOLS.mesh

---@param mesh table
local function offer_bounds(mesh)
  local entity = native.owner_of(mesh)
  if entity and native.set_bounds then
    local bounds = checked.get(mesh, "Visible") and checked.get(mesh, "Bounds") or nil
    native.set_bounds(entity, bounds and bounds.Min, bounds and bounds.Max)
  end
end

return classes.define("mesh_component", classes.component, {
  pool = MESH,
  fields = {
    Mesh = fields.asset,
    Bounds = fields.bounds,
    Visible = fields.in_record(MESH, "visible", fields.boolean(true)),
  },
  create = function(entity)
    if native.read_record(entity, MESH, "visible") == nil then
      native.set_mesh_bounds(entity)
    end
  end,
  changed = offer_bounds,
  added = offer_bounds,
  cloned = offer_bounds,
  removing = function(_, entity)
    return native.set_bounds and native.set_bounds(entity, nil, nil)
  end,
}, builtins.transform)
