-- Joins page/index.html, the files that it names and a recording into one page.

local json = require "scenegraph.cli.json"
local text = require "scenegraph.cli.text"

local page = {}

---Near the top of every page.
page.SIGNATURE = '<meta name="generator" content="scenegraph">'

local FOLDER = debug.getinfo(1, "S").source:match("^@(.*[/\\])") .. "page/"
local RECORDING_PLACE = "<!-- recording -->"

---@param name string
---@return string
local function read_asset(name)
  local file = assert(io.open(FOLDER .. name, "rb"))
  local content = file:read("*a")
  file:close()
  return content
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
---@param scene_path string?
---@param notices string[]
---@param frames string[]? Without them the page is live, and asks its server.
function page.write(write, scene_path, notices, frames)
  local html = read_asset("index.html")
  html = inline_assets(frames and html or html:gsub("connect%-src 'none'", "connect-src 'self'"))
  local start, stop = html:find(RECORDING_PLACE, 1, true)
  local title = text.escape(scene_path and scene_path:match("[^/]*$") or "world")
  write(html:sub(1, start - 1), '<script type="application/json" id="recording">\n')
  write('{"title":', json.string(title), ',"notices":', json.encode(notices))
  write(',"live":', tostring(not frames), ',"frames":[')
  for index, frame in ipairs(frames or {}) do
    write(index > 1 and ",\n" or "\n", frame)
  end
  write("]}\n</script>", html:sub(stop + 1))
end

return page
