-- Gives entities the `Data`, tags and components that a file has for them. No hook runs here.

local catalogue = require "scenegraph.files.catalogue"
local copy = require "scenegraph.runtime.copy"
local decoder = require "scenegraph.files.decoder"
local entries = require "scenegraph.files.entries"
local jobs = require "scenegraph.files.jobs"
local meshes = require "scenegraph.files.meshes"
local native = require "scenegraph.native"
local optics = require "scenegraph.files.optics"
local refusal = require "scenegraph.files.refusal"
local simulation = require "scenegraph.files.simulation"
local stored = require "scenegraph.runtime.stored"

local enter, expect = jobs.enter, refusal.expect

local furnish = {}

local MESH = catalogue.built_in("mesh_component")
local MESH_FIELDS = { Mesh = true, Bounds = true }
local NONE = {}

---Makes the components empty at first, so that any value can refer to any of them.
---@param job sg.Job
---@param entity sg.Entity
---@param details table Its node's, if it has one.
---@param saved any
function furnish.add_holder(job, entity, details, saved)
  local holder = { entity = entity, details = details, saved = saved or NONE, components = NONE }
  job.holders[#job.holders + 1] = holder
  enter(job, holder, ".components")
  local list = expect(holder.saved, "table", "its owner").components or NONE
  if expect(list, "table", "it")[1] ~= nil then
    holder.classes = {}
    for place, entry in ipairs(list) do
      holder.classes[place] = catalogue.find(job.source.classes, entry, job.source.saved.version)
    end
    local present = entity == job.root and stored.components(entity) or NONE
    holder.components = entries.blanks(holder.classes, present)
  end
end

---Reads tables that are written apart. The simulation entity's `Data` may be among them, and then
---the one that it has already stands for it.
---@param job sg.Job
---@param values sg.Decoder
---@param form "$table"|"$own"
---@param list any
---@param holder sg.Holder
local function add_tables(job, values, form, list, holder)
  local present = holder.entity == job.root and stored.data(job.root) or nil
  local contents = decoder.shelve(values, form, list or NONE, holder.saved.data, present)
  if contents then
    simulation.add_data(job, contents)
  end
end

---What another tool keeps in a node's extras, as a new table.
---@param job sg.Job
---@param extras any
---@return table?
local function custom_properties(job, extras)
  if type(extras) ~= "table" then
    return extras ~= nil and { extras = extras } or nil
  end
  local properties = {}
  for key, value in next, extras do
    if key ~= "scenegraph" or not job.source.saved then
      properties[key] = value
    end
  end
  local twin = next(properties) and {}
  if twin then
    copy.fill({ properties }, { [properties] = twin })
  end
  return twin
end

---@param job sg.Job
---@param holder sg.Holder
---@param values sg.Decoder
local function add_data(job, holder, values)
  enter(job, holder, ".data")
  local data, properties = holder.saved.data, custom_properties(job, holder.details.extras)
  if data ~= nil then
    data = decoder.table(values, data)
    if properties and data == stored.data(job.root) then
      simulation.add_data(job, properties)
      properties = nil
    end
    for key, value in next, properties or NONE do
      data[key] = value
    end
  end
  data = data or properties
  if data and holder.entity == job.root then
    simulation.add_data(job, data)
  elseif data then
    stored.set_data(holder.entity, data)
  end
end

---@param job sg.Job
---@param holder sg.Holder
---@param values sg.Decoder
local function add_tags(job, holder, values)
  enter(job, holder, ".tags")
  local saved = holder.saved.tags
  for _, tag in ipairs(saved and decoder.unshared(values, saved) or NONE) do
    expect(tag, "string", "a tag")
    if holder.entity == job.root then
      simulation.add_tag(job, tag)
    else
      holder.entity:AddTag(tag)
    end
  end
end

---The core has given the entity what its node has in glTF's own terms. Where we saved a component
---of that kind too, ours takes its place, with any edits that another tool has made.
---@param job sg.Job
---@param holder sg.Holder
---@param list sg.Component[]
local function merge_attachments(job, holder, list)
  local details, entity, tool = holder.details, holder.entity, job.source.saved.tool
  if details.mesh and entries.find(list, MESH) then
    local shown = entity:GetComponent(MESH) --[[@as sg.MeshComponent]]
    entries.merge(list, MESH, { Mesh = shown.Mesh, Bounds = shown.Bounds }, MESH_FIELDS)
  end
  if details.camera then
    optics.merge(list, optics.camera, entity, tool)
  end
  if details.light then
    optics.merge(list, optics.light, entity, tool)
  end
end

---@param job sg.Job
---@param holder sg.Holder
---@param values sg.Decoder
local function add_components(job, holder, values)
  local list = {}
  for place, component in ipairs(holder.components) do
    local class, entity = stored.class_of(component)
    if class == holder.classes[place] and not entity then
      enter(job, holder, string.format(".components[%d]", place - 1))
      entries.restore(component, holder.saved.components[place], values)
      list[#list + 1] = component
    end
  end
  if list[1] then
    enter(job, holder, ".components")
    merge_attachments(job, holder, list)
    stored.attach(job.arrival, holder.entity, list)
    for _, component in ipairs(job.arrival.resuming and NONE or list) do
      if entries.is_a(component, MESH) then
        meshes.link(holder.entity, component.Mesh, job.source)
      end
    end
    if holder.saved.weights and not holder.details.mesh then
      enter(job, holder, ".weights")
      native.restore_weights(holder.entity, expect(holder.saved.weights, "table", "it"))
    end
  end
end

---The record in a node's extras, if we saved the file.
---@param source sg.Source
---@param details sg.NodeDetails
---@return any
function furnish.record_of(source, details)
  return source.saved and type(details.extras) == "table" and details.extras.scenegraph
end

---What reads values for the holders, of which the simulation entity is the first.
---@param job sg.Job
---@return sg.Decoder
function furnish.new_decoder(job)
  local by_id = {}
  for _, holder in ipairs(job.holders) do
    if holder.saved.id then
      by_id[holder.saved.id] = holder
    end
  end
  by_id.simulation = job.holders[1]
  return (decoder.new(job.source, by_id))
end

---@param job sg.Job
---@param values sg.Decoder
function furnish.fill(job, values)
  enter(job, job.holders[1], "extras.scenegraph.tables")
  add_tables(job, values, "$table", job.source.saved and job.source.saved.tables, job.holders[1])
  for _, holder in ipairs(job.holders) do
    if holder.saved.tables or values.own[1] then
      enter(job, holder, ".tables")
      add_tables(job, values, "$own", holder.saved.tables, holder)
    end
    add_data(job, holder, values)
    add_tags(job, holder, values)
    add_components(job, holder, values)
  end
  job.part = false
end

return furnish
