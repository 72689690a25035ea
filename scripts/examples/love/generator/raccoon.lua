-- The hero: one skinned mesh that faces +Z, and its three gaits.
local file, new_shape = require("glb")(), require "shape"

local FUR, DARK, PALE, SCARF = 0xb9b2ae, 0x38333f, 0xfff6e8, 0xf0452e

local bones, joints, inverse_binds = {}, {}, {}

---@param name string
---@param parent string?
---@param at number[] In the model's space.
local function bone(name, parent, at)
  local above = bones[parent] or { At = { 0, 0, 0 } }
  local offset = { at[1] - above.At[1], at[2] - above.At[2], at[3] - above.At[3] }
  bones[name] = { At = at, Node = file:node({ name = name, translation = offset }, above.Node) }
  table.insert(joints, bones[name].Node) -- bones come first, so a joint's number is its node's
  table.insert(inverse_binds, { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at[1], -at[2], -at[3], 1 })
end

local body = new_shape(FUR)
body.Smooth = true

---Binds the vertices to come to a bone, and those beyond its child's joint to the child.
---@param name string
---@param child? string
---@param axis? integer The one that the limb runs along. Default Y.
local function bind(name, child, axis)
  local first, second, k = bones[name], bones[child or name], axis or 2
  function body.Bind(point)
    local along = child and (point[k] - first.At[k]) / (second.At[k] - first.At[k]) or 0
    return first.Node, second.Node, math.min(math.max(along - 0.5, 0), 1)
  end
end

bone("Hips", nil, { 0, 0.5, 0 })
bone("Spine", "Hips", { 0, 0.66, 0 })
bone("Head", "Spine", { 0, 0.95, 0 })
bone("Tail", "Hips", { 0, 0.52, -0.18 })
bone("Tip", "Tail", { 0, 0.6, -0.5 })

bind("Hips", "Spine")
body:ball({ 0, 0.68, 0 }, { 0.24, 0.32, 0.21 })
body:paint(PALE):ball({ 0, 0.66, 0.1 }, { 0.15, 0.2, 0.14 })
bind("Spine")
body:paint(SCARF):ball({ 0, 0.92, 0 }, { 0.22, 0.08, 0.21 })
body:ball({ 0.05, 0.8, -0.2 }, { 0.09, 0.15, 0.04 })
bind("Head")
body:paint(FUR):ball({ 0, 1.14, 0.02 }, { 0.28, 0.22, 0.23 })
body:paint(DARK):ball({ 0, 1.16, 0.04 }, { 0.285, 0.09, 0.235 })
body:ball({ 0, 1.1, 0.35 }, { 0.035, 0.03, 0.03 })
body:paint(PALE):ball({ 0, 1.07, 0.22 }, { 0.1, 0.07, 0.13 })
bind("Tail", "Tip", 3)
for ring, radius in ipairs { 0.08, 0.11, 0.13, 0.135, 0.12, 0.09 } do
  body:paint(ring % 2 == 0 and DARK or PALE)
  body:ball({ 0, 0.48 + 0.008 * ring ^ 2, -0.14 - 0.1 * ring }, { radius, radius, 0.11 })
end

for _, side in ipairs { 1, -1 } do
  local x = side == 1 and "L" or "R"
  bone("Leg" .. x, "Hips", { 0.12 * side, 0.48, 0 })
  bone("Shin" .. x, "Leg" .. x, { 0.12 * side, 0.26, 0 })
  bone("Arm" .. x, "Spine", { 0.26 * side, 0.86, 0 })
  bone("Paw" .. x, "Arm" .. x, { 0.26 * side, 0.68, 0 })
  local limb = { { 0.05, 0 }, { 0.06, 0.12 }, { 0.07, 0.22 }, { 0.08, 0.34 }, { 0, 0.42 } }
  bind("Leg" .. x, "Shin" .. x)
  body:paint(FUR):lathe({ 0.12 * side, 0.08, 0 }, 8, limb)
  body:ball({ 0.12 * side, 0.44, 0 }, { 0.11, 0.14, 0.12 })
  body:paint(DARK):ball({ 0.12 * side, 0.06, 0.04 }, { 0.08, 0.06, 0.13 })
  bind("Arm" .. x, "Paw" .. x)
  body:paint(FUR):lathe({ 0.26 * side, 0.52, 0 }, 8, limb)
  body:paint(DARK):ball({ 0.26 * side, 0.5, 0 }, { 0.07, 0.07, 0.07 })
  bind("Head")
  body:lathe({ 0.17 * side, 1.26, 0 }, 6, { { 0.1, 0 }, { 0.08, 0.11 }, { 0, 0.22 } })
  body:ball({ 0.11 * side, 1.17, 0.275 }, { 0.022, 0.028, 0.015 })
  body:paint(PALE):ball({ 0.11 * side, 1.17, 0.245 }, { 0.05, 0.05, 0.035 })
end

local skin = { joints = joints, inverseBindMatrices = file:accessor("MAT4", inverse_binds) }
file:node {
  name = "Raccoon",
  mesh = file:mesh(body, file:material()),
  skin = file:add("skins", skin),
}

---@param name string
---@param seconds number For two steps.
---@param stride number How far a leg swings, in radians.
---@param lean number
local function gait(name, seconds, stride, lean)
  local function bounce(phase)
    return { 0, 0.49 + (0.008 + 0.04 * stride) * math.cos(2 * phase), 0 }
  end
  local tracks = { { Node = bones.Hips.Node, Path = "translation", At = bounce } }
  local function swing(joint, axis, rest, amount, delay)
    local function at(phase)
      local half = (rest + amount * math.sin(phase - delay)) / 2
      local rotation = { 0, 0, 0, math.cos(half) }
      rotation[axis] = math.sin(half)
      return rotation
    end
    table.insert(tracks, { Node = bones[joint].Node, Path = "rotation", At = at })
  end
  swing("Spine", 1, lean, 0.03, 0)
  swing("Head", 2, 0, stride == 0 and 0.45 or 0.08, 0)
  swing("Tail", 2, 0, 0.35, 0)
  swing("Tip", 2, 0, 0.45, 1)
  for i, x in ipairs { "L", "R" } do
    swing("Leg" .. x, 1, -0.2 * stride, stride, i * math.pi)
    swing("Shin" .. x, 1, 0.7 * stride, 0.7 * stride, (i + 0.5) * math.pi)
    swing("Arm" .. x, 1, 0, -stride, i * math.pi)
    swing("Paw" .. x, 1, -0.2 - stride, 0.1, i * math.pi)
  end
  file:clip(name, seconds, tracks)
end

gait("Idle", 3, 0, 0)
gait("Walk", 0.62, 0.65, 0.1)
gait("Run", 0.42, 1.05, 0.4)

return file
