-- Which entities a recording shows, and under which index.
--
-- They are listed level by level, so that a scene which is too large loses its finest detail. Each
-- parent keeps its first children, whose paths do not depend on the rest. The list is made again
-- only when the hierarchy has changed, and then only the families that changed are asked for.

local entities = require "scenegraph.cli.entities"
local poses = require "scenegraph.cli.viewer.record.poses"

local NO_CHILDREN = {}

---An entity that is shown, and what was last recorded of it.
---@class sg.cli.Track
---@field entity sg.Entity
---@field id integer
---@field index integer
---@field listing integer The last one that it was in.
---@field parent sg.cli.Track
---@field previous sg.cli.Track? Its elder sibling.
---@field children sg.Entity[]? All of them, if they are known.
---@field cut boolean? Some of them are not shown.
---@field relinked boolean? Its parent or its elder sibling is not yet recorded.
---@field moved integer? The last frame in which the watcher reported it.
---@field description sg.cli.Description
---@field enabled boolean As in the description, which a crowd's frame need not touch.
---@field morphs boolean? Likewise.
---@field fields sg.cli.Fields?
---@field is_known boolean? The page has it.
---@field activities table[]? Until they are added to this frame.
---@field status string? Those, and its morph weights, as JSON.
---@field local_pose number[]
---@field global_pose number[]? Nil while it is the local one.
---@field rough boolean? The page has its transforms only roughly.
---@field sheared boolean? It needs a matrix.
---@field shears boolean? Its children do.
---@field matrix sg.Matrix?
---@field matrix_state number[]? Its twelve numbers, as the page has them.

---@class sg.cli.Tracker
---@field most integer
---@field root sg.cli.Track
---@field list sg.cli.Track[]
---@field tracks table<sg.Entity, sg.cli.Track>
---@field by_id table<integer, sg.cli.Track>
---@field free integer[] Indices to use again.
---@field index_count integer
---@field listing integer
---@field stale boolean
local Tracker = {}
Tracker.__index = Tracker

---How many of each family to take, so that `room` is shared evenly and none of it is wasted.
---@param parents sg.cli.Track[]
---@param room integer
---@return number
local function fair_share(parents, room)
  local sizes = {}
  for _, parent in ipairs(parents) do
    sizes[#sizes + 1] = #parent.children > 0 and #parent.children or nil
  end
  table.sort(sizes)
  for place, size in ipairs(sizes) do
    local share = math.ceil(room / (#sizes - place + 1))
    if size > share then
      return share
    end
    room = room - size
  end
  return math.huge
end

---@param parent sg.cli.Track?
function Tracker:forget_family(parent)
  if parent then
    parent.children, self.stale = nil, true
  end
end

---Takes in what a watcher reported, and stamps the tracks that moved.
---@param frame integer
---@param moved sg.Entity[]
---@param entered sg.Entity[]
---@param left integer[]
---@return integer moving How many of those that are shown moved.
function Tracker:note(frame, moved, entered, left)
  local tracks, moving = self.tracks, 0
  self.stale = self.stale or #left > 0
  for _, id in ipairs(left) do
    self:forget_family(self.by_id[id] and self.by_id[id].parent)
  end
  for _, entity in ipairs(entered) do
    self:forget_family(tracks[entity.Parent])
    self:forget_family(tracks[entity])
  end
  local root = self.root
  for place = 1, #moved do
    local track = tracks[moved[place]]
    if track and track ~= root then
      track.moved, moving = frame, moving + 1
      local parent = track.entity.Parent
      if parent ~= track.parent.entity then
        self:forget_family(track.parent)
        self:forget_family(tracks[parent])
      end
    end
  end
  return moving
end

---Looks for what a watcher need not report: a new order, or a child that was not shown before.
---@param track sg.cli.Track
function Tracker:check_family(track)
  local children = track.children
  local may_differ = not track.cut and (#(children or NO_CHILDREN) > 1 or #self.list == self.most)
  if children and may_differ and track.entity:IsValid() then
    if not entities.same_items(children, track.entity:GetEntities()) then
      for _, other in pairs(self.tracks) do
        self:forget_family(other)
      end
    end
  end
end

---@param entity sg.Entity
---@return sg.cli.Track
function Tracker:admit(entity)
  local index = table.remove(self.free) or self.index_count
  local track = { entity = entity, id = entity.Id, index = index, local_pose = poses.identity() }
  self.index_count = math.max(self.index_count, index + 1)
  self.tracks[entity], self.by_id[track.id] = track, track
  return track
end

---@param list sg.cli.Track[] Gets the children that there is room for.
---@param parents sg.cli.Track[]
function Tracker:list_children(list, parents)
  for _, parent in ipairs(parents) do
    if parent.cut or not parent.children then
      local children = parent.entity:GetEntities()
      parent.children = children[1] and children or NO_CHILDREN
    end
  end
  local share = fair_share(parents, self.most - #list)
  for _, parent in ipairs(parents) do
    local children, previous = parent.children, nil
    ---@cast children -?
    local count = math.min(#children, share, self.most - #list)
    parent.cut = count < #children
    for place = 1, count do
      local track = self.tracks[children[place]] or self:admit(children[place])
      if track.parent ~= parent or track.previous ~= previous then
        track.parent, track.previous, track.relinked = parent, previous, true
      end
      list[#list + 1], previous, track.listing = track, track, self.listing
    end
  end
end

---Forgets what the page has, so that the next frame holds everything.
function Tracker:forget_recorded()
  for _, track in ipairs(self.list) do
    track.is_known, track.relinked, track.fields, track.status = false, true, nil, nil
    track.local_pose, track.global_pose, track.rough, track.matrix = poses.identity(), nil, nil, nil
  end
end

---Brings the list up to date.
---@return sg.cli.Track[] gone Those that it had, and has no more.
function Tracker:update()
  if not self.stale then
    return {}
  end
  self.stale, self.listing = false, self.listing + 1
  local list, parents, gone = {}, { self.root }, {}
  while #parents > 0 and #list < self.most do
    local first = #list + 1
    self:list_children(list, parents)
    parents = table.move(list, first, #list, 1, {})
  end
  for _, parent in ipairs(parents) do
    parent.children = nil
  end
  for _, track in ipairs(self.list) do
    if track.listing ~= self.listing then
      gone[#gone + 1], self.tracks[track.entity] = track, nil
      self.by_id[track.id] = self.by_id[track.id] ~= track and self.by_id[track.id] or nil
    end
  end
  for place = #gone, 1, -1 do
    self.free[#self.free + 1] = gone[place].index
  end
  self.list = list
  return gone
end

---@param world sg.World
---@param most integer
---@return sg.cli.Tracker
return function(world, most)
  local root = { entity = world:GetSimulationEntity() }
  return setmetatable({
    most = most,
    root = root,
    list = {},
    tracks = { [root.entity] = root },
    by_id = {},
    free = {},
    index_count = 0,
    listing = 0,
    stale = true,
  }, Tracker)
end
