-- Runs a world and writes the page that shows the run, within limits that keep the page light.

local console = require "scenegraph.cli.console"
local failure = require "scenegraph.cli.failure"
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
local ENOENT = 2

---Ticks the world. After each frame, what is left of the limits is spread over the ticks to come.
---The first and the last tick are always kept. So is one that fails, if the tick before it was not.
---@param recorder sg.cli.Recorder
---@param ticks integer
---@param run sg.cli.Run Gets the frames and the ticks.
---@return integer? closing_tick
local function record(recorder, ticks, run)
  local frames, bytes, work, due, has_skipped = run.frames, MOST_BYTES, MOST_WORK, 0, false
  ---@param tick integer
  local function keep_if_due(tick)
    run.ticks, has_skipped = tick, tick < due and tick < ticks
    if has_skipped then
      return
    end
    local frame = recorder:capture(tick, tick == ticks)
    local size = (#frame.json - #frame.blobs) * (frame.is_rough and ROUGH_WEIGHT or 1)
    frames[#frames + 1], bytes, work = frame.json, bytes - size, work - frame.work
    local affordable =
      math.min(MOST_FRAMES + 1 - #frames, bytes / size, work / math.max(frame.work, 1))
    due = tick == 0 and 1 or tick + math.ceil((ticks - tick) / math.max(affordable, 1))
  end
  keep_if_due(0)
  local ok, result = pcall(scene.tick, recorder.world, ticks, keep_if_due)
  if not ok and has_skipped and result ~= "interrupted" then
    ticks = run.ticks + 1
    pcall(keep_if_due, ticks) -- the world may be closed, or unreadable
  end
  if not ok then
    error(result, 0)
  end
  return result
end

---An error ends the run, and the frames before it are kept.
---@param world sg.World
---@param ticks integer
---@return sg.cli.Run
local function run_and_record(world, ticks)
  local recorder, run = new_recorder(world), { frames = {}, ticks = 0 }
  local ok, result = pcall(record, recorder, ticks, run)
  recorder:close()
  if not ok and (not run.frames[1] or result == "interrupted") then
    error(result, 0)
  end
  run.notices, run.failure = recorder:notices(), not ok and failure.message(result) or nil
  if ok and result then
    local notice = ("The scene closed its world in tick %s."):format(text.number(result))
    table.insert(run.notices, 1, notice)
  end
  if #run.frames <= run.ticks then
    run.notices[#run.notices + 1] = ("Showing %s of %s; the others ran, but are left out."):format(
      text.number(#run.frames - 1),
      text.count(run.ticks, "tick")
    )
  end
  return run
end

---Whether the file is missing, empty or an earlier page. One that cannot be read may be anything.
---@param path string
---@return boolean
local function may_overwrite(path)
  local file, _, code = io.open(path, "rb")
  if not file then
    return code == ENOENT
  end
  local head = file:read(SNIFFED_BYTES)
  file:close()
  return not head or head:find(page.SIGNATURE, 1, true) ~= nil
end

---Raises unless a page can go to `path`. It replaces an earlier page, and no other file.
---@param path string
function view.check_destination(path)
  if path == "-" then
    return
  end
  output.check_writable(path)
  if system.is_file(path) and not may_overwrite(path) then
    error(path .. " exists and is not a scenegraph page; choose another name, or remove it", 0)
  end
end

---If the run fails, this writes the page of what came before, and then raises.
---@param world sg.World
---@param request {scene: string?, ticks: integer, path: string}
function view.write(world, request)
  local run = run_and_record(world, request.ticks)

  ---@param write sg.cli.Write
  local function produce(write)
    page.write(write, request.scene, run)
  end
  if request.path == "-" then
    output.to_stdout(produce)
  else
    output.to_file(request.path, produce)
  end
  for _, notice in ipairs(run.notices) do
    console.report("yellow", "note", notice)
  end
  if run.failure then
    local shown = request.path == "-" and "The page" or request.path
    console.report("yellow", "note", shown .. " shows the run up to this error.")
    error(run.failure, 0)
  end
end

return view
