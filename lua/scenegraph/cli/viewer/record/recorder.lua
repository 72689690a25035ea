-- Records a world as frames of changes, in the format of flags.lua.
--
-- A watcher says what moved, came and went. Nothing reports a new name, tag or component, so those
-- are looked for: in each frame near the top of the hierarchy, and by turns in the crowd below.

local describe = require "scenegraph.cli.viewer.record.describe"
local digits = require "scenegraph.cli.viewer.record.digits"
local flags = require "scenegraph.cli.viewer.record.flags"
local json = require "scenegraph.cli.json"
local new_census = require "scenegraph.cli.viewer.record.census"
local new_meshes = require "scenegraph.cli.viewer.record.meshes"
local poses = require "scenegraph.cli.viewer.record.poses"
local read_fields = require "scenegraph.cli.viewer.record.fields"
local text = require "scenegraph.cli.text"

local add_poses = poses.add

local MOST_ENTITIES = 20000
---So many entities from the top have their fields recorded.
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
---@field mesh_bytes integer How much of `json` is geometry, which comes once.

---A frame in the making.
---@class sg.cli.Draft
---@field parts string[] Of its changes.
---@field head integer The part that begins the current run.
---@field flags integer Of that run.
---@field first integer Its first index, less the index after the run before.
---@field count integer
---@field next_index integer
---@field last_id integer
---@field notes string[]
---@field note_numbers table<string, string> As digits.
---@field enabled integer
---@field disabled integer

---@class sg.cli.Recorder
---@field world sg.World
---@field watcher sg.Watcher
---@field polled table[] The watcher's arrays.
---@field census sg.cli.Census
---@field meshes sg.cli.Meshes
---@field frame_count integer
---@field largest_scene integer
local Recorder = {}
Recorder.__index = Recorder

---@param draft sg.cli.Draft
local function end_run(draft)
  if draft.count > 0 then
    draft.parts[draft.head] = digits.whole(draft.flags)
      .. digits.signed(draft.first)
      .. digits.whole(draft.count)
  end
end

---Ends an entity's record, whose payloads follow an empty part at `head`.
---@param draft sg.cli.Draft
---@param head integer
---@param index integer
---@param written integer Its flags.
local function end_record(draft, head, index, written)
  if written == 0 then
    draft.parts[head] = nil
    return
  elseif written ~= draft.flags or index ~= draft.next_index then
    end_run(draft)
    draft.head, draft.flags, draft.first, draft.count = head, written, index - draft.next_index, 0
  end
  draft.count, draft.next_index = draft.count + 1, index + 1
end

