-- The rows of saved games and levels.

local contenders = require("contenders")
local report = require("report")

-- The file that a job writes. A run is skipped if it is absent, so this makes an empty one.
local function slot()
  local path = contenders.OUTPUT .. "/slot.glb"
  assert(io.open(path, "w")):close()
  return path
end

---@param sheet bench.Sheet
return function(sheet)
  local size = math.floor(sheet.size / 5)
  local function figure(job, shape, name)
    local made = sheet.figure("saves." .. job, name, shape, size)
    made.input = slot
    return made
  end

  local entities = report.count(size) .. " entities with a collider and a component"
  for _, row in ipairs {
    { "save", "game", "`Save{ Resume = true }` of " .. entities, 5, 20 },
    { "load", "game", "Resuming them", 3, 8 },
    { "save", "level", "Saving them as a level", 2, 4 },
    { "load", "level", "Loading that level", 2, 4 },
  } do
    local job, shape, work, must, aim = row[1], row[2], row[3], row[4], row[5]
    local id = shape .. "/" .. job
    sheet.versus_1_1(id, work, figure(job, shape), must, aim)
    local peak, own = figure(job, shape, "peak_bytes"), figure(job, shape, "world_bytes")
    work = work .. ": peak memory above the world's"
    sheet.row(id .. "/peak", work, "within", peak, own, "the world's own", 2, 1)
  end
  local bytes = figure("save", "game", "file_bytes")
  sheet.row("game/size", "The saved game, for each entity", "bytes", bytes, bytes, "", 280, 150)

  local count = math.max(math.floor(sheet.size / 500), 1)
  local function foxes(name)
    local made = sheet.figure("saves.foxes", name, "fox", count)
    made.input = "../shared/gltf/Fox.glb"
    return made
  end
  local work = ("A quick-save of %s running foxes"):format(report.count(count))
  sheet.versus_1_1("game/foxes", work, foxes(), 5)
  sheet.row("game/foxes/frame", work, "within", foxes(), foxes("frame"), "a 60 Hz frame", nil, 1)
end
