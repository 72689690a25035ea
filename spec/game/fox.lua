-- Checks the picture of Fox.glb, which is orange only by its texture and moves only by its skin.
local pilot = require("pilot")

local function orange(r, g, b)
  return r > 1.15 * g and g > 1.3 * b
end

local first = pilot.picture("fox")
pilot.expect("orange", pilot.share(first, orange), 0.02, 0.2)
pilot.press("space")
pilot.press("space")
pilot.hold("", 0.5)
local BELOW_THE_TEXT = { 0, 0.25, 1, 1 }
pilot.expect("the change", pilot.difference(first, pilot.picture("run"), BELOW_THE_TEXT), 0.02, 0.2)
print("drawn")
