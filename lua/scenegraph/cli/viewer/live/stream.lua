-- The recent frames of a live world, for any number of pages.
--
-- Frames are numbered, and a page asks for those after the last that it has. Now and then a frame
-- is whole: it holds everything, and not only the changes. Frames are kept from the second newest
-- whole one on, so a page that opens late, or falls behind, still gets a past.

local new_recorder = require "scenegraph.cli.viewer.record.recorder"
local system = require "scenegraph.cli.system"

---A whole frame is due after so many frames or bytes of changes.
local MOST_FRAMES, MOST_BYTES = 900, 8e6
---Recording takes at most one part in so many of the time, and skips ticks to stay there.
local TIME_PARTS = 4
---With no page for so long, recording stops where a whole frame would be due.
local UNWATCHED_SECONDS = 10
---Whole frames come no more often than this, and take at most one part in so many of the time.
local WHOLE_SECONDS, WHOLE_PARTS = 2, 20

---@class sg.cli.Stream
---@field world sg.World
---@field recorder sg.cli.Recorder?
---@field frames table<integer, sg.cli.Frame> By number, from `oldest` to `newest`.
---@field old_blobs string[] Of the frames that are no longer kept.
---@field oldest integer
---@field newest integer
---@field whole integer The number of the latest whole frame.
---@field bytes integer Of the frames after that.
---@field tick integer? Of the newest frame.
---@field worlds integer How many it has followed. Entities' ids differ from one to the next.
---@field run integer Which of those the frames show.
---@field asked number When a page last did.
---@field whole_due number
---@field due number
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
  self.world, self.worlds = world, self.worlds + 1
  self.asked, self.whole_due, self.due = system.now(), 0, 0
end

---A new recorder numbers its blobs afresh. A number is skipped, so that every page starts over.
function Stream:forget_all()
  self.frames, self.old_blobs, self.run = {}, {}, self.worlds
  self.newest = self.newest + 1
  self.oldest, self.whole = self.newest + 1, self.newest + 1
end

---@param frame sg.cli.Frame
---@param is_whole boolean
function Stream:add(frame, is_whole)
  self.newest, self.bytes = self.newest + 1, self.bytes + #frame.json
  self.frames[self.newest] = frame
  if is_whole then
    for number = self.oldest, self.whole - 1 do
      local blobs = self.frames[number].blobs
      self.old_blobs[#self.old_blobs + 1], self.frames[number] = blobs ~= "" and blobs or nil, nil
    end
    self.oldest, self.whole, self.bytes = self.whole, self.newest, 0
  end
end

---Adds a frame, if one is due and anything has changed. Raises if the world cannot be read.
---@param tick integer
function Stream:capture(tick)
  local now, is_new = system.now(), not self.recorder
  local is_long = self.newest - self.whole >= MOST_FRAMES or self.bytes > MOST_BYTES
  local is_whole = (is_new or is_long) and now >= self.whole_due
  if is_whole and now > self.asked + UNWATCHED_SECONDS then
    return self:stop()
  elseif now < self.due or (is_new and not is_whole) then
    return
  end
  local recorder = self.recorder or new_recorder(self.world)
  self.recorder = recorder
  if is_whole then
    recorder:start_over()
  end
  local ok, frame = pcall(recorder.capture, recorder, tick)
  local cost = system.now() - now
  if is_whole then
    self.whole_due = now + math.max(WHOLE_SECONDS, WHOLE_PARTS * cost)
  else
    self.due = now + TIME_PARTS * cost
  end
  if not ok then
    self:stop()
    error(frame, 0)
  elseif is_new then
    self:forget_all()
  end
  if tick ~= self.tick or not frame.is_empty then
    self:add(frame, is_whole)
  end
  self.tick = tick
end

local MEMBERS = '"run":%d,"last":%d,%s"frames":[%s]'

---A page that lacks the frame before the oldest gets them all, after the `blobs` that they need.
---@param after integer The `last` that the page was given, or 0.
---@return string members Of a JSON object.
function Stream:news_after(after)
  self.asked = system.now()
  local has_gap, frames = after < self.oldest - 1 or after > self.newest, {}
  for number = has_gap and self.oldest or after + 1, self.newest do
    frames[#frames + 1] = self.frames[number].json
  end
  local blobs = has_gap and ('"blobs":[%s],'):format(table.concat(self.old_blobs, ",")) or ""
  return MEMBERS:format(self.run, self.newest, blobs, table.concat(frames, ","))
end

---@return string[]
function Stream:notices()
  return self.recorder and self.recorder:notices() or {}
end

---@param world sg.World
---@return sg.cli.Stream
return function(world)
  local stream = setmetatable({ newest = 0, bytes = 0, worlds = 0 }, Stream)
  stream:follow(world)
  stream:forget_all()
  return stream
end
