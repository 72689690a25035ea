-- What Lua keeps for one world. The world holds it, so both are collected together.

local native = require "scenegraph.native"
local roster = require "scenegraph.runtime.roster"

---@class sg.State
---@field world sg.World
---@field root sg.Entity
---@field closed boolean
---@field nodes table<sg.Entity, sg.Node>
---@field indexes table<string|sg.Class, sg.Index> Who has each tag and each class.
---@field components integer How many are on entities.
---@field leaving table<sg.Entity, sg.Departure> The subtrees whose end hooks are running.
---@field departures integer How many calls have something in `leaving`.
---@field depth integer How many hooks are running, one inside another.
---@field sequence integer Goes up at each use, to tell who came first.
---@field rosters table<sg.TickPhase, sg.Roster>
---@field sleepers sg.Task[] A heap, by waking time.
---@field class_revision integer The `classes.revision` that the rosters reflect.
---@field unsettled boolean Memory ran out before all components reached their targets.
---@field ticking boolean
---@field fixed_step number
---@field time number
---@field time_error number What rounding has added to `time`.
---@field unspent number The part of a step that `Advance` carries over.
---@field physics? fun(dt: number)
---@field on_error? fun(message: string, component: sg.Component?)

---@alias sg.TickPhase "animation"|"OnPrePhysics"|"OnSimulate"|"OnPostPhysics"

---@param world sg.World
---@param fixed_step number
---@return sg.State
function native.callbacks.new_state(world, fixed_step)
  return {
    world = world,
    root = world:GetSimulationEntity(),
    closed = false,
    nodes = {},
    indexes = {},
    components = 0,
    leaving = {},
    departures = 0,
    depth = 0,
    sequence = 0,
    rosters = {
      animation = roster.new(),
      OnPrePhysics = roster.new(),
      OnSimulate = roster.new(),
      OnPostPhysics = roster.new(),
    },
    sleepers = {},
    class_revision = 0,
    unsettled = false,
    ticking = false,
    fixed_step = fixed_step,
    time = 0.0,
    time_error = 0.0,
    unspent = 0.0,
  }
end
