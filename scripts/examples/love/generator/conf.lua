---@param settings table
function love.conf(settings)
  local modules = settings.modules
  modules.window, modules.graphics, modules.audio, modules.sound = false, false, false, false
end
