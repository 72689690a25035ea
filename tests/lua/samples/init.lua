-- Each area has good `calls` of its functions, an `extend(names)` that adds what they need to the
-- fixture, and the names of its `objects`, one of each userdata type.
local areas = {}
for name in
  ("tasks tweens watchers space characters navigation meshes animation files snapshots"):gmatch(
    "%S+"
  )
do
  areas[#areas + 1] = require("tests.lua.samples." .. name)
end
return areas
