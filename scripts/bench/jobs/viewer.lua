-- `scenegraph view`: how long a run takes to record, and how large its page is.

local measure = require("measure")

local jobs = {}

local TICKS = 300

-- The base commit's command lies beside its build.
---@param who string
---@return table view
local function load_view(who)
  local root = who == "base" and os.getenv("BENCH_MODULES") .. "/../" or "./"
  package.path = root .. "lua/?.lua;" .. package.path
  package.loaded["scenegraph.cli.console"] = setmetatable(
    { report = function() end },
    { __index = require("scenegraph.cli.console") }
  )
  return (require("scenegraph.cli.viewer.view"))
end

-- A page may skip ticks, so the figures are for each tick that it keeps.
local function record(who, world, path)
  local view = load_view(who)
  local time = measure.time(view.write, world, { ticks = TICKS, path = path })
  local file = assert(io.open(path, "rb"))
  local page = file:read("*a")
  file:close()
  os.remove(path)
  local _, frames = page:gsub('\n{"tick":', "")
  return { time = time / frames, bytes = #page / frames }
end

function jobs.movers(sg, _, count, path, who)
  local world = sg.world()
  local group, turn = world:Group(), sg.MakeRotationDegrees({ 0, 1, 0 }, 1)
  for i = 1, count do
    group:Add(world:Spawn { Name = "Mover" .. i, Translation = { i / 7, i % 13, i % 101 / 3 } })
  end
  world.Physics = function(dt)
    group:Rotate("object", turn)
    group:MoveForward(dt)
  end
  return record(who, world, path)
end

function jobs.swarm(_, _, _, path, who)
  return record(who, dofile("scripts/examples/swarm.lua"), path)
end

return jobs
