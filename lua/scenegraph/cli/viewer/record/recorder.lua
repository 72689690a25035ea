-- Records a world as frames of changes, in the format of flags.lua.
--
-- A watcher says what moved, came and went. Nothing reports a new name, tag or component, so those
-- are looked for: in each frame near the top of the hierarchy, and by turns in the crowd below.

local describe = require "scenegraph.cli.viewer.record.describe"
local flags = require "scenegraph.cli.viewer.record.flags"
local json = require "scenegraph.cli.json"
local native = require "scenegraph.cli.native"
local new_tracker = require "scenegraph.cli.viewer.record.tracker"
local new_draft = require "scenegraph.cli.viewer.record.draft"
local new_ground = require "scenegraph.cli.viewer.record.ground"
local new_meshes = require "scenegraph.cli.viewer.record.meshes"
local new_tracer = require "scenegraph.cli.viewer.record.traced"
local pack = require "scenegraph.cli.viewer.record.pack"
local poses = require "scenegraph.cli.viewer.record.poses"
local read_fields = require "scenegraph.cli.viewer.record.fields"
local text = require "scenegraph.cli.text"

local add_poses = poses.add

local MOST_ENTITIES = 20000
---So many entities from the top have their fields recorded, and so many of any their activities.
local DETAILED = 500
---So many are never rough, and are looked over in each frame.
local LEADING = 100
---Up to so many, all are looked over in each frame, and all that move are exact.
local FEW = 2000
---In a larger scene, each is looked over once in so many frames.
local TURNS = 32

---@class sg.cli.Frame
---@field json string
---@field is_empty boolean Nothing has changed.
---@field is_rough boolean
---@field work integer About how many entities were read.
---@field blobs string The part of `json` that is geometry, which comes once.

---@class sg.cli.Recorder
---@field world sg.World
---@field watcher sg.Watcher
---@field polled table[] The watcher's arrays.
---@field tracker sg.cli.Tracker
---@field meshes sg.cli.Meshes
---@field tracer sg.cli.Tracer
---@field ground sg.cli.Ground
---@field is_whole boolean The next frame holds everything, and not only the changes.
---@field lacks_activities boolean? Some have been left out.
---@field frame_count integer
---@field largest_scene integer
local Recorder = {}
Recorder.__index = Recorder

