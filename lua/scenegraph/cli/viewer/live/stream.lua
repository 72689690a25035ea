-- The recent frames of a live world, for any number of pages.
--
-- Frames are numbered from 1, and a page asks for those after the last that it has. Only so many
-- are kept. A page that needs older ones makes the recording start again, with a first frame that
-- holds everything; one that asks for nothing costs nothing.

local new_recorder = require "scenegraph.cli.viewer.record.recorder"
local system = require "scenegraph.cli.system"

local MOST_FRAMES = 900
---Besides the oldest frame, which may be a first one, of any size.
local MOST_BYTES = 8e6
---Recording takes at most one part in so many of the time, and skips ticks to stay there.
local TIME_PARTS = 4
---With no page for so long, and no first frame left for one, recording stops.
local UNWATCHED_SECONDS = 10
---However many pages are behind, recording starts again no more often than this, and takes at most
---one part in so many of the time to do so.
local RESTART_SECONDS, RESTART_PARTS = 2, 20

---@class sg.cli.Stream
---@field world sg.World
---@field recorder sg.cli.Recorder?
---@field frames table<integer, string> By number, from `oldest` to `newest`.
---@field oldest integer
---@field newest integer
---@field first integer The number of the latest first frame.
---@field bytes integer
---@field tick integer? Of the newest frame.
---@field asked number When a page last did.
---@field restart_due number
---@field due number
---@field wants_restart boolean
local Stream = {}
Stream.__index = Stream

function Stream:stop()
  if self.recorder then
    self.recorder:close()
    self.recorder = nil
  end
end

---@param world sg.World
function Stream:follow(world)
  self:stop()
  self.world, self.wants_restart, self.restart_due, self.due = world, true, 0, 0
end

---@param frame string
function Stream:add(frame)
  local frames = self.frames
  self.newest, self.bytes = self.newest + 1, self.bytes + #frame
  frames[self.newest] = frame
  while
    self.newest - self.oldest >= MOST_FRAMES
    or (self.bytes - #frames[self.oldest] > MOST_BYTES and self.oldest ~= self.newest)
  do
    self.bytes, frames[self.oldest] = self.bytes - #frames[self.oldest], nil
    self.oldest = self.oldest + 1
  end
end

---Adds a frame, if one is due and anything has changed. Raises if the world cannot be read.
---@param tick integer
function Stream:capture(tick)
  local now = system.now()
  local may_restart = now >= self.restart_due
  if self.first < self.oldest and now > self.asked + UNWATCHED_SECONDS then
    self:stop()
  end
  if now < self.due or not (self.recorder or (self.wants_restart and may_restart)) then
    return
  end
  local recorder, is_first = self.recorder, self.wants_restart and may_restart
  if is_first then
    self:stop()
    recorder = new_recorder(self.world)
  end
  ---@cast recorder -?
  self.recorder = recorder
  local ok, frame = pcall(recorder.capture, recorder, tick)
  local cost = system.now() - now
  if is_first then
    self.restart_due = now + math.max(RESTART_SECONDS, RESTART_PARTS * cost)
  else
    self.due = now + TIME_PARTS * cost
  end
  if not ok then
    self:stop()
    self.wants_restart = true
    error(frame, 0)
  elseif tick ~= self.tick or not frame.is_empty then
    self:add(frame.json)
  end
  if is_first then
    self.first, self.wants_restart = self.newest, false
  end
  self.tick = tick
end

---@param after integer 0 for a page that has none.
---@return string frames With commas between.
---@return integer last What to give as `after` the next time.
function Stream:frames_after(after)
  self.asked = system.now()
  local has_gap = after < math.max(self.oldest - 1, 1) or after > self.newest
  local from = has_gap and self.first or after + 1
  if from < self.oldest then
    self.wants_restart = true
    return "", after
  end
  self.wants_restart = self.wants_restart or not self.recorder
  return table.concat(self.frames, ",", from, self.newest), self.newest
end

---@return string[]
function Stream:notices()
  return self.recorder and self.recorder:notices() or {}
end

---@param world sg.World
---@return sg.cli.Stream
return function(world)
  local stream = { frames = {}, oldest = 1, newest = 0, first = 0, bytes = 0, asked = system.now() }
  setmetatable(stream, Stream):follow(world)
  return stream
end
