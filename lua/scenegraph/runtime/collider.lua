-- `sg.collider_component`.

local builtins = require "scenegraph.runtime.builtins"
local check = require "scenegraph.runtime.check"
local classes = require "scenegraph.runtime.classes"
local fields = require "scenegraph.runtime.fields"
local native = require "scenegraph.native"

local COLLIDER, vector3 = native.POOLS.collider, native.module.vector3
local read_record, write_record = native.read_record, native.write_record

-- In the order of the core's numbers, which start at 0.
local SHAPES = { "box", "sphere", "capsule", "mesh" }
local SHAPE_NUMBERS = { box = 0, sphere = 1, capsule = 2, mesh = 3 }

local shape = fields.choice(SHAPES)

function shape.load(entity, known)
  local number = read_record(entity, COLLIDER, "shape")
  return number and SHAPES[number + 1] or known
end

function shape.save(entity, value)
  write_record(entity, COLLIDER, "shape", SHAPE_NUMBERS[value])
end

---@param known sg.Vector3
---@param x number?
---@param y number
---@param z number
---@return sg.Vector3
local function known_or_new(known, x, y, z)
  local known_x, known_y, known_z = known:Unpack()
  if not x or x == known_x and y == known_y and z == known_z then
    return known
  end
  return vector3(x, y, z)
end

local read_vector = fields.value("vector3")

---@type sg.Field
local center = {
  default = vector3(0, 0, 0),
  read = read_vector,
  load = function(entity, known)
    return known_or_new(known, native.get_collider_center(entity))
  end,
  save = native.set_collider_center,
}

---@type sg.Field
local size = {
  default = vector3(1, 1, 1),
  read = function(entity, value, name)
    local given = check.is_finite(value) and vector3(value, value, value) or value
    local x, y, z = read_vector(entity, given, name):Unpack()
    if x < 0 or y < 0 or z < 0 then
      native.raise(entity, name .. " must not be negative on any axis")
    end
    return rawequal(given, value) and native.type(value) == "vector3" and value or vector3(x, y, z)
  end,
  load = function(entity, known)
    return known_or_new(known, read_record(entity, COLLIDER, "size"))
  end,
  save = function(entity, value)
    write_record(entity, COLLIDER, "size", value:Unpack())
  end,
}

local NO_FILTER = {}

---@type sg.Field
local trigger = {
  default = false,
  read = function(entity, value, name)
    if type(value) == "boolean" then
      return value
    elseif type(value) ~= "table" then
      native.raise_type(entity, value, name, "a boolean or a filter")
    end
    return fields.freeze(native.copy_filter(fields.thaw(value), name), name)
  end,
  load = function(entity, known)
    local is_trigger, triggers, tag, ignore = native.get_trigger(entity)
    if not is_trigger then
      return is_trigger == nil and known
    end
    local filter = type(known) == "table" and known or NO_FILTER
    local ignored = filter.Ignore and filter.Ignore:IsValid() and filter.Ignore or nil
    if tag == filter.Tag and ignore == ignored and triggers == (filter.Triggers == true) then
      return known or true
    end
    local actual = { Tag = tag, Component = filter.Component, Ignore = ignore }
    actual.Triggers = triggers or nil
    return fields.freeze(actual, "Trigger")
  end,
  save = function(entity, value)
    native.set_trigger(entity, fields.thaw(value))
  end,
}

---Reads the triangles that the entity's collider needs, if any, so that no query opens a file.
---@param entity sg.Entity
function builtins.read_triangles(entity)
  local problem = native.read_triangles(entity)
  if problem then
    native.warn("a mesh collider counts as its box: " .. problem)
  end
end

return classes.define("collider_component", classes.component, {
  pool = COLLIDER,
  create = native.add_collider,
  fields = {
    Shape = shape,
    Center = center,
    Size = size,
    Radius = fields.in_record(COLLIDER, "radius", fields.not_negative(0.5)),
    Height = fields.in_record(COLLIDER, "height", fields.not_negative(2)),
    Trigger = trigger,
  },
  added = function(_, entity)
    builtins.read_triangles(entity)
  end,
  changed = function(_, key, entity)
    if entity and key == "Shape" then
      builtins.read_triangles(entity)
    end
  end,
}, builtins.transform)
