-- Keeps components and clips on the rosters of just those phases of a tick that they have work in.

local native = require "scenegraph.native"
local roster = require "scenegraph.runtime.roster"

local schedule = {}

---@param state sg.State
---@param record sg.Record
---@param phase sg.TickPhase
---@param wanted any
local function enrol(state, record, phase, wanted)
  local entries = record.entries
  local entry = entries and entries[phase]
  local order = record.class.members.Order
  if entry and not (wanted and entry.order == order) then
    roster.remove(state.rosters[phase], entry)
  end
  if not wanted then
    return
  end
  if not entry then
    entry = { record = record, order = order, began = 0, slot = 0 }
    entries = entries or {}
    record.entries, entries[phase] = entries, entry
  end
  entry.order, entry.began = order, record.began
  roster.add(state.rosters[phase], entry)
end

---Call this when a component begins or ends, or its work changes.
---@param record sg.Record
function schedule.refresh(record)
  local state, object, simulating = record.state, record.object, record.began > 0
  if state then
    enrol(state, record, "animation", simulating and record.animate)
    enrol(state, record, "OnPrePhysics", simulating and object.OnPrePhysics)
    enrol(state, record, "OnPostPhysics", simulating and object.OnPostPhysics)
  end
end

---@class sg.Animator: sg.Entry
---@field roster sg.Roster

---Has `step` called in the animation phase of each tick, from the next one on.
---@param world sg.World
---@param step fun(dt: number)
---@return sg.Animator
function schedule.animate(world, step)
  local state = native.state(world)
  state.sequence = state.sequence + 1
  local animation = state.rosters.animation
  local animator = { order = 0, began = state.sequence, slot = 0, step = step, roster = animation }
  roster.add(animation, animator)
  return animator
end

---@param animator sg.Animator
function schedule.stop_animating(animator)
  roster.remove(animator.roster, animator)
end

return schedule
