-- The rows of built-in components.

local report = require("report")

---@param sheet bench.Sheet
return function(sheet)
  local size = math.floor(sheet.size / 5)
  for _, row in ipairs {
    { "add", "Spawning %s entities with a collider" },
    { "access", "Reading and assigning a light's `Intensity` %s times" },
  } do
    local figure = sheet.figure("builtins." .. row[1], nil, "forest", size)
    sheet.versus_1_1("builtins/" .. row[1], row[2]:format(report.count(size)), figure)
  end
end
