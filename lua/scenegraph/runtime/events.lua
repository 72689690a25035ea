-- The members of an event, and its list of subscriptions. That list is weak, since the worlds keep
-- the tickets of those that are running. src/lua/runtime/events.h has the rest.

local native = require "scenegraph.native"
local tasks = require "scenegraph.runtime.tasks"

local Event, subscribers_of = native.event_members, native.subscribers_of
local begin_signal, is_done, notify = native.begin_signal, native.is_done, native.notify
local has_signal, take_signal = native.has_signal, native.take_signal
local wait_for_signal, finish_wait = native.wait_for_signal, tasks.finish_wait

local WEAK_VALUES = { __mode = "v" }

---@class sg.Subscribers
---@field [integer] any A ticket; nil where it has been collected.
---@field count integer
---@field sweep_at integer The count at which those that are done are dropped.

---@return sg.Subscribers
local function new_list()
  return setmetatable({ count = 0, sweep_at = 8 }, WEAK_VALUES)
end

---The list, or a new one without those that are done. A signal under way keeps to the old one.
---@param list sg.Subscribers
---@return sg.Subscribers
local function swept(list)
  local kept = new_list()
  for place = 1, list.count do
    local ticket = list[place]
    if ticket and not is_done(ticket) then
      kept[kept.count + 1], kept.count = ticket, kept.count + 1
    end
  end
  kept.sweep_at = kept.sweep_at + 2 * kept.count
  return kept
end

---Makes a place at the end of the event's list, so that adding a ticket needs no memory.
---@param event userdata
local function make_room(event)
  local list = subscribers_of(event)
  if not list or list.count >= list.sweep_at then
    list = subscribers_of(event, list and swept(list) or new_list()) --[[@as sg.Subscribers]]
  end
  list[list.count + 1] = false
end

---@param event userdata
---@param ticket userdata
local function append(event, ticket)
  local list = subscribers_of(event) --[[@as sg.Subscribers]]
  list[list.count + 1], list.count = ticket, list.count + 1
end

---@param self userdata
---@param owner any
---@param what function|string
---@return userdata subscription
function Event.Subscribe(self, owner, what)
  make_room(self)
  local ticket = native.subscribe(self, owner, what)
  append(self, ticket)
  return ticket
end

---Lists a subscription that a saved game has brought back.
---@param event userdata
---@param ticket userdata
function native.callbacks.add_subscriber(event, ticket)
  make_room(event)
  append(event, ticket)
end

---@param self userdata
---@param ... any
function Event.Signal(self, ...)
  local list = begin_signal(self, ...)
  if not list then
    return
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
  if gone > 8 + list.count / 2 and subscribers_of(self) == list then
    subscribers_of(self, swept(list))
  end
  if first then
    error(first, 0)
  end
end

---@param self userdata
---@return any ... The values of the next signal.
function Event.Await(self)
  while not has_signal(self) do
    finish_wait((wait_for_signal(self)))
  end
  return take_signal()
end

---The list with those of the tickets that it lacks, each by its age among those of its world.
---@param old sg.Subscribers
---@param tickets userdata[] Of one world.
---@return sg.Subscribers
local function merged(old, tickets)
  table.sort(tickets, native.is_younger) -- so the oldest is taken off the end
  local list, count = new_list(), 0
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

---Lists the subscriptions that a snapshot has brought back.
---@param subscriptions userdata[] The event and the ticket of each.
function native.callbacks.relist(subscriptions)
  local by_event = {}
  for place = 1, #subscriptions, 2 do
    local tickets = by_event[subscriptions[place]] or {}
    by_event[subscriptions[place]], tickets[#tickets + 1] = tickets, subscriptions[place + 1]
  end
  for event, tickets in next, by_event do
    subscribers_of(event, merged(subscribers_of(event) or new_list(), tickets))
  end
end
