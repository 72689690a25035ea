-- Joins page.html, the files that it names and a recording into one page.

local json = require "scenegraph.cli.json"

local page = {}

---Near the top of every page.
page.SIGNATURE = '<meta name="generator" content="scenegraph">'

local FOLDER = debug.getinfo(1, "S").source:match("^@(.*/)")
local RECORDING_PLACE = "<!-- recording -->"
local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

---Two base 64 digits for each 12 bits.
local DIGIT_PAIRS = {}
for bits = 0, 4095 do
  DIGIT_PAIRS[bits] = string.char(DIGITS:byte((bits >> 6) + 1), DIGITS:byte((bits & 63) + 1))
end

---@param bytes string
---@return string
local function base64(bytes)
  local padding = -#bytes % 3
  local padded, parts = bytes .. ("\0"):rep(padding), {}
  for group = 1, #padded // 3 do
    local a, b, c = padded:byte(3 * group - 2, 3 * group)
    parts[2 * group - 1] = DIGIT_PAIRS[a << 4 | b >> 4]
    parts[2 * group] = DIGIT_PAIRS[(b & 15) << 8 | c]
  end
  return table.concat(parts):sub(1, -1 - padding) .. ("="):rep(padding)
end

---@param name string
---@return string
local function read_asset(name)
  local file <close> = assert(io.open(FOLDER .. name, "rb"))
  return file:read("a")
end

---@param html string
---@return string
local function inline_assets(html)
  html = html:gsub('<link rel="stylesheet" href="(.-)">', function(name)
    return "<style>\n" .. read_asset(name) .. "</style>"
  end)
  html = html:gsub('<script src="(.-)"></script>', function(name)
    return "<script>\n" .. read_asset(name) .. "</script>"
  end)
  return html
end

---All that comes from the scene is in one block of JSON, which holds no `<`.
---@param write sg.cli.Write
---@param recorder sg.cli.Recorder
---@param title string
---@param notices string[]
function page.write(write, recorder, title, notices)
  local html = inline_assets(read_asset("page.html"))
  local start, stop = html:find(RECORDING_PLACE, 1, true)
  write(html:sub(1, start - 1), '<script type="application/json" id="recording">\n')
  write('{"title":', json.string(title), ',"notices":', json.encode(notices))
  write(',"entityCount":', json.number(recorder.track_count))
  write(',"descriptions":[\n', table.concat(recorder.descriptions, ",\n"), '],"frames":[')
  for index, frame in ipairs(recorder.frames) do
    write(
      index > 1 and ",\n" or "\n",
      ('{"tick":%d,"time":%s,'):format(frame.tick, json.number(frame.time))
    )
    write('"bytes":"', base64(frame.bytes), '"}')
  end
  write("]}\n</script>", html:sub(stop + 1))
end

return page
