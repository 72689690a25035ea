-- Runs a world and writes the page that shows the run, within limits that keep the page light.

local compat = require "scenegraph.compat"
local console = require "scenegraph.cli.console"
local new_recorder = require "scenegraph.cli.viewer.record.recorder"
local output = require "scenegraph.cli.output"
local page = require "scenegraph.cli.viewer.page"
local scene = require "scenegraph.cli.scene"
local system = require "scenegraph.cli.system"
local text = require "scenegraph.cli.text"

local view = {}

local MOST_FRAMES = 3600
local MOST_BYTES = 38e6
---A rough frame counts so many times its size, which holds a crowd's page under 10 MB.
local ROUGH_WEIGHT = 4.5
---Entities read, over all frames. This bounds the time that recording takes.
local MOST_WORK = 1.25e6
local SNIFFED_BYTES = 512

---Ticks the world. After each frame, what is left of the limits is spread over the ticks to come.
---The first and the last tick are always kept.
---@param recorder sg.cli.Recorder
---@param ticks integer
---@return string[] frames
---@return integer? closing_tick
local function record(recorder, ticks)
  local frames, bytes, work, due = {}, MOST_BYTES, MOST_WORK, 0
  ---@param tick integer
  local function keep_if_due(tick)
    if tick < due and tick < ticks then
      return
    end
    local frame = recorder:capture(tick, tick == ticks)
    local size = (#frame.json - frame.mesh_bytes) * (frame.is_rough and ROUGH_WEIGHT or 1)
    frames[#frames + 1], bytes, work = frame.json, bytes - size, work - frame.work
    local affordable =
      math.min(MOST_FRAMES + 1 - #frames, bytes / size, work / math.max(frame.work, 1))
    due = tick == 0 and 1 or tick + math.ceil((ticks - tick) / math.max(affordable, 1))
  end
  keep_if_due(0)
  return frames, scene.tick(recorder.world, ticks, keep_if_due)
end

---@param world sg.World
---@param ticks integer
---@return string[] frames
---@return string[] notices
local function record_with_notices(world, ticks)
  local recorder = new_recorder(world)
  local frames, closing_tick = compat.finally(function()
    recorder:close()
  end, record, recorder, ticks)
  local notices = recorder:notices()
  if closing_tick then
    local notice = ("The scene closed its world in tick %s."):format(text.number(closing_tick))
    table.insert(notices, 1, notice)
    ticks = closing_tick - 1
  end
  if #frames <= ticks then
    notices[#notices + 1] = ("Showing %s of %s; the others ran, but are left out."):format(
      text.number(#frames - 1),
      text.count(ticks, "tick")
    )
  end
  return frames, notices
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
    local file = io.open(path, "rb")
    local head = file and file:read(SNIFFED_BYTES)
    if file then
      file:close()
    end
    if head and not head:find(page.SIGNATURE, 1, true) then
      error(path .. " exists and is not a scenegraph page; choose another name", 0)
    end
  end
end

---@param world sg.World
---@param request {scene: string?, ticks: integer, path: string}
function view.write(world, request)
  local frames, notices = record_with_notices(world, request.ticks)

  ---@param write sg.cli.Write
  local function produce(write)
    page.write(write, request.scene, notices, frames)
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
