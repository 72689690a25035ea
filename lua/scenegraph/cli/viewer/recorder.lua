-- Records a run as frames of changes, which recording.js plays back.
--
-- Each entity gets an index when it is first seen. A frame is a run of little-endian records: a
-- 32-bit head, `index << FLAG_BITS | flags`, then one payload for each flag that has one, in the
-- order of the flags. What a record leaves out stays as it was.

local entities = require "scenegraph.cli.entities"
local json = require "scenegraph.cli.json"
local sg = require "scenegraph"
local text = require "scenegraph.cli.text"

local FLAG_BITS = 11
local LINKS = 1 << 0 -- parent, previous sibling, origin, description
-- Bits 1 to 3 are the local position, rotation and scale.
local GLOBAL_POSE = 1 << 4 -- and the next two, likewise
local MATRIX = 1 << 7 -- the axes as drawn, where the global transform cannot say them
local NO_MATRIX = 1 << 8
local GLOBAL_IS_LOCAL = 1 << 9
local REMOVED = 1 << 10

local NONE, LUA_ORIGIN, UNSEEN_ORIGIN = -1, -2, -3
local POSITION, ROTATION, SCALE = "<ddd", "<ffff", "<ddd"

---What was last recorded of an entity. Its array part holds the packed payloads, by flag.
---@class sg.cli.Track
---@field index integer
---@field entity sg.Entity
---@field frame integer The last one that saw it.
---@field parent sg.cli.Track?
---@field previous integer
---@field shears boolean? What depends on it may be sheared.
---@field [integer] string|false

---@class sg.cli.Frame
---@field tick integer
---@field time number
---@field bytes string
---@field visited integer How many entities it had to look at.

---@class sg.cli.Recorder
---@field world sg.World
---@field most_entities integer
---@field frames sg.cli.Frame[]
---@field descriptions string[] As JSON.
---@field description_indices table<string, integer>
---@field tracks table<sg.Entity, sg.cli.Track> Those of the last frame.
---@field track_count integer
---@field largest_scene integer
local Recorder = {}
Recorder.__index = Recorder

---@param names string[]
---@return string[]
local function escape_all(names)
  local escaped = {}
  for index, name in ipairs(names) do
    escaped[index] = text.escape(name)
  end
  return escaped
end

---@param entity sg.Entity
---@return number[]?
local function bounds_of(entity)
  local mesh = entity:GetComponent(sg.mesh_component)
  local bounds = mesh and mesh.Bounds
  if bounds then
    local min, max = bounds.Min, bounds.Max
    return { min.X, min.Y, min.Z, max.X, max.Y, max.Z }
  end
end

---The index of all that is known of an entity but its place. Equal entities share one.
---@param entity sg.Entity
---@return integer
function Recorder:describe(entity)
  local name, enabled, facing = entity.Name, entity.Enabled, entity.Facing
  local classes, tags = entities.class_names(entity:GetComponents()), entity:GetTags()
  local bounds = bounds_of(entity)
  local key = string.pack("sss", name, table.concat(classes, "\0"), table.concat(tags, "\0"))
    .. (enabled and facing or facing .. "off")
    .. (bounds and string.pack("dddddd", table.unpack(bounds)) or "")
  if not self.description_indices[key] then
    self.description_indices[key] = #self.descriptions
    self.descriptions[#self.descriptions + 1] = json.encode {
      name = text.escape(name),
      step = text.escape(entities.escape_name(name)),
      components = escape_all(classes),
      tags = escape_all(tags),
      disabled = not enabled or nil,
      bounds = bounds,
      light = entity:GetComponent(sg.light_component) and true or nil,
      camera = entity:GetComponent(sg.camera_component) and (facing == "-Z" and -1 or 1) or nil,
    }
  end
  return self.description_indices[key]
end

