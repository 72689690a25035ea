-- world:Save and entity:Save.

local builtins = require "scenegraph.runtime.builtins"
local catalogue = require "scenegraph.files.catalogue"
local check = require "scenegraph.runtime.check"
local encoder = require "scenegraph.files.encoder"
local entries = require "scenegraph.files.entries"
local native = require "scenegraph.native"
local nodes = require "scenegraph.runtime.nodes"
local optics = require "scenegraph.files.optics"
local options = require "scenegraph.files.options"
local refusal = require "scenegraph.files.refusal"
local survey = require "scenegraph.files.survey"
local text = require "scenegraph.files.text"

local OPTIONS = { Overwrite = true }
local LIGHTS = "KHR_lights_punctual"

---What Lua keeps for one entity.
---@class sg.Belongings
---@field entity sg.Entity
---@field data? table
---@field tags string[]
---@field records sg.Record[]
---@field fields table[] For each of `records`.

---The components to save, and the place of each in `indices`. A stand-in gives way to a component
---of the real class.
---@param entity sg.Entity
---@param node sg.Node
---@param indices table<sg.Record, integer>
---@return sg.Record[]
local function list_records(entity, node, indices)
  local records, places = {}, {}
  for _, record in ipairs(node) do
    local class = record.class
    if class ~= builtins.transform then
      local name = class.built_in and class or class.name
      local place = places[name] or #records + 1
      if not records[place] or catalogue.is_stand_in(records[place].class) then
        records[place], places[name] = record, place
      elseif not catalogue.is_stand_in(class) then
        local format = "%s: two of its classes are named '%s', so they cannot be stored"
        refusal.throw(format, native.describe(entity), name)
      end
      indices[record] = place - 1
    end
  end
  return records
end

---@param state sg.State
---@param top sg.Entity
---@param found sg.Survey
---@param indices table<sg.Record, integer>
---@return sg.Belongings[]
local function gather(state, top, found, indices)
  local all = {}
  for _, entity in ipairs(native.collect(top, "watched") or {}) do
    local node = state.nodes[entity] or {}
    local records, tags, fields = list_records(entity, node, indices), nodes.tags(state, entity), {}
    table.sort(tags, text.precedes)
    if node.data then
      survey.add(found, node.data, entity, "Data")
    end
    for place, record in ipairs(records) do
      fields[place] = entries.fields(record)
      survey.add(found, fields[place], entity, record.class.name)
    end
    all[#all + 1] =
      { entity = entity, data = node.data, tags = tags, records = records, fields = fields }
  end
  return all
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
  for place, record in ipairs(own.records) do
    local entry = catalogue.entry(record.class)
    entry.fields = encoder.table(values, own.fields[place])
    entry.playback = entries.playback(record)
    saved.components = saved.components or {}
    saved.components[place] = entry
  end
  return saved
end

---Appends the glTF object for the entity's camera or light, and returns its index.
---@param list table[]
---@param optic sg.Optic
---@param records sg.Record[]
---@return integer?
local function add_optic(list, optic, records)
  local record = entries.find(records, optic.class)
  if record then
    list[#list + 1] = optic.write(record)
    return #list - 1
  end
end

---@param state sg.State
---@param top sg.Entity
---@return table document
---@return table<sg.Entity, table> additions
local function describe(state, top)
  local root = state.world:GetSimulationEntity()
  local found, indices = survey.new(top), {}
  local all = gather(state, top, found, indices)
  local ids = assign_ids(top, root, found)
  local values = encoder.new(found.uses, ids, indices)
  local additions, cameras, lights, simulation = {}, {}, {}, {}
  for _, own in ipairs(all) do
    local saved = encode_belongings(own, values)
    if own.entity == root then
      simulation = saved
    elseif next(saved) then
      local light = add_optic(lights, optics.light, own.records)
      additions[own.entity] = {
        camera = add_optic(cameras, optics.camera, own.records),
        extensions = light and { [LIGHTS] = { light = light } },
        extras = { scenegraph = saved },
      }
    end
  end
  if top == root then
    simulation.name = root.Name ~= "" and text.encode(root.Name) or nil
    simulation.affine = root.Affine or nil
  end
  local shared = { simulation = next(simulation) and simulation, tables = encoder.finish(values) }
  for entity, id in next, ids do
    if entity ~= root then
      additions[entity] = additions[entity] or { extras = { scenegraph = {} } }
      additions[entity].extras.scenegraph.id = id
    end
  end
  local document = {
    cameras = cameras[1] and cameras,
    extensions = lights[1] and { [LIGHTS] = { lights = lights } },
    extensionsUsed = lights[1] and { LIGHTS },
    extras = { scenegraph = shared },
  }
  return document, additions
end

---@param self sg.Entity? For errors.
---@param top sg.Entity
---@param path string
---@param given table?
---@return boolean?
---@return string? message
local function save(self, top, path, given)
  options.path(self, path, "path")
  local overwrite = options.flag(self, options.check(self, given, OPTIONS), "Overwrite")
  local ok, document, additions = pcall(describe, native.state(top), top)
  if not ok then
    return nil, path .. ": " .. refusal.cause(document)
  end
  local done, cause, culprit = native.write_file(top, path, overwrite, document, additions)
  if not done then
    return nil, path .. ": " .. (culprit and native.describe(culprit) .. ": " or "") .. cause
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
