-- The rows of animated characters, each from `Tick` to render matrices.

local report = require("report")

---@param sheet bench.Sheet
return function(sheet)
  local count = math.max(math.floor(sheet.size / 100), 1)
  local function figure(job, name)
    local made = sheet.figure("animation." .. job, name, "fox", count)
    made.input = "../shared/gltf/Fox.glb"
    return made
  end

  local foxes = report.count(count) .. " foxes"
  sheet.versus_1_0("crowd", foxes .. " running, to render matrices", figure("run"), 2, 3)
  local work = foxes .. " blending two clips, with new weights in each tick"
  sheet.row("crowd/blend", work, "within", figure("blend"), figure("run"), "one clip", 2.2, 1.7)
  local run, blend = figure("run", "garbage_bytes"), figure("blend", "garbage_bytes")
  sheet.row("crowd/garbage", "Their garbage in ten ticks", "bytes", run, blend, "", 0)
end
