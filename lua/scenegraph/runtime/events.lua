-- `sg.event`. An event belongs to no world. It lists the tickets of its subscriptions and of the
-- tasks that await it, weakly, since their worlds keep those that are running.

local compat = require "scenegraph.compat"
local native = require "scenegraph.native"
local tasks = require "scenegraph.runtime.tasks"

local Event, state_of, is_done, notify =
  native.event_members, native.event_state, native.is_done, native.notify

local WEAK_VALUES = { __mode = "v" }

---@class sg.Listeners
---@field [integer] any A ticket; nil where it has been collected.
---@field count integer
---@field sweep_at integer The count at which those that are done are dropped.

---The values of one signal, kept until those who awaited it have had their turns.
---@class sg.Delivery
---@field [integer] any
---@field count integer|false False until the signal comes.
---@field readers integer

---@class sg.EventState
---@field subscribers sg.Listeners
---@field waiters? sg.Listeners
---@field delivery sg.Delivery|false For the next signal, if any task awaits it.
---@field spare sg.Delivery|false One that all have read, so that a loop of awaits makes no garbage.

---@return sg.Listeners
local function new_listeners()
  return setmetatable({ count = 0, sweep_at = 8 }, WEAK_VALUES)
end

---The list, or a new one without those that are done. A signal under way keeps to the old one.
---@param list sg.Listeners
---@return sg.Listeners
local function swept(list)
  local kept = new_listeners()
  for place = 1, list.count do
    local ticket = list[place]
    if ticket and not is_done(ticket) then
      kept[kept.count + 1], kept.count = ticket, kept.count + 1
    end
  end
  kept.sweep_at = kept.sweep_at + 2 * kept.count
  return kept
end

---The list or its successor, with a place at its end that is not counted yet.
---@param list sg.Listeners
---@return sg.Listeners
local function with_room(list)
  list = list.count < list.sweep_at and list or swept(list)
  list[list.count + 1] = false
  return list
end

---@return userdata
function native.module.event()
  return (native.new_event { subscribers = new_listeners(), delivery = false, spare = false })
end

---@param self userdata
---@param owner any
---@param what function|string
---@return userdata subscription
function Event.Subscribe(self, owner, what)
  local state = state_of(self)
  state.subscribers = with_room(state.subscribers)
  local ticket = native.subscribe(self, owner, what)
  local list = state.subscribers
  list[list.count + 1], list.count = ticket, list.count + 1
  return ticket
end

---@param state sg.EventState
---@param ... any
local function wake_waiters(state, ...)
  local waiters = state.waiters --[[@as sg.Listeners]]
  local delivery = state.delivery --[[@as sg.Delivery]]
  local count = select("#", ...)
  for place = 1, count do
    delivery[place] = select(place, ...)
  end
  delivery.count, state.delivery = count, false
  for place = 1, waiters.count do
    if waiters[place] then
      native.wake(waiters[place])
    end
  end
  waiters.count = 0
end

---Returns the values, and frees the delivery if that was its last reader.
---@param state sg.EventState
---@param delivery sg.Delivery
---@param ... any
---@return any ...
local function hand_over(state, delivery, ...)
  delivery.readers = delivery.readers - 1
  if delivery.readers == 0 then
    for place = 1, delivery.count do
      delivery[place] = false
    end
    delivery.count, state.spare = false, delivery
  end
  return ...
end

---@param self userdata
---@param ... any
function Event.Signal(self, ...)
  local state = state_of(self)
  local list = state.subscribers
  native.check_room()
  if state.delivery then
    wake_waiters(state, ...)
  end
  local first, gone = nil, 0
  for place = 1, list.count do
    local ticket = list[place]
    if ticket and not is_done(ticket) then
      first = notify(ticket, first, ...)
    else
      gone = gone + 1
    end
  end
  if gone > 8 + list.count / 2 and state.subscribers == list then
    state.subscribers = swept(list)
  end
  if first then
    error(first, 0)
  end
end

---@param self userdata
---@return any ... The values of the next signal.
function Event.Await(self)
  local state, ticket = state_of(self), native.own_ticket()
  local list = with_room(state.waiters or new_listeners())
  local delivery = state.delivery or state.spare or { count = false, readers = 0 }
  if delivery == state.spare then
    state.spare = false
  end
  state.waiters = list
  state.delivery, delivery.readers = delivery, delivery.readers + 1
  list[list.count + 1], list.count = ticket, list.count + 1
  repeat
    tasks.finish_wait((native.block()))
  until delivery.count
  return hand_over(state, delivery, compat.unpack(delivery, 1, delivery.count))
end

---The list with those of the tickets that it lacks, each by its age among those of its world.
---@param old sg.Listeners
---@param tickets userdata[] Of one world.
---@return sg.Listeners
local function merged(old, tickets)
  table.sort(tickets, native.is_younger) -- so the oldest is taken off the end
  local list, count = new_listeners(), 0
  for place = 1, old.count do
    local listed = old[place]
    if listed then
      while tickets[1] and native.is_younger(listed, tickets[#tickets]) do
        list[count + 1], count = table.remove(tickets), count + 1
      end
      if listed == tickets[#tickets] then
        table.remove(tickets)
      end
      list[count + 1], count = listed, count + 1
    end
  end
  while tickets[1] do
    list[count + 1], count = table.remove(tickets), count + 1
  end
  list.count, list.sweep_at = count, math.max(old.sweep_at, count + 1)
  return list
end

---Lists the subscriptions that a saved game or a snapshot has brought back.
---@param subscriptions userdata[] The event and the ticket of each.
function native.callbacks.relist(subscriptions)
  local by_event = {}
  for place = 1, #subscriptions, 2 do
    local tickets = by_event[subscriptions[place]] or {}
    by_event[subscriptions[place]], tickets[#tickets + 1] = tickets, subscriptions[place + 1]
  end
  for event, tickets in next, by_event do
    local state = state_of(event)
    state.subscribers = merged(state.subscribers, tickets)
  end
end
