-- Where the prompt's lines come from: libedit, a plain terminal, or a pipe.

local complete = require "scenegraph.cli.repl.complete"
local console = require "scenegraph.cli.console"
local system = require "scenegraph.cli.system"

local EINTR = 4

---Gives a line without its ending, false for Ctrl-C, or nil at the end.
---@alias sg.cli.ReadLine fun(prompt: string): string|false|nil

---Drops what a file from Windows adds to a line: a carriage return, and a byte-order mark.
---@param line string?
---@return string?
local function tidy(line)
  return line and (line:gsub("\r$", ""):gsub("^\xEF\xBB\xBF", ""))
end

---@return string?
local function read_from_pipe()
  while true do
    local line, problem, code = io.stdin:read("l")
    system.take_interrupt() -- a Ctrl-C during the read has nothing to stop, so it is dropped
    if not problem then
      return tidy(line)
    elseif code ~= EINTR then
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

---Reads a terminal or a pipe without blocking, so that a job goes on while a line is unfinished.
---@param idle sg.cli.Idle
---@return sg.cli.ReadLine
local function read_beside(idle)
  local is_terminal, unread, ended = system.is_terminal(io.stdin), "", false
  return function(prompt)
    local prompt_is_shown = false
    local function leave_line()
      io.stderr:write(is_terminal and prompt_is_shown and "\n" or "")
      prompt_is_shown = false
    end
    repeat
      local seconds = idle(leave_line)
      io.stderr:write(is_terminal and not prompt_is_shown and prompt or "")
      prompt_is_shown = true
      -- As from `read_input`: false for Ctrl-C, and nil at the end of the input.
      local bytes = seconds
        and (unread:find("\n") and "" or not ended and system.read_input(seconds))
      if ended or bytes == nil then
        leave_line()
        ended, unread = true, unread:gsub("[^\n]$", "%0\n")
      elseif bytes then
        unread = unread .. bytes
      elseif is_terminal then
        leave_line()
        unread = ""
        return false
      end
    until ended or unread:find("\n")
    local line, rest = unread:match("^(.-)\n(.*)$")
    unread = rest or ""
    return tidy(line)
  end
end

---Runs the job while the editor waits for a key. If the job prints, the line that is being edited
---is erased first, and `disturbed` tells the editor to draw it again.
---@param idle sg.cli.Idle
---@return number|false seconds
---@return boolean disturbed
local function idle_under_editor(idle)
  local disturbed = false
  local seconds = idle(function()
    io.stdout:write(disturbed and "" or "\r\27[K")
    disturbed = true
  end)
  return seconds, disturbed
end

---@param idle sg.cli.Idle?
---@return sg.cli.ReadLine
local function open_editor(idle)
  local home = os.getenv("HOME")
  local editor = system.new_editor(function(before_cursor)
    return complete(before_cursor, system.columns(io.stdout))
  end, home and home .. "/.scenegraph_history", idle and function()
    return idle_under_editor(idle)
  end)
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

---@param idle sg.cli.Idle?
---@return sg.cli.ReadLine
return function(idle)
  local is_terminal = system.is_terminal(io.stdin)
  if is_terminal and system.new_editor and console.is_screen(io.stdout) then
    return open_editor(idle)
  end
  return idle and read_beside(idle) or is_terminal and read_from_terminal or read_from_pipe
end
