-- `sg.camera_component`.

local builtins = require "scenegraph.runtime.builtins"
local classes = require "scenegraph.runtime.classes"
local fields = require "scenegraph.runtime.fields"
local native = require "scenegraph.native"

local CAMERA = native.POOLS.camera

---@param name string
---@param field sg.Field
---@return sg.Field
local function of_camera(name, field)
  return fields.in_record(CAMERA, name, field)
end

local magnification = fields.number(1, "a finite number other than 0", function(value)
  return value ~= 0
end)

local field_of_view = fields.number(
  math.pi / 3,
  "an angle in radians, between 0 and pi",
  function(angle)
    return angle > 0 and angle < math.pi
  end
)

local projection = fields.choice { "perspective", "orthographic" }

function projection.load(entity)
  return native.read_record(entity, CAMERA, "orthographic") and "orthographic" or "perspective"
end

function projection.save(entity, value)
  native.write_record(entity, CAMERA, "orthographic", value == "orthographic")
end

local camera = classes.define("camera_component", classes.component, {
  pool = CAMERA,
  create = native.add_camera,
  fields = {
    Type = projection,
    YFov = of_camera("y_fov", field_of_view),
    AspectRatio = of_camera("aspect_ratio", fields.positive()),
    XMag = of_camera("x_mag", magnification),
    YMag = of_camera("y_mag", magnification),
    ZNear = of_camera("z_near", fields.not_negative(0.1)),
    ZFar = of_camera("z_far", fields.positive()),
  },
  related = { "ZNear", "ZFar", "Type" },
  find_conflict = function(near, far, type_name)
    if near == 0 and type_name == "perspective" then
      return "ZNear must be above 0 for a perspective camera"
    elseif far and far <= near then
      return "ZFar must exceed ZNear"
    end
  end,
}, builtins.transform)

for name, method in next, native.camera_methods do
  classes.add_member(camera, name, method)
end

return camera
