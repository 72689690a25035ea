-- Runs a world and writes the page that shows the run, within limits that keep the page light.

local console = require "scenegraph.cli.console"
local new_recorder = require "scenegraph.cli.viewer.recorder"
local output = require "scenegraph.cli.output"
local page = require "scenegraph.cli.viewer.page"
local scene = require "scenegraph.cli.scene"
local system = require "scenegraph.cli.system"
local text = require "scenegraph.cli.text"

local view = {}

local MOST_ENTITIES = 20000
local MOST_FRAMES = 3600
local MOST_BYTES = 30e6
-- Entities looked at, over all frames. This bounds the time that recording takes, and keeps an
-- entity's index within the 20 bits that a record has for it.
local MOST_VISITS = 1e6
local SNIFFED_BYTES = 512

---Ticks the world. After each frame, what is left of the limits is spread over the ticks to come.
---The first and the last tick are always kept.
---@param world sg.World
---@param ticks integer
---@return sg.cli.Recorder
---@return integer? closing_tick
local function record(world, ticks)
  local recorder = new_recorder(world, MOST_ENTITIES)
  local first = recorder:capture(0)
  local bytes, visits, due = MOST_BYTES - first.size, MOST_VISITS - first.entities, 1
  local closing_tick = scene.tick(world, ticks, function(tick)
    if tick >= due or tick == ticks then
      local frame = recorder:capture(tick)
      bytes, visits = bytes - frame.size, visits - frame.entities
      local affordable = math.min(
        MOST_FRAMES + 1 - #recorder.frames,
        bytes / math.max(frame.size, 1),
        visits / math.max(frame.entities, 1)
      )
      due = tick + math.ceil((ticks - tick) / math.max(affordable, 1))
    end
  end)
  return recorder, closing_tick
end

---@param recorder sg.cli.Recorder
---@param ticks integer
---@param closing_tick integer?
---@return string[]
local function notices_for(recorder, ticks, closing_tick)
  local notices = {}
  if closing_tick then
    notices[1] = ("The scene closed its world in tick %s."):format(text.number(closing_tick))
    ticks = closing_tick - 1
  end
  if recorder.largest_scene > MOST_ENTITIES then
    local format = "Showing %s of %s; the deepest and the last added are left out."
    notices[#notices + 1] = format:format(
      text.number(MOST_ENTITIES),
      text.count(recorder.largest_scene, "entity", "entities")
    )
  end
  if #recorder.frames <= ticks then
    notices[#notices + 1] = ("Showing %s of %s; the others ran, but are left out."):format(
      text.number(#recorder.frames - 1),
      text.count(ticks, "tick")
    )
  end
  return notices
end

---Raises unless a page can go to `path`. It replaces an earlier page, or an HTML file that the user
---named, but never a scene that was named by mistake.
---@param path string
---@param is_default boolean?
function view.check_destination(path, is_default)
  if path == "-" then
    return
  end
  output.check_writable(path)
  if system.is_file(path) and (is_default or not path:lower():find("%.html?$")) then
    local file <close> = io.open(path, "rb")
    local head = file and file:read(SNIFFED_BYTES)
    if head and not head:find(page.SIGNATURE, 1, true) then
      error(path .. " exists and is not a scenegraph page; choose another name", 0)
    end
  end
end

---@param world sg.World
---@param request {scene: string?, ticks: integer, path: string}
function view.write(world, request)
  local recorder, closing_tick = record(world, request.ticks)
  local notices = notices_for(recorder, request.ticks, closing_tick)
  local title = text.escape(request.scene and request.scene:match("[^/]*$") or "world")

  ---@param write sg.cli.Write
  local function produce(write)
    page.write(write, recorder, title, notices)
  end
  if request.path == "-" then
    output.to_stdout(produce)
  else
    output.to_file(request.path, produce)
  end
  for _, notice in ipairs(notices) do
    console.report("yellow", "note", notice)
  end
end

return view
