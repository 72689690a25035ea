-- Saving cameras and lights as glTF's objects, and taking over what other tools change in them.
--
-- glTF allows less than a component can hold, so what is written for other tools is the nearest
-- valid object, and the exact fields go in extras.

local catalogue = require "scenegraph.files.catalogue"
local entries = require "scenegraph.files.entries"
local stored = require "scenegraph.runtime.stored"
local tools = require "scenegraph.files.tools"

local is_a = entries.is_a

local CAMERA = catalogue.built_in("camera_component")
local DIRECTIONAL = catalogue.built_in("directional_light_component")
local SPHERE = catalogue.built_in("sphere_light_component")
local SPOT = catalogue.built_in("spot_light_component")
local LIGHT_TYPES = { [DIRECTIONAL] = "directional", [SPHERE] = "point", [SPOT] = "spot" }

-- What rounding to float32 can do to a number.
local NOISE = 1e-6
-- An orthographic camera of glTF must have a far plane, and a spot light's cones must differ.
local DISTANT, NARROW = 1e30, 1e-6

---@class sg.Optic
---@field class sg.ComponentClass
---@field fields fun(component: table): table, sg.ComponentClass What glTF has a place for.
---@field nearest fun(component: table): table, sg.ComponentClass The same, as glTF allows it.
---@field write fun(component: table): table

local optics = {}

local function camera_fields(camera)
  local own = { Type = camera.Type, ZNear = camera.ZNear, ZFar = camera.ZFar }
  if own.Type == "perspective" then
    own.YFov, own.AspectRatio = camera.YFov, camera.AspectRatio
  else
    own.XMag, own.YMag = camera.XMag, camera.YMag
  end
  return own, CAMERA
end

local function nearest_camera(camera)
  local own = camera_fields(camera)
  if own.XMag and not own.ZFar then
    own.ZNear, own.ZFar = math.min(own.ZNear, DISTANT / 2), DISTANT
  end
  return own, CAMERA
end

---@type sg.Optic
optics.camera = {
  class = CAMERA,
  fields = camera_fields,
  nearest = nearest_camera,
  write = function(camera)
    local own = nearest_camera(camera)
    local lens = { znear = own.ZNear, zfar = own.ZFar, xmag = own.XMag, ymag = own.YMag }
    lens.yfov, lens.aspectRatio = own.YFov, own.AspectRatio
    return { type = own.Type, [own.Type] = lens }
  end,
}

local function light_fields(light)
  local class = is_a(light, DIRECTIONAL) and DIRECTIONAL or is_a(light, SPOT) and SPOT or SPHERE
  local own = { Color = stored.thaw(light.Color), Intensity = light.Intensity, Range = light.Range }
  if class == SPOT then
    own.InnerConeAngle, own.OuterConeAngle = light.InnerConeAngle, light.OuterConeAngle
  end
  return own, class
end

local function nearest_light(light)
  local own, class = light_fields(light)
  for channel = 1, 3 do
    own.Color[channel] = math.min(own.Color[channel], 1)
  end
  if class == DIRECTIONAL then
    own.Range = nil
  elseif class == SPOT then
    own.OuterConeAngle = math.max(own.OuterConeAngle, NARROW)
    own.InnerConeAngle = math.min(own.InnerConeAngle, own.OuterConeAngle - NARROW)
  end
  return own, class
end

---@type sg.Optic
optics.light = {
  class = catalogue.built_in("light_component"),
  fields = light_fields,
  nearest = nearest_light,
  write = function(light)
    local own, class = nearest_light(light)
    local cone = { innerConeAngle = own.InnerConeAngle, outerConeAngle = own.OuterConeAngle }
    return {
      type = LIGHT_TYPES[class],
      color = own.Color,
      intensity = own.Intensity,
      range = own.Range,
      spot = class == SPOT and cone or nil,
    }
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

---If the list has a saved camera or light, gives it the fields in which the entity's own, which
---came from the file's object, differs from what we wrote there.
---@param list sg.Component[]
---@param optic sg.Optic
---@param entity sg.Entity
---@param tool string? The other tool that wrote the file.
function optics.merge(list, optic, entity, tool)
  local component = entries.find(list, optic.class)
  if not component then
    return
  end
  local given, class = optic.fields(entity:GetComponent(optic.class) --[[@as table]])
  local written, written_class = optic.nearest(component)
  local edited
  if written_class == class then
    class = stored.class_of(component) --[[@as sg.ComponentClass]]
    edited = {}
    for key in next, catalogue.facts(class).checked do
      edited[key] = not alike(given[key], written[key]) or nil
    end
    tools.discount(tool, edited, given, written)
  end
  entries.merge(list, class, given, edited)
end

return optics
