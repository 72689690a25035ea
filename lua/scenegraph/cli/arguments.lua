-- Reads the command line.

local compat = require "scenegraph.compat"

local arguments = {}

arguments.HELP = [[
Usage:
  scenegraph [SCENE]                              a Lua prompt, with `sg` and `world` set
  scenegraph run  SCENE [--ticks N]               tick the scene
  scenegraph tree SCENE [--ticks N] [--json]      print its entities and their transforms
  scenegraph view SCENE [--ticks N] -o FILE.html  write a page that shows the run
  scenegraph view SCENE --live [--watch]          run it in the browser, beside a prompt

A SCENE is a glTF file (.gltf, .glb), or a Lua script that returns its world.

Options:
  --ticks N          how many fixed steps to run (default: 300; for tree, 0)
  --clip CLIP        the glTF clip to loop, by name or from 1 (default: the first)
  --json             print JSON, with exact numbers
  -o, --output FILE  where to write the page; - is standard output
  --live             serve the page while the scene runs
  --watch            with --live, start the scene again when its files change
  -h, --help         print this text
  --version          print the version

The exit status is 0, 1 for a failure, or 2 for bad usage.
]]

---@class sg.cli.Options
---@field command "repl"|"run"|"tree"|"view"|"help"|"version"
---@field scene string?
---@field ticks integer
---@field clip string?
---@field json boolean?
---@field output string?
---@field live boolean?
---@field watch boolean?

local COMMANDS = {
  run = { default_ticks = 300, takes = { ticks = true, clip = true } },
  tree = { default_ticks = 0, takes = { ticks = true, clip = true, json = true } },
  view = { default_ticks = 300, takes = { ticks = true, clip = true, output = true } },
}
local LIVE_VIEW = { default_ticks = 300, takes = { clip = true, live = true, watch = true } }
local REPL = { default_ticks = 0, takes = { clip = true } }

local FLAGS = {
  ["--ticks"] = { key = "ticks", value = "a number" },
  ["--clip"] = { key = "clip", value = "a clip's name or number" },
  ["--output"] = { key = "output", value = "a file name" },
  ["-o"] = { key = "output", value = "a file name" },
  ["--json"] = { key = "json" },
  ["--live"] = { key = "live" },
  ["--watch"] = { key = "watch" },
  ["--help"] = { key = "help" },
  ["-h"] = { key = "help" },
  ["--version"] = { key = "version" },
}

---Sorts the words into flags, by key, and the rest.
---@param words string[]
---@return table<string, any>? flags
---@return string[]|string operands Or the problem.
local function split(words)
  local flags, operands, index = {}, {}, 1
  while words[index] do
    local word = words[index]
    index = index + 1
    if word == "--" then
      table.move(words, index, #words, #operands + 1, operands)
      break
    elseif word:find("^%-.") then
      local name, value = word:match("^(%-%-[^=]+)=(.*)$")
      name = name or word
      local flag = FLAGS[name]
      if not flag then
        return nil, ("unknown option '%s'"):format(name)
      elseif flag.value and not value then
        value, index = words[index], index + 1
      end
      if flag.value and (not value or value == "" or FLAGS[value]) then
        return nil, ("%s needs %s"):format(name, flag.value)
      elseif value and not flag.value then
        return nil, name .. " takes no value"
      end
      flags[flag.key] = value or true
    else
      operands[#operands + 1] = word
    end
  end
  return flags, operands
end

---@param word string
---@return integer?
local function to_count(word)
  local number = word:find("^%d[%de.]*$") and tonumber(word)
  return compat.tointeger(number)
end

---A bare word that names no file is more likely a mistyped command than a scene.
---@param word string?
---@return boolean
local function looks_like_command(word)
  if not word or word:find("[./\\]") then
    return false
  end
  local file = io.open(word, "rb")
  return not (file and file:close())
end

---@param words string[]
---@return sg.cli.Options?
---@return string? problem
function arguments.parse(words)
  local flags, operands = split(words)
  if not flags then
    return nil, operands --[[@as string]]
  elseif flags.help or operands[1] == "help" then
    return { command = "help", ticks = 0 }
  elseif flags.version then
    return { command = "version", ticks = 0 }
  end
  ---@cast operands string[]

  local name = COMMANDS[operands[1]] and table.remove(operands, 1)
  local live = name == "view" and flags.live
  local command = live and LIVE_VIEW or COMMANDS[name] or REPL
  if #operands > 1 or (not name and looks_like_command(operands[1])) then
    local problem = name and ("unexpected argument '%s'"):format(operands[2])
    return nil, problem or ("unknown command '%s' (use run, tree or view)"):format(operands[1])
  elseif not operands[1] and (name or flags.clip) then
    return nil, (name or "--clip") .. " needs a SCENE"
  elseif name == "view" and not live and (flags.watch or not flags.output) then
    return nil, flags.watch and "--watch needs --live" or "view needs -o FILE.html, or --live"
  end
  for key in pairs(flags) do
    if not command.takes[key] then
      return nil,
        ("--%s does not go with %s"):format(key, live and "--live" or name or "the prompt")
    end
  end

  local ticks = to_count(flags.ticks or tostring(command.default_ticks))
  if not ticks then
    return nil, ("--ticks needs a whole number from 0, got '%s'"):format(flags.ticks)
  end
  flags.command, flags.scene, flags.ticks = name or "repl", operands[1], ticks
  return flags --[[@as sg.cli.Options]]
end

return arguments
