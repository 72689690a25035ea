-- What a saved world says of its simulation entity. The world that loads it may be in use, so its
-- own keeps all that it has, and gains only what it lacks. Only a game that resumes replaces what
-- is in its `Data`. Each change can be taken back.

local stored = require "scenegraph.runtime.stored"
local text = require "scenegraph.files.text"

local simulation = {}

---@param job sg.Job
---@param undo function
local function on_failure(job, undo)
  job.undos[#job.undos + 1] = undo
end

---@param job sg.Job
---@param parent sg.Entity
function simulation.add_options(job, parent)
  local root, saved = job.root, job.source.saved and job.source.saved.simulation
  if type(saved) ~= "table" then
    return
  end
  if saved.name ~= nil and root.Name == "" then
    on_failure(job, function()
      root.Name = ""
    end)
    root.Name = text.decode(saved.name, "extras.scenegraph.simulation.name")
  end
  -- Affine would move the entities that are there. In that case the new ones get it instead.
  if saved.affine and not root.Affine and parent == root and root.World:Stats().Entities == 0 then
    on_failure(job, function()
      root.Affine = false
    end)
    root.Affine = true
  end
end

---@param job sg.Job
---@param facing any
function simulation.set_facing(job, facing)
  local root, before = job.root, job.root.Facing
  on_failure(job, function()
    root.Facing = before
  end)
  root.Facing = facing
end

---@param job sg.Job
---@param data table
function simulation.add_data(job, data)
  local present, added, replaced = stored.data(job.root), {}, {}
  on_failure(job, function()
    for key in next, added do
      -- Storing nil under a key that never got in could allocate.
      if rawget(present or data, key) ~= nil then
        rawset(present or data, key, replaced[key])
      end
    end
    if not present and stored.data(job.root) then
      stored.set_data(job.root, nil)
    end
  end)
  stored.set_data(job.root, present or data)
  for key, value in next, data do
    if present and present ~= data and (job.resuming or rawget(present, key) == nil) then
      replaced[key] = rawget(present, key)
      added[key] = true
      rawset(present, key, value)
    end
  end
end

---@param job sg.Job
---@param tag string
function simulation.add_tag(job, tag)
  if not job.root:ContainsTag(tag) then
    on_failure(job, function()
      job.root:RemoveTag(tag)
    end)
    job.root:AddTag(tag)
  end
end

return simulation
