-- A packed game has the module beside it, whichever folder it is started from.
local library = require("jit").os == "Windows" and "/?.dll;" or "/?.so;"
package.cpath = love.filesystem.getSourceBaseDirectory() .. library .. package.cpath

---@param settings table
function love.conf(settings) ---@diagnostic disable-line: duplicate-set-field
  settings.identity, settings.version = "scenegraph-moonlight", "11.4"
  local window = settings.window
  window.title, window.width, window.height, window.resizable = "Moonlight", 1120, 630, true
  window.depth, window.msaa = 24, 4
  settings.modules.audio, settings.modules.sound = false, false
end
