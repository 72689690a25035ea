-- Runs the begin and end hooks.
--
-- A component has a phase, and a target: the phase that its entity's place calls for. Whatever
-- changes a place sets the targets under it and then settles them, one phase at a time for the
-- whole batch. A hook that changes a place does the same inside, so `settle` only has to look at
-- the target again before each step. A phase changes before its hook runs, so none runs twice.
--
-- A subtree on its way out of the scene is marked as leaving while its end hooks run. That holds
-- the targets under it at OUTSIDE, whatever the hooks add to it or do to it.

local hooks = require "scenegraph.runtime.hooks"
local native = require "scenegraph.native"
local nodes = require "scenegraph.runtime.nodes"
local schedule = require "scenegraph.runtime.schedule"
local tasks = require "scenegraph.runtime.tasks"

local lifecycle = {}

---@alias sg.Departure "detach"|"destroy"

local OUTSIDE, ADDED, BEGUN, RUNNING = 0, 1, 2, 3

---@alias sg.PhaseChange fun(state: sg.State, record: sg.Record): string?

---@type sg.PhaseChange[]
local ENTER = {
  [ADDED] = function(state, record)
    return (hooks.run(state, record, "OnAddedToScene"))
  end,
  [BEGUN] = function(state, record)
    state.sequence = state.sequence + 1
    record.began = state.sequence
    if not pcall(schedule.refresh, record) then
      state.class_revision = -1 -- so the next tick enrols it
    end
    return (hooks.run(state, record, "OnBeginSimulation"))
  end,
  [RUNNING] = function(state, record)
    if record.object.OnSimulate then
      local made, task = pcall(tasks.new, state, record)
      if not made then
        record.phase = math.min(record.phase, BEGUN)
        error(task, 0)
      elseif record.phase == RUNNING then
        return tasks.resume(state, task, 0)
      end
      tasks.drop(record) -- a finalizer has ended it meanwhile
    end
  end,
}

---@type sg.PhaseChange[]
local LEAVE = {
  [RUNNING] = function(_, record)
    return tasks.cancel(record)
  end,
  [BEGUN] = function(state, record)
    record.began = 0
    schedule.refresh(record)
    return (hooks.run(state, record, "OnEndSimulation"))
  end,
  [ADDED] = function(state, record)
    return (hooks.run(state, record, "OnRemovingFromScene"))
  end,
}

---Takes each component that is above its target down through the phases from `high` to `low`.
---@param state sg.State
---@param batch sg.Record[]
---@param high integer
---@param low integer
---@param first string? The first failure so far.
---@return string? first
local function descend(state, batch, high, low, first)
  for place = 1, #batch do
    local record = batch[place]
    for phase = high, low, -1 do
      if record.phase == phase and record.target < phase then
        record.phase = phase - 1
        local failure = LEAVE[phase](state, record)
        first = first or failure
      end
    end
  end
  return first
end

---@param state sg.State
---@param batch sg.Record[]
---@return string? failure
local function settle(state, batch)
  -- A coroutine lasts until its own end hook is due, as an earlier one may yet rescue its entity.
  local first = descend(state, batch, RUNNING, BEGUN, nil)
  first = descend(state, batch, ADDED, ADDED, first)
  for phase = ADDED, RUNNING do
    for place = 1, #batch do
      local record = batch[place]
      if record.phase == phase - 1 and record.target >= phase then
        record.phase = phase
        local failure = ENTER[phase](state, record)
        first = first or failure
      end
    end
  end
  return first
end

---@param state sg.State
---@param entity sg.Entity
---@param known table<sg.Entity, boolean> Earlier answers, so that a batch climbs each link once.
---@return boolean
local function is_leaving(state, entity, known)
  local stop = entity ---@type sg.Entity?
  while stop and known[stop] == nil and not state.leaving[stop] do
    stop = stop:GetParent()
  end
  local answer = stop ~= nil and known[stop] ~= false
  while entity ~= stop do
    known[entity] = answer
    entity = entity:GetParent() --[[@as sg.Entity]]
  end
  return answer
end

---@param state sg.State
---@param batch sg.Record[]
---@return string? failure
local function aim_and_settle(state, batch)
  local known = state.departures > 0 and {}
  for place = 1, #batch do
    local record = batch[place]
    if record.state then
      local in_scene, active = native.presence(record.entity)
      if not in_scene or record.removing or known and is_leaving(state, record.entity, known) then
        record.target = OUTSIDE
      else
        record.target = active and RUNNING or ADDED
      end
    end
  end
  return (settle(state, batch))
end

---Brings each component in line with where its entity is. If memory runs out, the next tick does.
---@param state sg.State
---@param batch sg.Record[]?
---@return string? failure
function lifecycle.reconcile(state, batch)
  if not batch then
    return nil
  end
  local ok, failure = pcall(aim_and_settle, state, batch)
  state.unsettled = state.unsettled or not ok
  return failure
end

---@param state sg.State
---@param tops sg.Entity[]
---@param kind sg.Departure
---@param batch sg.Record[]
---@param commit fun()
---@return string? failure
local function leave(state, tops, kind, batch, commit)
  for _, top in ipairs(tops) do
    state.leaving[top] = state.leaving[top] == "destroy" and "destroy" or kind
  end
  for _, record in ipairs(batch) do
    hooks.remember_place(record)
    record.target = OUTSIDE
  end
  local failure = settle(state, batch)
  if not state.closed then
    commit()
  end
  return failure
end

---Runs the end hooks of subtrees while they are still in the scene, and then `commit`, which takes
---them out. If that raises, they begin again, and this raises too.
---@param state sg.State
---@param tops sg.Entity[]
---@param kind sg.Departure
---@param batch sg.Record[] Their components.
---@param commit fun() Not called if a hook closes the world.
---@return string? failure
function lifecycle.depart(state, tops, kind, batch, commit)
  hooks.check_room(state, tops[1])
  local marks = {}
  for place, top in ipairs(tops) do
    marks[place] = state.leaving[top]
  end
  state.departures = state.departures + 1
  local ok, failure = pcall(leave, state, tops, kind, batch, commit)
  state.departures = state.departures - 1
  for place, top in ipairs(tops) do
    state.leaving[top] = marks[place]
  end

  state.unsettled = state.unsettled or not ok

  local staying
  for _, top in ipairs(tops) do
    if native.presence(top) then
      staying = nodes.gather(state, top, staying)
    end
  end
  local later = lifecycle.reconcile(state, staying)
  if not ok then
    error(failure, 0)
  end
  return failure or later
end

---Catches up with what a C host did, and with what a lack of memory left undone. Components whose
---entity the host destroyed get their end hooks late, so that they can let go of what they hold.
---@param state sg.State
---@return string? failure
function lifecycle.catch_up(state)
  if state.closed or not (native.take_host_edits(state.world) or state.unsettled) then
    return nil
  end
  state.unsettled = true
  local batch, dead = {}, {}
  for entity, node in next, state.nodes do
    if not native.presence(entity) then
      table.move(node, 1, #node, #batch + 1, batch)
      dead[#dead + 1] = not entity:IsValid() and entity or nil
    end
  end
  table.sort(batch, function(a, b)
    return a.serial < b.serial
  end)
  nodes.gather(state, state.root, batch)
  state.unsettled = false
  local failure = lifecycle.reconcile(state, batch)
  for _, entity in ipairs(dead) do
    nodes.forget(state, entity)
  end
  return failure
end

return lifecycle
