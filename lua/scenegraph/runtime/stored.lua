-- All that saving and loading need of the runtime, in terms of entities, components and classes as
-- scripts see them. Only `enter` runs a hook. What raises here raises as the public call would.

local builtins = require "scenegraph.runtime.builtins"
local classes = require "scenegraph.runtime.classes"
local components = require "scenegraph.runtime.components"
local fields = require "scenegraph.runtime.fields"
local hooks = require "scenegraph.runtime.hooks"
local instances = require "scenegraph.runtime.instances"
local lifecycle = require "scenegraph.runtime.lifecycle"
local native = require "scenegraph.native"
local nodes = require "scenegraph.runtime.nodes"

local stored = {}

-- Classes

---@class sg.ClassFacts
---@field name string
---@field parent? sg.ComponentClass Nil for `sg.component`.
---@field family sg.ComponentClass An entity holds one component of each.
---@field built_in boolean
---@field stand_in boolean
---@field requires sg.ComponentClass[] Its own, without its ancestors'.
---@field checked table<string, "asset"|"value"> Its built-in fields. An asset is kept by reference.

---@type table<sg.Class, true>
local stand_ins = setmetatable({}, { __mode = "k" })

---A new table, or nil for anything but a class.
---@param value any
---@return sg.ClassFacts?
function stored.facts(value)
  local class = classes.find(value)
  if not class then
    return nil
  end
  local requires, checked = {}, {}
  for place, required in ipairs(class.requires) do
    requires[place] = required.object
  end
  for key, field in next, class.kind.fields do
    checked[key] = field == fields.asset and "asset" or "value"
  end
  return {
    name = class.name,
    parent = class.parent and class.parent.object,
    family = class.family.object,
    built_in = class.built_in,
    stand_in = stand_ins[class] == true,
    requires = requires,
    checked = checked,
  }
end

---A new class with no members of its own, which `sg.Reload` never redefines.
---@param parent sg.ComponentClass
---@param name string
---@return sg.ComponentClass
function stored.new_stand_in(parent, name)
  local class = parent:Extend(name)
  stand_ins[classes.check(nil, class, "class")] = true
  return class
end

---Raises unless the built-in field would take the value. The message calls the field `name`.
---@param class sg.ComponentClass
---@param key string
---@param value any
---@param name string
function stored.check_field(class, key, value, name)
  classes.check(nil, class, "class").kind.fields[key].read(nil, value, name)
end

-- Components

---@param component sg.Component
---@return sg.Record
local function record_of(component)
  return instances.record(component) --[[@as sg.Record]]
end

---@param value any
---@return sg.ComponentClass? class Nil for anything but a component.
---@return sg.Entity? entity The one that it is on, or was destroyed with.
function stored.class_of(value)
  local record = instances.record(value)
  if record then
    return record.class.object, (record.state or record.spent) and record.entity or nil
  end
end

---The read-only view in a built-in field as a new plain table; any other value as it is.
---@type fun(value: any): any
stored.thaw = fields.thaw

---A new table of the fields that were set on the component itself, thawed. A script's class may
---have its own defaults for built-in fields, and those are included, so that a light stays the same
---when it is loaded without its class.
---@param component sg.Component
---@return table
function stored.fields(component)
  local record = record_of(component)
  local own = instances.stored_fields(record)
  for key, field in next, record.class.kind.fields do
    local default = record.class.members[key]
    if own[key] == nil and not rawequal(default, field.default) then
      own[key] = fields.thaw(default)
    end
  end
  return own
end

---A component on no entity, with no field set, not even the copies of its class's tables.
---@param class sg.ComponentClass Not `sg.component`.
---@return sg.Component
function stored.blank(class)
  return instances.blank(classes.check(nil, class, "class")).object
end

---Makes a component that is on no entity what `class(given)` would be. It may be filled again.
---@param component sg.Component
---@param given table Without `Entity`.
function stored.fill(component, given)
  local record = record_of(component)
  local made = instances.new(record.class, given)
  record.values = made.values
  for key, value in next, made.object do
    rawset(component, key, value)
  end
end

---How far a keyframed movement has got.
---@class sg.Progress
---@field time number
---@field start? number[] The transform that it began at, unpacked.
---@field playing boolean
---@field finished? boolean

---@param component sg.Component
---@return sg.Progress? progress Nil unless it is a movement that has been played.
function stored.progress(component)
  local record = record_of(component)
  local playback = record.playback
  return playback
    and {
      time = playback.time,
      start = playback.start,
      playing = record.animate ~= nil,
      finished = playback.finished or nil,
    }
end

---@param movement sg.Component Filled, and on no entity.
---@param progress sg.Progress Checked.
function stored.set_progress(movement, progress)
  local record, class = record_of(movement), native.module.keyframed_movement_component
  class.Play(movement)
  record.playback.time, record.playback.start = progress.time, progress.start
  record.playback.finished = progress.finished == true
  if progress.finished or not progress.playing then
    class.Pause(movement)
  end
end

-- Entities. Their tags go through the public methods.

---The entities of a subtree that may have `Data`, tags or components, depth first.
---@param top sg.Entity
---@return sg.Entity[]
function stored.holders(top)
  return native.collect(top, "watched") or {}
end

---A new list of its components in the order added, without its transform.
---@param entity sg.Entity
---@return sg.Component[]
function stored.components(entity)
  local list = {}
  for _, record in ipairs(native.state(entity).nodes[entity] or list) do
    list[#list + 1] = record.class ~= builtins.transform and record.object or nil
  end
  return list
end

---Its `Data`, without making one.
---@param entity sg.Entity
---@return table?
function stored.data(entity)
  local node = native.state(entity).nodes[entity]
  return node and node.data
end

---@param entity sg.Entity
---@param data table? With nil it has none again, and nothing is allocated.
function stored.set_data(entity, data)
  nodes.ensure(native.state(entity), entity).data = data
end

-- Arrivals: `begin`, then `attach` any number of times, then `enter` or `take_back`.

---@class sg.Arrival
---@field package state sg.State
---@field package batch sg.Record[]

---Raises if the world cannot be edited, or if hooks are nested too deep to run more.
---@param parent sg.Entity
---@return sg.Arrival
function stored.begin(parent)
  local state = native.writable_state(parent)
  hooks.check_room(state, parent)
  return { state = state, batch = {} }
end

---Puts components on an entity, which is new or the simulation entity, and then what they require.
---@param arrival sg.Arrival
---@param entity sg.Entity
---@param list sg.Component[]
function stored.attach(arrival, entity, list)
  components.add(arrival.state, entity, list, "components", arrival.batch, true)
end

---Runs the hooks of what was attached, once the entities are in place, and raises a hook's error.
---@param arrival sg.Arrival
function stored.enter(arrival)
  local failure = lifecycle.reconcile(arrival.state, arrival.batch)
  -- The next tick makes up for a lack of memory here.
  if not (arrival.state.unsettled and failure == "not enough memory") then
    hooks.finish(failure)
  end
end

---Takes back what was attached, and all that the runtime keeps for `doomed`, which the caller then
---destroys in the core. It allocates nothing, since lack of memory may be why it is called.
---@param arrival sg.Arrival
---@param doomed sg.Entity[]
function stored.take_back(arrival, doomed)
  components.take_back(arrival.state, arrival.batch)
  for place = 1, #doomed do
    nodes.forget(arrival.state, doomed[place])
  end
end

return stored
