-- Records a run as frames of changes, which recording.js plays back.
--
-- Each entity gets an index when it is first seen. A frame is a run of little-endian records: a
-- 32-bit head, `index << FLAG_BITS | flags`, then a payload for each of the first nine flags that
-- is set, in their order. What a record leaves out stays as it was.

local describe = require "scenegraph.cli.viewer.describe"
local entities = require "scenegraph.cli.entities"
local read_fields = require "scenegraph.cli.viewer.fields"

local pack = string.pack

local FLAG_BITS = 12
local LINKS = 1 << 0 -- parent, previous sibling, origin, description
local LOCAL_POSE = 1 << 1 -- the position; the next two are the rotation and the scale
local GLOBAL_POSE = 1 << 4 -- likewise
local MATRIX = 1 << 7 -- the axes and position as drawn, where there may be shear
local FIELDS = 1 << 8 -- a description, or NONE if they are left out
local NO_MATRIX = 1 << 9
local GLOBAL_IS_LOCAL = 1 << 10
local REMOVED = 1 << 11

local MOST_WITH_FIELDS = 500

local NONE, LUA_ORIGIN, UNSEEN_ORIGIN = -1, -2, -3

---What was last recorded of an entity.
---@class sg.cli.Track
---@field index integer
---@field entity sg.Entity
---@field frame integer? The last one that saw it.
---@field parent sg.cli.Track?
---@field previous integer?
---@field shears boolean? Its children may be sheared.
---@field description sg.cli.Description?
---@field links string?
---@field fields sg.cli.Fields?
---@field local_pose sg.Transform?
---@field global_pose sg.Transform?
---@field matrix sg.Matrix?

---@class sg.cli.Frame
---@field tick integer
---@field time number
---@field bytes string
---@field size integer Of `bytes`, and of the descriptions that it adds.
---@field entities integer

---@class sg.cli.Recorder
---@field world sg.World
---@field most_entities integer
---@field frames sg.cli.Frame[]
---@field descriptions string[] As JSON. Entities that are alike share one.
---@field description_indices table<string, integer>
---@field description_bytes integer
---@field tracks table<sg.Entity, sg.cli.Track> Those of the last frame.
---@field track_count integer
---@field largest_scene integer
local Recorder = {}
Recorder.__index = Recorder

