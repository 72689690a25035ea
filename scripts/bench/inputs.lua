-- Writes the scenes of scenes.lua as files, for the jobs that cannot call it.

local scenes = require("scenes")

local inputs = {}

local function pose_members(pose)
  local t, q, s = pose.Translation, pose.Rotation, pose.Scale
  return string.format('"translation":[%.17g,%.17g,%.17g],', t[1], t[2], t[3])
    .. string.format('"rotation":[%.17g,%.17g,%.17g,%.17g],', q[1], q[2], q[3], q[4])
    .. string.format('"scale":[%.17g,%.17g,%.17g]', s, s, s)
end

local function indices(list)
  local from_zero = {}
  for k, i in ipairs(list) do
    from_zero[k] = i - 1
  end
  return "[" .. table.concat(from_zero, ",") .. "]"
end

---@param path string
---@param text string
---@return string path
function inputs.write(path, text)
  local file = assert(io.open(path, "w"))
  assert(file:write(text))
  assert(file:close())
  return path
end

---The parents, counted from 1, and the poses that the entities cycle through.
---@return string path
function inputs.json(path, shape, size)
  local poses = {}
  for i, pose in ipairs(scenes.poses) do
    poses[i] = "{" .. pose_members(pose) .. "}"
  end
  local parents = table.concat(scenes.make(shape, size).parents, ",")
  local text = '{"parents":[%s],"poses":[%s]}'
  return inputs.write(path, text:format(parents, table.concat(poses, ",")))
end

---@return string path
function inputs.gltf(path, shape, size)
  local scene, nodes = scenes.named(shape, size), {}
  local children = scenes.children(scene)
  for i, name in ipairs(scene.names) do
    local below = children[i] and ',"children":' .. indices(children[i]) or ""
    nodes[i] = string.format('{"name":"%s",%s%s}', name, pose_members(scenes.pose(i)), below)
  end
  local text = '{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":%s}],"nodes":[%s]}'
  return inputs.write(path, text:format(indices(scene.tops), table.concat(nodes, ",")))
end

return inputs
