-- Making models from files. What a model does once it is made is in src/lua/animation.

local colliders = require "scenegraph.files.colliders"
local furnish = require "scenegraph.files.furnish"
local jobs = require "scenegraph.files.jobs"
local native = require "scenegraph.native"
local options = require "scenegraph.files.options"
local refusal = require "scenegraph.files.refusal"
local simulation = require "scenegraph.files.simulation"
local stored = require "scenegraph.runtime.stored"

local models = {}

local Model = native.model_members

local INSTANTIATE_OPTIONS = { Parent = true, Translation = true, Rotation = true, Scale = true }

---The holder's transform, if the options ask for one.
---@param given table
---@return sg.Transform?
function models.placement(given)
  return native.placement(
    rawget(given, "Translation"),
    rawget(given, "Rotation"),
    rawget(given, "Scale")
  )
end

---A model in the making.
---@class sg.Building
---@field model sg.Model
---@field parent sg.Entity
---@field placement? sg.Transform
---@field tops sg.Entity[] Once it is spawned: its holder, or else its top entities.

---@param job sg.Job
---@param building sg.Building
local function build(job, building)
  simulation.add_options(job, building.parent)
  local tops, cause = native.spawn_nodes(building.model, building.placement)
  building.tops = tops or refusal.throw("%s", cause)
  local source = job.source
  furnish.add_holder(job, job.root, {}, source.saved and source.saved.simulation)
  for _, details in ipairs(source.details) do
    local entity = native.node_entity(building.model, details.node)
    furnish.add_holder(job, entity, details, furnish.record_of(source, details))
  end
  furnish.fill(job, furnish.new_decoder(job))
  stored.adopt(job.root)
  colliders.read(job)
  for _, top in ipairs(building.tops) do
    if source.colliders then
      colliders.add(job, top)
    end
    native.set_parent(top, building.parent, false)
  end
end

---@param _ sg.Job
---@param building sg.Building
local function unbuild(_, building)
  for place = 1, #building.tops do
    pcall(native.destroy, building.tops[place])
  end
  native.unspawn_nodes(building.model)
end

---Builds the entities with their `Data`, tags and components, and puts them under the parent. A
---failure takes everything back, and hooks run only once nothing can fail any more.
---@param source sg.Source
---@param parent sg.Entity
---@param placement sg.Transform?
---@return sg.Model?
---@return string? cause
function models.create(source, parent, placement)
  local arrival, world = stored.begin(parent), parent.World
  local model = native.new_model(world, source)
  local building = { model = model, parent = parent, placement = placement, tops = {} }
  local done, cause = jobs.run(jobs.new(arrival, source, world), build, unbuild, building)
  if not done then
    return nil, cause
  end
  stored.enter(arrival)
  return model
end

---@param self sg.Model
---@param given table?
---@return sg.Model?
function Model.Instantiate(self, given)
  local source, world = native.model_source(self)
  given = options.check(nil, given, INSTANTIATE_OPTIONS)
  local model, cause = models.create(source, options.parent(world, given), models.placement(given))
  if not model then
    native.raise(nil, source.path .. ": " .. cause)
  end
  return model
end

---@param self sg.Model
---@param path string
---@return sg.Clip[]?
---@return string? message
function Model.AddClips(self, path)
  local source = native.model_source(self)
  options.path(nil, path, "path")
  local lender, cause = native.read_source(path, nil, source.root, source.read)
  local clips
  if lender and lender.gap then
    cause = lender.gap
  elseif lender then
    clips, cause = native.add_clips(self, lender.asset)
  end
  if not clips then
    return nil, path .. ": " .. cause
  end
  return clips
end

return models
