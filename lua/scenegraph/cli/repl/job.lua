-- Work that goes on while the prompt waits for input, such as ticking a live scene.

local compat = require "scenegraph.compat"
local console = require "scenegraph.cli.console"
local failure = require "scenegraph.cli.failure"
local system = require "scenegraph.cli.system"

---@class sg.cli.Job
---@field idle fun(): number Does what is due, and gives the seconds until it wants its next call.
---@field close fun()

---Calls the job if it is due, and gives the seconds until it is due again, or false for Ctrl-C.
---`before_output` runs before the job prints or reports anything.
---@alias sg.cli.Idle fun(before_output: function?): number|false

local SECONDS_AFTER_AN_ERROR = 0.5

---@param job sg.cli.Job
---@return sg.cli.Idle
return function(job)
  local due = 0
  local function work()
    local ok, result = system.interruptible(job.idle)
    if ok then
      due = system.now() + result
    elseif result ~= "interrupted" then
      console.report("red", "error", failure.message(result))
      due = system.now() + SECONDS_AFTER_AN_ERROR
    end
    io.stdout:flush()
    return ok or result ~= "interrupted"
  end
  return function(before_output)
    if system.now() >= due and not compat.finally(console.guard_output(before_output), work) then
      return false
    end
    return math.max(due - system.now(), 0)
  end
end
