-- The members of a world that involve its components: time, visibility and closing.

local builtins = require "scenegraph.runtime.builtins"
local check = require "scenegraph.runtime.check"
local components = require "scenegraph.runtime.components"
local hooks = require "scenegraph.runtime.hooks"
local instances = require "scenegraph.runtime.instances"
local lifecycle = require "scenegraph.runtime.lifecycle"
local native = require "scenegraph.native"
local nodes = require "scenegraph.runtime.nodes"
local tasks = require "scenegraph.runtime.tasks"
local tick = require "scenegraph.runtime.tick"

local World = native.world_members

local MAX_STEPS = 8
local DEFAULT_ASPECT_RATIO = 16 / 9

World.Time = {
  get = function(self)
    return native.state(self).time
  end,
}

---@param name string
---@param key "physics"|"on_error"
local function define_callback(name, key)
  World[name] = {
    get = function(self)
      return native.state(self)[key]
    end,
    set = function(self, callback)
      local state = native.state(self)
      if callback ~= nil and type(callback) ~= "function" then
        native.raise_type(nil, callback, name, "a function or nil")
      end
      state[key] = callback
    end,
  }
end

define_callback("Physics", "physics")
define_callback("OnError", "on_error")

---@param self sg.World
---@param dt number?
function World.Tick(self, dt)
  check.world(self)
  local state = native.writable_state(self)
  dt = dt == nil and state.fixed_step or check.seconds(nil, dt, "dt")
  tick.check(state, dt)
  hooks.finish(tick.run(state, dt))
end

---@param self sg.World
---@param seconds number
---@return number alpha
function World.Advance(self, seconds)
  check.world(self)
  local state = native.writable_state(self)
  local step = state.fixed_step
  local owed = state.unspent + check.seconds(nil, seconds, "seconds")
  local tolerance = math.min(tasks.TOLERANCE, step / 1024)
  local due = math.floor((owed + tolerance) / step) + 0.0
  local steps = math.min(due, MAX_STEPS)
  tick.check(state, steps * step)

  local left = owed - due * step
  state.unspent = left > 0 and left < step and left or 0.0
  local first
  for _ = 1, steps do
    local failure = not state.closed and tick.run(state, step)
    first = first or failure
  end
  hooks.finish(first or nil)
  return state.unspent / step
end

---@param state sg.State
---@param camera any An entity or a component.
---@return sg.Record
local function check_camera(state, camera)
  local record = instances.record(camera)
  if record and not (record.state and record.class.is[builtins.camera]) then
    native.raise(nil, "camera must be a camera_component that is on an entity")
  end
  local entity = record and record.entity or camera
  native.check_entity(entity, "camera", state.world)
  record = components.find(state, entity, builtins.camera)
  if not record then
    native.raise(entity, "camera has no camera_component")
  end
  return record --[[@as sg.Record]]
end

---@param self sg.World
---@param camera sg.Entity|sg.Component
---@return sg.Entity[]
function World.GetVisible(self, camera)
  check.world(self)
  local record, get = check_camera(native.state(self), camera), instances.get
  local orthographic = get(record, "Type") == "orthographic"
  local width, height
  if orthographic then
    width, height = math.abs(get(record, "XMag")), math.abs(get(record, "YMag"))
  else
    height = math.tan(get(record, "YFov") / 2)
    width = height * (get(record, "AspectRatio") or DEFAULT_ASPECT_RATIO)
  end
  local near, far = get(record, "ZNear"), get(record, "ZFar")
  return (native.get_visible(record.entity, orthographic, width, height, near, far))
end

---@param self sg.World
function World.Close(self)
  check.world(self)
  if not native.is_open(self) then
    return
  end
  local state = native.writable_state(self)
  if state.leaving[state.root] then
    return -- an end hook is closing it again
  end

  local function close()
    native.close(self)
    state.closed = true
    for entity in next, state.nodes do
      nodes.forget(state, entity)
    end
  end

  hooks.check_room(state, nil)
  local failure = lifecycle.catch_up(state)
  if not state.closed then
    local batch = nodes.gather(state, state.root) or {}
    local later = lifecycle.depart(state, { state.root }, "destroy", batch, close)
    failure = failure or later
  end
  hooks.finish(failure)
end
