-- Those who take part in one phase of a tick, by order and then by who began first.
--
-- A tick walks `live`, which only `admit` rearranges: one who joins waits in `joining`, and one who
-- leaves turns into `false`. So both take constant time, and are safe in the middle of the walk.

local roster = {}

---@class sg.Roster
---@field live (sg.Entry|false)[]
---@field joining sg.Entry[]
---@field has_gaps boolean
---@field expected integer How many may join.
---@field capacity integer How many the lists have room for.

---@class sg.Entry
---@field order number
---@field began integer
---@field slot integer Its place in `live`, minus its place in `joining`, or 0 for neither.
---@field record? sg.Record
---@field step? fun(dt: number)

---@param a sg.Entry
---@param b sg.Entry
---@return boolean
local function runs_before(a, b)
  if a.order ~= b.order then
    return a.order < b.order
  end
  return a.began < b.began
end

---@return sg.Roster
function roster.new()
  return { live = {}, joining = {}, has_gaps = false, expected = 0, capacity = 0 }
end

---@param list any[]
---@param last integer
local function pad(list, last)
  for place = #list + 1, last do
    list[place] = false
  end
end

---A table keeps the room that its values once took.
---@param list any[]
---@param capacity integer
local function reserve(list, capacity)
  local count = #list
  local ok, raised = pcall(pad, list, capacity)
  for place = #list, count + 1, -1 do
    list[place] = nil
  end
  if not ok then
    error(raised, 0)
  end
end

---Makes room for one more, so that neither its joining nor any tick needs memory.
---@param self sg.Roster
---@param waiting_room any[]? Another list that all of them may be in.
function roster.expect(self, waiting_room)
  if self.expected >= self.capacity then
    local capacity = math.max(4, self.expected * 2)
    reserve(self.live, capacity)
    reserve(self.joining, capacity)
    if waiting_room then
      reserve(waiting_room, capacity)
    end
    self.capacity = capacity
  end
  self.expected = self.expected + 1
end

---Undoes `expect`.
---@param self sg.Roster
function roster.release(self)
  self.expected = self.expected - 1
end

---@param self sg.Roster
---@param entry sg.Entry
function roster.add(self, entry)
  if entry.slot == 0 then
    local place = #self.joining + 1
    self.joining[place] = entry
    entry.slot = -place
  end
end

---@param self sg.Roster
---@param entry sg.Entry
function roster.remove(self, entry)
  local slot = entry.slot
  if slot > 0 then
    self.live[slot] = false
    self.has_gaps = true
  elseif slot < 0 then
    local joining = self.joining
    local last = joining[#joining]
    joining[-slot], last.slot = last, slot
    joining[#joining] = nil
  end
  entry.slot = 0
end

---@param live (sg.Entry|false)[]
local function close_gaps(live)
  local kept = 0
  for place = 1, #live do
    local entry = live[place]
    live[place] = nil
    if entry then
      kept = kept + 1
      live[kept], entry.slot = entry, kept
    end
  end
end

---Merges from the back, so that newcomers who sort last move nobody.
---@param live sg.Entry[]
---@param joining sg.Entry[]
local function merge(live, joining)
  local old, new = #live, #joining
  for place = old + 1, old + new do
    live[place] = false ---@diagnostic disable-line: assign-type-mismatch
  end
  table.sort(joining, runs_before)
  while new > 0 do
    local place, entry = old + new, joining[new]
    if old > 0 and runs_before(entry, live[old]) then
      entry, old = live[old], old - 1
    else
      joining[new], new = nil, new - 1
    end
    live[place], entry.slot = entry, place
  end
end

---Lets in those who joined since the last call.
---@param self sg.Roster
function roster.admit(self)
  if self.has_gaps then
    close_gaps(self.live)
    self.has_gaps = false
  end
  if self.joining[1] then
    self.has_gaps = true -- in case memory runs out half way
    merge(self.live, self.joining)
    self.has_gaps = false
  end
end

return roster
