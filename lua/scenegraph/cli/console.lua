-- Colour, messages and progress.

local system = require "scenegraph.cli.system"
local text = require "scenegraph.cli.text"

local console = {}

local STYLES = { bold = 1, faint = 2, red = 31, green = 32, yellow = 33, cyan = 36 }
local ERASE_LINE = "\27[K"
local SECONDS_BEFORE_PROGRESS = 0.4
local SECONDS_BETWEEN_PROGRESS = 0.1
local BAR_WIDTH = 20

---@alias sg.cli.Paint fun(style: string, words: string): string

---Whether the file is a terminal that knows escape sequences.
---@param file file*
---@return boolean
function console.is_screen(file)
  return system.is_terminal(file) and os.getenv("TERM") ~= "dumb"
end

---A function that colours text for `file`, or leaves it alone where colour is not wanted.
---@param file file*
---@return sg.cli.Paint
function console.painter(file)
  local coloured = console.is_screen(file) and (os.getenv("NO_COLOR") or "") == ""
  return function(style, words)
    return coloured and words ~= "" and ("\27[%dm%s\27[0m"):format(STYLES[style], words) or words
  end
end

local before_output ---@type function?

---Until `undo` is called, runs `prepare` before each `print` or report. It can then clear a line
---that is in use, such as a progress bar. With nil, this does nothing.
---@param prepare function?
---@return function undo
function console.guard_output(prepare)
  local usual_print, outer = print, before_output
  local function guarded_print(...)
    assert(prepare)()
    usual_print(...)
  end
  if prepare then
    before_output = prepare
    rawset(_G, "print", guarded_print)
  end
  return function()
    before_output = outer
    if print == guarded_print then
      rawset(_G, "print", usual_print)
    end
  end
end

---Writes to standard error, after what was printed before.
---@param style string
---@param label string
---@param message string
function console.report(style, label, message)
  if before_output then
    before_output()
  end
  io.stdout:flush()
  local paint = console.painter(io.stderr)
  io.stderr:write(paint(style, label .. ":") .. " " .. text.escape_lines(message) .. "\n")
end

---A remark for a person who is watching. Scripts and logs do not get it.
---@param message string
function console.remark(message)
  if system.is_terminal(io.stderr) then
    io.stdout:flush()
    io.stderr:write(console.painter(io.stderr)("faint", text.escape(message)) .. "\n")
  end
end

---@class sg.cli.Progress
---@field total integer
---@field due number When to draw next; never, off a terminal.
---@field shown boolean
---@field unguard function
local Progress = {}
Progress.__index = Progress

function Progress:erase()
  if self.shown then
    io.stderr:write("\r" .. ERASE_LINE)
    self.shown = false
  end
end

---@param done integer
function Progress:update(done)
  if self.due == math.huge or system.now() < self.due then
    return
  end
  self.due = system.now() + SECONDS_BETWEEN_PROGRESS
  local share = done / self.total
  local filled = math.floor(share * BAR_WIDTH)
  local bar = ("#"):rep(filled) .. ("."):rep(BAR_WIDTH - filled)
  local line = ("[%s] %3d%%  tick %d of %d"):format(bar, math.floor(share * 100), done, self.total)
  io.stderr:write("\r" .. line:sub(1, system.columns(io.stderr) - 1) .. ERASE_LINE)
  self.shown = true
end

function Progress:close()
  self:erase()
  self.unguard()
end

---A bar that appears on a terminal once the ticks have taken a while. Close it.
---@param total integer
---@return sg.cli.Progress
function console.progress(total)
  local wanted = console.is_screen(io.stderr)
  local progress = setmetatable({
    total = total,
    due = wanted and system.now() + SECONDS_BEFORE_PROGRESS or math.huge,
    shown = false,
  }, Progress)
  progress.unguard = console.guard_output(wanted and function()
    progress:erase()
  end or nil)
  return progress
end

return console
