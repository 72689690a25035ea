-- Questions about space. The loops over the field are in C: see native/field.h.

local measure = require("measure")

local jobs = {}

local function native(who)
  if who ~= "ours" then
    return require("bench_" .. who)
  end
  -- Lua opens a path only once, so making the module's symbols global takes another spelling.
  local path = assert(package.searchpath("scenegraph", package.cpath))
  assert(package.loadlib((path:gsub("[^/]*$", "./%0", 1)), "*"))
  return require("bench_space")
end

local function open_field(size, who)
  local field = native(who)
  field.open(size)
  return field
end

---Times a loop that returns its answer and how many times it went round.
local function each(loop)
  local answer
  local time = measure.best(function()
    local start = measure.now()
    local sum, count = loop()
    answer = sum
    return (measure.now() - start) / count
  end)
  return { time = time, answer = answer }
end

for _, loop in ipairs { "rays", "balls", "moves" } do
  jobs[loop] = function(_, _, size, _, who)
    return each(open_field(size, who)[loop])
  end
end

function jobs.turns(_, _, size, _, who)
  local field = open_field(size, who)
  local alone = each(field.rays).time
  return { time = each(field.turns).time, alone = alone }
end

function jobs.wander(_, _, size, _, who)
  local field = open_field(size, who)
  field.wander(1000)
  local worn = each(field.rays)
  field.reopen()
  local fresh = each(field.rays)
  assert(worn.answer == fresh.answer, "a worn index gave other answers")
  return { time = worn.time, fresh = fresh.time }
end

function jobs.bytes(_, _, size, _, who)
  return { bytes = open_field(size, who).bytes() }
end

