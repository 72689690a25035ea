-- Builds a model's entities with their `Data`, tags and components, and puts them under a parent.
-- No hook runs here, and a failure takes everything back.

local furnish = require "scenegraph.files.furnish"
local jobs = require "scenegraph.files.jobs"
local native = require "scenegraph.native"
local refusal = require "scenegraph.files.refusal"
local simulation = require "scenegraph.files.simulation"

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
  local source = job.source
  furnish.add_holder(job, job.root, {}, source.saved and source.saved.simulation)
  for _, details in ipairs(source.details) do
    local entity = native.node_entity(model, details.node)
    furnish.add_holder(job, entity, details, furnish.record_of(source, details))
  end
  furnish.fill(job, furnish.new_decoder(job))
  for _, top in ipairs(own.entities) do
    native.set_parent(top, parent, false)
  end
end

---@param _ sg.Job
---@param model sg.Model
---@param own sg.ModelState
local function unbuild(_, model, own)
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
  local job = jobs.new(arrival, own.source, own.world)
  local done, cause = jobs.run(job, build, unbuild, model, own, parent)
  return done, cause
end
