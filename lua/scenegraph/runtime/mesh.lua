-- `sg.mesh_component`.

local builtins = require "scenegraph.runtime.builtins"
local classes = require "scenegraph.runtime.classes"
local fields = require "scenegraph.runtime.fields"
local native = require "scenegraph.native"

local MESH = native.POOLS.mesh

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
  added = function(_, entity)
    builtins.read_triangles(entity)
  end,
  changed = function(_, key, entity)
    if entity and key == "Mesh" then
      builtins.read_triangles(entity)
    end
  end,
}, builtins.transform)
