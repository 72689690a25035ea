-- Cameras and lights, between our components and glTF's objects.
--
-- glTF allows less than a component can hold, so what is written for other tools is the nearest
-- valid object, and the exact fields go in extras.

local catalogue = require "scenegraph.files.catalogue"
local entries = require "scenegraph.files.entries"
local refusal = require "scenegraph.files.refusal"
local stored = require "scenegraph.runtime.stored"
local tools = require "scenegraph.files.tools"

local expect, is_a = refusal.expect, entries.is_a

local CAMERA = catalogue.built_in("camera_component")
local LIGHTS = {
  directional = catalogue.built_in("directional_light_component"),
  point = catalogue.built_in("sphere_light_component"),
  spot = catalogue.built_in("spot_light_component"),
}

-- What rounding to float32 can do to a number.
local NOISE = 1e-6
-- An orthographic camera of glTF must have a far plane, and a spot light's cones must differ.
local DISTANT, NARROW = 1e30, 1e-6
local WIDEST_CONE, WIDEST_VIEW = math.pi / 2, math.pi - NARROW

local GLTF_NAMES = {
  YFov = "perspective.yfov",
  AspectRatio = "perspective.aspectRatio",
  XMag = "orthographic.xmag",
  YMag = "orthographic.ymag",
  ZNear = "znear",
  ZFar = "zfar",
  Color = "color",
  Intensity = "intensity",
  Range = "range",
  InnerConeAngle = "spot.innerConeAngle",
  OuterConeAngle = "spot.outerConeAngle",
}

---@class sg.Optic
---@field class sg.ComponentClass
---@field read fun(json: table): sg.ComponentClass, table
---@field write fun(component: sg.Component): table

local optics = {}

---Some exporters write 0 for what they should leave out.
---@param value any
---@return any
local function optional(value)
  return value ~= 0 and value or nil
end

---glTF only advises against a view of half a turn or more, which no camera can have.
---@param angle any
---@return any
local function view_angle(angle)
  return type(angle) == "number" and angle >= math.pi and WIDEST_VIEW or angle
end

---The widest cone is a little too wide once it is rounded to float32.
---@param angle any
---@return any
local function cone_angle(angle)
  local is_rounded = type(angle) == "number" and angle <= WIDEST_CONE + NOISE
  return is_rounded and math.min(angle, WIDEST_CONE) or angle
end

---@type sg.Optic
optics.camera = {
  class = CAMERA,
  read = function(json)
    local kind = json.type
    if kind ~= "perspective" and kind ~= "orthographic" then
      refusal.throw('type must be "perspective" or "orthographic"')
    end
    local lens = expect(json[kind], "table", kind)
    local given = { Type = kind, ZNear = lens.znear, ZFar = optional(lens.zfar) }
    if kind == "perspective" then
      given.YFov, given.AspectRatio = view_angle(lens.yfov), optional(lens.aspectRatio)
    else
      given.XMag, given.YMag = lens.xmag, lens.ymag
    end
    return CAMERA, given
  end,
  write = function(component)
    local kind = component.Type
    local lens = { znear = component.ZNear, zfar = component.ZFar }
    if kind == "perspective" then
      lens.yfov, lens.aspectRatio = component.YFov, component.AspectRatio
    else
      lens.xmag, lens.ymag = component.XMag, component.YMag
      if not lens.zfar then
        lens.znear, lens.zfar = math.min(lens.znear, DISTANT / 2), DISTANT
      end
    end
    return { type = kind, [kind] = lens }
  end,
}

---@type sg.Optic
optics.light = {
  class = catalogue.built_in("light_component"),
  read = function(json)
    local class = LIGHTS[json.type]
    if not class then
      refusal.throw('type must be "directional", "point" or "spot"')
    end
    local given = { Color = json.color, Intensity = json.intensity, Range = optional(json.range) }
    if json.type == "spot" then
      local cone = expect(json.spot or {}, "table", "spot")
      given.InnerConeAngle = cone_angle(cone.innerConeAngle)
      given.OuterConeAngle = cone_angle(cone.outerConeAngle)
    end
    return class, given
  end,
  write = function(component)
    local color = component.Color
    local json = {
      type = is_a(component, LIGHTS.directional) and "directional"
        or is_a(component, LIGHTS.spot) and "spot"
        or "point",
      color = { math.min(color[1], 1), math.min(color[2], 1), math.min(color[3], 1) },
      intensity = component.Intensity,
      range = not is_a(component, LIGHTS.directional) and component.Range or nil,
    }
    if is_a(component, LIGHTS.spot) then
      local outer = math.max(component.OuterConeAngle, NARROW)
      local inner = math.min(component.InnerConeAngle, outer - NARROW)
      json.spot = { innerConeAngle = inner, outerConeAngle = outer }
    end
    return json
  end,
}

---@param a any
---@param b any
---@return boolean
local function alike(a, b)
  if type(a) == "table" and type(b) == "table" then
    return alike(a[1], b[1]) and alike(a[2], b[2]) and alike(a[3], b[3])
  end
  return a == b or type(a) == "number" and type(b) == "number" and math.abs(a / b - 1) <= NOISE
end

---Adds a node's camera or light to its components. If we saved one there, only the fields that
---another tool has changed since are taken.
---@param list sg.Component[]
---@param optic sg.Optic
---@param json any
---@param tool string? The other tool that wrote the file.
function optics.merge(list, optic, json, tool)
  local class, given = optic.read(expect(json, "table", "it"))
  -- The component checks these too, but by its own names, which are not in the file.
  for key, value in next, given do
    stored.check_field(class, key, value, GLTF_NAMES[key] or key)
  end
  local component, edited = entries.find(list, class), nil
  if component then
    local written_class, written = optic.read(optic.write(component))
    if written_class == class then
      class, edited = stored.class_of(component), {}
      for key in next, catalogue.facts(class).checked do
        edited[key] = not alike(given[key], written[key]) or nil
      end
      tools.discount(tool, edited, given, written)
    end
  end
  entries.merge(list, class, given, edited)
end

return optics
