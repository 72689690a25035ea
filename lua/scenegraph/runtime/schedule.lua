-- Keeps components and clips on the rosters of just those phases of a tick that they have work in.

local roster = require "scenegraph.runtime.roster"

local schedule = {}

---@type sg.TickPhase[]
local PHASES = { "animation", "OnPrePhysics", "OnPostPhysics" }

---@param record sg.Record
---@param phase sg.TickPhase
---@return any
local function has_work(record, phase)
  if phase == "animation" then
    return record.animate
  end
  -- An instance's own `false` counts, as nothing tells when it is overwritten.
  return rawget(record.object, phase) ~= nil or record.class.members[phase]
end

---@param state sg.State
---@param record sg.Record
---@param phase sg.TickPhase
---@return sg.Entry
local function new_entry(state, record, phase)
  local entries, entry = record.entries or {}, { record = record, order = 0, began = 0, slot = 0 }
  record.entries = entries
  roster.expect(state.rosters[phase])
  entries[phase] = entry
  return entry
end

---Call this when a component is added, begins or ends, or its work changes. Only the first and the
---last of those take memory, so a call that has already moved an entity cannot fail here.
---@param record sg.Record
function schedule.refresh(record)
  local state = record.state
  if not state then
    return
  end
  for place = 1, #PHASES do
    local phase = PHASES[place]
    local wanted, entry = has_work(record, phase), record.entries and record.entries[phase]
    entry = entry or wanted and new_entry(state, record, phase)
    if entry then
      local order = record.class.members.Order
      wanted = wanted and record.began > 0
      if not wanted or entry.order ~= order then
        roster.remove(state.rosters[phase], entry)
      end
      if wanted then
        entry.order, entry.began = order, record.began
        roster.add(state.rosters[phase], entry)
      end
    end
  end
end

---Takes a component off every roster, as it leaves its entity.
---@param state sg.State
---@param record sg.Record
function schedule.withdraw(state, record)
  if record.entries then
    for phase, entry in next, record.entries do
      roster.remove(state.rosters[phase], entry)
      roster.release(state.rosters[phase])
    end
    record.entries = nil
  end
end

return schedule
