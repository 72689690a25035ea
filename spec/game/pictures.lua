-- Checks the game's picture, and that each thing which the renderer can do shows in it.
local level = require("level")
local pilot = require("pilot")
local play = require("play")
local sg = require("scenegraph")

local expect, share = pilot.expect, pilot.share
local world, cast = play.World, level.cast(play.World)

local HERO, BANNERS = { 0.45, 0.5, 0.55, 0.76 }, { 0.4, 0.08, 0.6, 0.25 }
local LAWN, PATH = { 0.7, 0.6, 1, 0.85 }, { 0.4, 0.78, 0.6, 0.88 }

local function red(r, g, b)
  return r > 1.7 * g and r > 1.3 * b
end

local function green(r, g, b)
  return g > r and g > b
end

local function take(name)
  world:GetSimulationEntity():ResetInterpolation() -- so that an edit between ticks shows in full
  return pilot.picture(name)
end

pilot.hold("", 1)
pilot.hold("w", 1)
local picture = take("game")
expect("green on the lawn", share(picture, green, LAWN), 0.8, 1)
expect("green on the path", share(picture, green, PATH), 0)
expect("the red of the scarf", share(picture, red, HERO), 0.005, 0.1)
expect("the red of the banners", share(picture, red, BANNERS), 0.1, 0.4)

-- The path is one flat colour but for its texture.
local function joint(r, _, _, x, y)
  return picture:getPixel(x, y - 2) - r > 0.04
end
expect("the joints of the paving", share(picture, joint, PATH), 0.03, 0.4)

-- Each of these changes its own part of the picture, and leaves the path alone.
cast.Hero.Entity:FindDescendant("Spine"):RotateZ("object", 1.2)
world:Find("Garden.Grass").Enabled = false
for _, node in ipairs(world:Find("Garden").ChildEntities) do
  if node.Name == "Banner" then
    node:GetComponent(sg.mesh_component):SetMorphWeights({ 12, 0 })
  end
end
local changed = take("changed")
expect("the change from a joint", pilot.difference(picture, changed, HERO), 0.1, 0.7)
expect("the change from a morph", pilot.difference(picture, changed, BANNERS), 0.1, 0.7)
expect("the change from instances", pilot.difference(picture, changed, LAWN), 0.005, 0.2)
expect("the change in the path", pilot.difference(picture, changed, PATH), 0, 0.02)

world:Find("Moon"):GetComponent(sg.camera_component).ZFar = 1 -- nothing is left to cast a shadow
expect("the change from shadows", pilot.difference(changed, take("unshaded")), 0.02, 0.4)
print("drawn")
