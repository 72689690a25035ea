-- The scene graph in plain tables, as an oracle: recursion, matrices for everything, nothing cached
-- and none of the library's maths. A matrix is three rows of four, and multiplies column vectors.
local model = {}

local function matrix(cell)
  local rows = { {}, {}, {} }
  for i = 1, 3 do
    for j = 1, 4 do
      rows[i][j] = cell(i, j)
    end
  end
  return rows
end

local function product(outer, inner)
  return matrix(function(i, j)
    local row = outer[i]
    return row[1] * inner[1][j]
      + row[2] * inner[2][j]
      + row[3] * inner[3][j]
      + (j == 4 and row[4] or 0)
  end)
end

function model.matrix_of(value)
  return matrix(function(i, j)
    return value[4 * (j - 1) + i]
  end)
end

-- `place` is a matrix with the translation.
local function unsheared(place, rotation, scale)
  local whole = matrix(function(i, j)
    return j == 4 and place[i][4] or rotation[i][j] * scale[j]
  end)
  return { matrix = whole, rotation = rotation, scale = scale }
end

local function pose_from(tx, ty, tz, x, y, z, w, ...)
  local rotation = {
    { w * w + x * x - y * y - z * z, 2 * (x * y - w * z), 2 * (x * z + w * y), 0 },
    { 2 * (x * y + w * z), w * w - x * x + y * y - z * z, 2 * (y * z - w * x), 0 },
    { 2 * (x * z - w * y), 2 * (y * z + w * x), w * w - x * x - y * y + z * z, 0 },
  }
  return unsheared({ { [4] = tx }, { [4] = ty }, { [4] = tz } }, rotation, { ... })
end

function model.pose_of(transform)
  return pose_from(transform:Unpack())
end

local IDENTITY = pose_from(0, 0, 0, 0, 0, 0, 1, 1, 1, 1)

function model.origin(node)
  local origin = node.origin or { node = node.parent }
  if origin.beacon then
    return model.pose_of(origin.beacon.transform)
  elseif not origin.node then
    return IDENTITY
  elseif not (origin.upright or origin.unscaled) then
    return model.drawn(origin.node)
  end
  local pose = model.global(origin.node)
  local rotation = (origin.upright and IDENTITY or pose).rotation
  return unsheared(pose.matrix, rotation, (origin.unscaled and IDENTITY or pose).scale)
end

function model.global(node)
  local origin, own = model.origin(node), model.pose_of(node.transform)
  local mirrored = matrix(function(i, j)
    return j < 4 and origin.scale[i] * origin.scale[j] < 0 and -own.rotation[i][j]
      or own.rotation[i][j]
  end)
  local scale = {}
  for i = 1, 3 do
    scale[i] = origin.scale[i] * own.scale[i]
  end
  local whole = product(origin.matrix, own.matrix)
  local pose = unsheared(whole, product(origin.rotation, mirrored), scale)
  pose.matrix = origin.shears and whole or pose.matrix
  pose.shears = origin.shears or node.affine
  return pose
end

-- With the post matrix.
function model.drawn(node)
  local pose = model.global(node)
  if node.post then
    pose.matrix, pose.shears = product(pose.matrix, model.matrix_of(node.post)), true
  end
  return pose
end

-- Whether two matrices agree from column `first` on.
function model.agree(a, b, precision, first)
  local size, distance = 1, 0
  for i = 1, 3 do
    for j = first or 1, 4 do
      size, distance = size + math.abs(a[i][j]), distance + math.abs(a[i][j] - b[i][j])
    end
  end
  return distance <= precision * size
end

function model.same_pose(a, b)
  local function rows(pose)
    return unsheared(pose.matrix, pose.rotation, pose.scale).matrix
  end
  return model.agree(rows(a), rows(b), 1e-7) and model.agree(a.rotation, b.rotation, 1e-9)
end

-- A nil `parent` detaches the node.
function model.attach(node, parent)
  for i, sibling in ipairs(node.parent and node.parent.children or {}) do
    if sibling == node then
      table.remove(node.parent.children, i)
    end
  end
  node.parent = parent
  table.insert(parent and parent.children or {}, node)
end

-- Whether `target` is `from`, or is above it along parent and origin links.
function model.reaches(from, target)
  return from ~= nil
    and (
      from == target
      or model.reaches(from.parent, target)
      or model.reaches(from.origin and from.origin.node, target)
    )
end

-- The node and its descendants, depth first.
function model.subtree(node, list)
  list = list or {}
  list[#list + 1] = node
  for _, child in ipairs(node.children) do
    model.subtree(child, list)
  end
  return list
end

function model.in_scene(node)
  return node.is_root or node.parent ~= nil and model.in_scene(node.parent)
end

function model.enabled(node)
  return not node or node.enabled and model.enabled(node.parent)
end

return model