---Entities that are alike share a note.
---@param draft sg.cli.Draft
---@param note string
local function add_note(draft, note)
  if not draft.note_numbers[note] then
    draft.note_numbers[note] = digits.whole(#draft.notes)
    draft.notes[#draft.notes + 1] = note
  end
  draft.parts[#draft.parts + 1] = draft.note_numbers[note]
end

---@param draft sg.cli.Draft
---@param track sg.cli.Track
---@return integer flags
local function add_links(draft, track)
  local parts, index, written = draft.parts, track.index, flags.LINKS
  if not track.description then
    parts[#parts + 1], draft.last_id = digits.signed(track.id - draft.last_id), track.id
    written = written + flags.NEW
  end
  local parent, previous = track.parent.index or index, (track.previous or track).index
  parts[#parts + 1] = digits.signed(parent - index) .. digits.signed(previous - index)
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
  if not last or last.json ~= about.json then
    add_note(draft, about.json)
    written = flags.DESCRIPTION
  end
  if last and last.enabled ~= about.enabled then
    local event = about.enabled and "enabled" or "disabled"
    draft[event] = draft[event] + 1
  end
  local fields = with_fields and read_fields(track.entity, about.components, track.fields) or nil
  if fields ~= track.fields then
    add_note(draft, fields and fields.json or "null")
    track.fields, written = fields, written + flags.FIELDS
  end
  return written
end

---@param draft sg.cli.Draft
---@param track sg.cli.Track
---@return integer flags
local function add_weights(draft, track)
  local weights = json.encode(track.description.mesh:GetMorphWeights())
  if weights == track.weights then
    return 0
  end
  track.weights = weights
  add_note(draft, weights)
  return flags.WEIGHTS
end

---@param draft sg.cli.Draft
---@param turns integer One entity of the crowd in so many is looked over.
---@param crowded boolean
---@return integer work
function Recorder:add_records(draft, turns, crowded)
  local parts, frame, list, work = draft.parts, self.frame_count, self.census.list, 0
  for place = 1, #list do
    local track = list[place]
    local head, written, moved = #parts + 1, 0, track.moved == frame
    local look_over = place <= LEADING
      or track.relinked
      or (place + frame) % turns == 0
      or (place <= DETAILED and not (track.fields and track.fields.bare))
      or track.entity.Enabled ~= track.enabled
    local rough = crowded and moved and place > LEADING and track.description ~= nil
    parts[head] = ""
    if track.relinked then
      written = add_links(draft, track)
    end
    if look_over then
      written, work = written + self:add_facts(draft, track, place <= DETAILED), work + 2
    end
    if track.morphs then
      written, work = written + add_weights(draft, track), work + 1
    end
    if look_over or moved or track.rough then
      written, work = written + add_poses(parts, track, rough), work + 1
      if track.sheared or track.matrix then
        written = written + poses.add_matrix(parts, track)
      end
    end
    end_record(draft, head, track.index, written)
  end
  return work
end

---@param turns integer
function Recorder:check_families(turns)
  local census, list = self.census, self.census.list
  for place = self.frame_count % turns, #list, turns do
    census:check_family(list[place] or census.root)
  end
end

---@return sg.cli.Draft
local function new_draft()
  return {
    parts = {},
    head = 0,
    flags = 0,
    first = 0,
    count = 0,
    next_index = 0,
    last_id = 0,
    notes = {},
    note_numbers = {},
    enabled = 0,
    disabled = 0,
  }
end

local FRAME = '{"tick":%d,"time":%s,"first":%s,"events":[%d,%d,%d,%d],'
  .. '"notes":[%s],"blobs":[%s],"changes":"%s"}'

---The world as it is, given the frames before. After an error the recorder is of no more use.
---@param tick integer
---@param thorough boolean? Looks over the whole crowd.
---@return sg.cli.Frame
function Recorder:capture(tick, thorough)
  local world, census, polled, draft = self.world, self.census, self.polled, new_draft()
  world:Update()
  local stats = world:Stats()
  self.largest_scene = math.max(self.largest_scene, stats.Entities - stats.Detached)
  self.frame_count = self.frame_count + 1

  local moved, entered, left = self.watcher:Poll(polled[1], polled[2], polled[3])
  local crowded = census:note(self.frame_count, moved, entered, left) > FEW
  local turns = (thorough or #census.list <= FEW) and 1 or TURNS
  self:check_families(turns)
  for _, track in ipairs(census:update()) do
    table.insert(draft.parts, "")
    end_record(draft, #draft.parts, track.index, flags.GONE)
  end
  local work = self:add_records(draft, turns, crowded)
  end_run(draft)

  local is_first, blobs = self.frame_count == 1, self.meshes:take_blobs()
  return {
    json = FRAME:format(
      tick,
      json.number(world.Time),
      tostring(is_first),
      is_first and 0 or #entered,
      #left,
      draft.enabled,
      draft.disabled,
      table.concat(draft.notes, ",\n"),
      blobs,
      table.concat(draft.parts)
    ),
    is_empty = not is_first and #draft.parts + #entered + #left == 0,
    is_rough = crowded,
    work = work + math.ceil((#census.list + #moved + #entered) / 16),
    mesh_bytes = #blobs,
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
  return notices
end

---The world may be closed already.
function Recorder:close()
  pcall(self.watcher.Close, self.watcher)
end

---@param world sg.World
---@return sg.cli.Recorder
return function(world)
  return setmetatable({
    world = world,
    watcher = world:Watch(),
    polled = { {}, {}, {} },
    census = new_census(world, MOST_ENTITIES),
    meshes = new_meshes(),
    frame_count = 0,
    largest_scene = 0,
  }, Recorder)
end
