-- world:Load.

local catalogue = require "scenegraph.files.catalogue"
local check = require "scenegraph.runtime.check"
local compat = require "scenegraph.compat"
local models = require "scenegraph.files.models"
local native = require "scenegraph.native"
local options = require "scenegraph.files.options"

local OPTIONS = {
  Parent = true,
  Translation = true,
  Rotation = true,
  Scale = true,
  Scene = true,
  Root = true,
  Classes = true,
}

---@param value any
---@return integer?
local function check_scene(value)
  local scene = type(value) == "number" and compat.tointeger(value) or nil
  if value ~= nil and not (scene and scene >= 1) then
    native.raise_type(nil, value, "Scene", "a whole number from 1")
  end
  return scene
end

---What loads, but probably not as the script meant.
---@param source sg.Source
local function warn_of_gaps(source)
  local names = {}
  for name in next, source.classes.missing do
    names[#names + 1] = name
  end
  if names[1] then
    local format = "%s: Classes lacks '%s', so such components keep their fields and do nothing"
    native.warn(
      string.format(format, source.path, table.concat(native.sorted_strings(names), "', '"))
    )
  end
  if source.incomplete or source.saved and source.saved.incomplete then
    native.warn(source.path .. ": another tool has dropped something that the scene refers to")
  end
end

---@param self sg.World
---@param path string
---@param given table?
---@return sg.Model?
---@return string? message
function native.world_members.Load(self, path, given)
  check.world(self)
  native.writable_state(self)
  options.path(nil, path, "path")
  given = options.check(nil, given, OPTIONS)
  local parent, root = options.parent(self, given), rawget(given, "Root")
  local classes = catalogue.new(rawget(given, "Classes"))
  local scene, placement = check_scene(rawget(given, "Scene")), models.placement(given)
  if root ~= nil then
    options.path(nil, root, "Root")
  end

  local source, cause = native.read_source(path, scene, root)
  local model
  if source then
    source.path, source.classes, source.root = path, classes, root
    model, cause = models.create(source, parent, placement)
  end
  if not model then
    return nil, path .. ": " .. cause
  end
  pcall(warn_of_gaps, source) -- the scene is in, so a lack of memory costs only the warning
  return model
end
