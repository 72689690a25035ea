-- Where the prompt's lines come from: libedit, a plain terminal, or a pipe.

local complete = require "scenegraph.cli.repl.complete"
local console = require "scenegraph.cli.console"
local system = require "scenegraph.cli.system"

local INTERRUPTED_CALL = 4

---Gives a line without its ending, false for Ctrl-C, or nil at the end.
---@alias sg.cli.ReadLine fun(prompt: string): string|false|nil

---@return string?
local function read_from_pipe()
  while true do
    local line, problem, code = io.stdin:read("l")
    system.take_interrupt() -- nothing was running
    if not problem then
      return line and (line:gsub("\r$", ""):gsub("^\xEF\xBB\xBF", ""))
    elseif code ~= INTERRUPTED_CALL then
      error("cannot read standard input: " .. problem, 0)
    end
  end
end

---The prompt goes to standard error, where it is seen even if the results are redirected.
---@type sg.cli.ReadLine
local function read_from_terminal(prompt)
  system.take_interrupt()
  io.stderr:write(prompt)
  local line = system.wait_for_line() and io.stdin:read("l")
  if not line then
    io.stderr:write("\n")
  end
  return line
end

---@return sg.cli.ReadLine
local function open_editor()
  local home = os.getenv("HOME")
  local editor = system.new_editor(function(before_cursor)
    return complete(before_cursor, system.columns(io.stdout))
  end, home and home .. "/.scenegraph_history")
  return function(prompt)
    local line = editor:read(prompt)
    if not line then
      io.stdout:write(line == false and "^C\n" or "\n")
      return line
    end
    line = line:gsub("\r?\n$", "")
    if line:find("%S") then
      editor:remember(line)
    end
    return line
  end
end

---@return sg.cli.ReadLine
return function()
  if not system.is_terminal(io.stdin) then
    return read_from_pipe
  end
  return system.new_editor and console.is_screen(io.stdout) and open_editor() or read_from_terminal
end
