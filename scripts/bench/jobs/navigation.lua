-- Paths and walks on yard.glb. The loops are in C: see native/yard.h.

local measure = require("measure")

local jobs = {}

local CELL_SIZE = 0.3

local function open_yard(sg, file)
  local world = sg.world()
  local model = assert(world:Load(file, { Colliders = true }))
  local navigation = sg.navigation_component {
    Radius = 0.6,
    Height = 2,
    StepHeight = 0.9,
    MaxSlope = math.rad(45),
    CellSize = CELL_SIZE,
  }
  world:GetSimulationEntity():AddComponents { navigation }
  return world, navigation, model
end

local function pack(points)
  local parts = {}
  for i, point in ipairs(points) do
    parts[i] = ("fff"):pack(point.X, point.Y, point.Z)
  end
  return table.concat(parts)
end

---The two ends of each path in yard.paths.txt, in one list.
local function read_ends(sg, file)
  local ends = {}
  for line in io.lines((file:gsub("glb$", "paths.txt"))) do
    local next_number = line:gmatch("%S+")
    for _ = 1, 2 do
      local x, y, z = tonumber(next_number()), tonumber(next_number()), tonumber(next_number())
      ends[#ends + 1] = sg.vector3(x, y, z)
    end
  end
  return ends
end

local function pack_triangles(sg, world)
  local corners = {}
  for _, mesh in ipairs(world:GetSimulationEntity():FindDescendantComponents(sg.mesh_component)) do
    for _, primitive in ipairs(mesh:GetGeometry()) do
      for at = 1, #primitive.Indices, 4 do
        local first = 12 * ("I4"):unpack(primitive.Indices, at) + 1
        local x, y, z = ("fff"):unpack(primitive.Positions, first)
        corners[#corners + 1] = sg.vector3(mesh.Entity:TransformPoint(x, y, z))
      end
    end
  end
  return pack(corners)
end

---Times one of the native loops, on a mesh that is ready.
local function time_loop(sg, who, loop, points, world)
  local native
  if who == "ours" then
    -- Lua opens a path only once, so making the module's symbols global takes another spelling.
    local path = assert(package.searchpath("scenegraph", package.cpath))
    assert(package.loadlib((path:gsub("[^/]*$", "./%0", 1)), "*"))
    native = require("bench_navigation")
  else
    native = require("bench_recast")
    native.prepare(pack_triangles(sg, world), CELL_SIZE)
  end
  local packed, answer = pack(points), nil
  local time = measure.best(function()
    local start = measure.now()
    local result, count = native[loop](packed, world)
    answer = result
    return (measure.now() - start) / count
  end)
  return { time = time, answer = answer }
end

function jobs.prepare(sg, _, _, file, who)
  local triangles = pack_triangles(sg, (open_yard(sg, file)))
  local time = measure.best(function()
    if who ~= "ours" then
      return (measure.time(require("bench_recast").prepare, triangles, CELL_SIZE))
    end
    local _, navigation = open_yard(sg, file)
    return (measure.time(navigation.Prepare, navigation))
  end)
  return { time = time }
end

function jobs.paths(sg, _, _, file, who)
  local world, navigation = open_yard(sg, file)
  navigation:Prepare()
  return time_loop(sg, who, "paths", read_ends(sg, file), world)
end

---Places that can all be reached from each other, and are far enough apart to stand on.
function jobs.crowd(sg, _, _, file, who)
  local world, navigation = open_yard(sg, file)
  navigation:Prepare()
  local places = {}
  while #places < 400 do
    local place, is_free = navigation:GetRandomPoint({ 20.22, -2.27, -10.42 }), true
    for _, other in ipairs(places) do
      is_free = is_free and sg.Distance(place, other) > 1.3
    end
    places[#places + 1] = is_free and place or nil
  end
  return time_loop(sg, who, "crowd", places, world)
end

---A door stands in the middle of each path in turn, and slides by its width. This is the mean.
function jobs.door(sg, _, _, file)
  local world, navigation = open_yard(sg, file)
  local door = world:Spawn { Components = { sg.collider_component { Size = { 2, 3, 0.3 } } } }
  local ends, out = read_ends(sg, file), {}
  local time = measure.best(function()
    local sum, count = 0, 0
    for i = 1, #ends, 2 do
      local path, reaches = navigation:FindPath(ends[i], ends[i + 1])
      if reaches then
        local leg = math.floor(#path / 2)
        door.LocalPosition = (path[leg] + path[leg + 1]) / 2 + sg.vector3(2, 1.5, 0)
        navigation:Prepare()
        door.LocalPosition = door.LocalPosition - sg.vector3(2, 0, 0)
        sum = sum + measure.time(navigation.FindPath, navigation, ends[i], ends[i + 1], out)
        count = count + 1
      end
    end
    return sum / count
  end)
  return { time = time }
end

return jobs
