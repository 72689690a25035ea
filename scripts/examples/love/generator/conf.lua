---@param settings table
function love.conf(settings) ---@diagnostic disable-line: duplicate-set-field
  local modules = settings.modules
  modules.window, modules.graphics, modules.audio, modules.sound = false, false, false, false
end