---Lists the entities breadth first, so that a scene which is too large loses its finest detail.
---@return sg.cli.Track[] tracks
---@return integer visited
function Recorder:gather()
  local frame, visited = #self.frames + 1, 0
  local list = { [0] = { entity = self.world:GetSimulationEntity(), index = NONE } }
  local cursor, count = 0, 0
  while cursor <= count and count < self.most_entities do
    local parent, previous = list[cursor], NONE
    local children = parent.entity:GetEntities()
    visited = visited + #children
    for position = 1, math.min(#children, self.most_entities - count) do
      local entity = children[position]
      local track = self.tracks[entity]
      if not track then
        track = { entity = entity, index = self.track_count }
        self.tracks[entity], self.track_count = track, self.track_count + 1
      end
      track.frame, track.parent, track.previous = frame, parent, previous
      previous, count = track.index, count + 1
      list[count] = track
    end
    cursor = cursor + 1
  end
  return list, visited
end

---@param entity sg.Entity
---@return string
local function pack_axes(entity)
  local x1, x2, x3, _, y1, y2, y3, _, z1, z2, z3, _, x, y, z =
    entity:ComputeWorldTransformMatrix():Unpack()
  return string.pack("<dddddddddddd", x1, x2, x3, y1, y2, y3, z1, z2, z3, x, y, z)
end

---Adds the record of what changed, if anything did.
---@param track sg.cli.Track
---@param parts string[]
function Recorder:record(track, parts)
  local entity, parent = track.entity, track.parent --[[@as sg.cli.Track]]
  local has_origin, followed = entities.origin(entity)
  local origin = has_origin and LUA_ORIGIN or NONE
  if followed then
    origin = self.tracks[followed] and self.tracks[followed].index or UNSEEN_ORIGIN
  end
  local has_matrix = parent.shears or followed ~= nil or entity.PostTransformMatrix ~= nil
  track.shears = has_matrix or entity.Affine

  local now = {
    string.pack("<i4i4i4i4", parent.index, track.previous, origin, self:describe(entity)),
    POSITION:pack(entity:GetLocalPosition()),
    ROTATION:pack(entity:GetLocalRotation()),
    SCALE:pack(entity:GetLocalScale()),
    POSITION:pack(entity:GetGlobalPosition()),
    ROTATION:pack(entity:GetGlobalRotation()),
    SCALE:pack(entity:GetGlobalScale()),
    has_matrix and pack_axes(entity),
  }
  local global_is_local = now[2] == now[5] and now[3] == now[6] and now[4] == now[7]
  local head, flags = #parts + 1, 0
  for slot, payload in ipairs(now) do
    if payload ~= (track[slot] or false) then
      track[slot] = payload
      local flag = LINKS << (slot - 1)
      if not payload then
        flags = flags | NO_MATRIX
      elseif global_is_local and flag >= GLOBAL_POSE and flag < MATRIX then
        flags = flags | GLOBAL_IS_LOCAL
      else
        flags = flags | flag
        parts[head] = ""
        parts[#parts + 1] = payload
      end
    end
  end
  if flags ~= 0 then
    parts[head] = string.pack("<I4", track.index << FLAG_BITS | flags)
  end
end

---Adds a frame of the world as it is now.
---@param tick integer
---@return sg.cli.Frame
function Recorder:capture(tick)
  self.world:Update()
  local stats = self.world:Stats()
  self.largest_scene = math.max(self.largest_scene, stats.Entities - stats.Detached)
  local list, visited = self:gather()

  local gone, parts = {}, {}
  for entity, track in pairs(self.tracks) do
    if track.frame <= #self.frames then
      gone[#gone + 1], self.tracks[entity] = track.index, nil
    end
  end
  table.sort(gone)
  for position, index in ipairs(gone) do
    parts[position] = string.pack("<I4", index << FLAG_BITS | REMOVED)
  end
  for _, track in ipairs(list) do
    self:record(track, parts)
  end

  local frame =
    { tick = tick, time = self.world.Time, bytes = table.concat(parts), visited = visited }
  self.frames[#self.frames + 1] = frame
  return frame
end

---@param world sg.World
---@param most_entities integer
---@return sg.cli.Recorder
return function(world, most_entities)
  return setmetatable({
    world = world,
    most_entities = most_entities,
    frames = {},
    descriptions = {},
    description_indices = {},
    tracks = {},
    track_count = 0,
    largest_scene = 0,
  }, Recorder)
end
