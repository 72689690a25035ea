-- The built-in components: the transform, and data for the host's renderer in glTF's units.

local classes = require "scenegraph.runtime.classes"
local fields = require "scenegraph.runtime.fields"
local instances = require "scenegraph.runtime.instances"
local native = require "scenegraph.native"

local component, get = classes.component, instances.get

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
  added = function(record, entity)
    native.set_has_transform(entity, true)
    for _, key in ipairs { "Origin", "LocalTransform", "GlobalTransform" } do
      if record.values[key] ~= nil then
        TRANSFORM_FIELDS[key].set(entity, record.values[key])
      end
    end
  end,
  removed = function(record, entity)
    record.values = { LocalTransform = entity.LocalTransform }
    native.set_has_transform(entity, false)
  end,
})
builtins.transform = transform

local light = classes.define("light_component", component, {
  fields = { Color = fields.color, Intensity = fields.not_negative(1), Range = fields.positive() },
}, transform)

classes.define("directional_light_component", light, { fields = {} })

classes.define("sphere_light_component", light, {
  fields = { SourceRadius = fields.not_negative(0) },
})

classes.define("rect_light_component", light, {
  fields = { Width = fields.positive(1), Height = fields.positive(1) },
})

classes.define("capsule_light_component", light, {
  fields = { SourceRadius = fields.not_negative(0), SourceLength = fields.not_negative(1) },
})

---@param default number
---@return sg.Field
local function cone_angle(default)
  return fields.number(default, "an angle in radians, from 0 to pi/2", function(angle)
    return angle >= 0 and angle <= math.pi / 2
  end)
end

classes.define("spot_light_component", light, {
  fields = { InnerConeAngle = cone_angle(0), OuterConeAngle = cone_angle(math.pi / 4) },
  find_conflict = function(record)
    if get(record, "InnerConeAngle") > get(record, "OuterConeAngle") then
      return "InnerConeAngle must not exceed OuterConeAngle"
    end
  end,
})

---@param record sg.Record
local function offer_bounds(record)
  if record.state then
    local bounds = get(record, "Visible") and get(record, "Bounds") or nil
    native.set_bounds(record.entity, bounds and bounds.Min, bounds and bounds.Max)
  end
end

classes.define("mesh_component", component, {
  fields = { Mesh = fields.asset, Bounds = fields.bounds, Visible = fields.boolean(true) },
  changed = offer_bounds,
  added = offer_bounds,
  removed = function(_, entity)
    native.set_bounds(entity, nil, nil)
  end,
}, transform)

classes.define("particle_system_component", component, {
  fields = {
    Effect = fields.asset,
    Rate = fields.not_negative(10),
    Lifetime = fields.positive(1),
    Emitting = fields.boolean(true),
  },
}, transform)

local magnification = fields.number(1, "a finite number other than 0", function(value)
  return value ~= 0
end)

builtins.camera = classes.define("camera_component", component, {
  fields = {
    Type = fields.choice { "perspective", "orthographic" },
    YFov = fields.number(math.pi / 3, "an angle in radians, between 0 and pi", function(angle)
      return angle > 0 and angle < math.pi
    end),
    AspectRatio = fields.positive(),
    XMag = magnification,
    YMag = magnification,
    ZNear = fields.not_negative(0.1),
    ZFar = fields.positive(),
  },
  find_conflict = function(record)
    local near, far = get(record, "ZNear"), get(record, "ZFar")
    if near == 0 and get(record, "Type") == "perspective" then
      return "ZNear must be above 0 for a perspective camera"
    elseif far and far <= near then
      return "ZFar must exceed ZNear"
    end
  end,
}, transform)

return builtins
