-- The scenes that every contender builds. Runs under Lua 5.4 and LuaJIT.

local scenes = {}

---@class bench.Scene
---@field parents integer[] in spawn order; 0 for a top-level entity
---@field tops integer[]
---@field names string[] empty unless the scene is named

---A generator of integers from 1 to `limit` that gives the same run in every Lua.
---@param seed integer
---@return fun(limit: integer): integer
function scenes.random(seed)
  return function(limit)
    seed = seed * 48271 % 2147483647
    return seed % limit + 1
  end
end

-- Scales are uniform, where matrices and transforms agree. Their product is 1, so a chain that
-- cycles through them stays finite.
local function make_poses(count)
  local random, poses = scenes.random(1), {}
  local function signed()
    return random(2000) / 1000 - 1.0005
  end
  for i = 1, count do
    local x, y, z, w = signed(), signed(), signed(), signed()
    local length = math.sqrt(x * x + y * y + z * z + w * w)
    local scale = (8 + i % 5) / (8 + (i - 1) % 5)
    poses[i] = {
      Translation = { signed() * 10, signed() * 10, signed() * 10 },
      Rotation = { x / length, y / length, z / length, w / length },
      Scale = scale,
    }
  end
  return poses
end

local POSES = 1015
local poses = make_poses(POSES)
scenes.poses = poses

---The local transform of entity `i` in every scene.
---@param i integer
---@return { Translation: number[], Rotation: number[], Scale: number }
function scenes.pose(i)
  return poses[(i - 1) % POSES + 1]
end

---How many of `size` entities are top-level in the forest.
---@param size integer
---@return integer
function scenes.trees(size)
  return math.max(1, math.floor(size * 1008 / 100000))
end

-- A hundred bones: a spine, a head with a face, two arms with fingers, two legs and a tail.
local function make_skeleton()
  local bones = { 0 }
  local function limbs(parent, count, length)
    for _ = 1, count do
      for bone = 1, length do
        bones[#bones + 1] = bone == 1 and parent or #bones
      end
    end
    return #bones
  end
  local chest = limbs(1, 1, 5)
  limbs(limbs(chest, 1, 3), 19, 1)
  limbs(limbs(chest, 1, 5), 5, 4)
  limbs(limbs(chest, 1, 5), 5, 4)
  limbs(1, 2, 6)
  limbs(1, 1, 10)
  return bones
end

local function tabulate(size, value_of)
  local list = {}
  for i = 1, size do
    list[i] = value_of(i)
  end
  return list
end

local shapes = {}

function shapes.forest(size)
  local trees = scenes.trees(size)
  return tabulate(size, function(i)
    return i <= trees and 0 or math.floor((i - 1 - trees) / 3) + 1
  end)
end

-- Each entity hangs from any earlier one. Then all are shuffled, so many come before their parent.
function shapes.random(size)
  local random, trees, place, parents = scenes.random(2), scenes.trees(size), {}, {}
  for i = 1, size do
    local other = random(i)
    place[i], parents[i] = place[other], 0
    place[other] = i
  end
  for i = trees + 1, size do
    parents[place[i]] = place[random(i - 1)]
  end
  return parents
end

function shapes.skeletons(size)
  local bones = make_skeleton()
  return tabulate(size, function(i)
    local bone = (i - 1) % #bones + 1
    return bone == 1 and 0 or i - bone + bones[bone]
  end)
end

function shapes.wide(size)
  return tabulate(size, function(i)
    return i == 1 and 0 or 1
  end)
end

function shapes.chain(size)
  return tabulate(size, function(i)
    return i - 1
  end)
end

function shapes.props(size)
  return tabulate(size, function()
    return 0
  end)
end

---@param parents integer[]
---@return bench.Scene
function scenes.from_parents(parents)
  local tops = {}
  for i, parent in ipairs(parents) do
    if parent == 0 then
      tops[#tops + 1] = i
    end
  end
  return { parents = parents, tops = tops, names = {} }
end

---@param shape string
---@param size integer
---@return bench.Scene
function scenes.make(shape, size)
  return scenes.from_parents(shapes[shape](size))
end

---The same scene, with a name of its own for each entity.
---@param shape string
---@param size integer
---@return bench.Scene
function scenes.named(shape, size)
  local scene = scenes.make(shape, size)
  scene.names = tabulate(size, function(i)
    return "Node" .. i
  end)
  return scene
end

---The children of each entity that has any, with the top-level entities at 0.
---@param scene bench.Scene
---@return table<integer, integer[]>
function scenes.children(scene)
  local children = {}
  for i, parent in ipairs(scene.parents) do
    children[parent] = children[parent] or {}
    table.insert(children[parent], i)
  end
  return children
end

---@param scene bench.Scene
---@return integer[]
function scenes.leaves(scene)
  local children, leaves = scenes.children(scene), {}
  for i = 1, #scene.parents do
    if not children[i] then
      leaves[#leaves + 1] = i
    end
  end
  return leaves
end

---Spawns the scene into a world of ours or of Lua tables, and returns its entities.
---@param world table
---@param scene bench.Scene
---@return table[]
function scenes.build(world, scene)
  local parents, names, entities, description = scene.parents, scene.names, {}, {}
  for i = 1, #parents do
    local pose = poses[(i - 1) % POSES + 1]
    description.Name, description.Parent = names[i], entities[parents[i]]
    description.Translation = pose.Translation
    description.Rotation, description.Scale = pose.Rotation, pose.Scale
    entities[i] = world:Spawn(description)
  end
  for i = 1, #parents do
    if parents[i] > i then
      entities[i]:SetParent(entities[parents[i]])
    end
  end
  return entities
end

---Puts each chosen entity `lift` above its pose.
---@param entities table[]
---@param chosen integer[]
---@param lift number
function scenes.move(entities, chosen, lift)
  for k = 1, #chosen do
    local i = chosen[k]
    local at = poses[(i - 1) % POSES + 1].Translation
    entities[i]:SetLocalPosition(at[1], at[2] + lift, at[3])
  end
end

return scenes
