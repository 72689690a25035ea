-- The sample files beside the checkout, which are not ours to ship.
local path = require("pl.path")
local running = require("spec.support.running")

local shared = {}

shared.root = path.abspath("../shared")

-- The path of a sample, such as "gltf/Fox.glb". Call it inside a test. Without the sample the test
-- is pending, or fails if CI is set. But if .ci/run is keeping a list of skipped tests, it is
-- pending in any case, and joins that list.
function shared.path(name)
  local file = shared.root .. "/" .. name
  if not path.exists(file) then
    local reason = ("../shared/%s is absent"):format(name)
    local skipped = os.getenv("SCENEGRAPH_SKIPPED")
    if skipped then
      local list = assert(io.open(skipped, "a"))
      assert(list:write(("%s\t%s\n"):format(running.file_and_name())))
      assert(list:close())
    elseif (os.getenv("CI") or "") ~= "" then
      error(reason .. ", and CI requires it", 2)
    end
    running.pend(reason)
  end
  return file
end

return shared
