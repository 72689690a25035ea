-- A world that ticks in real time, is served to pages, and takes in saved files.
--
-- All that a page can ask for is in `answer`. It sends nothing but a frame's number or a speed.

local console = require "scenegraph.cli.console"
local failure = require "scenegraph.cli.failure"
local json = require "scenegraph.cli.json"
local native = require "scenegraph.cli.native"
local new_faults = require "scenegraph.cli.viewer.live.faults"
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
local MOST_STEPS = 600
local SPEEDS = { ["speed/0.1"] = 0.1, ["speed/0.25"] = 0.25, ["speed/1"] = 1, ["speed/4"] = 4 }
---Ctrl-C lets a tick run for so long before it stops the hook that is running.
local STUCK_SECONDS = 1
local STOPPED = "Ctrl-C stopped the loading of "
local WAITING = "The scene is paused until you press Play or, with --watch, save a file."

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
---@field is_stuck boolean? A hook had to be stopped, and the scene waits to be mended.
---@field steps integer Asked for, and not yet run.
---@field tick_due number
---@field look_due number
---@field faults sg.cli.Faults
local Session = {}
Session.__index = Session

---@param f function
---@param ... any
function Session:try(f, ...)
  local ok, problem = pcall(f, ...)
  if not ok then
    self.faults:note(failure.message(problem))
  end
end

function Session:capture()
  self:try(self.stream.capture, self.stream, native.ticks(self.world) - self.ticks_before)
end

---@return string[]
function Session:load_problems()
  local problems, seen = {}, {}
  for _, source in ipairs(self.sources and self.sources.list or {}) do
    if source.problem and not seen[source.problem] then
      problems[#problems + 1], seen[source.problem] = source.problem, true
    end
  end
  return problems
end

local NEWS = '{"paused":%s,"speed":%s,"notices":%s,"problems":%s,%s}'

---@param after integer
---@return string
function Session:news(after)
  local notices, is_open = self.stream:notices(), scene.is_open(self.world)
  notices[#notices + 1] = not is_open and "The scene has closed its world." or nil
  notices[#notices + 1] = self.is_stuck and WAITING or nil
  local problems = self:load_problems()
  problems[#problems + 1] = self.faults.latest and self.faults.latest.message
  for place, problem in ipairs(problems) do
    problems[place] = text.escape_lines(problem)
  end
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
    self.paused, self.is_stuck = path ~= "resume", false
    self.steps = path == "step" and math.min(self.steps + 1, MOST_STEPS) or self.steps
    return 200, "text/plain", ""
  elseif method == "POST" and SPEEDS[path] then
    self.speed, self.tick_due = SPEEDS[path], system.now()
    return 200, "text/plain", ""
  end
  return 404, "text/plain", "There is no such page.\n"
end

---@param source sg.cli.Source
---@param raised any
---@return string
local function load_problem(source, raised)
  local message, in_hook = failure.message(raised), failure.take_latest()
  if not message:find("^interrupted") then
    return message
  end
  return STOPPED .. source.path .. ((in_hook or ""):match("^interrupted(.*)") or "")
end

---@return integer
function Session:count_entities()
  return scene.is_open(self.world) and self.world:Stats().Entities or 0
end

---If the scene does not start, the old world goes on.
function Session:restart()
  local sources = assert(self.sources)
  local main = sources.list[1]
  failure.take_latest()
  local ok, world, model = sources:afresh(scene.open, self.options)
  if not ok then
    main.problem = load_problem(main, world)
    return
  end
  for _, source in ipairs(sources.list) do
    source.problem = nil
  end
  self.stream:follow(world)
  self.faults:follow(world)
  if world ~= self.world then
    self:try(self.world.Close, self.world)
  end
  self.world, self.ticks_before = world, native.ticks(world)
  _G.world, _G.model = world, model or _G.model
  self:capture()
  console.report("green", "restarted", main.path)
end

---@param source sg.cli.Source A module that is loaded.
---@return boolean needs_restart
function Session:reload(source)
  local name, entities = assert(source.module), self:count_entities()
  local old = package.loaded[name]
  failure.take_latest()
  local ok, result = assert(self.sources):call(reload, name)
  package.loaded[name] = old -- which the rest of the scene holds
  source.problem = not ok and load_problem(source, result) or nil
  if source.problem then
    return false
  elseif result and self:count_entities() == entities then
    console.report("green", "reloaded", source.path)
    return false
  end
  return true
end

---@param saved sg.cli.Source[]
function Session:take_saved_files(saved)
  local list, needs_restart = assert(self.sources).list, self.faults.needs_restart
  local is_stopped = false -- by Ctrl-C, and more loading would only get stuck again
  ---@param source sg.cli.Source
  local function take(source)
    if is_stopped or not (source.module and package.loaded[source.module]) then
      needs_restart = true
    else
      needs_restart = self:reload(source) or needs_restart
      is_stopped = (source.problem or ""):find(STOPPED, 1, true) == 1
    end
  end
  for _, source in ipairs(saved) do
    take(source)
  end
  -- What did not load may have been waiting for another of those files.
  for _, source in ipairs(list) do
    if source.problem and (saved[2] or source ~= saved[1]) then
      take(source)
    end
  end
  self.faults.needs_restart = needs_restart
  if needs_restart and not is_stopped then
    self:restart()
  end
  local problems = self:load_problems()
  if problems[1] then
    console.report("red", "error", table.concat(problems, "\n"))
  end
  if not self.is_stuck then
    self.faults.latest = nil
  elseif not problems[1] then
    self.is_stuck, self.paused = false, false
  end
end

---Pauses after a tick that Ctrl-C had to stop, since the next would be stuck too.
---@param now number
function Session:review_last_tick(now)
  local was_stuck = self.tick_began ~= nil and now - self.tick_began >= STUCK_SECONDS
  self.tick_began = nil
  if scene.is_open(self.world) then
    self.faults:review(was_stuck)
  end
  if was_stuck then
    self.is_stuck, self.paused, self.steps = true, true, 0
    console.report("yellow", "note", WAITING)
  end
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
  self.faults:expire()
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
    self.faults:note(failure.message(problem))
  end
end

---Does all that is due.
---@return number seconds Until more will be.
function Session:idle()
  local now = system.now()
  self:review_last_tick(now)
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
    faults = new_faults(world),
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
