-- The rows of timers and tweens.

local report = require("report")

---@param sheet bench.Sheet
return function(sheet)
  local count = math.floor(sheet.size / 10)
  local function figure(job, name)
    return sheet.figure(job, name, "forest", count)
  end

  local work = report.count(count) .. " timers, 1% due a tick"
  local ours, alone = figure("timing.timers"), figure("timing.timers", "alone")
  sheet.row("timers", work, "within", ours, alone, "those due alone", 2, 1.2)

  sheet.contender("hook", { title = "a hook", tolerance = 1e-9 })
  work = report.count(count) .. " tweens"
  sheet.versus("tweens", work, figure("timing.tweens"), { "hook", 10 })
  sheet.versus_1_1("tweens", work, figure("timing.tweens"))
end
