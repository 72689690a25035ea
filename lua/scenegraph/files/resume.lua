-- Load{Resume = true}. The core rebuilds its entities in place, with their old ids; they are then
-- furnished as a level's are; last, the core's records and the runtime's state replace whatever
-- adding the components made of them. No hook runs until nothing can fail.

local animations = require "scenegraph.files.animations"
local assets = require "scenegraph.files.assets"
local colliders = require "scenegraph.files.colliders"
local decoder = require "scenegraph.files.decoder"
local furnish = require "scenegraph.files.furnish"
local jobs = require "scenegraph.files.jobs"
local native = require "scenegraph.native"
local objects = require "scenegraph.files.objects"
local refusal = require "scenegraph.files.refusal"
local simulation = require "scenegraph.files.simulation"
local stored = require "scenegraph.runtime.stored"

local expect, throw = refusal.expect, refusal.throw

local NONE = {}

---@param done boolean?
---@param cause string?
local function insist(done, cause)
  if not done then
    throw("%s", cause)
  end
end

---@param job sg.Job
---@param record any
---@param node integer?
local function add_holder(job, record, node)
  jobs.enter(job, job.holders[1], "extras.scenegraph.resume")
  local id = expect(expect(record, "table", "a record").id, "number", "a record's id")
  local entity = native.entity_in_slot(job.world, id) or throw("no entity has the id %s", id)
  furnish.add_holder(job, entity, { node = node }, record)
end

---@param job sg.Job
---@param saved table
local function add_holders(job, saved)
  local source = job.source
  furnish.add_holder(job, job.root, NONE, source.saved.simulation)
  for _, details in ipairs(source.details) do
    local record = furnish.record_of(source, details)
    if type(record) == "table" and record.id then
      add_holder(job, record, details.node)
    end
  end
  for _, record in ipairs(expect(saved.outside or NONE, "table", "outside")) do
    add_holder(job, record)
  end
end

---@param job sg.Job
---@param values sg.Decoder
---@param game sg.Game
---@return table state The runtime's.
local function furnish_all(job, values, game)
  local unfinished = {}
  function values.make_object(entry, description)
    local object = objects.make(game, entry.kind, description)
    if entry.kind == "component" then
      unfinished[#unfinished + 1] = { object, entry, description }
    end
    return object
  end
  furnish.fill(job, values)
  jobs.enter(job, job.holders[1], ".runtime")
  local state = decoder.table(values, job.source.saved.resume.runtime)
  jobs.enter(job, job.holders[1], ".objects")
  for _, work in ipairs(unfinished) do
    objects.complete(work[1], work[2], work[3], values)
  end
  return state
end

---@param job sg.Job
---@param saved table
---@param progress { model: sg.Model, has_entities: boolean }
local function build(job, saved, progress)
  ---@type sg.Game
  local game = { world = job.world, assets = {}, numbers = NONE, sources = {} }
  for place, entry in ipairs(expect(saved.assets or NONE, "table", "resume.assets")) do
    game.assets[place], game.sources[place] = assets.read(job.source, entry)
    animations.restore(job.source, entry, game.assets[place])
  end
  if not (native.is_new(job.world) and stored.is_new(job.world)) then
    throw("a game resumes only in a new world, which has had no entity, component, timer or tick")
  end
  simulation.add_options(job, job.root)
  simulation.set_facing(job, saved.facing)
  job.part = "extras.scenegraph.resume"
  insist(native.read_entities(job.world, expect(saved.entities, "string", "entities")))
  progress.has_entities = true
  local tops = job.root:GetEntities()
  table.move(tops, 1, #tops, 1, progress.model.Entities)
  add_holders(job, saved)
  local state = furnish_all(job, furnish.new_decoder(job), game)
  jobs.enter(job, job.holders[1], "extras.scenegraph.resume")
  insist(native.read_records(job.world, expect(saved.records, "string", "records"), game.assets))
  colliders.read(job)
  animations.adopt_sources(game)
  jobs.enter(job, job.holders[1], ".runtime")
  stored.resume(job.arrival, state)
end

---@param job sg.Job
---@param _ table
---@param progress { has_entities: boolean }
local function unbuild(job, _, progress)
  if progress.has_entities then
    native.renew(job.world)
  end
end

---@param world sg.World
---@param source sg.Source
---@return sg.Model? model It has no nodes, but lists the top entities.
---@return string? cause
return function(world, source)
  local saved = source.saved and source.saved.resume
  if type(saved) ~= "table" then
    return nil, "it is no saved game: it was not saved with {Resume = true}"
  elseif source.saved.tool then
    return nil, "another tool has written it since it was saved, so it loads only as a level"
  end
  local job = jobs.new(stored.begin(world:GetSimulationEntity()), source, world)
  job.resuming = true
  local progress = { model = native.new_model(world, source), has_entities = false }
  local done, cause = jobs.run(job, build, unbuild, saved, progress)
  if not done then
    return nil, cause
  end
  stored.enter(job.arrival)
  return progress.model
end
