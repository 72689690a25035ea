-- It only prints, so it needs no window.
---@param settings table
function love.conf(settings) ---@diagnostic disable-line: duplicate-set-field
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "physics" or name == "event" or name == "timer"
  end
end
