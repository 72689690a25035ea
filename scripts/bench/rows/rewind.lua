-- The rows of snapshots.

local report = require("report")

---@param sheet bench.Sheet
return function(sheet)
  local size = math.floor(sheet.size / 10)
  local function figure(job, name)
    return sheet.figure("rewind." .. job, name, "forest", size)
  end

  local memcpy, allowance = figure("entities", "memcpy"), figure("components", "allowance")
  for _, call in ipairs { "Snapshot", "Restore" } do
    local id, work = call:lower(), ("`%s` of %s entities"):format(call, report.count(size))
    sheet.row(id, work, "within", figure("entities", id), memcpy, "a `memcpy`", 3, 1.5)
    sheet.versus_1_1(id, work, figure("entities", id))
    local against = "three `memcpy`s and a loop by hand"
    work = work .. ", a tenth with a component"
    sheet.row(id .. "/fields", work, "within", figure("components", id), allowance, against, 1)
    sheet.versus_1_1(id .. "/fields", work, figure("components", id))
    work = ("`%s` of %s entities with a collider and a component"):format(
      call,
      report.count(2 * size)
    )
    sheet.versus_1_1(id .. "/units", work, sheet.figure("rewind.units", id, "forest", 2 * size))
  end
  local garbage = figure("components", "garbage_bytes")
  sheet.row("snapshot/garbage", "Their garbage", "bytes", garbage, garbage, "", 0)

  size = math.floor(size / 10)
  local work = ("A snapshot, a restore and 8 ticks of %s balls"):format(report.count(size))
  sheet.row(
    "rollback",
    work,
    "within",
    figure("rollback"),
    figure("rollback", "tick"),
    "a tick",
    14,
    10
  )
end
