-- The sample files beside the checkout, which are not ours to ship.
local path = require("pl.path")
local running = require("spec.support.running")

local shared = {}

shared.root = path.abspath("../shared")

-- The path of a sample, such as "gltf/Fox.glb". Call it inside a test: without the sample the test
-- is pending, or fails if CI is set.
function shared.path(name)
  local file = shared.root .. "/" .. name
  if not path.exists(file) then
    local reason = ("../shared/%s is absent"):format(name)
    if (os.getenv("CI") or "") ~= "" then
      error(reason .. ", and CI requires it", 2)
    end
    running.pend(reason)
  end
  return file
end

return shared
