-- Builds a model's entities with their `Data`, tags and components, and puts them under a parent.
-- No hook runs here, and a failure takes everything back.

local catalogue = require "scenegraph.files.catalogue"
local copy = require "scenegraph.runtime.copy"
local decoder = require "scenegraph.files.decoder"
local entries = require "scenegraph.files.entries"
local native = require "scenegraph.native"
local optics = require "scenegraph.files.optics"
local refusal = require "scenegraph.files.refusal"
local simulation = require "scenegraph.files.simulation"
local stored = require "scenegraph.runtime.stored"

local expect = refusal.expect

local MESH = catalogue.built_in("mesh_component")
local MESH_FIELDS = { Mesh = true, Bounds = true }
local NONE = {}

---An entity that gets something.
---@class sg.Holder
---@field entity sg.Entity
---@field details sg.NodeDetails|table
---@field saved table Its `extras.scenegraph`, or an empty table.
---@field classes? sg.ComponentClass[] In the order of `saved.components`.
---@field components sg.Component[] For each of those.

---@class sg.Job
---@field arrival sg.Arrival
---@field source sg.Source
---@field root sg.Entity
---@field holders sg.Holder[]
---@field made sg.Entity[] The holders' entities, but for the simulation entity.
---@field meshes table<table|integer, table> Fields, by bounds or else by index.
---@field undos function[] For what the simulation entity has got.
---@field node integer|false With `part`, the place in the file that is being read.
---@field part string|false
---@field name string That node's.

---@param job sg.Job
---@param holder sg.Holder
---@param part string
local function enter(job, holder, part)
  job.node, job.part = holder.details.node or false, part
  job.name = job.node and holder.entity.Name or ""
end

---@param job sg.Job
---@return string
local function place_of(job)
  local part = job.part
  if not part then
    return ""
  elseif string.sub(part, 1, 1) ~= "." then
    return part .. ": "
  elseif job.node then
    return string.format("nodes[%d].extras.scenegraph%s: ", job.node, part)
  end
  return "extras.scenegraph.simulation" .. part .. ": "
end

---@param job sg.Job
---@return string
local function name_of(job)
  return job.name ~= "" and job.part and string.format(" (on '%s')", job.name) or ""
end

---Makes the components empty at first, so that any value can refer to any of them.
---@param job sg.Job
---@param entity sg.Entity
---@param details sg.NodeDetails|table
---@param saved any
---@return sg.Holder
local function add_holder(job, entity, details, saved)
  local holder = { entity = entity, details = details, saved = saved or NONE, components = NONE }
  job.holders[#job.holders + 1] = holder
  job.made[#job.made + 1] = entity ~= job.root and entity or nil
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
  return holder
end

---@param job sg.Job
---@param model sg.Model
---@return sg.Decoder
local function list_holders(job, model)
  local source, by_id = job.source, {}
  by_id.simulation = add_holder(job, job.root, NONE, source.saved and source.saved.simulation)
  for _, details in ipairs(source.details) do
    local saved = source.saved and type(details.extras) == "table" and details.extras.scenegraph
    local holder = add_holder(job, native.node_entity(model, details.node), details, saved)
    if holder.saved.id then
      by_id[holder.saved.id] = holder
    end
  end
  return (decoder.new(source, by_id))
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

---@param job sg.Job
---@param details sg.NodeDetails
---@param list sg.Component[]
local function add_mesh(job, details, list)
  local key = details.bounds or details.mesh --[[@as table|integer]]
  job.part = string.format("meshes[%d]", details.mesh)
  if not job.meshes[key] then
    local name = string.format("%s#/meshes/%d", job.source.path, details.mesh)
    job.meshes[key] = { Mesh = name, Bounds = details.bounds or nil }
  end
  entries.merge(list, MESH, job.meshes[key], MESH_FIELDS)
end

---Adds what the node has in glTF's own terms. Where we saved the same, only edits count.
---@param job sg.Job
---@param details sg.NodeDetails
---@param list sg.Component[]
local function merge_attachments(job, details, list)
  local source = job.source
  local tool = source.saved and source.saved.tool
  if details.mesh then
    add_mesh(job, details, list)
  end
  if details.camera then
    job.part = string.format("cameras[%d]", details.camera)
    optics.merge(list, optics.camera, source.cameras[details.camera + 1], tool)
  end
  if details.light then
    job.part = string.format("extensions.KHR_lights_punctual.lights[%d]", details.light)
    optics.merge(list, optics.light, source.lights[details.light + 1], tool)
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
  merge_attachments(job, holder.details, list)
  if list[1] then
    enter(job, holder, ".components")
    stored.attach(job.arrival, holder.entity, list)
  end
end

---@param job sg.Job
---@param model sg.Model
---@param own sg.ModelState
---@param parent sg.Entity
local function build(job, model, own, parent)
  simulation.add_options(job, parent)
  local spawned, cause = native.spawn_nodes(model)
  if not spawned then
    refusal.throw("%s", cause)
  end
  own.entities = native.node_entities(model, true)
  local values = list_holders(job, model)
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
  for _, top in ipairs(own.entities) do
    native.set_parent(top, parent, false)
  end
end

---Allocates nothing, since lack of memory may be why it is called.
---@param job sg.Job
---@param model sg.Model
---@param own sg.ModelState
local function take_back(job, model, own)
  if not native.is_open(own.world) then
    return
  end
  stored.take_back(job.arrival, job.made)
  for place = #job.undos, 1, -1 do
    job.undos[place]()
  end
  for place = 1, #own.entities do
    pcall(native.destroy, own.entities[place])
  end
  native.unspawn_nodes(model)
end

---@param arrival sg.Arrival
---@param model sg.Model
---@param own sg.ModelState
---@param parent sg.Entity
---@return boolean? done
---@return string? cause
return function(arrival, model, own, parent)
  ---@type sg.Job
  local job = {
    arrival = arrival,
    source = own.source,
    root = own.world:GetSimulationEntity(),
    holders = {},
    made = {},
    meshes = {},
    undos = {},
    node = false,
    part = false,
    name = "",
  }
  local ok, raised = pcall(build, job, model, own, parent)
  if ok then
    return true
  end
  take_back(job, model, own)
  return nil, place_of(job) .. refusal.cause(raised) .. name_of(job)
end
