-- The built-in components: the transform, and data for the host's renderer in glTF's units.

local checked = require "scenegraph.runtime.checked"
local classes = require "scenegraph.runtime.classes"
local fields = require "scenegraph.runtime.fields"
local native = require "scenegraph.native"

local component, POOLS = classes.component, native.POOLS

local builtins = {}

---@param property string
---@return sg.Field
local function transform_field(property)
  return {
    default = native.module.transform(),
    read = fields.value("transform"),
    get = function(entity)
      return entity[property]
    end,
    set = function(entity, value)
      entity[property] = value
    end,
  }
end

local TRANSFORM_FIELDS = {
  LocalTransform = transform_field("LocalTransform"),
  GlobalTransform = transform_field("GlobalTransform"),
  Origin = {
    optional = true,
    read = function(entity, value, name)
      if type(value) ~= "table" and type(value) ~= "userdata" then
        native.raise_type(entity, value, name, "an entity or an object with GetTransform")
      end
      return value
    end,
    get = function(entity)
      return entity:GetOrigin()
    end,
    set = function(entity, origin)
      if origin == nil then
        entity:ResetOrigin()
      else
        entity:SetOrigin(origin)
      end
    end,
  },
}

-- The core knows who has this component. The object is made only when a script asks for it.
local transform = classes.define("transform_component", component, {
  fields = TRANSFORM_FIELDS,
  added = function(self, entity)
    native.set_has_transform(entity, true)
    local values = checked.own_values(self)
    for _, key in ipairs { "Origin", "LocalTransform", "GlobalTransform" } do
      if values[key] ~= nil then
        TRANSFORM_FIELDS[key].set(entity, values[key])
      end
    end
  end,
  removing = function(self, entity)
    rawset(self, native.OWN_VALUES, { LocalTransform = entity.LocalTransform })
    native.set_has_transform(entity, false)
  end,
})
builtins.transform = transform
native.set_transform_class(transform.object)

---@param name string
---@param field sg.Field
---@return sg.Field
local function of_light(name, field)
  return fields.in_record(POOLS.light, name, field)
end

---By sg_light_type, from 0.
---@type table<integer, sg.Class>
local light_classes = {}

---@param light_type integer
---@param name string
---@param kind sg.Kind
local function define_light(light_type, name, kind)
  kind.pool = POOLS.light
  function kind.create(entity)
    native.add_light(entity, light_type)
  end
  function kind.class_for(entity)
    return light_classes[native.read_record(entity, POOLS.light, "type")]
  end
  local plain = light_classes[0]
  light_classes[light_type] =
    classes.define(name, plain or component, kind, not plain and transform or nil)
end

---@param name string
---@param default number
---@return sg.Field
local function cone_angle(name, default)
  local field = fields.number(default, "an angle in radians, from 0 to pi/2", function(angle)
    return angle >= 0 and angle <= math.pi / 2
  end)
  return of_light(name, field)
end

local source_radius = of_light("source_radius", fields.not_negative(0))

define_light(0, "light_component", {
  fields = {
    Color = fields.color,
    Intensity = of_light("intensity", fields.not_negative(1)),
    Range = of_light("range", fields.positive()),
  },
})

define_light(1, "directional_light_component", { fields = {} })

define_light(2, "sphere_light_component", { fields = { SourceRadius = source_radius } })

define_light(3, "spot_light_component", {
  fields = {
    InnerConeAngle = cone_angle("inner_cone_angle", 0),
    OuterConeAngle = cone_angle("outer_cone_angle", math.pi / 4),
  },
  related = { "InnerConeAngle", "OuterConeAngle" },
  find_conflict = function(inner, outer)
    if inner > outer then
      return "InnerConeAngle must not exceed OuterConeAngle"
    end
  end,
})

define_light(4, "rect_light_component", {
  fields = {
    Width = of_light("width", fields.positive(1)),
    Height = of_light("height", fields.positive(1)),
  },
})

define_light(5, "capsule_light_component", {
  fields = {
    SourceRadius = source_radius,
    SourceLength = of_light("source_length", fields.not_negative(1)),
  },
})

classes.define("particle_system_component", component, {
  fields = {
    Effect = fields.asset,
    Rate = fields.not_negative(10),
    Lifetime = fields.positive(1),
    Emitting = fields.boolean(true),
  },
}, transform)

return builtins