---Rolling hills on a grid of unit squares, as packed positions and indices.
local function terrain(side)
  local pack = string.pack -- luacheck: ignore 143 (the C peers need Lua 5.4 anyway)
  local positions, indices = {}, {}
  for z = 0, side do
    for x = 0, side do
      local height = 5 + 4 * math.sin(x / 9) * math.cos(z / 7) + math.sin(x * z) / 4
      positions[#positions + 1] = pack("<fff", x, height, z)
      if x < side and z < side then
        local a, b = z * (side + 1) + x, (z + 1) * (side + 1) + x
        indices[#indices + 1] = pack("<I4I4I4I4I4I4", a, b, a + 1, a + 1, b, b + 1)
      end
    end
  end
  return table.concat(positions), table.concat(indices)
end

local TERRAIN = [[{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"buffers": [{"uri": "terrain.bin", "byteLength": %d}],
"bufferViews": [{"buffer": 0, "byteLength": %d}, {"buffer": 0, "byteOffset": %d, "byteLength": %d}],
"accessors": [
{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": %d,
 "min": [0, 0, 0], "max": [%d, 10, %d]},
{"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": %d}]}]]

function jobs.terrain(sg, _, size, _, who)
  local side, field = math.ceil(math.sqrt(size / 2)), native(who)
  local positions, indices = terrain(side)
  if who ~= "ours" then
    field.open_terrain(side, positions, indices)
    return each(field.rays)
  end
  local p, i = #positions, #indices
  local files = {
    ["terrain.gltf"] = TERRAIN:format(p + i, p, p, i, p / 12, side, side, i / 4),
    ["terrain.bin"] = positions .. indices,
  }
  local world = sg.world()
  assert(world:Load("terrain.gltf", {
    Colliders = true,
    Read = function(path)
      return files[path:match("[^/]*$")]
    end,
  }))
  field.open_terrain(side, world)
  return each(field.rays)
end

local function random_numbers()
  local seed = 1
  return function(most)
    seed = seed * 16807 % 2147483647
    return seed / 2147483647 * most
  end
end

---Times 300 questions about a crowd that has just moved. The loop by hand reads each position once,
---and then works on plain arrays.
local function crowd(sg, shape, size, ask)
  local world, random = sg.world(), random_numbers()
  local parent = shape == "nested" and world:Spawn { Translation = { 1, 0, 1 } } or nil
  local members, towers = {}, {}
  for i = 1, size do
    members[i] = world:Spawn { Parent = parent, Translation = { random(300), 0, random(300) } }
  end
  for i = 1, 300 do
    towers[i] = { random(300), 1, random(300) }
  end
  local group, answer, way = world:Group(members), 0, 1
  local time = measure.best(function()
    local total = 0
    for _ = 1, 2 do
      for i, member in ipairs(members) do
        member:Translate("inertial", way * (i % 3 - 1) / 8, 0, way * (i % 5 - 2) / 16)
      end
      way = -way
      local seconds, sum = measure.time(ask, group, members, towers)
      total, answer = total + seconds, sum
    end
    return total / 2
  end)
  return { time = time, answer = answer }
end

local xs, ys, zs, found = {}, {}, {}, {}
local RANGE = 8

local function read_positions(members)
  for i, member in ipairs(members) do
    xs[i], ys[i], zs[i] = member:GetGlobalPosition()
  end
  return xs, ys, zs
end

local function nearest_by_hand(_, members, towers)
  local sum, x, y, z = 0, read_positions(members)
  for _, tower in ipairs(towers) do
    local least, tx, ty, tz = math.huge, tower[1], tower[2], tower[3]
    for i = 1, #members do
      local dx, dy, dz = x[i] - tx, y[i] - ty, z[i] - tz
      local square = dx * dx + dy * dy + dz * dz
      if square < least then
        least, found[1] = square, members[i]
      end
    end
    sum = sum + math.sqrt(least)
  end
  return sum
end

local function within_by_hand(_, members, towers)
  local sum, x, y, z = 0, read_positions(members)
  for _, tower in ipairs(towers) do
    local count, tx, ty, tz = 0, tower[1], tower[2], tower[3]
    for i = 1, #members do
      local dx, dy, dz = x[i] - tx, y[i] - ty, z[i] - tz
      if dx * dx + dy * dy + dz * dz <= RANGE * RANGE then
        count = count + 1
        found[count] = members[i]
      end
    end
    sum = sum + count
  end
  return sum
end

local function nearest(group, _, towers)
  local sum = 0
  for _, tower in ipairs(towers) do
    local _, distance = group:Nearest(tower[1], tower[2], tower[3])
    sum = sum + distance
  end
  return sum
end

local function within(group, _, towers)
  local sum = 0
  for _, tower in ipairs(towers) do
    sum = sum + #group:Within(tower[1], tower[2], tower[3], RANGE, found)
  end
  return sum
end

function jobs.nearest(sg, shape, size, _, who)
  return crowd(sg, shape, size, who == "lua_loop" and nearest_by_hand or nearest)
end

function jobs.within(sg, shape, size, _, who)
  return crowd(sg, shape, size, who == "lua_loop" and within_by_hand or within)
end

function jobs.visible(sg, _, size)
  local world, random = sg.world(), random_numbers()
  local box = { Min = { -1, -1, -1 }, Max = { 1, 1, 1 } }
  for _ = 1, size do
    world:Spawn {
      Translation = { random(1000), random(50), random(1000) },
      Components = { sg.mesh_component { Bounds = box } },
    }
  end
  local lens = sg.camera_component { ZFar = 205 }
  local camera, answer = world:Spawn { Translation = { 500, 25, 500 }, Components = { lens } }, 0
  local time = measure.best(function()
    local seconds, visible = measure.time(world.GetVisible, world, camera)
    answer = #visible
    return seconds
  end)
  return { time = time, answer = answer }
end

function jobs.herd(sg, _, size, path)
  local world, side, visible = sg.world(), math.ceil(math.sqrt(size)), {}
  local fox = assert(world:Load(path))
  fox:Play("Run", { Loop = true })
  for i = 1, size - 1 do
    local place = { i % side * 200, 0, math.floor(i / side) * 200 }
    fox:Instantiate({ Translation = place }):Play("Run", { Loop = true })
  end
  local lens = sg.camera_component { YFov = math.pi / 2, AspectRatio = 0.5 }
  local camera = world:Spawn { Translation = { side * 100, 100, 0 }, Components = { lens } }
  local time, tick = measure.best(function()
    local ticking = measure.time(world.Tick, world)
    return (measure.time(world.GetVisible, world, camera, visible)), ticking
  end)
  return { time = time, tick = tick, answer = #visible }
end

---The time for each fox to be moved and then hit by a ray.
local function skinned_rays(sg, count, path)
  local world, foxes = sg.world(), {}
  local fox = assert(world:Load(path, { Colliders = true }))
  for i = 1, count do
    foxes[i] = fox:Instantiate({ Translation = { i * 200, 0, 0 } }).Holder
  end
  return measure.best(function()
    local start = measure.now()
    for i, holder in ipairs(foxes) do
      holder:Translate("world", 0, 0.001, 0)
      assert(world:Raycast(i * 200, 1000, 0, 0, -1, 0))
    end
    return (measure.now() - start) / count
  end)
end

function jobs.skins(sg, _, size, path)
  return { time = skinned_rays(sg, size, path), few = skinned_rays(sg, size / 10, path) }
end

return jobs
