-- What loading, saving and clips need from the runtime.

local builtins = require "scenegraph.runtime.builtins"
local classes = require "scenegraph.runtime.classes"
local hierarchy = require "scenegraph.runtime.hierarchy"
local instances = require "scenegraph.runtime.instances"
local native = require "scenegraph.native"
local nodes = require "scenegraph.runtime.nodes"
local roster = require "scenegraph.runtime.roster"

local contents = {}

---@param entity sg.Entity
---@return string[] sorted
function contents.tags(entity)
  return (nodes.tags(native.state(entity), entity))
end

---Never makes the table.
---@param entity sg.Entity
---@return table?
function contents.data(entity)
  local node = native.state(entity).nodes[entity]
  return node and node.data
end

---In the order added, without a plain `transform_component`.
---@param entity sg.Entity
---@return sg.Component[]
function contents.components(entity)
  local list = {}
  for _, record in ipairs(native.state(entity).nodes[entity] or {}) do
    list[#list + 1] = record.class ~= builtins.transform and record.object or nil
  end
  return list
end

---@param value any
---@return string? class_name Nil unless `value` is a component.
---@return table? fields A new table, from which its class would make it again.
---@return boolean? built_in
function contents.describe(value)
  local record = instances.record(value)
  if record then
    return record.class.name, instances.stored_fields(record), record.class.built_in
  end
end

---@param value any
---@return string? name Nil unless `value` is a class.
function contents.class_name(value)
  local class = classes.find(value)
  return class and class.name
end

---Raises, having changed nothing, or else puts the subtrees under `parent` and runs their hooks.
---@param tops sg.Entity[]
---@param parent sg.Entity
---@return string? failure The first error of a hook, for the caller to raise when it is done.
function contents.attach(tops, parent)
  return (hierarchy.move(native.writable_state(parent), tops, parent, false))
end

---@class sg.Animator: sg.Entry
---@field roster sg.Roster

---Has `step` called in the animation phase of each tick, from the next one on.
---@param world sg.World
---@param step fun(dt: number)
---@return sg.Animator
function contents.animate(world, step)
  local state = native.state(world)
  state.sequence = state.sequence + 1
  local animation = state.rosters.animation
  local animator = { order = 0, began = state.sequence, slot = 0, step = step, roster = animation }
  roster.add(animation, animator)
  return animator
end

---@param animator sg.Animator
function contents.stop_animating(animator)
  roster.remove(animator.roster, animator)
end

return contents
