-- Characters that walk on a level. The loop is in C: see native/walkers.h.

local measure = require("measure")

local pack, unpack = string.pack, string.unpack -- luacheck: ignore 143 (the C peers need Lua 5.4)

local jobs = {}

---The triangles of a model in the world, as nine packed floats each.
local function triangles_of(sg, model)
  local corners = {}
  for _, node in ipairs(model.Nodes) do
    local mesh = node:GetComponent(sg.mesh_component)
    for _, primitive in ipairs(mesh and mesh:GetGeometry() or {}) do
      for at = 1, #primitive.Indices, 4 do
        local x, y, z =
          unpack("<fff", primitive.Positions, 12 * unpack("<I4", primitive.Indices, at) + 1)
        corners[#corners + 1] = pack("fff", node:TransformPoint(x, y, z))
      end
    end
  end
  return table.concat(corners)
end

---Spots all over the level, as packed doubles. They are apart, and have ground all around them, so
---that the time is not that of characters falling off the edge.
local function find_starts(world, level, count)
  local min, max = level:GetBounds()
  local function ground(x, z)
    local hit, distance, _, up = world:Raycast(x, max.Y + 1, z, 0, -1, 0)
    return hit and max.Y + 1 - distance, up
  end
  local function is_inland(x, z)
    for turn = 1, 24 do
      local reach = turn % 2 == 0 and 5 or 2.5
      if not ground(x + reach * math.cos(turn), z + reach * math.sin(turn)) then
        return false
      end
    end
    return true
  end
  local starts, tried = {}, 0
  while #starts < count do
    tried = tried + 1
    -- Multiples of these two numbers fill a square evenly.
    local x = min.X + (max.X - min.X) * (tried * 0.7548776662 % 1)
    local z = min.Z + (max.Z - min.Z) * (tried * 0.5698402910 % 1)
    local y, up = ground(x, z)
    if y and up > 0.7 and is_inland(x, z) and not world:OverlapSphere(x, y + 0.9, z, 0.5)[1] then
      starts[#starts + 1] = pack("ddd", x, y + 0.2, z)
    end
  end
  return table.concat(starts)
end

function jobs.walk(sg, _, count, path, who)
  local world = sg.world()
  local level = world:Spawn {}
  local model = assert(world:Load(path, { Parent = level, Colliders = true }))
  local starts = find_starts(world, level, count)
  local walkers
  if who == "ours" then
    -- Lua opens a path only once, so making the module's symbols global takes another spelling.
    local module = assert(package.searchpath("scenegraph", package.cpath))
    assert(package.loadlib((module:gsub("[^/]*$", "./%0", 1)), "*"))
    walkers = require("bench_walkers")
    walkers.open(world)
  else
    walkers = require("bench_" .. who)
    walkers.open(triangles_of(sg, model))
  end
  local answer
  local time = measure.best(function()
    local start = measure.now()
    local walked, ticks = walkers.walk(starts)
    answer = walked
    return (measure.now() - start) / ticks
  end)
  return { time = time, answer = answer }
end

return jobs
