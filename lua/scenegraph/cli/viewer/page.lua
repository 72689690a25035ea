-- Joins page/index.html, the files that it names and a recording into one page.

local failure = require "scenegraph.cli.failure"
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

---@class sg.cli.Run
---@field notices string[]
---@field frames string[]
---@field ticks integer How many ended well.
---@field failure string? The error that ended it.

---All that comes from the scene is in one block of JSON, which holds no `<`.
---@param write sg.cli.Write
---@param scene_path string?
---@param run sg.cli.Run? Without it the page is live, and asks its server.
function page.write(write, scene_path, run)
  local html = read_asset("index.html")
  html = inline_assets(run and html or html:gsub("connect%-src 'none'", "connect-src 'self'"))
  local start, stop = html:find(RECORDING_PLACE, 1, true)
  local about = {
    title = text.escape(scene_path and scene_path:match("[^/\\]*$") or "world"),
    live = not run,
    notices = run and run.notices or {},
    failure = run and run.failure and text.escape_lines(failure.without_folders(run.failure)),
  }
  write(html:sub(1, start - 1), '<script type="application/json" id="recording">\n')
  write(json(about):sub(1, -2), ',"frames":[')
  for index, frame in ipairs(run and run.frames or {}) do
    write(index > 1 and ",\n" or "\n", frame)
  end
  write("]}\n</script>", html:sub(stop + 1))
end

return page
