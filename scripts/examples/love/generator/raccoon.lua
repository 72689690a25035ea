-- The hero.
local figure = require("figure")(1)

local FUR, DARK, PALE, SCARF = 0xb9b2ae, 0x38333f, 0xfff6e8, 0xf0452e
local body = figure.Body

figure:bone("Tail", "Hips", { 0, 0.52, -0.18 })
figure:bone("Tip", "Tail", { 0, 0.6, -0.5 })
figure:limbs({ Legs = FUR, Feet = DARK, Arms = FUR, Paws = DARK }, 0.26)

figure:bind("Hips", "Spine")
body:paint(FUR):ball({ 0, 0.68, 0 }, { 0.24, 0.32, 0.21 })
body:paint(PALE):ball({ 0, 0.66, 0.1 }, { 0.15, 0.2, 0.14 })
figure:bind("Spine")
body:paint(SCARF):ball({ 0, 0.92, 0 }, { 0.22, 0.08, 0.21 })
body:ball({ 0.05, 0.8, -0.2 }, { 0.09, 0.15, 0.04 })
figure:bind("Head")
body:paint(FUR):ball({ 0, 1.14, 0.02 }, { 0.28, 0.22, 0.23 })
body:paint(DARK):ball({ 0, 1.16, 0.04 }, { 0.285, 0.09, 0.235 })
body:ball({ 0, 1.1, 0.35 }, { 0.035, 0.03, 0.03 })
body:paint(PALE):ball({ 0, 1.07, 0.22 }, { 0.1, 0.07, 0.13 })
for _, side in ipairs { 1, -1 } do
  body:paint(DARK):lathe({ 0.17 * side, 1.26, 0 }, 6, { { 0.1, 0 }, { 0.08, 0.11 }, { 0, 0.22 } })
  body:ball({ 0.11 * side, 1.17, 0.275 }, { 0.022, 0.028, 0.015 })
  body:paint(PALE):ball({ 0.11 * side, 1.17, 0.245 }, { 0.05, 0.05, 0.035 })
end
figure:bind("Tail", "Tip", 3)
for ring, radius in ipairs { 0.08, 0.11, 0.13, 0.135, 0.12, 0.09 } do
  body:paint(ring % 2 == 0 and DARK or PALE)
  body:ball({ 0, 0.48 + 0.008 * ring ^ 2, -0.14 - 0.1 * ring }, { radius, radius, 0.11 })
end
figure:skin("Raccoon")

local tail, tip = { "Tail", 0.35, 0 }, { "Tip", 0.45, 1 }
figure:gait("Idle", 3, 0, { tail, tip, { "Head", 0.45, 0 } })
figure:gait("Walk", 0.46, 2, { tail, tip })
figure:gait("Run", 0.38, 5.5, { tail, tip })
figure:gait("Jump", 0.8, 2.2, { tail, tip })

return figure.File
