-- The prompt.

local compat = require "scenegraph.compat"
local compile = require "scenegraph.cli.repl.compile"
local console = require "scenegraph.cli.console"
local failure = require "scenegraph.cli.failure"
local inspect = require "scenegraph.cli.inspect"
local new_idle = require "scenegraph.cli.repl.job"
local open_input = require "scenegraph.cli.repl.input"
local scene = require "scenegraph.cli.scene"
local sg = require "scenegraph"
local system = require "scenegraph.cli.system"

local PROMPT, CONTINUATION = "> ", ">> "
local DEFAULT_PAGE = "scene.html"
local PROMPT_HELP = [[
At this prompt:
  help(x)                  explains a function, an object, a class or a name
  view([file] [, ticks])   writes a page that shows `world`, running it for that many ticks
  Tab                      completes members, and paths inside Find("...")
  Ctrl-C                   stops what is running, and keeps the world
  Ctrl-D, exit             leaves
]]

---@param subject any
local function help(subject)
  local about_prompt = subject == "view" or subject == "help" or subject == help
  if about_prompt or (subject ~= nil and subject == _G.view) then
    io.stdout:write(PROMPT_HELP)
    return
  end
  local page, problem = require("scenegraph.cli.definitions").help(subject)
  if not page then
    error(problem, 0)
  end
  io.stdout:write(page:gsub("\n*$", "\n", 1), subject == nil and "\n" .. PROMPT_HELP or "")
end

---@param scene_path string?
---@return fun(path: any, ticks: any)
local function make_view(scene_path)
  return function(path, ticks)
    if type(path) == "number" and ticks == nil then
      path, ticks = nil, path
    end
    local count = compat.tointeger(ticks or 0)
    if (path ~= nil and type(path) ~= "string") or not count or count < 0 then
      error('view takes a file name and a count of ticks, as in view("run.html", 120)', 0)
    elseif getmetatable(_G.world) ~= "world" or not scene.is_open(_G.world) then
      error("view shows the global `world`, which holds no open world now", 0)
    end
    local view = require "scenegraph.cli.viewer.view"
    view.check_destination(path or DEFAULT_PAGE)
    view.write(_G.world, { scene = scene_path, ticks = count, path = path or DEFAULT_PAGE })
    io.stdout:write(inspect(("Wrote %s."):format(path or DEFAULT_PAGE)), "\n")
  end
end

---@param ... any
local function show(...)
  local values = compat.pack(...)
  for index = 1, values.n do
    values[index] = inspect(values[index])
  end
  if values.n > 0 then
    io.stdout:write(table.concat(values, "\t"), "\n")
  end
end

---@param chunk function
local function evaluate(chunk)
  local _, problem = system.interruptible(function()
    local ok, problem = xpcall(function()
      show(chunk())
    end, failure.add_callers)
    return not ok and failure.message(problem) or nil
  end)
  if problem then
    console.report("red", "error", tostring(problem))
  end
  io.stdout:flush()
end

---@param read_line sg.cli.ReadLine
---@return boolean more
local function read_and_evaluate(read_line)
  local source = read_line(PROMPT)
  local word = source and source:match("^%s*(%a+)%s*$")
  if (word == "exit" or word == "quit") and rawget(_G, word) == nil then
    return false
  elseif word == "help" and rawget(_G, word) == help then
    source = "help()"
  end
  while source do
    local chunk, problem, unfinished = compile(source)
    if chunk then
      evaluate(chunk)
      return true
    end
    local line = unfinished and read_line(CONTINUATION)
    if not unfinished or line == nil then
      console.report("red", "error", problem --[[@as string]])
      return true
    end
    source = line and source .. "\n" .. line
  end
  return source ~= nil
end

---@param options sg.cli.Options
---@param start (fun(world: sg.World): sg.cli.Job)? Starts work that goes on beside the prompt.
---@param open (fun(options: sg.cli.Options): sg.World, sg.Model?)? In place of `scene.open`.
return function(options, start, open)
  system.catch_interrupts(sg.world)
  compat.interpret_only()
  -- Coroutines can be interrupted only if they were made while that was possible.
  local ok, world, model = system.interruptible(open or options.scene and scene.open or function()
    return sg.world()
  end, options)
  if not ok then
    error(world, 0)
  end
  _G.world, _G.model, _G.help, _G.view = world, model or _G.model, help, make_view(options.scene)

  local job = start and start(world)
  local read_line = open_input(job and new_idle(job))
  if system.is_terminal(io.stdin) then
    local names = model and "`sg`, `world` and `model`" or "`sg` and `world`"
    console.remark(("scenegraph %s, with %s. Try help(). Ctrl-D leaves."):format(sg.Version, names))
  end
  repeat
  until not read_and_evaluate(read_line)

  local closed, problem = system.interruptible(job and job.close or world.Close, world)
  if not closed then
    error(problem, 0)
  end
end
