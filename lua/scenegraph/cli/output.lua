-- Writes results, and raises when that fails.

local compat = require "scenegraph.compat"
local system = require "scenegraph.cli.system"

local output = {}

local EPIPE = 32

---Raised when the reader has left, as `head` does. That is no failure.
output.READER_LEFT = {}

---@alias sg.cli.Write fun(...: string)

---Checks the results of a file operation.
---@param name string
---@param ok any
---@param message string?
---@param code integer?
local function check(name, ok, message, code)
  if not ok then
    local cause = tostring(message):gsub("^.*: ", "")
    error(code == EPIPE and output.READER_LEFT or ("cannot write %s: %s"):format(name, cause), 0)
  end
end

---@param file file*
---@param name string
---@param produce fun(write: sg.cli.Write)
local function fill(file, name, produce)
  produce(function(...)
    check(name, file:write(...))
  end)
  check(name, file:flush())
end

---@param produce fun(write: sg.cli.Write)
function output.to_stdout(produce)
  system.report_write_errors()
  fill(io.stdout, "standard output", produce)
end

---Raises if anything that a script printed was lost.
function output.check_stdout()
  check("standard output", io.stdout:flush())
  check("standard output", not system.has_failed(io.stdout), "some of it was lost")
end

---Sends what scripts print to standard error, so that standard output holds the result alone.
function output.reserve_stdout()
  io.output(io.stderr)
  rawset(_G, "print", function(...)
    local words = compat.pack(...)
    for index = 1, words.n do
      words[index] = tostring(words[index])
    end
    io.stderr:write(table.concat(words, "\t") .. "\n")
  end)
end

---@param path string
---@param name string What an error calls it.
---@param produce fun(write: sg.cli.Write)
local function write_file(path, name, produce)
  local file, message, code = io.open(path, "wb")
  check(name, file, message, code)
  ---@cast file file*
  compat.finally(function()
    file:close()
  end, fill, file, name, produce)
end

---Calls `use` with a new name beside `path`, and then removes any file that has that name.
---@param path string
---@param use fun(draft: string)
local function with_draft(path, use)
  local draft = ("%s.%x%s.tmp"):format(path, os.time(), ("%p"):format(use):sub(-8))
  compat.finally(function()
    os.remove(draft)
  end, use, draft)
end

---Raises if `to_file` could not write there, so that a long run is not wasted.
---@param path string
function output.check_writable(path)
  if system.is_replaceable(path) then
    with_draft(path, function(draft)
      write_file(draft, path, function() end)
    end)
  else
    local folder = io.open(path .. "/.", "rb")
    check(path, not (folder and folder:close()), "it is a folder")
  end
end

---A regular file is replaced in one step, so a failure leaves the old one whole.
---@param path string
---@param produce fun(write: sg.cli.Write)
function output.to_file(path, produce)
  if not system.is_replaceable(path) then
    return write_file(path, path, produce)
  end
  system.report_write_errors()
  with_draft(path, function(draft)
    write_file(draft, path, produce)
    check(path, os.rename(draft, path))
  end)
end

return output
