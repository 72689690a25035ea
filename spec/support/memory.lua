-- Measures garbage.
local compat = require("scenegraph.compat")
local dialect = require("spec.support.dialect")

local memory = {}

-- The bytes by which the Lua heap grows while `work` runs `times` times (default 100) with the
-- collector stopped. One run comes first, uncounted, to grow stacks and fill caches.
function memory.allocated(work, times)
  collectgarbage()
  collectgarbage("stop")
  local grown = compat.finally(
    function()
      collectgarbage("restart")
    end,
    dialect.interpreted,
    function()
      work()
      local before = collectgarbage("count")
      for _ = 1, times or 100 do
        work()
      end
      return collectgarbage("count") - before
    end
  )
  return math.tointeger(grown * 1024)
end

return memory
