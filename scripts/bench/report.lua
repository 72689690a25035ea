-- Judges figures against their targets, and words them as Markdown tables that line up as text.

local report = {}

---@param number integer
---@return string
function report.count(number)
  return (tostring(number):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---Three significant digits, or all the whole ones.
---@param number number
---@return string
function report.digits(number)
  if number >= 999.5 then
    return report.count(math.floor(number + 0.5))
  end
  return string.format(number > 0 and number < 0.001 and "%.5f" or "%.3g", number)
end

local function scaled(value, step, units)
  local unit = 1
  while value >= step and units[unit + 1] do
    value, unit = value / step, unit + 1
  end
  return report.digits(value) .. " " .. units[unit]
end

---@param seconds number
---@return string
function report.time(seconds)
  return scaled(seconds * 1e9, 1000, { "ns", "µs", "ms", "s" })
end

local function is_bytes(name)
  return name:find("bytes") or name == "counted" or name == "resident"
end

---@param figures bench.Figures
---@param name string
---@return string
function report.figure(figures, name)
  if figures.failed or figures.skipped then
    return figures.failed and "FAILED" or "skipped: " .. figures.skipped
  end
  local value = assert(figures[name], "the job gives no figure called " .. name)
  return is_bytes(name) and scaled(value, 1000, { "B", "kB", "MB" }) or report.time(value)
end

local function word(kind, value)
  if not value then
    return ""
  elseif kind == "share" then
    return report.digits(value * 100) .. "%"
  elseif kind == "bytes" then
    return report.digits(value) .. " B"
  end
  return report.digits(value) .. (kind == "faster" and "x as fast" or "x")
end

-- Two runs of one build differ by this much, so it does not count as slower.
local LEVEL = 0.95

local function verdict(row, result)
  local function meets(target)
    return row.kind == "faster" and result >= target or row.kind ~= "faster" and result <= target
  end
  if not row.must then
    return row.kind == "faster" and result < 1 and "peer wins" or ""
  elseif not meets(row.must) then
    return row.other.who == "base" and row.must == 1 and result >= LEVEL and "level" or "MISSED"
  end
  return row.aim and meets(row.aim) and "aim met" or "met"
end

local function target(kind, value)
  if not value then
    return ""
  end
  return kind == "faster" and "≥ " .. value .. "x" or "≤ " .. word(kind, value)
end

report.HEADINGS = { "Work", "Ours", "Against", "", "Result", "Must", "Aim", "" }

---A cell for each of HEADINGS; the last is the verdict.
---@param row bench.Row
---@param ours bench.Figures
---@param other bench.Figures
---@return string[]
function report.cells(row, ours, other)
  local a, b, result = ours[row.ours.name], other[row.other.name], nil
  if a and b and row.kind == "bytes" then
    result = math.max(a, b)
  elseif a and b and b > 0 then
    result = row.kind == "faster" and b / a or a / b
  end
  return {
    row.work,
    report.figure(ours, row.ours.name),
    row.against,
    row.other == row.ours and "" or report.figure(other, row.other.name),
    (word(row.kind, result):gsub("fast", is_bytes(row.ours.name) and "small" or "fast")),
    target(row.kind, row.must),
    target(row.kind, row.aim),
    result and verdict(row, result) or (ours.failed or other.failed) and "FAILED" or "skipped",
  }
end

---@param cells string[]
---@param widths integer[]
---@return string
function report.line(cells, widths)
  local padded = {}
  for i, cell in ipairs(cells) do
    padded[i] = cell .. string.rep(" ", (widths[i] or 0) - #cell:gsub("[\128-\191]", ""))
  end
  return "| " .. table.concat(padded, " | ") .. " |"
end

---@param lines string[][] the headings, then the rows
---@return string
function report.markdown(lines)
  local text = {}
  for i, cells in ipairs(lines) do
    text[i] = report.line(cells, {})
  end
  table.insert(text, 2, "|" .. string.rep("---|", #lines[1]))
  return table.concat(text, "\n")
end

local function first_line(command)
  local pipe = assert(io.popen(command .. " 2>/dev/null"))
  local line = pipe:read("*l")
  pipe:close()
  return line or "unknown"
end

---@return string
function report.hardware()
  local three = [[node -p 'require(process.env.NODE_PATH + "/three/package.json").version']]
  return string.format(
    "%s, %s cores, the `%s` kernel; %s, `%s`; %s; %s; three.js %s on Node %s.",
    first_line("sed -n 's/^model name[^:]*: //p' /proc/cpuinfo"),
    first_line("getconf _NPROCESSORS_ONLN"),
    require("scenegraph").world():Stats().Kernel,
    first_line("$CC --version"):gsub(" %b()", ""),
    os.getenv("CFLAGS"),
    first_line(arg[-1] .. " -v"):match("^%S+ ?%S*"),
    first_line("luajit -v"):match("^%S+ ?%S*"),
    first_line(three),
    first_line("node --version")
  )
end

return report
