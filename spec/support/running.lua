-- The test that is running. The specs' helper loads this before any starts.
local busted = require("busted")

local running = {}

local test
local cleanups = {}

busted.subscribe({ "test", "start" }, function(started)
  test = started
  return nil, true
end)

busted.subscribe({ "test", "end" }, function()
  while cleanups[1] do
    table.remove(cleanups)()
  end
  return nil, true
end)

-- Only a test's own `pending` ends it. The one in the busted module declares another test.
function running.pend(reason)
  test.env.pending(reason)
end

-- The last to be added runs first.
function running.at_end(cleanup)
  cleanups[#cleanups + 1] = cleanup
end

return running
