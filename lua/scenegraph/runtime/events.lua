-- Scene events. The receivers are those that were there at the call and still are at their turn.

local check = require "scenegraph.runtime.check"
local hooks = require "scenegraph.runtime.hooks"
local native = require "scenegraph.native"

local Entity = native.entity_members

---@class sg.Receivers
---@field entity sg.Entity
---@field [integer] sg.Record

---@param self any
---@param event any
---@return sg.State
local function check_send(self, event)
  local state = check.writable_entity(self)
  if event == nil then
    native.raise(self, "event must not be nil")
  end
  hooks.check_room(state, self)
  return state
end

---@param state sg.State
---@param entity sg.Entity
---@param route sg.Receivers[]
local function add_stop(state, entity, route)
  local node, stop = state.nodes[entity], nil
  for place = 1, node and #node or 0 do
    if node[place].object.OnReceive then
      stop = stop or { entity = entity }
      stop[#stop + 1] = node[place]
    end
  end
  route[#route + 1] = stop
end

---@param state sg.State
---@param stop sg.Receivers
---@param event any
---@param first string? The first failure so far.
---@return boolean consumed
---@return string? first
local function deliver(state, stop, event, first)
  local consumed = false
  for _, record in ipairs(stop) do
    if record.state and record.entity == stop.entity then
      local failure, result = hooks.run(state, record, "OnReceive", event)
      consumed, first = consumed or result == true, first or failure
    end
  end
  return consumed, first
end

---@param self sg.Entity
---@param event any
---@return boolean consumed
function Entity.SendUp(self, event)
  local state, route = check_send(self, event), {}
  local entity = self ---@type sg.Entity?
  while entity do
    add_stop(state, entity, route)
    entity = entity:GetParent()
  end

  local consumed, failure = false, nil
  for _, stop in ipairs(route) do
    consumed, failure = deliver(state, stop, event, failure)
    if consumed then
      break
    end
  end
  hooks.finish(failure)
  return consumed
end

---@param self sg.Entity
---@param event any
---@return boolean consumed
function Entity.SendDown(self, event)
  local state, route = check_send(self, event), {}
  for _, entity in ipairs(native.collect(self, "watched") or {}) do
    add_stop(state, entity, route)
  end

  local any, failure, shielded = false, nil, {}
  for _, stop in ipairs(route) do
    local consumed = false
    if not shielded[stop.entity] then
      consumed, failure = deliver(state, stop, event, failure)
    end
    if consumed and stop.entity:IsValid() then
      for _, entity in ipairs(native.collect(stop.entity, "watched") or {}) do
        shielded[entity] = true
      end
    end
    any = any or consumed
  end
  hooks.finish(failure)
  return any
end
