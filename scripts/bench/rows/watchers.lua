-- The rows of watchers.

local report = require("report")

---@param sheet bench.Sheet
return function(sheet)
  local function poll(size)
    return sheet.figure("watchers.poll", "time", "forest", size)
  end
  local work = "Polling 100 changes among " .. report.count(sheet.size)
  sheet.row("poll", work, "within", poll(sheet.size), poll(1000), "among 1,000", 2)

  local filtered = sheet.figure("watchers.filtered")
  local unfiltered = sheet.figure("watchers.filtered", "unfiltered")
  work = "A filtered poll of 200 among 5,000 that moved"
  sheet.row("poll/filtered", work, "faster", filtered, unfiltered, "an unfiltered poll", 5, 15)
end
