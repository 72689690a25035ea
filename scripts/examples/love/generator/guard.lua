-- The guard: a bulldog in uniform, with a lamp on its helmet.
local figure, shape = require("figure")(1.3), require "shape"

local COAT, DARK, FUR, PALE, BRASS = 0x4468d0, 0x2c2a3c, 0xd09a60, 0xfff0dc, 0xffd050
local body = figure.Body

figure:limbs({ Legs = 0x34447c, Feet = DARK, Arms = COAT, Paws = PALE }, 0.31)

figure:bind("Hips", "Spine")
body:paint(COAT):ball({ 0, 0.7, 0.01 }, { 0.3, 0.32, 0.26 })
body:paint(DARK):lathe({ 0, 0.55, 0.01 }, 12, { { 0.25, 0 }, { 0.28, 0.01 }, { 0.295, 0.07 } })
body:paint(BRASS):ball({ 0, 0.59, 0.29 }, { 0.055, 0.045, 0.02 })
figure:bind("Spine")
body:ball({ 0, 0.72, 0.27 }, { 0.025, 0.025, 0.02 })
body:ball({ 0, 0.82, 0.25 }, { 0.025, 0.025, 0.02 })
for _, side in ipairs { 1, -1 } do
  figure:bind("Spine")
  body:paint(BRASS):ball({ 0.28 * side, 0.91, 0 }, { 0.11, 0.04, 0.09 })
  figure:bind("Head")
  body:paint(PALE):ball({ 0.075 * side, 1.02, 0.21 }, { 0.1, 0.09, 0.1 })
  body:ball({ 0.095 * side, 1.15, 0.185 }, { 0.045, 0.04, 0.03 })
  body:paint(DARK):ball({ 0.09 * side, 1.145, 0.21 }, { 0.02, 0.022, 0.012 })
  body:paint(0x7a4c30):ball({ 0.24 * side, 1.09, 0 }, { 0.04, 0.12, 0.08 })
end
body:paint(FUR):ball({ 0, 1.1, 0.01 }, { 0.23, 0.19, 0.21 })
body:paint(DARK):ball({ 0, 1.09, 0.29 }, { 0.055, 0.038, 0.04 })
local helmet = { { 0, 0 }, { 0.27, 0 }, { 0.2, 0.04 }, { 0.18, 0.15 }, { 0.1, 0.24 }, { 0, 0.26 } }
body:paint(0x34447c):lathe({ 0, 1.19, 0 }, 12, helmet)
body:paint(BRASS):ball({ 0, 1.46, 0 }, { 0.035, 0.04, 0.035 })
body:ball({ 0, 1.29, 0.17 }, { 0.085, 0.085, 0.05 })
local material = figure:skin("Bulldog")

local file, glass = figure.File, shape(0xffe0a0):ball({ 0, 0, -0.04 }, { 0.08, 0.08, 0.04 })
file:node({
  name = "Lamp",
  mesh = file:mesh(glass, material),
  translation = figure:scaled { 0, 0.34, 0.25 },
  extras = { Glow = 4 },
}, figure.Bones.Head.Node)

figure:gait("Idle", 3, 0)
figure:gait("Walk", 0.76, 1.5)
figure:gait("Run", 0.55, 4)
figure:gait("Jump", 0.8, 2.2)

return file
