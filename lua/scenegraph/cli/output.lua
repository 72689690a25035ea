-- Writes results, and raises when that fails.

local system = require "scenegraph.cli.system"

local output = {}

local BROKEN_PIPE = 32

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
    error(
      code == BROKEN_PIPE and output.READER_LEFT or ("cannot write %s: %s"):format(name, cause),
      0
    )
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
    local words = table.pack(...)
    for index = 1, words.n do
      words[index] = tostring(words[index])
    end
    io.stderr:write(table.concat(words, "\t") .. "\n")
  end)
end

---Opens a new file beside `path`. Closing the guard removes it, unless it has been renamed.
---@param path string
---@return file* file
---@return {path: string} guard
local function open_draft(path)
  local draft = ("%s.%08x.tmp"):format(path, math.random(0) & 0xffffffff)
  local file, message, code = io.open(draft, "wb")
  check(path, file, message, code)
  local function remove()
    os.remove(draft)
  end
  return assert(file), setmetatable({ path = draft }, { __close = remove })
end

---Raises now what would stop `to_file` after a long run.
---@param path string
function output.check_writable(path)
  if system.is_replaceable(path) then
    local file, _ <close> = open_draft(path)
    file:close()
  else
    local folder <close> = io.open(path .. "/.", "rb")
    check(path, not folder, "it is a folder")
  end
end

---A regular file is replaced in one step, so a failure leaves the old one whole.
---@param path string
---@param produce fun(write: sg.cli.Write)
function output.to_file(path, produce)
  if system.is_replaceable(path) then
    system.report_write_errors()
    local opened, draft <close> = open_draft(path)
    local file <close> = opened
    fill(file, path, produce)
    check(path, os.rename(draft.path, path))
  else
    local file <close>, message, code = io.open(path, "wb")
    check(path, file, message, code)
    fill(assert(file), path, produce)
  end
end

return output
