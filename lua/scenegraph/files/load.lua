-- world:Load.

local catalogue = require "scenegraph.files.catalogue"
local check = require "scenegraph.runtime.check"
local compat = require "scenegraph.compat"
local models = require "scenegraph.files.models"
local native = require "scenegraph.native"
local options = require "scenegraph.files.options"
local resume = require "scenegraph.files.resume"
local sources = require "scenegraph.files.sources"

local LEVEL_OPTIONS = { "Parent", "Translation", "Rotation", "Scale", "Scene", "Colliders" }
local OPTIONS = { Root = true, Read = true, Classes = true, Resume = true }
for _, key in ipairs(LEVEL_OPTIONS) do
  OPTIONS[key] = true
end

---@param value any
---@return integer?
local function check_scene(value)
  local scene = type(value) == "number" and compat.tointeger(value) or nil
  if value ~= nil and not (scene and scene >= 1) then
    native.raise_type(nil, value, "Scene", "a whole number from 1")
  end
  return scene
end

---@param given table
---@return boolean
local function check_resume(given)
  local resuming = options.flag(nil, given, "Resume")
  for _, key in ipairs(resuming and LEVEL_OPTIONS or {}) do
    if rawget(given, key) ~= nil then
      native.raise(nil, key .. " cannot be given with Resume: a game resumes as it was saved")
    end
  end
  return resuming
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
  local resuming, parent = check_resume(given), options.parent(self, given)
  local scene, placement = check_scene(rawget(given, "Scene")), models.placement(given)
  local root, colliders = rawget(given, "Root"), options.flag(nil, given, "Colliders")
  local source, cause = sources.read(path, scene, {
    world = self,
    root = root ~= nil and options.path(nil, root, "Root") or nil,
    read = options.callback(nil, given, "Read"),
    classes = catalogue.new(rawget(given, "Classes")),
  })
  local model
  if source and resuming then
    model, cause = resume(self, source)
  elseif source then
    source.colliders = colliders
    model, cause = models.create(source, parent, placement)
  end
  if not model then
    return nil, path .. ": " .. cause
  end
  pcall(sources.warn_of_gaps, source) -- the scene is in, so a lack of memory costs only the warning
  return model
end
