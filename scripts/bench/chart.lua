-- Draws the main results as an SVG: a panel of bars for each piece of work, on linear scales.

local contenders = require("contenders")
local report = require("report")

-- Each panel takes the rows whose id is its key and a contender.
local PANELS = {
  { "update", "Update, everything moved (per entity)" },
  { "frame", "Move all through a group, then Update (per entity)" },
  { "render", "Render matrices (per entity)" },
  { "load", "Load the forest from glTF" },
  { "foxes", "A frame of running foxes" },
  { "hooks/10000", "A tick of 10,000 hooks (per hook)" },
  { "position", "Set a local position, read the global" },
  { "spawn", "Spawn" },
  { "clone", "Clone 100 entities" },
  { "find", "Find, five steps" },
}
local FIRST_COLUMN = 5

local MARGIN, COLUMN, LABEL, BAR, LINE, TOP = 20, 430, 118, 225, 20, 68

local HEAD = [[
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%d" role="img"
  font-family="system-ui, sans-serif" font-size="12" fill="#1f2328">
<title>The time that scenegraph and its peers take for the same work</title>
<rect width="100%%" height="100%%" rx="6" fill="#fff"/>
<text x="20" y="32" font-size="16" font-weight="bold">%s</text>
]]

local chart = {}

---@param id string a row's
---@return boolean
function chart.shows(id)
  for _, panel in ipairs(PANELS) do
    if id:match("^(.*)/") == panel[1] and not id:find("/base$") then
      return true
    end
  end
  return false
end

local function bars_of(key, rows)
  local bars = {}
  local function add(figure)
    local time = contenders.figures(figure)[figure.name]
    bars[#bars + 1] = time and { who = figure.who, time = time }
  end
  for _, row in ipairs(rows) do
    if row.id == key .. "/" .. row.other.who and chart.shows(row.id) then
      if #bars == 0 then
        add(row.ours)
      end
      add(row.other)
    end
  end
  table.sort(bars, function(a, b)
    return a.time < b.time
  end)
  return bars
end

local function draw_panel(parts, title, bars, x, y)
  local function add(format, ...)
    parts[#parts + 1] = format:format(...)
  end
  add('<text x="%d" y="%d" font-size="13" font-weight="bold">%s</text>', x, y, title)
  for i, bar in ipairs(bars) do
    local ours, base, left = bar.who == "ours", y + i * LINE, x + LABEL
    local width = math.max(1, math.floor(BAR * bar.time / bars[#bars].time + 0.5))
    add(ours and '<g fill="#0969da" font-weight="bold">' or "<g>")
    add('<text x="%d" y="%d">%s</text>', x, base, contenders.title(bar.who))
    local fill = ours and "" or ' fill="#afb8c1"'
    add('<rect x="%d" y="%d" width="%d" height="14"%s/>', left, base - 11, width, fill)
    add('<text x="%d" y="%d">%s</text></g>', left + width + 6, base, report.time(bar.time))
  end
  return y + (#bars + 2) * LINE
end

---@param rows bench.Row[] those that were run
---@param size integer
---@return string
function chart.draw(rows, size)
  local parts, bottoms = {}, { TOP, TOP }
  for i, panel in ipairs(PANELS) do
    local bars, column = bars_of(panel[1], rows), i <= FIRST_COLUMN and 1 or 2
    if #bars > 0 then
      local x = MARGIN + (column - 1) * COLUMN
      bottoms[column] = draw_panel(parts, panel[2], bars, x, bottoms[column])
    end
  end
  local width, height = MARGIN + 2 * COLUMN, math.max(bottoms[1], bottoms[2]) - LINE
  local title = "Time in a world of " .. report.count(size) .. " entities; shorter is faster"
  return HEAD:format(width, height, width, title) .. table.concat(parts, "\n") .. "\n</svg>\n"
end

return chart
