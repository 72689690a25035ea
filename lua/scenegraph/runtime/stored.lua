-- All that saving and loading need of the runtime, in terms of entities, components and classes as
-- scripts see them. Only `enter` runs a hook. What raises here raises as the public call would.

local builtins = require "scenegraph.runtime.builtins"
local classes = require "scenegraph.runtime.classes"
local games = require "scenegraph.runtime.games"
local instances = require "scenegraph.runtime.instances"
local native = require "scenegraph.native"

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
  for key in next, class.kind.fields do
    checked[key] = (key == "Mesh" or key == "Effect") and "asset" or "value"
  end
  return {
    name = class.name,
    parent = class.parent and class.parent.object,
    family = class.family.object,
    built_in = class.built_in,
    stand_in = class.stand_in == true,
    requires = requires,
    checked = checked,
  }
end

---A new class with no members of its own, which `sg.Reload` never redefines.
---@param parent sg.ComponentClass
---@param name string
---@return sg.ComponentClass
function stored.new_stand_in(parent, name)
  local class = classes.new_subclass(classes.check(nil, parent, "parent"), name)
  class.stand_in = true
  return class.object
end

-- Components

---@param value any
---@return sg.ComponentClass? class Nil for anything but a component.
---@return sg.Entity? entity The one that it is on, or was destroyed with.
function stored.class_of(value)
  local class = native.class_of(value)
  if class then
    local entity = rawget(value, "Entity")
    local is_spent = native.type(entity) == "entity" and not entity:IsValid()
    return class.object, is_spent and entity or native.owner_of(value)
  end
end

---The read-only view in a built-in field as a new plain table; any other value as it is.
---@type fun(value: any): any
stored.thaw = native.thaw

---A new table of the fields that were set on the component itself, thawed. A script's class may
---have its own defaults for built-in fields, and those are included, so that a light stays the same
---when it is loaded without its class.
---@param component sg.Component
---@return table
function stored.fields(component)
  local own = native.class_of(component).kind.builtin and native.own_fields(component) or {}
  for key, value in instances.next_field, component do
    own[key] = value
  end
  return own
end

---A component on no entity, with no field set, not even the copies of its class's tables.
---@param class sg.ComponentClass Not `sg.component`.
---@return sg.Component
function stored.blank(class)
  return setmetatable({}, classes.check(nil, class, "class").metatable)
end

---Makes a component that is on no entity what `class(given)` would be. It may be filled again.
---@param component sg.Component
---@param given table Without `Entity`.
function stored.fill(component, given)
  rawset(component, native.OWN_VALUES, nil)
  for key, value in next, instances.new(native.class_of(component), given) do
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
  local family = native.class_of(component).family.object
  local run = family == native.module.keyframed_movement_component and native.get_run(component)
  return run
      and {
        time = run.time,
        start = run.start and { run.start:Unpack() },
        playing = run.playing,
        finished = run.finished or nil,
      }
    or nil
end

---@param movement sg.Component Filled, and on no entity.
---@param progress sg.Progress Checked.
function stored.set_progress(movement, progress)
  local at = progress.start
  native.set_run(movement, {
    time = progress.time,
    playing = progress.playing,
    finished = progress.finished,
    start = at and {
      Translation = { at[1], at[2], at[3] },
      Rotation = { at[4], at[5], at[6], at[7] },
      Scale = { at[8], at[9], at[10] },
    },
  })
end

-- Entities. Their tags go through the public methods.

---The entities of a subtree that may have `Data`, tags or components, depth first.
---@param top sg.Entity
---@return sg.Entity[]
function stored.holders(top)
  return (native.holders(top))
end

---A new list of its components in the order added, without its transform.
---@param entity sg.Entity
---@return sg.Component[]
function stored.components(entity)
  local list = {}
  for _, component in ipairs(native.components_of(entity)) do
    list[#list + 1] = native.class_of(component) ~= builtins.transform_component and component
      or nil
  end
  return list
end

---Makes the components of the meshes, cameras and lights that C has added to the entity's world,
---which the next tick would otherwise stall on. Any question about components does that.
---@param entity sg.Entity
function stored.adopt(entity)
  native.components_of(entity)
end

---Its `Data`, without making one.
---@param entity sg.Entity
---@return table?
function stored.data(entity)
  return (native.data_of(entity))
end

---@param entity sg.Entity
---@param data table? With nil it has none again, and nothing is allocated.
function stored.set_data(entity, data)
  native.set_data(entity, data)
end

-- Arrivals: `begin`, then `attach` any number of times, then `enter` or `take_back`.

---`log` has the list that is being attached, and then all the components that have been. It has no
---other keys, or LuaJIT could lose some of those if memory ran out as it grew.
---@class sg.Arrival
---@field world sg.World
---@field resuming? boolean
---@field package log table[]

---Raises if the world cannot be edited, or if hooks are nested too deep to run more.
---@param parent sg.Entity
---@return sg.Arrival
function stored.begin(parent)
  local _, world = native.writable_state(parent)
  native.check_room(parent)
  return { log = { {} }, world = world }
end

---Puts components on an entity, which is new or the simulation entity, and then what they require.
---@param arrival sg.Arrival
---@param entity sg.Entity
---@param list sg.Component[]
function stored.attach(arrival, entity, list)
  arrival.log[1] = list
  native.attach(entity, arrival.log)
end

---Runs the hooks of what was attached, once the entities are in place, and raises a hook's error.
---@param arrival sg.Arrival
function stored.enter(arrival)
  native.enter(arrival.world, arrival.log, arrival.resuming)
end

---Takes back what was attached. It allocates nothing, since lack of memory may be why it is called.
---@param arrival sg.Arrival
function stored.take_back(arrival)
  native.take_back(arrival.world, arrival.log, arrival.resuming)
end

-- Saved games

stored.suspend, stored.resume, stored.kinds = games.suspend, games.resume, games.kinds

---Whether the world has had no tick, and has no component or activity.
---@type fun(world: sg.World): boolean
stored.is_new = native.has_new_runtime

---An entity that is not valid, and never will be.
---@type fun(world: sg.World): sg.Entity
stored.dead_entity = native.dead_entity

---Makes a component that is on no entity one that went with that dead one.
---@param component sg.Component
---@param entity sg.Entity
function stored.bury(component, entity)
  rawset(component, "Entity", entity)
end

return stored
