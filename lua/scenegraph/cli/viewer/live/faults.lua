-- What has gone wrong in a live world: its latest error, a stuck tick, and tasks that have died.
--
-- It reads a trace of its own, which also has the errors that the world's `OnError` takes.

local console = require "scenegraph.cli.console"
local failure = require "scenegraph.cli.failure"
local native = require "scenegraph.cli.native"
local system = require "scenegraph.cli.system"

---An error is shown until it has not recurred for so long.
local SHOWN_SECONDS = 5
---Scripts, as errors name them, that the next tick does not call again once they have raised.
local ENDED_BY_AN_ERROR = { "OnBeginSimulation", "OnSimulate", "a task", "a routine" }

---@class sg.cli.Faults
---@field world sg.World
---@field trace userdata
---@field latest {message: string, printed: number, seen: number}?
---@field needs_restart boolean? A script has ended early, so reloading would not run its new code.
local Faults = {}
Faults.__index = Faults

---A hook may fail in every tick, so the terminal gets a message once, and others only now and then.
---@param message string
function Faults:note(message)
  local now, last = system.now(), self.latest
  local is_new = not last or (message ~= last.message and now > last.printed + 1)
  if is_new then
    self.latest = { message = message, printed = now, seen = now }
    console.report("red", "error", message)
  end
  self.latest.seen = now
end

---Call it for each tick, so that an error stays on the page while the scene is paused.
function Faults:expire()
  if self.latest and system.now() > self.latest.seen + SHOWN_SECONDS then
    self.latest = nil
  end
end

---Goes through the errors since the last call. The world must be open.
---@param was_stuck boolean Ctrl-C has had to stop the latest tick.
function Faults:review(was_stuck)
  local _, errors = native.marks(self.world, self.trace)
  local culprit
  for _, raised in ipairs(errors.list) do
    for _, script in ipairs(ENDED_BY_AN_ERROR) do
      self.needs_restart = self.needs_restart or raised.message:find("%(in " .. script) ~= nil
    end
    local place = raised.message:match "^interrupted( %(in .*)"
    culprit = culprit or place and place .. failure.own_frames(raised.traceback)
  end
  if was_stuck then
    local runs_each_tick = culprit and culprit:find "^ %(in %a*Physics"
    self.needs_restart, self.latest = self.needs_restart or not runs_each_tick, nil
    self:note("Ctrl-C stopped a stuck tick" .. (culprit or ""))
  end
end

---Turns to a restarted scene's world, which may be the same one.
---@param world sg.World
function Faults:follow(world)
  native.detach(self.world, self.trace)
  self.world, self.trace, self.needs_restart = world, native.attach(world), false
end

---@param world sg.World
---@return sg.cli.Faults
return function(world)
  return setmetatable({ world = world, trace = native.attach(world) }, Faults)
end
