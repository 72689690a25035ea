-- A world that ticks in real time, is served to pages, and takes in saved files.
--
-- All that a page can ask for is in `answer`. It sends nothing but a frame's number or a speed.

local console = require "scenegraph.cli.console"
local failure = require "scenegraph.cli.failure"
local json = require "scenegraph.cli.json"
local native = require "scenegraph.cli.native"
local new_stream = require "scenegraph.cli.viewer.live.stream"
local page = require "scenegraph.cli.viewer.page"
local reload = require "scenegraph.cli.viewer.live.reload"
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
local SPEEDS = { ["speed/0.1"] = 0.1, ["speed/0.25"] = 0.25, ["speed/1"] = 1, ["speed/4"] = 4 }
---Ctrl-C lets a tick run for so long before it stops the hook that is running.
local STUCK_SECONDS = 1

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
---@field ticks_before integer How many the world had run when the scene returned it.
---@field paused boolean
---@field speed number
---@field tick_began number? While a tick runs, and after one that Ctrl-C has cut short.
---@field stuck string? The error of a hook that had to be stopped. The scene waits to be mended.
---@field steps integer Asked for, and not yet run.
---@field tick_due number
---@field look_due number
---@field fault {message: string, printed: number, seen: number}?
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

function Session:capture()
  self:try(self.stream.capture, self.stream, native.ticks(self.world) - self.ticks_before)
end

---@return string[]
function Session:load_problems()
  local problems = {}
  for _, source in ipairs(self.sources and self.sources.list or {}) do
    problems[#problems + 1] = source.problem and text.escape_lines(source.problem)
  end
  return problems
end

local NEWS = '{"paused":%s,"speed":%s,"notices":%s,"problems":%s,%s}'

---@param after integer
---@return string
function Session:news(after)
  local notices, is_open = self.stream:notices(), scene.is_open(self.world)
  notices[#notices + 1] = not is_open and "The scene has closed its world." or nil
  local problems = self:load_problems()
  problems[#problems + 1] = self.fault and text.escape_lines(self.fault.message)
  local paused, frames = json(self.paused or not is_open), self.stream:news_after(after)
  return NEWS:format(paused, json(self.speed), json(notices), json(problems), frames)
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
    self.paused, self.stuck = path ~= "resume", nil
    self.steps = path == "step" and math.min(self.steps + 1, MOST_STEPS) or self.steps
    return 200, "text/plain", ""
  elseif method == "POST" and SPEEDS[path] then
    self.speed, self.tick_due = SPEEDS[path], system.now()
    return 200, "text/plain", ""
  end
  return 404, "text/plain", "There is no such page.\n"
end

---If the scene does not start, the old world goes on.
function Session:restart()
  local sources = assert(self.sources)
  local main = sources.list[1]
  local ok, world, model = sources:afresh(scene.open, self.options)
  if not ok then
    main.problem = failure.message(world)
    return console.report("red", "error", main.problem)
  end
  for _, source in ipairs(sources.list) do
    source.problem = nil
  end
  self.stream:follow(world)
  if world ~= self.world then
    self:try(self.world.Close, self.world)
  end
  self.world, self.ticks_before = world, native.ticks(world)
  _G.world, _G.model = world, model or _G.model
  self:capture()
  console.report("green", "restarted", main.path)
end

---@param source sg.cli.Source
---@return boolean needs_restart
function Session:reload(source)
  local _, problem, needs_restart = assert(self.sources):call(reload, source.module)
  source.problem = problem
  if problem then
    console.report("red", "error", problem)
  elseif not needs_restart then
    console.report("green", "reloaded", source.path)
  end
  return needs_restart
end

---@param saved sg.cli.Source[]
function Session:take_saved_files(saved)
  local list, is_saved, needs_restart = assert(self.sources).list, {}, false
  for _, source in ipairs(saved) do
    if not source.module then
      needs_restart = true
    elseif package.loaded[source.module] then
      needs_restart = self:reload(source) or needs_restart
    end
    is_saved[source] = true
  end
  -- What did not load before may have been waiting for one of those.
  for _, source in ipairs(list) do
    if source.problem and not is_saved[source] then
      needs_restart = not source.module or self:reload(source) or needs_restart
    end
  end
  -- The next tick calls a hook again, but a task or a routine that was stopped has ended.
  if needs_restart or (self.stuck and not self.stuck:find("%(in OnP%a+Physics ")) then
    self:restart()
  end
  if not self.stuck then
    self.fault = nil
  elseif not self:load_problems()[1] then
    self.stuck, self.paused = nil, false
  end
end

---Pauses after a tick that Ctrl-C had to stop, since the next would be stuck too.
---@param now number
function Session:notice_interruption(now)
  if self.tick_began and now - self.tick_began >= STUCK_SECONDS then
    local latest = failure.latest()
    local is_named = type(latest) == "string" and latest:find("^interrupted %(in ")
    self.stuck, self.paused, self.steps = is_named and failure.message(latest) or "", true, 0
    self.fault = nil
    self:note_fault("A tick was stuck, so the scene is paused" .. self.stuck:gsub("^%a+", "", 1))
  end
  self.tick_began = nil
end

---Runs the next tick, if it is due or was asked for.
---@param now number
function Session:advance(now)
  local world, sources = self.world, self.sources
  if self.steps > 0 then
    self.steps = self.steps - 1
  elseif self.paused or now < self.tick_due then
    return
  end
  self.tick_due = math.max(self.tick_due + world.FixedStep / self.speed, now - MOST_SECONDS_BEHIND)
  if self.fault and now > self.fault.seen + FAULT_SECONDS then
    self.fault = nil
  end
  self.tick_began = now
  local ok, problem
  if sources then
    ok, problem = sources:call(world.Tick, world)
  else
    ok, problem = pcall(world.Tick, world)
  end
  if problem == "interrupted" then
    error(problem, 0)
  end
  self.tick_began = nil
  if not ok then
    self:note_fault(failure.message(problem))
  end
end

---Does all that is due.
---@return number seconds Until more will be.
function Session:idle()
  local now = system.now()
  self:notice_interruption(now)
  if self.sources and now >= self.look_due then
    self.look_due = now + LOOK_SECONDS
    local saved = self.sources:poll()
    if saved[1] then
      self:take_saved_files(saved)
    end
  end
  if self.paused or not scene.is_open(self.world) then
    self.tick_due = now + SERVE_SECONDS
  end
  if scene.is_open(self.world) then
    self:advance(now)
  end
  if scene.is_open(self.world) then
    self:capture()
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
  end, options.scene)
  local session = setmetatable({
    options = options,
    world = world,
    server = server,
    stream = new_stream(world),
    sources = sources,
    html = table.concat(parts),
    ticks_before = native.ticks(world),
    paused = false,
    speed = 1,
    steps = 0,
    look_due = 0,
  }, Session)
  session:capture()
  session.tick_due = system.now()
  return session
end
