-- Runs jobs, each once and in a process of its own, and checks every answer against ours.

local inputs = require("inputs")

local HERE, BUILD = "scripts/bench", assert(os.getenv("BENCH_BUILD"), "run `make bench`")
local OUTPUT = BUILD .. "/bench"
local BASE_BUILD, BASE_COMMIT = os.getenv("BENCH_BASE_BUILD"), os.getenv("BENCH_BASE") or ""
local BASE_RELEASE = ({ ["258da35"] = "1.0.0", bcabee9 = "1.1.0" })[BASE_COMMIT:sub(1, 7)]

local LUA = arg[-1] .. " " .. HERE .. "/worker.lua"
local NODE = "node --max-old-space-size=8192 " .. HERE .. "/peers/three.mjs"
local HAS_THREE = 'command -v node && test -d "$NODE_PATH/three"'

---@class bench.Contender
---@field title string
---@field tolerance? number how far its answer may be from ours, as a fraction; unchecked without
---@field library? string the module that its jobs are given, in place of scenegraph
---@field native? string its folder under native/; it is skipped where that was not built
---@field needs? string a shell command, whose failure skips it
---@field command? string what runs a job, in place of worker.lua
---@field build? string the folder with its scenegraph.so, in place of ours

---@type table<string, bench.Contender>
local CONTENDERS = {
  ours = { title = "scenegraph" },
  base = {
    title = BASE_RELEASE and "release " .. BASE_RELEASE or BASE_COMMIT:sub(1, 7),
    build = BASE_BUILD,
    tolerance = 1e-9,
  },
  avx2 = { title = "forced to AVX2", command = "SCENEGRAPH_KERNEL=avx2 " .. LUA, tolerance = 0 },
  portable = { title = "portable", command = "SCENEGRAPH_KERNEL=portable " .. LUA, tolerance = 0 },
  copy = { title = "80-byte copy", library = "peers.loops" },
  scalar = { title = "scalar C", library = "peers.loops", tolerance = 1e-9 },
  cglm = { title = "cglm loop", library = "peers.loops", tolerance = 1e-5 },
  tables = { title = "Lua tables", library = "peers.tables", tolerance = 1e-9 },
  luajit = {
    title = "LuaJIT tables",
    command = "luajit " .. HERE .. "/worker.lua",
    library = "peers.tables",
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
---@field input? string|fun(run: bench.Run): string the job's file; it is skipped without it

---@alias bench.Figures { [string]: any, skipped: string?, failed: string? }

local contenders = {
  BUILD = BUILD,
  OUTPUT = OUTPUT,
  HAS_BASE = BASE_COMMIT ~= "",
  BASE_RELEASE = BASE_RELEASE,
}

---@param who string
---@param contender bench.Contender
function contenders.add(who, contender)
  assert(not CONTENDERS[who], "two contenders are called " .. who)
  CONTENDERS[who] = contender
end

---@param who string
---@return string
function contenders.title(who)
  return CONTENDERS[who].title
end

---@param who string
---@return string
function contenders.build_of(who)
  return CONTENDERS[who].build or BUILD
end

local function succeeds(command)
  return os.execute("(" .. command .. ") >/dev/null 2>&1")
end

local function is_installed(contender)
  local module = contender.native and OUTPUT .. "/bench_" .. contender.native .. ".so"
  return (not module or succeeds("test -f " .. module))
    and (not contender.needs or succeeds(contender.needs))
end

-- The file that a job takes: its own, the scene for three.js, or a path that it may write.
local function input_for(run)
  if type(run.input) == "function" then
    return run.input(run)
  elseif not run.input and CONTENDERS[run.who].command == NODE then
    return inputs.json(OUTPUT .. "/scene.json", run.shape, run.size)
  end
  return run.input or OUTPUT .. "/saved.gltf"
end

---@param run bench.Run
---@return bench.Figures
local function execute(run)
  local contender = CONTENDERS[run.who]
  if not is_installed(contender) then
    return { skipped = "not installed" }
  end
  local input = input_for(run)
  if run.input and not succeeds("test -e " .. input) then
    return { skipped = "no " .. input }
  end
  local words = {
    "BENCH_LIBRARY=" .. (contender.library or "scenegraph"),
    "BENCH_MODULES=" .. contenders.build_of(run.who),
    contender.command or LUA,
    table.concat({ run.who, run.job, run.shape, run.size, input }, " "),
  }
  local pipe, figures = assert(io.popen(table.concat(words, " "))), {}
  for name, value in pipe:read("*a"):gmatch("(%S+) ([^\n]*)") do
    figures[name] = tonumber(value) or value
  end
  return pipe:close() and figures or { failed = run.who .. " did not finish " .. run.job }
end

-- A job without an answer asserts its own result.
local function agrees(answer, ours, tolerance)
  return answer == ours
    or type(answer) == "number"
      and type(ours) == "number"
      and math.abs(answer / ours - 1) <= tolerance
end

local results, runs_of = {}, {}

-- The least of each figure, as within a run.
local function keep_best(figures, again)
  figures.failed = again.failed
  for name, value in pairs(again) do
    if type(value) == "number" and name ~= "answer" then
      figures[name] = math.min(figures[name], value)
    end
  end
end

---@param run bench.Run
---@param times? integer how often the job must have run; once by default
---@return bench.Figures
function contenders.figures(run, times)
  local key = table.concat({ run.who, run.job, run.shape, run.size }, " ")
  local known = results[key]
  if known then
    if runs_of[key] < (times or 1) and not known.skipped and not known.failed then
      runs_of[key] = runs_of[key] + 1
      keep_best(known, execute(run))
    end
    return known
  end
  local figures, tolerance = execute(run), run.tolerance or CONTENDERS[run.who].tolerance
  if tolerance and not figures.skipped and not figures.failed then
    local ours = contenders.figures {
      who = "ours",
      job = run.job,
      shape = run.shape,
      size = run.size,
      input = run.input,
    }
    if ours.failed or ours.skipped then
      figures = ours
    elseif not agrees(figures.answer, ours.answer, tolerance) then
      local mismatch = "%s: the answer is %s, and ours is %s"
      figures = { failed = mismatch:format(key, figures.answer, ours.answer) }
    end
  end
  results[key], runs_of[key] = figures, 1
  return figures
end

return contenders
