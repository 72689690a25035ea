-- `make bench`: runs the chosen rows, prints each as it finishes, and writes the results.
-- docs/building.md describes the settings, which come in the environment.

package.path = "scripts/bench/?.lua;" .. package.path
package.cpath = assert(os.getenv("BENCH_BUILD"), "run `make bench`") .. "/?.so"

local chart = require("chart")
local contenders = require("contenders")
local inputs = require("inputs")
local make_rows = require("sheet")
local publish = require("publish")
local report = require("report")

local FLOAT32_EPSILON = 2 ^ -23
local SHAPES = { "forest", "random", "skeletons", "wide", "chain" }
local ON_EVERY_SCENE =
  { "ours", "avx2", "portable", "copy", "scalar", "cglm", "luajit", "three", "tables" }

local function stop(message)
  io.stderr:write("bench: ", message, "\n")
  os.exit(1)
end

local function setting(name)
  local value = os.getenv(name)
  return value ~= "" and value or nil
end

local function parse_count(text, least)
  local size = text:find("^%d+$") and tonumber(text)
  if not size or size < least then
    stop(string.format("'%s' is not a whole number from %d up", text, least))
  end
  return size
end

local size, sizes = parse_count(setting("SIZE") or "100000", 1000), {}
local default_sizes = table.concat({ math.floor(size / 10), size, size * 10 }, ",")
for text in (setting("SIZES") or default_sizes):gmatch("[^%s,]+") do
  sizes[#sizes + 1] = parse_count(text, 100)
end
local runs = parse_count(setting("RUNS") or "1", 1)
for _, name in ipairs { "ONLY", "SIZE", "SIZES", "QUICK" } do
  if setting("PUBLISH") and setting(name) then
    stop("PUBLISH cannot go with " .. name)
  end
end

local areas = {}
for file in assert(setting("BENCH_ROWS")):gmatch("([%w_]+)%.lua") do
  areas[#areas + 1] = file
end

local function is_chosen(id, area)
  if setting("PUBLISH") == "only" then
    return publish.shows(id) or chart.shows(id)
  end
  for pattern in (setting("ONLY") or "."):gmatch("[^%s,]+") do
    if pattern == area or id:find(pattern) then
      return true
    end
  end
  return false
end

local failures = {}

local function figures_of(run)
  local figures = contenders.figures(run)
  if figures.failed and not failures[figures] then
    failures[figures], failures[#failures + 1] = true, figures.failed
  end
  return figures
end

-- A table whose lines are printed as they are added, each after its id.
local function live_table(headings, widths)
  local lines = { headings }
  local function show(id, cells)
    print(string.format("%-34s %s", id, report.line(cells, widths)))
    io.stdout:flush()
  end
  return lines,
    function(id, cells)
      if #lines == 1 then
        print()
        show("", headings)
      end
      lines[#lines + 1] = cells
      show(id, cells)
    end
end

local function chosen_rows()
  local chosen = {}
  for _, row in ipairs(make_rows(size, areas)) do
    chosen[#chosen + 1] = is_chosen(row.id, row.area) and row or nil
  end
  return chosen
end

local function run_rows(rows)
  local lines, add = live_table(report.HEADINGS, { 44, 10, 17, 8, 14, 7, 7, 9 })
  local missed, cells_of = {}, {}
  for _, row in ipairs(rows) do
    -- By turns, so that a busy moment does not fall on one side alone.
    for times = 1, runs do
      contenders.figures(row.ours, times)
      contenders.figures(row.other, times)
    end
    local cells = report.cells(row, figures_of(row.ours), figures_of(row.other))
    add(row.id, cells)
    cells_of[row.id] = cells
    missed[#missed + 1] = cells[#cells] == "MISSED" and row.id or nil
  end
  return lines, missed, cells_of
end

local function run_scenes()
  local headings, widths = { "Scene", "Entities" }, { 9, 9 }
  for i, who in ipairs(ON_EVERY_SCENE) do
    headings[i + 2] = contenders.title(who)
    widths[i + 2] = math.max(8, #headings[i + 2])
  end
  local lines, add = live_table(headings, widths)
  for _, shape in ipairs(SHAPES) do
    for _, count in ipairs(sizes) do
      local id, cells = "scenes/" .. shape .. "/" .. count, { shape, report.count(count) }
      if is_chosen(id) then
        for i, who in ipairs(ON_EVERY_SCENE) do
          local run = { who = who, job = "update.full", shape = shape, size = count }
          if who == "cglm" and shape == "chain" then
            run.tolerance = count * FLOAT32_EPSILON -- its rounding adds up level by level
          end
          cells[i + 2] = report.figure(figures_of(run), "time")
        end
        add(id, cells)
      end
    end
  end
  return lines
end

local rows = chosen_rows()
if setting("LIST") then
  for _, row in ipairs(rows) do
    print(string.format("%-12s %-36s %s", row.area, row.id, row.work))
  end
  return
end

local started, hardware = os.time(), report.hardware()
print(hardware)
local row_lines, missed, cells_of = run_rows(rows)
local scene_lines = run_scenes()
if #row_lines == 1 and #scene_lines == 1 then
  stop("no row matches ONLY; LIST=1 shows their names")
end

local svg = chart.draw(rows, size)
local text =
  table.concat({ hardware, report.markdown(row_lines), report.markdown(scene_lines) }, "\n\n")
print("\nMissed: " .. (#missed > 0 and table.concat(missed, " ") or "none"))
print(
  string.format(
    "Took %d s. Wrote %s and %s",
    os.time() - started,
    inputs.write(contenders.OUTPUT .. "/results.md", text .. "\n"),
    inputs.write(contenders.OUTPUT .. "/chart.svg", svg)
  )
)
if #failures > 0 then
  stop(table.concat(failures, "\nbench: "))
elseif setting("PUBLISH") then
  print("Published " .. publish.write(hardware, cells_of, svg))
end
