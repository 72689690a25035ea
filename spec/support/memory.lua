-- Measures garbage.
local memory = {}

-- The bytes by which the Lua heap grows while `work` runs `times` times (default 100) with the
-- collector stopped. One run comes first, uncounted, to grow stacks and fill caches.
function memory.allocated(work, times)
  collectgarbage()
  collectgarbage("stop")
  local _ <close> = setmetatable({}, {
    __close = function()
      collectgarbage("restart")
    end,
  })
  work()
  local before = collectgarbage("count")
  for _ = 1, times or 100 do
    work()
  end
  return math.tointeger((collectgarbage("count") - before) * 1024)
end

return memory
