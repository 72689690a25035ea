-- Skins, and reading a model.

local measure = require("measure")

local jobs = {}

-- The two loops take turns on one crowd, and must give the same matrices.
function jobs.skins(_, _, count, path)
  -- Lua opens a path only once, so making the module's symbols global takes another spelling.
  local module = assert(package.searchpath("scenegraph", package.cpath))
  assert(package.loadlib((module:gsub("[^/]*$", "./%0", 1)), "*"))
  local crowd = require("bench_skins")
  crowd.open(path, count)
  local time, cglm = measure.best(function()
    return (measure.time(crowd.ours)), (measure.time(crowd.cglm))
  end)
  local expected = crowd.digest()
  crowd.ours()
  local answer = crowd.digest()
  assert(math.abs(answer / expected - 1) < 1e-4, "cglm's skin matrices differ from ours")
  return { time = time, cglm = cglm, answer = answer }
end

function jobs.load(sg, _, _, path)
  local nodes
  local time = measure.best(function()
    local world = sg.world()
    local seconds, model = measure.time(world.Load, world, path)
    nodes = #model.Nodes
    world:Close()
    return seconds
  end)
  return { time = time, answer = nodes }
end

-- In a new world each time: a Load, the first GetGeometry, and a second Load of the same file.
function jobs.character(sg)
  local path = os.tmpname()
  local file = assert(io.open(path, "wb"))
  assert(file:write(require("character_file")()) and file:close())
  local again, answer = math.huge, nil
  local load, geometry = measure.best(function()
    local world = sg.world()
    local loading, model = measure.time(world.Load, world, path)
    local mesh = world:Find("Body"):GetComponent(sg.mesh_component)
    local reading, primitives = measure.time(mesh.GetGeometry, mesh)
    local loading_again, second = measure.time(world.Load, world, path)
    again, answer =
      math.min(again, loading_again), #model.Clips + #second.Clips + primitives[1].Count
    world:Close()
    return loading, reading
  end)
  os.remove(path)
  return { time = load, geometry = geometry, again = again, answer = answer }
end

return jobs
