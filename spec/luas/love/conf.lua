-- luacheck: globals love
function love.conf(settings)
  settings.modules.audio, settings.modules.sound = false, false
  settings.window.width, settings.window.height = 64, 64
end
