-- Counts the processor's instructions, in C as in Lua. Unlike time, that does not depend on what
-- else the machine is doing. Valgrind's callgrind counts, and writes a report at each `os.clock`.
local running = require("spec.support.running")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

local work = {}

local DRIVER = [[
  if jit then jit.off() end
  collectgarbage("stop")
  for _, prepare in ipairs(require(%q)) do
    local measured = prepare()
    os.clock()
    measured()
    os.clock()
  end]]

local function can_count()
  local is_sanitized = (os.getenv("LD_PRELOAD") or ""):find("san")
  return not is_sanitized and shell.run({ "valgrind", "--version" }).status == 0
end

-- `module` returns a list of functions, each of which prepares some work and returns it as another
-- function. They run in a process of their own. Returns the count for each.
function work.count(module)
  if not can_count() then
    running.pend("needs valgrind, and a build without sanitizers")
  end
  local folder = temp.folder()
  -- Valgrind gives up on some compilers' debugging information.
  local library = folder:path("scenegraph.so")
  shell.output { "objcopy", "--strip-debug", shell.build .. "/scenegraph.so", library }
  shell.output({
    "valgrind",
    "--tool=callgrind",
    "--dump-before=clock",
    "--callgrind-out-file=" .. folder:path("counts"),
    shell.lua,
    "-e",
    DRIVER:format(module),
  }, { env = { [shell.LUA_CPATH] = folder:path("?.so") } })
  local counts = {}
  for place = 1, #require(module) do
    local report = assert(utils.readfile(folder:path("counts." .. 2 * place)))
    counts[place] = assert(tonumber(report:match("\nsummary: (%d+)")))
  end
  folder:remove()
  return counts
end

return work
