-- In place of a <close> variable, which LuaJIT lacks: `local world = scoped(sg.world())`.
local running = require("spec.support.running")

-- Closes a world, a file or anything with __close when the test ends. Returns its arguments.
return function(value, ...)
  running.at_end(function()
    if getmetatable(value) == "world" then
      value:Close()
    elseif io.type(value) == "file" then
      value:close()
    elseif value and not io.type(value) then
      getmetatable(value).__close(value)
    end
  end)
  return value, ...
end
