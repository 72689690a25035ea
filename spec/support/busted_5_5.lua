-- Starts busted under Lua 5.5, for which Debian has no packages. It borrows those for Lua 5.4, and
-- supplies what they need of C: lfs is built by scripts/make/luas.mk, and the rest is below.
local BORROWED = "/usr/share/lua/5.4/?.lua;/usr/share/lua/5.4/?/init.lua"

-- Lua 5.5 forbids assigning to a loop's variable, so the loop gets a local of the same name.
local function load_mended(path)
  local lines = {}
  for line in io.lines(path) do
    lines[#lines + 1] = line
  end
  while true do
    local chunk, problem = load(table.concat(lines, "\n"), "@" .. path)
    if chunk then
      return chunk
    end
    local at, name = problem:match(":(%d+): attempt to assign to const variable '([%w_]+)'")
    at = tonumber((assert(at, problem)))
    while not lines[at]:find("%f[%w]for%s+" .. name .. "%f[^%w_]") do
      at = at - 1
    end
    local mended, count =
      lines[at]:gsub("%f[%w]do%f[%W]", ("do local %s = %s"):format(name, name), 1)
    lines[at] = assert(count == 1 and mended, problem)
  end
end

local STAND_INS = {
  ["term.core"] = function()
    return { isatty = require("scenegraph.lineedit").is_terminal }
  end,
  ["system.core"] = function()
    local now = require("scenegraph.lineedit").now
    local function sleep(seconds)
      os.execute(("sleep %f"):format(seconds))
    end
    return { gettime = now, monotime = now, sleep = sleep }
  end,
}

table.insert(package.searchers, function(name)
  local path = package.searchpath(name, BORROWED)
  return STAND_INS[name] or path and load_mended(path), path
end)

require("busted.runner")({ standalone = false })
