-- Runs the `scenegraph` command, on pipes or on a pseudo-terminal.
local shell = require("spec.support.shell")
local system = require("system")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

local command = {}

local PATIENCE_SECONDS = 60

-- The modules are loaded first, or the launcher would prefer those in build/ to those under test.
local function words_for(arguments, prelude)
  local words = { shell.lua, "-e", prelude or "", "-e", "require 'scenegraph'" }
  table.insert(words, "-e")
  table.insert(words, "pcall(require, 'scenegraph.lineedit')")
  table.insert(words, shell.root .. "/scripts/scenegraph")
  return table.move(arguments, 1, #arguments, #words + 1, words)
end

-- The command as a line for the shell. `prelude` is Lua to run before it.
function command.line(arguments, prelude)
  local words = words_for(arguments, prelude)
  for index, word in ipairs(words) do
    words[index] = shell.quote(word)
  end
  return table.concat(words, " ")
end

-- Takes the options of shell.run.
function command.run(arguments, options)
  return shell.run(words_for(arguments), options)
end

-- A folder that holds scene.lua: `body`, with a new `world` before it and its return after it.
function command.scene(body)
  local folder = temp.folder()
  local head = 'local sg = require "scenegraph"; local world = sg.world(); '
  folder:write("scene.lua", head .. body .. "\nreturn world\n")
  return folder
end

local Terminal = {}
Terminal.__index = Terminal

local PROGRAM = "cd %s; stty cols 100 rows 40; exec env -u NO_COLOR TERM=xterm HOME=%s %s %s %s"

-- `cat` keeps the pipe open, so that typing at a program that has died cannot kill the specs.
local SESSION = [[
export ASAN_OPTIONS=detect_leaks=0 SHELL=/bin/sh
timeout %d script -qefc %s /dev/null >%s 2>&1; echo $? >%s; exec cat >/dev/null]]

-- Starts the command on a terminal of its own, in `folder`, which is also its home. The options are
-- `env`, a string of assignments, and `prelude`. Pass the result to `scoped`.
function command.terminal(folder, arguments, options)
  options = options or {}
  local screen, status = folder:write("screen", ""), folder:write("status", "")
  local program = PROGRAM:format(
    shell.quote(folder.root),
    shell.quote(folder.root),
    shell.quote(shell.LUA_CPATH .. "=" .. shell.build .. "/?.so;;"),
    options.env or "",
    command.line(arguments, options.prelude)
  )
  local session = SESSION:format(
    4 * PATIENCE_SECONDS,
    shell.quote(program),
    shell.quote(screen),
    shell.quote(status)
  )
  local keyboard = assert(io.popen(session, "w"))
  keyboard:setvbuf("no")
  return setmetatable({ keyboard = keyboard, screen = screen, status = status, seen = 0 }, Terminal)
end

function Terminal:type(keys)
  assert(self.keyboard:write(keys))
end

-- All that the program has written, escape sequences included.
function Terminal:raw()
  return assert(utils.readfile(self.screen, true))
end

function Terminal:poll(what, probe)
  local deadline = system.monotime() + PATIENCE_SECONDS
  repeat
    local has_ended = utils.readfile(self.status) ~= ""
    local result = probe()
    if result then
      return result
    end
    system.sleep(0.01)
  until has_ended or system.monotime() > deadline
  error(("waited in vain for %q after:\n%s"):format(what, self:raw()), 3)
end

-- Waits for plain text that comes after what was last waited for. Returns all up to its end.
function Terminal:expect(wanted)
  return self:poll(wanted, function()
    local text = self:raw():gsub("\27%[[%d;?]*%a", ""):gsub("\r", "")
    local _, stop = text:find(wanted, self.seen + 1, true)
    if stop then
      local skipped = text:sub(self.seen + 1, stop)
      self.seen = stop
      return skipped
    end
  end)
end

-- Waits for the program to end, and returns its exit status.
function Terminal:wait()
  return self:poll("the end", function()
    return tonumber((utils.readfile(self.status)))
  end)
end

function Terminal:__close()
  self:type("\3\4\28") -- interrupt, end of input, quit: one of them ends it
  self.keyboard:close()
end

return command
