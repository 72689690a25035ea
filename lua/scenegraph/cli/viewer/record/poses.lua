-- Writes what has changed in an entity's transforms.
--
-- A track keeps the ten numbers of its local and of its global transform as the page has them. NaN
-- stands for one that must be written afresh.

local flags = require "scenegraph.cli.viewer.record.flags"
local pack = require "scenegraph.cli.viewer.record.pack"
local rough_forms = require "scenegraph.cli.viewer.record.rough"

local poses = {}

local step, turn = rough_forms.step, rough_forms.turn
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

---@param number number
---@param known number What the page has.
---@param format string
---@return integer form 0 if it is unchanged, 1 for a 16-bit integer, and 2 for `format`.
---@return string bytes
local function shortest(number, known, format)
  if number == known then
    return 0, ""
  elseif number % 1 == 0 and number > -0x8000 and number < 0x8000 then
    return 1, pack("<i2", number)
  end
  return 2, pack(format, number)
end

---A byte with two bits for the form of each number, and then the numbers. With `w` they are floats,
---and without it doubles.
---@param state number[]
---@param at integer
---@param x number
---@param y number
---@param z number
---@param w number?
---@return string
local function exactly(state, at, x, y, z, w)
  local format = w and "<f" or "<d"
  local form_x, bytes_x = shortest(x, state[at], format)
  local form_y, bytes_y = shortest(y, state[at + 1], format)
  local form_z, bytes_z = shortest(z, state[at + 2], format)
  local form_w, bytes_w = shortest(w or 0, w and state[at + 3] or 0, format)
  state[at], state[at + 1], state[at + 2] = x, y, z
  local forms = string.char(form_x + 4 * form_y + 16 * form_z + 64 * form_w)
  return forms .. bytes_x .. bytes_y .. bytes_z .. bytes_w
end

---@param parts string[]
---@param state number[]
---@param rough boolean
---@return integer changed 1 for the position, 2 for the rotation and 4 for the scale.
local function add_pose(parts, state, rough, x, y, z, qx, qy, qz, qw, sx, sy, sz)
  local vector, changed = rough and step or exactly, 0
  if x ~= state[1] or y ~= state[2] or z ~= state[3] then
    parts[#parts + 1], changed = vector(state, 1, x, y, z), 1
  end
  if qx ~= state[4] or qy ~= state[5] or qz ~= state[6] or qw ~= state[7] then
    parts[#parts + 1] = rough and turn(qx, qy, qz, qw) or exactly(state, 4, qx, qy, qz, qw)
    state[4], state[5], state[6], state[7], changed = qx, qy, qz, qw, changed + 2
  end
  if sx ~= state[8] or sy ~= state[9] or sz ~= state[10] then
    parts[#parts + 1], changed = vector(state, 8, sx, sy, sz), changed + 4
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
  local state = track.matrix and track.matrix_state or { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }
  track.matrix, track.matrix_state, parts[#parts + 1] = matrix, state, matrix and "\1" or "\0"
  if matrix then
    for column = 0, 3 do
      local x, y, z = matrix[4 * column + 1], matrix[4 * column + 2], matrix[4 * column + 3]
      parts[#parts + 1] = exactly(state, 3 * column + 1, x, y, z)
    end
  end
  return flags.MATRIX
end

return poses
