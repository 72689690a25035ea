-- The sample files beside the checkout, which are not ours to ship.
local busted = require("busted")
local path = require("pl.path")

local shared = {}

shared.root = path.abspath("../shared")

-- Only a test's own `pending` ends it. The one in the busted module declares another test.
local running
busted.subscribe({ "test", "start" }, function(test)
  running = test
  return nil, true
end)

-- The path of a sample, such as "gltf/Fox.glb". Call it inside a test: without the sample the test
-- is pending, or fails if CI is set.
function shared.path(name)
  local file = shared.root .. "/" .. name
  if not path.exists(file) then
    local reason = ("../shared/%s is absent"):format(name)
    if (os.getenv("CI") or "") ~= "" then
      error(reason .. ", and CI requires it", 2)
    end
    running.env.pending(reason)
  end
  return file
end

return shared
