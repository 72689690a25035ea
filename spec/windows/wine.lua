-- Runs what `make windows` built, under Wine.
local shell = require("spec.support.shell")

local wine = { BUILD = shell.build .. "/windows" }
wine.KIT = wine.BUILD .. "/kit"

-- A path as Windows sees it, on the drive that Wine gives to the whole file system.
function wine.path(path)
  return "Z:" .. path:gsub("/", "\\")
end

local function environment(more)
  local variables = {
    WINEPREFIX = wine.BUILD .. "/wine",
    WINEDEBUG = "-all",
    WINEDLLOVERRIDES = "mscoree,mshtml=", -- or a new prefix offers to download these
    WINEPATH = wine.path(wine.KIT .. "/bin"),
    DISPLAY = false,
    LC_ALL = "C.UTF-8",
    LUA_PATH_5_4 = wine.path(shell.root .. "/lua/?.lua;") .. wine.path(shell.root .. "/?.lua"),
    LUA_CPATH_5_4 = wine.path(wine.BUILD .. "/?.dll"),
  }
  for name, value in pairs(more or {}) do
    variables[name] = value
  end
  return variables
end

-- Wine's own programs outlive the one that starts them, and must not hold on to our pipes.
function wine.start()
  shell.output('mkdir -p "$WINEPREFIX" && { wineserver -p60; wineboot; } >/dev/null 2>&1', {
    env = environment(),
  })
end

function wine.stop()
  shell.run("wineserver -k", { env = environment() })
end

-- As shell.output, with Windows' line ends made plain. A program that hangs fails.
function wine.output(words, options)
  options = options or {}
  local settings = { cwd = options.cwd, input = options.input, env = environment(options.env) }
  local command = table.move(words, 1, #words, 4, { "timeout", "300", "wine" })
  return (shell.output(command, settings):gsub("\r\n", "\n"))
end

-- The same for lua.exe.
function wine.lua(arguments, options)
  return wine.output(
    table.move(arguments, 1, #arguments, 2, { wine.KIT .. "/bin/lua.exe" }),
    options
  )
end

return wine
