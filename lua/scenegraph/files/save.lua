-- world:Save and entity:Save.

local catalogue = require "scenegraph.files.catalogue"
local check = require "scenegraph.runtime.check"
local encoder = require "scenegraph.files.encoder"
local entries = require "scenegraph.files.entries"
local native = require "scenegraph.native"
local optics = require "scenegraph.files.optics"
local options = require "scenegraph.files.options"
local refusal = require "scenegraph.files.refusal"
local stored = require "scenegraph.runtime.stored"
local survey = require "scenegraph.files.survey"
local suspend = require "scenegraph.files.suspend"
local text = require "scenegraph.files.text"

local class_name = native.module.GetClassName

local OPTIONS = { Overwrite = true, Write = true }
local WORLD_OPTIONS = { Overwrite = true, Write = true, Resume = true }
local MESH = catalogue.built_in("mesh_component")
local LIGHTS = "KHR_lights_punctual"

---What Lua keeps for one entity.
---@class sg.Belongings
---@field entity sg.Entity
---@field data? table
---@field tags string[]
---@field components sg.Component[]
---@field fields table[] For each of `components`.

---The components to save, and the place of each in `indices`. A stand-in gives way to a component
---of the real class.
---@param entity sg.Entity
---@param indices table<sg.Component, integer>
---@return sg.Component[]
local function list_components(entity, indices)
  local all = stored.components(entity)
  if not all[2] then
    for _, component in ipairs(all) do
      indices[component] = 0
    end
    return all
  end
  local list, places, is_real = {}, {}, {}
  for _, component in ipairs(all) do
    local class = stored.class_of(component) --[[@as sg.ComponentClass]]
    local facts = catalogue.facts(class)
    local signature = catalogue.signature(class)
    local place = places[signature] or #list + 1
    if not is_real[place] then
      list[place], places[signature], is_real[place] = component, place, not facts.stand_in
    elseif not facts.stand_in then
      local format = "%s: two of its classes are named '%s', so they cannot be stored"
      refusal.throw(format, native.describe(entity), facts.name)
    end
    indices[component] = place - 1
  end
  return list
end

