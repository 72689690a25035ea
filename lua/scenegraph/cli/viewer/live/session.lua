-- A world that ticks in real time, is served to pages, and takes in saved files.
--
-- All that a page can ask for is in `answer`. It sends nothing but a frame's number.

local console = require "scenegraph.cli.console"
local failure = require "scenegraph.cli.failure"
local json = require "scenegraph.cli.json"
local new_stream = require "scenegraph.cli.viewer.live.stream"
local page = require "scenegraph.cli.viewer.page"
local scene = require "scenegraph.cli.scene"
local system = require "scenegraph.cli.system"
local text = require "scenegraph.cli.text"

---A scene that cannot keep up runs slowly, and owes no more than this.
local MOST_SECONDS_BEHIND = 0.1
---The longest wait before a page is answered.
local SERVE_SECONDS = 0.02
local LOOK_SECONDS = 0.15
---A fault of the running scene is shown until it has not recurred for so long.
local FAULT_SECONDS = 5
local MOST_STEPS = 600

---@alias sg.cli.Answer fun(method: string, path: string): integer, string, string

---From src/server. `serve` answers the requests that are waiting, and never waits itself.
---@class sg.cli.Server
---@field serve fun(self: sg.cli.Server, answer: sg.cli.Answer)
---@field close fun(self: sg.cli.Server)

---@class sg.cli.Session
---@field options sg.cli.Options
---@field world sg.World
---@field server sg.cli.Server
---@field stream sg.cli.Stream
---@field sources sg.cli.Sources?
---@field html string
---@field tick integer
---@field paused boolean
---@field steps integer Asked for, and not yet run.
---@field tick_due number
---@field look_due number
---@field fault {message: string, printed: number, seen: number}?
---@field broken table<sg.cli.Source, string> Why each file did not load when it was last saved.
local Session = {}
Session.__index = Session

---A hook may fail in every tick, so the terminal gets a message once, and others only now and then.
---@param message string
function Session:note_fault(message)
  local now, last = system.now(), self.fault
  local is_new = not last or (message ~= last.message and now > last.printed + 1)
  if is_new then
    self.fault = { message = message, printed = now, seen = now }
    console.report("red", "error", message)
  end
  self.fault.seen = now
end

---@param f function
---@param ... any
function Session:try(f, ...)
  local ok, problem = pcall(f, ...)
  if not ok then
    self:note_fault(failure.message(problem))
  end
end

---@return string[]
function Session:problems()
  local problems = {}
  for _, message in pairs(self.broken) do
    problems[#problems + 1] = text.escape_lines(message)
  end
  table.sort(problems)
  problems[#problems + 1] = self.fault and text.escape_lines(self.fault.message)
  return problems
end

local NEWS = '{"paused":%s,"notices":%s,"problems":%s,"last":%d,"frames":[%s]}'

---@param after integer
---@return string
function Session:news(after)
  local notices, is_open = self.stream:notices(), scene.is_open(self.world)
  notices[#notices + 1] = not is_open and "The scene has closed its world." or nil
  local frames, last = self.stream:frames_after(after)
  local paused = tostring(self.paused or not is_open)
  return NEWS:format(paused, json.encode(notices), json.encode(self:problems()), last, frames)
end

---@param method string
---@param path string
---@return integer status
---@return string type
---@return string body
function Session:answer(method, path)
  local after = #path <= 20 and path:match("^frames/(%d+)$")
  if method == "GET" and path == "" then
    return 200, "text/html; charset=utf-8", self.html
  elseif method == "GET" and after then
    return 200, "application/json", self:news(tonumber(after) --[[@as integer]])
  elseif method == "POST" and (path == "pause" or path == "resume" or path == "step") then
    self.paused = path ~= "resume"
    self.steps = path == "step" and math.min(self.steps + 1, MOST_STEPS) or self.steps
    return 200, "text/plain", ""
  end
  return 404, "text/plain", "There is no such page.\n"
end

---@return string? problem Then the old world goes on.
function Session:restart()
  local ok, world, model = self.sources:afresh(function()
    return scene.open(self.options)
  end)
  if not ok then
    return failure.message(world)
  end
  self.stream:follow(world)
  if world ~= self.world then
    self:try(self.world.Close, self.world)
  end
  self.world, self.tick, self.broken = world, 0, {}
  _G.world, _G.model = world, model or _G.model
  self:try(self.stream.capture, self.stream, 0)
end

function Session:take_saved_files()
  local sources = assert(self.sources)
  for _, source in ipairs(sources:poll()) do
    local main, problem = sources.list[1], nil
    self.fault = nil
    if package.loaded[source.module] then
      problem = sources.reload(source.module)
      self.broken[source] = problem
    end
    -- A scene that did not start may have been waiting for this module.
    if source == main or (self.broken[main] and not problem) then
      problem = self:restart()
      self.broken[main] = problem
    end
    if problem then
      console.report("red", "error", problem)
    else
      console.report("green", source.module and "reloaded" or "restarted", source.path)
    end
  end
end

---Runs the next tick, if it is due or was asked for.
---@param now number
function Session:advance(now)
  local world = self.world
  if self.steps > 0 then
    self.steps = self.steps - 1
  elseif self.paused or now < self.tick_due then
    return
  end
  self.tick_due = math.max(self.tick_due + world.FixedStep, now - MOST_SECONDS_BEHIND)
  self.tick = self.tick + 1
  if self.fault and now > self.fault.seen + FAULT_SECONDS then
    self.fault = nil
  end
  self:try(world.Tick, world)
end

---Does all that is due.
---@return number seconds Until more will be.
function Session:idle()
  local now = system.now()
  if self.sources and now >= self.look_due then
    self.look_due = now + LOOK_SECONDS
    self:take_saved_files()
  end
  if self.paused or not scene.is_open(self.world) then
    self.tick_due = now + SERVE_SECONDS
  end
  if scene.is_open(self.world) then
    self:advance(now)
  end
  if scene.is_open(self.world) then
    self:try(self.stream.capture, self.stream, self.tick)
  else
    self.steps = 0
  end
  self.server:serve(function(method, path)
    return self:answer(method, path)
  end)
  local wait = self.steps > 0 and 0 or self.tick_due - system.now()
  return math.max(math.min(wait, SERVE_SECONDS), 0)
end

function Session:close()
  self.server:close()
  self.stream:stop()
  self.world:Close()
end

---@param options sg.cli.Options
---@param world sg.World
---@param server sg.cli.Server
---@param sources sg.cli.Sources?
---@return sg.cli.Session
return function(options, world, server, sources)
  local parts = {}
  page.write(function(...)
    parts[#parts + 1] = table.concat { ... }
  end, options.scene, {})
  local session = setmetatable({
    options = options,
    world = world,
    server = server,
    stream = new_stream(world),
    sources = sources,
    html = table.concat(parts),
    tick = 0,
    paused = false,
    steps = 0,
    look_due = 0,
    broken = {},
  }, Session)
  session:try(session.stream.capture, session.stream, 0)
  session.tick_due = system.now()
  return session
end
