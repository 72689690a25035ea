-- Writes the rows that a user would look for into docs/performance.md, without their targets.

local inputs = require("inputs")
local report = require("report")

local PAGE, CHART = "docs/performance.md", "docs/performance.svg"
local PICTURE = "![The time that scenegraph and its peers take for the same work](performance.svg)"

local ROWS = {
  "update/tables",
  "update/luajit",
  "update/three",
  "frame/tables",
  "frame/luajit",
  "position/tables",
  "position/luajit",
  "luajit/position",
  "luajit/forward",
  "luajit/steer",
  "hooks/10000/plain",
  "luajit/hooks",
  "birth/10000/plain",
  "routines/tick/10000",
  "tweens/hook",
  "ray/embree",
  "overlap/bullet",
  "characters/bullet_walkers",
  "go_to/crowd",
  "find_path/detour",
  "foxes/three",
  "load/three",
  "rollback",
  "bytes/forest/named",
  "bytes/component/100000",
}

local publish = {}

---@param id string a row's
---@return boolean
function publish.shows(id)
  return ("," .. table.concat(ROWS, ",") .. ","):find("," .. id .. ",", 1, true) ~= nil
end

---@param cells_of table<string, string[]>
---@return string
local function table_of(cells_of)
  local lines = { { "Work", "scenegraph", "Beside", "It takes", "Result" } }
  for i, id in ipairs(ROWS) do
    local cells = assert(cells_of[id], "the benchmark has no row called " .. id)
    assert(cells[#cells] ~= "skipped", id .. " was skipped")
    lines[i + 1] = table.move(cells, 1, #lines[1], 1, {})
    lines[i + 1][5] = cells[5]:gsub("x$", "x the time")
  end
  return report.markdown(lines)
end

---Replaces what lies between <!-- NAME --> and <!-- /NAME --> for the hardware, rows and chart.
---@param hardware string
---@param cells_of table<string, string[]> by the id of a row
---@param svg string
---@return string written
function publish.write(hardware, cells_of, svg)
  local file = assert(io.open(PAGE))
  local page = file:read("*a")
  file:close()
  for name, text in pairs { hardware = hardware, rows = table_of(cells_of), chart = PICTURE } do
    local before, after =
      page:match("^(.*<!%-%- " .. name .. " %-%->\n).*(<!%-%- /" .. name .. " .*)$")
    assert(before, PAGE .. " has no marks for its " .. name)
    page = before .. "\n" .. text .. "\n\n" .. after
  end
  return inputs.write(PAGE, page) .. " and " .. inputs.write(CHART, svg)
end

return publish
