-- The `scenegraph` command.

local arguments = require "scenegraph.cli.arguments"
local compat = require "scenegraph.compat"
local console = require "scenegraph.cli.console"
local failure = require "scenegraph.cli.failure"
local output = require "scenegraph.cli.output"
local scene = require "scenegraph.cli.scene"
local sg = require "scenegraph"
local system = require "scenegraph.cli.system"
local text = require "scenegraph.cli.text"

local SUCCESS, FAILURE, BAD_USAGE = 0, 1, 2

---@type table<string, fun(options: sg.cli.Options)>
local commands = {}

function commands.help()
  io.stdout:write(arguments.HELP)
end

function commands.version()
  io.stdout:write("scenegraph ", sg.Version, "\n")
end

function commands.repl(options)
  require("scenegraph.cli.repl.loop")(options)
end

function commands.run(options)
  local world = scene.open(options)
  local start = system.now()
  local closing_tick = scene.tick(world, options.ticks)
  if closing_tick then
    console.remark(("The scene closed its world in tick %d."):format(closing_tick))
    return
  end
  local summary = ("Ran %s to time %g in %.2f s, with %s."):format(
    text.count(options.ticks, "tick"),
    world.Time,
    system.now() - start,
    text.count(world:Stats().Entities, "entity", "entities")
  )
  world:Close()
  console.remark(summary)
end

function commands.tree(options)
  if options.json then
    output.reserve_stdout()
  end
  local world = scene.open(options)
  local closing_tick = scene.tick(world, options.ticks)
  if closing_tick then
    error(("the scene closed its world in tick %d; ask for fewer ticks"):format(closing_tick), 0)
  end
  local draw =
    require(options.json and "scenegraph.cli.tree.as_json" or "scenegraph.cli.tree.as_text")
  output.to_stdout(function(write)
    draw(world, write, console.painter(io.stdout))
  end)
  world:Close()
end

function commands.view(options)
  if options.live then
    return require("scenegraph.cli.viewer.live")(options)
  end
  local view = require "scenegraph.cli.viewer.view"
  local path = options.output --[[@as string]]
  if path == "-" then
    output.reserve_stdout()
  end
  view.check_destination(path)
  local world = scene.open(options)
  view.write(world, { scene = options.scene, ticks = options.ticks, path = path })
  world:Close()
  if path ~= "-" then
    console.remark(("Wrote %s. Open it in a browser."):format(path))
  end
end

---Some of the command's modules load after a scene has run. If that chose a locale with a decimal
---point of several bytes, Lua could not read their numbers.
---@param name string
---@return function?
local function find_own_module(name)
  local path = name:find("^scenegraph%.cli%.") and package.searchpath(name, package.path)
  if path then
    local locale = os.setlocale(nil, "numeric")
    os.setlocale("C", "numeric")
    local chunk, problem = loadfile(path)
    os.setlocale(locale, "numeric")
    return assert(chunk, problem)
  end
end

---@param words string[]
---@return integer status
return function(words)
  local options, misuse = arguments.parse(words)
  if not options then
    console.report("red", "scenegraph", misuse .. "\nTry 'scenegraph --help'.")
    return BAD_USAGE
  end
  _G.sg = sg
  compat.show_warnings()
  table.insert(compat.searchers(), 2, find_own_module)
  system.die_on_interrupt()
  local ok, problem = pcall(function()
    commands[options.command](options)
    output.check_stdout()
  end)
  if ok or rawequal(problem, output.READER_LEFT) then
    return SUCCESS
  end
  console.report("red", "scenegraph", failure.message(problem))
  return FAILURE
end
