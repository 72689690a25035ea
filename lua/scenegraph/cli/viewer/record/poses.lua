-- Writes what has changed in an entity's transforms.
--
-- A track keeps the ten numbers of its local and of its global transform as the page has them. NaN
-- stands for one that must be written afresh.

local digits = require "scenegraph.cli.viewer.record.digits"
local flags = require "scenegraph.cli.viewer.record.flags"

local poses = {}

local add_step, add_turn = digits.add_step, digits.add_turn
local double, single = digits.double, digits.single
local LOCAL, GLOBAL, ROUGH = flags.LOCAL, flags.GLOBAL, flags.ROUGH
local GLOBAL_IS_LOCAL = flags.GLOBAL_IS_LOCAL
local NAN = 0 / 0

---@return number[]
local function unknown()
  return { NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN }
end

---@return number[]
function poses.identity()
  return { 0, 0, 0, 0, 0, 0, 1, 1, 1, 1 }
end

---@param parts string[]
---@param state number[]
---@param at integer
---@param x number
---@param y number
---@param z number
local function add_exactly(parts, state, at, x, y, z)
  state[at], state[at + 1], state[at + 2] = x, y, z
  parts[#parts + 1] = double(x) .. double(y) .. double(z)
end

---@param parts string[]
---@param state number[]
---@param rough boolean
---@return integer changed 1 for the position, 2 for the rotation and 4 for the scale.
local function add_pose(parts, state, rough, x, y, z, qx, qy, qz, qw, sx, sy, sz)
  local add_vector, changed = rough and add_step or add_exactly, 0
  if x ~= state[1] or y ~= state[2] or z ~= state[3] then
    add_vector(parts, state, 1, x, y, z)
    changed = 1
  end
  if qx ~= state[4] or qy ~= state[5] or qz ~= state[6] or qw ~= state[7] then
    state[4], state[5], state[6], state[7], changed = qx, qy, qz, qw, changed + 2
    if rough then
      add_turn(parts, qx, qy, qz, qw)
    else
      parts[#parts + 1] = single(qx) .. single(qy) .. single(qz) .. single(qw)
    end
  end
  if sx ~= state[8] or sy ~= state[9] or sz ~= state[10] then
    add_vector(parts, state, 8, sx, sy, sz)
    changed = changed + 4
  end
  return changed
end

---An entity's methods, kept because looking one up costs as much as calling it.
---@type table<string, function>
local methods = {}

---Adds the local and the global transform.
---@param parts string[]
---@param track sg.cli.Track
---@param rough boolean
---@return integer flags
function poses.add(parts, track, rough)
  if track.rough and not rough then
    track.local_pose, track.global_pose, track.rough = unknown(), nil, false
  end
  local entity = track.entity
  if not methods.GetLocalPosition then
    for _, part in ipairs { "Position", "Rotation", "Scale" } do
      methods["GetLocal" .. part] = entity["GetLocal" .. part]
      methods["GetGlobal" .. part] = entity["GetGlobal" .. part]
    end
  end
  local x, y, z = methods.GetLocalPosition(entity)
  local qx, qy, qz, qw = methods.GetLocalRotation(entity)
  local sx, sy, sz = methods.GetLocalScale(entity)
  local written = LOCAL
    * add_pose(parts, track.local_pose, rough, x, y, z, qx, qy, qz, qw, sx, sy, sz)
  local gx, gy, gz, gqx, gqy, gqz, gqw, gsx, gsy, gsz
  if rough then -- a crowd's garbage would cost more than two more calls
    gx, gy, gz = methods.GetGlobalPosition(entity)
    gqx, gqy, gqz, gqw = methods.GetGlobalRotation(entity)
    gsx, gsy, gsz = methods.GetGlobalScale(entity)
  else
    gx, gy, gz, gqx, gqy, gqz, gqw, gsx, gsy, gsz = entity:GetGlobalTransform():Unpack()
  end
  local is_same = gx == x and gy == y and gz == z and gsx == sx and gsy == sy and gsz == sz
  if not (is_same and gqx == qx and gqy == qy and gqz == qz and gqw == qw) then
    local state = track.global_pose or unknown()
    local changed = add_pose(parts, state, rough, gx, gy, gz, gqx, gqy, gqz, gqw, gsx, gsy, gsz)
    written, track.global_pose = written + GLOBAL * changed, state
  elseif written > 0 or track.global_pose then
    written, track.global_pose = written + GLOBAL_IS_LOCAL, nil
  end
  if rough and written > 0 then
    written, track.rough = written + ROUGH, true
  end
  return written
end

---Decides whether a position, a rotation and a scale may fall short of how the entity is drawn.
---@param track sg.cli.Track Its parent's has been decided.
function poses.check_shear(track)
  local entity = track.entity
  track.sheared = track.parent.shears
    or type(track.description.origin) == "number"
    or entity.PostTransformMatrix ~= nil
  track.shears = track.sheared or entity.Affine
end

---@param parts string[]
---@param track sg.cli.Track
---@return integer flags
function poses.add_matrix(parts, track)
  local matrix = track.sheared and track.entity:ComputeWorldTransformMatrix() or nil
  if matrix == track.matrix then
    return 0
  end
  track.matrix, parts[#parts + 1] = matrix, digits.whole(matrix and 1 or 0)
  for place = 1, matrix and 16 or 0 do
    parts[#parts + 1] = place % 4 > 0 and double(track.matrix[place]) or nil
  end
  return flags.MATRIX
end

return poses
