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

-- The test's file, and its name after those of the blocks around it.
function running.file_and_name()
  local name, block = test.name, busted.parent(test)
  while block.descriptor ~= "file" do
    name, block = block.name .. " " .. name, busted.parent(block)
  end
  return block.name, name
end

-- The last to be added runs first.
function running.at_end(cleanup)
  cleanups[#cleanups + 1] = cleanup
end

return running