---@param top sg.Entity
---@param found sg.Survey
---@param indices table<sg.Component, integer>
---@param all sg.Belongings[] Is added to.
local function gather(top, found, indices, all)
  for _, entity in ipairs(stored.holders(top)) do
    local list, data = list_components(entity, indices), stored.data(entity)
    local tags, fields = entity:GetTags(), {}
    if tags[1] then
      tags = native.sorted_strings(tags)
      survey.add(found, tags, entity, "tags")
    end
    if data then
      survey.add(found, data, entity, "Data")
    end
    for place, component in ipairs(list) do
      found.classes[stored.class_of(component)] = true
      fields[place] = stored.fields(component)
      survey.add(found, fields[place], entity, class_name(component))
    end
    all[#all + 1] =
      { entity = entity, data = data, tags = tags, components = list, fields = fields }
  end
end

---Numbers the entities that values refer to, in the order of the nodes.
---@param top sg.Entity
---@param root sg.Entity
---@param found sg.Survey
---@return table<sg.Entity, integer|string>
local function assign_ids(top, root, found)
  local ids = { [root] = "simulation" } ---@type table<sg.Entity, integer|string>
  local count = 0
  for _, entity in ipairs(native.select(top, found.referred)) do
    if entity ~= root then
      count = count + 1
      ids[entity] = count
    end
  end
  for entity in next, found.referred do
    if not ids[entity] then
      local what = "a reference to " .. native.describe(entity) .. ", outside what is being saved"
      survey.refuse(found.places[entity], what)
    end
  end
  return ids
end

---@param own sg.Belongings
---@param values sg.Encoder
---@return table
local function encode_belongings(own, values)
  local saved = { data = encoder.table(values, own.data), tags = encoder.table(values, own.tags) }
  for place, component in ipairs(own.components) do
    local class = stored.class_of(component) --[[@as sg.ComponentClass]]
    local entry = encoder.class(values, class)
    entry.fields = encoder.table(values, own.fields[place])
    entry.playback = stored.progress(component)
    saved.components = saved.components or {}
    saved.components[place] = entry
  end
  if entries.find(own.components, MESH) then
    local weights = MESH.GetMorphWeights(own.entity:GetComponent(MESH))
    saved.weights = weights[1] and weights
  end
  saved.tables = encoder.end_record(values)
  return saved
end

---Appends the glTF object for the entity's camera or light, and returns its index.
---@param list table[]
---@param optic sg.Optic
---@param components sg.Component[]
---@return integer?
local function add_optic(list, optic, components)
  local component = entries.find(components, optic.class)
  if component then
    list[#list + 1] = optic.write(component)
    return #list - 1
  end
end

---@param top sg.Entity
---@param path string
---@param resumable boolean
---@return table document
---@return table<sg.Entity, table> additions
---@return sg.Suspension? game
local function describe(top, path, resumable)
  local root = top.World:GetSimulationEntity()
  local game = resumable and suspend.begin(top.World) or nil
  local found, indices, all = survey.new(top, game), {}, {}
  gather(top, found, indices, all)
  local in_scene = #all
  if game then
    for _, other in suspend.outside(top.World) do
      gather(other, found, indices, all)
    end
  end
  local ids = game and suspend.assign_ids(game, found, all) or assign_ids(top, root, found)
  local values = encoder.new(found, ids, indices)
  local additions, cameras, lights, simulation = {}, {}, {}, {}
  for place, own in ipairs(all) do
    local saved = encode_belongings(own, values)
    if own.entity == root then
      simulation = saved
    elseif next(saved) and place > in_scene then
      additions[own.entity] = { extras = { scenegraph = saved } }
    elseif next(saved) then
      local light = add_optic(lights, optics.light, own.components)
      additions[own.entity] = {
        camera = add_optic(cameras, optics.camera, own.components),
        extensions = light and { [LIGHTS] = { light = light } },
        extras = { scenegraph = saved },
      }
    end
  end
  if top == root then
    simulation.name = root.Name ~= "" and text.encode(root.Name) or nil
    simulation.affine = root.Affine or nil
  end
  local shared = { simulation = next(simulation) and simulation }
  for entity, id in next, ids do
    if entity ~= root then
      additions[entity] = additions[entity] or { extras = { scenegraph = {} } }
      additions[entity].extras.scenegraph.id = id
    end
  end
  shared.resume = game and suspend.encode(game, values, additions, path)
  local tables, objects = encoder.finish(values)
  shared.tables = tables
  if objects then
    shared.resume.objects = objects
  end
  local document = {
    cameras = cameras[1] and cameras,
    extensions = lights[1] and { [LIGHTS] = { lights = lights } },
    extensionsUsed = lights[1] and { LIGHTS },
    extras = { scenegraph = shared },
  }
  return document, additions, game
end

---`write` fails by raising, by returning false, or as Lua's own files do.
---@param write function
---@param path string
---@param bytes string
---@return string? cause
local function hand_over(write, path, bytes)
  local ran, result, message = pcall(write, path, bytes)
  if not ran then
    result, message = false, result
  end
  if result == false or result == nil and message ~= nil then
    return "cannot write: " .. (type(message) == "string" and message or "Write failed")
  end
end

---@param self sg.Entity? For errors.
---@param top sg.Entity
---@param path string
---@param given table?
---@return boolean?
---@return string? message
local function save(self, top, path, given)
  options.path(self, path, "path")
  given = options.check(self, given, self and OPTIONS or WORLD_OPTIONS)
  local write = options.callback(self, given, "Write")
  local mode = options.flag(self, given, "Overwrite") and "overwriting" or "carefully"
  local resumable = options.flag(self, given, "Resume")
  local ok, document, additions, game = pcall(describe, top, path, resumable)
  if not ok then
    return nil, path .. ": " .. refusal.cause(document)
  end
  local bytes, cause, culprit =
    native.write_file(top, path, write and "as bytes" or mode, document, additions, resumable)
  if bytes and write then
    cause = hand_over(write, path, bytes)
  end
  if cause then
    return nil, path .. ": " .. (culprit and native.describe(culprit) .. ": " or "") .. cause
  elseif game then
    pcall(suspend.warn_of_tasks, game, path) -- it is saved, so a lack of memory costs only that
  end
  return true
end

---@param self sg.World
---@param path string
---@param given table?
---@return boolean?
---@return string? message
function native.world_members.Save(self, path, given)
  check.world(self)
  local done, message = save(nil, self:GetSimulationEntity(), path, given)
  return done, message
end

---@param self sg.Entity
---@param path string
---@param given table?
---@return boolean?
---@return string? message
function native.entity_members.Save(self, path, given)
  check.entity(self)
  local done, message = save(self, self, path, given)
  return done, message
end
