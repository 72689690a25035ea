-- It only prints, so it needs no window.
function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "physics" or name == "event" or name == "timer"
  end
end