---How many of each list to take, so that `room` is shared evenly and none of it is wasted.
---@param lists any[][]
---@param room integer
---@return integer
local function fair_share(lists, room)
  local sizes = {}
  for _, list in ipairs(lists) do
    sizes[#sizes + 1] = #list > 0 and #list or nil
  end
  table.sort(sizes)
  for place, size in ipairs(sizes) do
    local share = math.ceil(room / (#sizes - place + 1))
    if size > share then
      return share
    end
    room = room - size
  end
  return math.maxinteger
end

---Lists the entities level by level, so that a scene which is too large loses its finest detail.
---It keeps the first children of each parent, whose paths do not depend on the rest.
---@return sg.cli.Track[]
function Recorder:gather()
  local frame, list = #self.frames + 1, {}
  local parents = { { entity = self.world:GetSimulationEntity(), index = NONE } }
  while #parents > 0 and #list < self.most_entities do
    local families, first = {}, #list + 1
    for place, parent in ipairs(parents) do
      families[place] = parent.entity:GetEntities()
    end
    local share = fair_share(families, self.most_entities - #list)
    for place, children in ipairs(families) do
      local previous = NONE
      for child = 1, math.min(#children, share, self.most_entities - #list) do
        local entity = children[child]
        local track = self.tracks[entity]
        if not track then
          track = { entity = entity, index = self.track_count }
          self.tracks[entity], self.track_count = track, self.track_count + 1
        end
        track.frame, track.parent, track.previous = frame, parents[place], previous
        list[#list + 1], previous = track, track.index
      end
    end
    parents = table.move(list, first, #list, 1, {})
  end
  return list
end

---@param json string
---@return integer
function Recorder:description_index(json)
  local indices = self.description_indices
  if not indices[json] then
    indices[json] = #self.descriptions
    table.insert(self.descriptions, json)
    self.description_bytes = self.description_bytes + #json
  end
  return indices[json]
end

---@param track sg.cli.Track
---@param origin integer
---@return string
function Recorder:pack_links(track, origin)
  track.description = describe(track.entity, track.description)
  local description = self:description_index(track.description.json)
  return pack("<i4i4i4i4", track.parent.index, track.previous, origin, description)
end

---@param parts string[]
---@param track sg.cli.Track
---@param wanted boolean
---@return integer flags
function Recorder:add_fields(parts, track, wanted)
  local last = track.fields
  local fields = wanted and read_fields(track.entity, track.description.components, last) or nil
  if fields == last then
    return 0
  end
  track.fields = fields
  parts[#parts + 1] = pack("<i4", fields and self:description_index(fields.json) or NONE)
  return FIELDS
end

---Adds the parts of a pose that have changed, and returns their flags.
---@param parts string[]
---@param flag integer The position's.
---@param pose sg.Transform
---@param last sg.Transform?
---@return integer
local function add_pose(parts, flag, pose, last)
  local x, y, z, qx, qy, qz, qw, sx, sy, sz = pose:Unpack()
  local x0, y0, z0, qx0, qy0, qz0, qw0, sx0, sy0, sz0
  if last then
    x0, y0, z0, qx0, qy0, qz0, qw0, sx0, sy0, sz0 = last:Unpack()
  end
  local flags = 0
  if x ~= x0 or y ~= y0 or z ~= z0 then
    parts[#parts + 1], flags = pack("<ddd", x, y, z), flags | flag
  end
  if qx ~= qx0 or qy ~= qy0 or qz ~= qz0 or qw ~= qw0 then
    parts[#parts + 1], flags = pack("<ffff", qx, qy, qz, qw), flags | flag << 1
  end
  if sx ~= sx0 or sy ~= sy0 or sz ~= sz0 then
    parts[#parts + 1], flags = pack("<ddd", sx, sy, sz), flags | flag << 2
  end
  return flags
end

---@param parts string[]
---@param track sg.cli.Track
---@return integer flags
local function add_poses(parts, track)
  local local_pose, global_pose =
    track.entity:GetLocalTransform(), track.entity:GetGlobalTransform()
  local flags = 0
  if local_pose ~= track.local_pose then
    flags = add_pose(parts, LOCAL_POSE, local_pose, track.local_pose)
    track.local_pose = local_pose
  end
  if global_pose == track.global_pose then
    return flags
  elseif global_pose == local_pose then
    track.global_pose = track.local_pose
    return flags | GLOBAL_IS_LOCAL
  end
  flags = flags | add_pose(parts, GLOBAL_POSE, global_pose, track.global_pose)
  track.global_pose = global_pose
  return flags
end

---@param parts string[]
---@param track sg.cli.Track
---@param follows boolean It has an entity as its origin, which may shear it.
---@return integer flags
local function add_matrix(parts, track, follows)
  local entity = track.entity
  local needed = track.parent.shears or follows or entity.PostTransformMatrix ~= nil
  local matrix, last = needed and entity:ComputeWorldTransformMatrix() or nil, track.matrix
  track.shears, track.matrix = needed or entity.Affine, matrix
  if matrix == last then
    return 0
  elseif not matrix then
    return NO_MATRIX
  end
  local x1, x2, x3, _, y1, y2, y3, _, z1, z2, z3, _, x, y, z = matrix:Unpack()
  parts[#parts + 1] = pack("<dddddddddddd", x1, x2, x3, y1, y2, y3, z1, z2, z3, x, y, z)
  return MATRIX
end

---Adds the record of what changed, if anything did.
---@param parts string[]
---@param track sg.cli.Track
---@param with_fields boolean
function Recorder:add_record(parts, track, with_fields)
  local has_origin, followed = entities.origin(track.entity)
  local origin = has_origin and LUA_ORIGIN or NONE
  if followed then
    origin = self.tracks[followed] and self.tracks[followed].index or UNSEEN_ORIGIN
  end
  local head, flags, links = #parts + 1, 0, self:pack_links(track, origin)
  parts[head] = ""
  if links ~= track.links then
    parts[head + 1], track.links, flags = links, links, LINKS
  end
  flags = flags | add_poses(parts, track)
  flags = flags | add_matrix(parts, track, followed ~= nil)
  flags = flags | self:add_fields(parts, track, with_fields)
  parts[head] = flags ~= 0 and pack("<I4", track.index << FLAG_BITS | flags) or nil
end

---Adds a frame of the world as it is now.
---@param tick integer
---@return sg.cli.Frame
function Recorder:capture(tick)
  self.world:Update()
  local stats = self.world:Stats()
  self.largest_scene = math.max(self.largest_scene, stats.Entities - stats.Detached)
  local list = self:gather()

  local gone, parts = {}, {}
  for entity, track in pairs(self.tracks) do
    if track.frame <= #self.frames then
      gone[#gone + 1], self.tracks[entity] = track.index, nil
    end
  end
  table.sort(gone)
  for place, index in ipairs(gone) do
    parts[place] = pack("<I4", index << FLAG_BITS | REMOVED)
  end
  local described = self.description_bytes
  for place, track in ipairs(list) do
    self:add_record(parts, track, place <= MOST_WITH_FIELDS)
  end

  local bytes = table.concat(parts)
  local size = #bytes + self.description_bytes - described
  local frame =
    { tick = tick, time = self.world.Time, bytes = bytes, size = size, entities = #list }
  table.insert(self.frames, frame)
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
    description_bytes = 0,
    tracks = {},
    track_count = 0,
    largest_scene = 0,
  }, Recorder)
end
