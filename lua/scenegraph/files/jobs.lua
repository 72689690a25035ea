-- A load in progress: where in the file it has got to, and what a failure must take back.

local native = require "scenegraph.native"
local refusal = require "scenegraph.files.refusal"
local stored = require "scenegraph.runtime.stored"

local jobs = {}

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
---@field world sg.World
---@field root sg.Entity
---@field holders sg.Holder[]
---@field undos function[] For what the simulation entity has got.
---@field resuming? boolean
---@field node integer|false With `part`, the place in the file that is being read.
---@field part string|false
---@field name string That node's.

---@param job sg.Job
---@param holder sg.Holder
---@param part string
function jobs.enter(job, holder, part)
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
  return "extras.scenegraph." .. (job.resuming and "resume" or "simulation") .. part .. ": "
end

---@param job sg.Job
---@return string
local function name_of(job)
  return job.name ~= "" and job.part and string.format(" (on '%s')", job.name) or ""
end

---@param arrival sg.Arrival
---@param source sg.Source
---@param world sg.World
---@return sg.Job
function jobs.new(arrival, source, world)
  return {
    arrival = arrival,
    source = source,
    world = world,
    root = world:GetSimulationEntity(),
    holders = {},
    undos = {},
    node = false,
    part = false,
    name = "",
  }
end

---Calls `build`. If that fails, the world is put back: `unbuild` is called to destroy the entities,
---and must allocate nothing, since lack of memory may be the cause.
---@param job sg.Job
---@param build fun(job: sg.Job, ...)
---@param unbuild fun(job: sg.Job, ...)
---@param ... any For both.
---@return boolean? done
---@return string? cause
function jobs.run(job, build, unbuild, ...)
  local ok, raised = pcall(build, job, ...)
  if ok then
    return true
  end
  if native.is_open(job.world) then
    stored.take_back(job.arrival)
    for place = #job.undos, 1, -1 do
      job.undos[place]()
    end
    unbuild(job, ...)
  end
  return nil, place_of(job) .. refusal.cause(raised) .. name_of(job)
end

return jobs
