-- Runs jobs, each once and in a process of its own, and checks every answer against ours.

local inputs = require("inputs")

local HERE, OUTPUT = "scripts/bench", assert(os.getenv("BENCH_OUTPUT"), "run `make bench`")
local FOX = "../shared/gltf/Fox.glb"

local LUA = arg[-1] .. " " .. HERE .. "/worker.lua"
local NODE = "node --max-old-space-size=8192 " .. HERE .. "/peers/three.mjs"
local HAS_THREE = 'command -v node && test -d "$NODE_PATH/three"'

-- `tolerance` is how far an answer may be from ours, as a fraction; the copy has no answer to give.
local CONTENDERS = {
  ours = { title = "scenegraph", command = LUA },
  avx2 = { title = "forced to AVX2", command = "SCENEGRAPH_KERNEL=avx2 " .. LUA, tolerance = 0 },
  portable = { title = "portable", command = "SCENEGRAPH_KERNEL=portable " .. LUA, tolerance = 0 },
  copy = { title = "80-byte copy", command = LUA },
  scalar = { title = "scalar C", command = LUA, tolerance = 1e-9 },
  cglm = { title = "cglm loop", command = LUA, tolerance = 1e-5 },
  tables = { title = "Lua tables", command = LUA, tolerance = 1e-9 },
  luajit = {
    title = "LuaJIT tables",
    command = "luajit " .. HERE .. "/worker.lua",
    needs = "command -v luajit",
    tolerance = 1e-9,
  },
  three = { title = "three.js", command = NODE, needs = HAS_THREE, tolerance = 1e-9 },
  three_auto = { title = "three.js, default", command = NODE, needs = HAS_THREE, tolerance = 1e-9 },
}

---@class bench.Run
---@field who string a contender
---@field job string FILE.NAME, under jobs/
---@field shape string
---@field size integer
---@field tolerance? number in place of the contender's

---@alias bench.Figures { [string]: any, skipped: string?, failed: string? }

local contenders = { OUTPUT = OUTPUT }

---@param who string
---@return string
function contenders.title(who)
  return CONTENDERS[who].title
end

local function succeeds(command)
  return os.execute("(" .. command .. ") >/dev/null 2>&1")
end

-- The file that a job takes.
local function input_for(run)
  if run.job == "files.foxes" then
    return FOX
  elseif run.job == "files.load" then
    return inputs.gltf(OUTPUT .. "/scene.gltf", run.shape, run.size)
  elseif run.job:find("^memory") then
    return OUTPUT .. "/memory"
  elseif CONTENDERS[run.who].command == NODE then
    return inputs.json(OUTPUT .. "/scene.json", run.shape, run.size)
  end
  return OUTPUT .. "/saved.gltf"
end

---@param run bench.Run
---@return bench.Figures
local function execute(run)
  local contender = CONTENDERS[run.who]
  if contender.needs and not succeeds(contender.needs) then
    return { skipped = "not installed" }
  elseif run.job == "files.foxes" and not succeeds("test -f " .. FOX) then
    return { skipped = "no " .. FOX }
  end
  local words = { contender.command, run.who, run.job, run.shape, run.size, input_for(run) }
  local pipe, figures = assert(io.popen(table.concat(words, " "))), {}
  for name, value in pipe:read("a"):gmatch("(%S+) ([^\n]*)") do
    figures[name] = tonumber(value) or value
  end
  return pipe:close() and figures or { failed = run.who .. " did not finish " .. run.job }
end

local function agrees(answer, ours, tolerance)
  return math.type(answer) and math.type(ours) and math.abs(answer / ours - 1) <= tolerance
end

local results = {}

---@param run bench.Run
---@return bench.Figures
function contenders.figures(run)
  local key = table.concat({ run.who, run.job, run.shape, run.size }, " ")
  if results[key] then
    return results[key]
  end
  local figures, tolerance = execute(run), run.tolerance or CONTENDERS[run.who].tolerance
  if tolerance and not figures.skipped and not figures.failed then
    local ours =
      contenders.figures { who = "ours", job = run.job, shape = run.shape, size = run.size }
    if ours.failed then
      figures = ours
    elseif not agrees(figures.answer, ours.answer, tolerance) then
      local mismatch = "%s: the answer is %s, and ours is %s"
      figures = { failed = mismatch:format(key, figures.answer, ours.answer) }
    end
  end
  results[key] = figures
  return figures
end

return contenders