---@param draft sg.cli.Draft
---@param track sg.cli.Track
---@return integer flags
local function add_links(draft, track)
  local parts, index, written = draft.parts, track.index, flags.LINKS
  if not track.is_known then
    local follows = track.id == draft.last_id + 1
    parts[#parts + 1], draft.last_id = not follows and pack("<d", track.id) or nil, track.id
    written = written + flags.NEW + (follows and 0 or flags.ID)
  end
  parts[#parts + 1] = pack("<I2I2", track.parent.index or index, (track.previous or track).index)
  track.relinked = false
  return written
end

---@param draft sg.cli.Draft
---@param track sg.cli.Track
---@param with_fields boolean
---@return integer flags
function Recorder:add_facts(draft, track, with_fields)
  local last, written = track.description, 0
  local about = describe(track.entity, last, self.meshes)
  track.description, track.enabled, track.morphs = about, about.enabled, about.morphs
  poses.check_shear(track)
  if not track.is_known or last.json ~= about.json then
    draft:add_note(about.json)
    written, track.is_known = flags.DESCRIPTION, true
  end
  if last and last.enabled ~= about.enabled then
    local event = about.enabled and "enabled" or "disabled"
    draft[event] = draft[event] + 1
  end
  local fields = with_fields and read_fields(track.entity, about.components, track.fields) or nil
  if fields ~= track.fields then
    draft:add_note(fields and fields.json or "null")
    track.fields, written = fields, written + flags.FIELDS
  end
  return written
end

---Gives each track its activities, and returns the work that they will be.
---@return integer
function Recorder:find_activities()
  local lists, is_cut = native.activities(self.world, DETAILED)
  local work = 0
  self.lacks_activities = self.lacks_activities or is_cut
  for id, list in pairs(lists) do
    local track = self.tracker.by_id[id]
    if track then
      track.activities, work = list, work + 2 * #list
    end
  end
  return work
end

---@param draft sg.cli.Draft
---@param track sg.cli.Track
---@return integer flags
local function add_status(draft, track)
  local weights = track.morphs and track.description.mesh:GetMorphWeights() or nil
  for _, activity in ipairs(track.activities or {}) do
    for key, value in pairs(activity) do
      activity[key] = type(value) == "string" and text.escape(value) or value
    end
  end
  local status = (weights or track.activities)
    and json { weights = weights, activities = track.activities }
  track.activities = nil
  if status == track.status then
    return 0
  end
  track.status = status
  draft:add_note(status or "{}")
  return flags.STATUS
end

---@param draft sg.cli.Draft
---@param turns integer One entity of the crowd in so many is looked over.
---@param crowded boolean
---@return integer work
function Recorder:add_records(draft, turns, crowded)
  local parts, frame, list, work = draft.parts, self.frame_count, self.tracker.list, 0
  for place = 1, #list do
    local track = list[place]
    local head, written, moved = #parts + 1, 0, track.moved == frame
    local look_over = place <= LEADING
      or track.relinked
      or (place + frame) % turns == 0
      or (place <= DETAILED and not (track.fields and track.fields.bare))
      or track.entity.Enabled ~= track.enabled
    local rough = crowded and moved and place > LEADING and track.is_known == true
    parts[head] = ""
    if track.relinked then
      written = add_links(draft, track)
    end
    if look_over then
      written, work = written + self:add_facts(draft, track, place <= DETAILED), work + 2
    end
    if track.morphs or track.activities or track.status then
      written, work = written + add_status(draft, track), work + 1
    end
    if look_over or moved or track.rough then
      written, work = written + add_poses(parts, track, rough), work + 1
      if track.sheared or track.matrix then
        written = written + poses.add_matrix(parts, track)
      end
    end
    draft:end_record(head, track.index, written)
  end
  return work
end

---@param turns integer
function Recorder:check_families(turns)
  local tracker, list = self.tracker, self.tracker.list
  for place = self.frame_count % turns, #list, turns do
    tracker:check_family(list[place] or tracker.root)
  end
end

---Makes the next frame hold everything but the geometry that was sent before.
function Recorder:start_over()
  self.is_whole = true
  self.tracker:forget_recorded()
end

local FRAME = '{"tick":%d,"time":%s,"whole":%s,"events":[%d,%d,%d,%d],'
  .. '"notes":[%s],"blobs":[%s],"changes":"%s"%s}'

---The world as it is, given the frames before. After an error the recorder is of no more use.
---@param tick integer
---@param thorough boolean? Looks over the whole crowd.
---@return sg.cli.Frame
function Recorder:capture(tick, thorough)
  local world, tracker, polled, draft = self.world, self.tracker, self.polled, new_draft()
  world:Update()
  local stats = world:Stats()
  self.largest_scene = math.max(self.largest_scene, stats.Entities - stats.Detached)
  self.frame_count = self.frame_count + 1

  local moved, entered, left = self.watcher:Poll(polled[1], polled[2], polled[3])
  local crowded = tracker:note(self.frame_count, moved, entered, left) > FEW
  local turns = (thorough or #tracker.list <= FEW) and 1 or TURNS
  self:check_families(turns)
  for _, track in ipairs(tracker:update()) do
    table.insert(draft.parts, "")
    draft:end_record(#draft.parts, track.index, flags.GONE)
  end
  local members, is_whole = { "" }, self.is_whole
  local work = self:find_activities() + self:add_records(draft, turns, crowded)
  work = work + self.tracer:add_members(members, is_whole)
  self.ground:add_member(members, is_whole, thorough)
  self.is_whole = false

  local blobs = self.meshes:take_blobs()
  return {
    json = FRAME:format(
      tick,
      json(world.Time),
      tostring(is_whole),
      self.frame_count == 1 and 0 or #entered,
      #left,
      draft.enabled,
      draft.disabled,
      table.concat(draft.notes, ",\n"),
      blobs,
      draft:finish(),
      table.concat(members, ",")
    ),
    is_empty = not is_whole and not members[2] and #draft.parts + #entered + #left == 0,
    is_rough = crowded,
    work = work + math.ceil((#tracker.list + #moved + #entered) / 16),
    blobs = blobs,
  }
end

---What has been left out so far.
---@return string[]
function Recorder:notices()
  local notices = { self.meshes.problem }
  if self.largest_scene > MOST_ENTITIES then
    table.insert(
      notices,
      ("Showing %s of %s; the deepest and the last added are left out."):format(
        text.number(MOST_ENTITIES),
        text.count(self.largest_scene, "entity", "entities")
      )
    )
  end
  notices[#notices + 1] = self.ground.problem
  notices[#notices + 1] = self.lacks_activities
      and "Some walks, routines, playbacks or timers are left out, as there are so many."
    or nil
  return notices
end

---The world may be closed already.
function Recorder:close()
  self.tracer:close()
  pcall(self.watcher.Close, self.watcher)
end

---@param world sg.World
---@return sg.cli.Recorder
return function(world)
  return setmetatable({
    world = world,
    watcher = world:Watch(),
    polled = { {}, {}, {} },
    tracker = new_tracker(world, MOST_ENTITIES),
    meshes = new_meshes(),
    tracer = new_tracer(world),
    ground = new_ground(world),
    is_whole = true,
    frame_count = 0,
    largest_scene = 0,
  }, Recorder)
end
