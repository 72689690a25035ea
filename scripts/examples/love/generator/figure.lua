-- What the hero and the guard share: a skeleton that faces +Z, its limbs and its gaits.
-- A figure is modelled 1.35 tall, and scaled as it is written.
local new_file, new_shape = require "glb", require "shape"

local HIP, KNEE, ANKLE = 0.48, 0.26, 0.07
local THIGH, SHIN = HIP - KNEE, KNEE - ANKLE

---@class generator.Figure
---@field File generator.File
---@field Body generator.Shape
---@field Scale number
---@field Bones table<string, { At: number[], Node: integer }>
---@field Joints integer[]
---@field InverseBinds number[][]
local Figure = {}
Figure.__index = Figure

---@param point number[]
---@return number[]
function Figure:scaled(point)
  return { point[1] * self.Scale, point[2] * self.Scale, point[3] * self.Scale }
end

---Bones must be the file's first nodes, so that a joint's number is its node's.
---@param name string
---@param parent string?
---@param at number[] In the model's space.
function Figure:bone(name, parent, at)
  local above = self.Bones[parent] or { At = { 0, 0, 0 } }
  local offset = self:scaled { at[1] - above.At[1], at[2] - above.At[2], at[3] - above.At[3] }
  local node = self.File:node({ name = name, translation = offset }, above.Node)
  local p = self:scaled(at)
  self.Bones[name] = { At = at, Node = node }
  table.insert(self.Joints, node)
  table.insert(self.InverseBinds, { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -p[1], -p[2], -p[3], 1 })
end

---Binds the vertices to come to a bone, and those beyond its child's joint to the child.
---@param name string
---@param child? string
---@param axis? integer The one that the limb runs along. Default Y.
function Figure:bind(name, child, axis)
  local first, second, k = self.Bones[name], self.Bones[child or name], axis or 2
  function self.Body.Bind(point)
    local along = child and (point[k] - first.At[k]) / (second.At[k] - first.At[k]) or 0
    return first.Node, second.Node, math.min(math.max(along - 0.5, 0), 1)
  end
end

---@param colors { Legs: integer, Feet: integer, Arms: integer, Paws: integer }
---@param shoulder number How far the arms are from the middle.
function Figure:limbs(colors, shoulder)
  local body = self.Body
  local limb = { { 0.05, 0 }, { 0.06, 0.12 }, { 0.07, 0.22 }, { 0.08, 0.34 }, { 0, 0.42 } }
  for i, x in ipairs { "L", "R" } do
    local side = i == 1 and 1 or -1
    local leg, arm = 0.13 * side, shoulder * side
    self:bone("Leg" .. x, "Hips", { leg, HIP, 0 })
    self:bone("Shin" .. x, "Leg" .. x, { leg, KNEE, 0 })
    self:bone("Foot" .. x, "Shin" .. x, { leg, ANKLE, 0 })
    self:bone("Arm" .. x, "Spine", { arm, 0.86, 0 })
    self:bone("Paw" .. x, "Arm" .. x, { arm, 0.68, 0 })
    self:bind("Leg" .. x, "Shin" .. x)
    body:paint(colors.Legs):lathe({ leg, ANKLE, 0 }, 8, limb)
    body:ball({ leg, 0.44, 0 }, { 0.11, 0.14, 0.12 })
    self:bind("Foot" .. x)
    body:paint(colors.Feet):ball({ leg, 0.055, 0.04 }, { 0.08, 0.06, 0.13 })
    self:bind("Arm" .. x, "Paw" .. x)
    body:paint(colors.Arms):lathe({ arm, 0.52, 0 }, 8, limb)
    body:paint(colors.Paws):ball({ arm, 0.5, 0 }, { 0.07, 0.07, 0.07 })
  end
end

---Adds the body as one skinned mesh.
---@param name string
---@return integer material
function Figure:skin(name)
  local file, positions = self.File, self.Body.Positions
  for i, point in ipairs(positions) do
    positions[i] = self:scaled(point)
  end
  local material, inverse_binds = file:material(), file:accessor("MAT4", self.InverseBinds)
  local skin = file:add("skins", { joints = self.Joints, inverseBindMatrices = inverse_binds })
  file:node { name = name, mesh = file:mesh(self.Body, material), skin = skin }
  return material
end

---@class generator.Gait
---@field Contact number The share of the time that a foot is on the ground.
---@field Lift number How high a foot rises.
---@field Crouch number
---@field Bounce number How far the hips rise as they pass over a foot.
---@field Lean number
---@field Swing number That of the arms, in radians.

---@type table<string, generator.Gait>
local GAITS = {
  Idle = { Contact = 1, Lift = 0, Crouch = 0.02, Bounce = 0.006, Lean = 0, Swing = 0 },
  Walk = { Contact = 0.5, Lift = 0.08, Crouch = 0.05, Bounce = 0.02, Lean = 0.1, Swing = 0.55 },
  Run = { Contact = 0.25, Lift = 0.2, Crouch = 0.04, Bounce = -0.035, Lean = 0.35, Swing = 1 },
  Jump = { Contact = 0.25, Lift = 0.2, Crouch = 0, Bounce = 0, Lean = 0.15, Swing = 1.3 },
}

---@param gait generator.Gait
---@param phase number
---@return number
local function hip_height(gait, phase)
  return HIP - gait.Crouch + gait.Bounce * math.cos(2 * phase)
end

---The turns of a thigh, a shin and a foot. At phase 0 the foot is under the hip.
---@param gait generator.Gait
---@param stride number
---@param phase number
---@return number[]
local function leg_angles(gait, stride, phase)
  local time = (phase / (2 * math.pi) + gait.Contact / 2) % 1
  local back, rise = stride * (time / gait.Contact - 0.5), 0
  if time > gait.Contact then
    local swung = math.pi * (time - gait.Contact) / (1 - gait.Contact)
    back, rise = stride / 2 * math.cos(swung), gait.Lift * math.sin(swung)
  end
  local down = hip_height(gait, phase) - ANKLE - rise
  local far = math.min(math.sqrt(back ^ 2 + down ^ 2), 0.999 * (THIGH + SHIN))
  local thigh = math.atan(back / down)
    - math.acos((THIGH ^ 2 + far ^ 2 - SHIN ^ 2) / (2 * THIGH * far))
  local shin = math.acos((far ^ 2 - THIGH ^ 2 - SHIN ^ 2) / (2 * THIGH * SHIN))
  return { thigh, shin, 4 * rise - thigh - shin }
end

---Adds a clip.
---@param name "Idle"|"Walk"|"Run"|"Jump"
---@param seconds number For two steps.
---@param speed number A foot on the ground goes back at this speed, so that it does not slide.
---@param sways? [string, number, number][] More bones to sway from side to side: how far, how late.
function Figure:gait(name, seconds, speed, sways)
  local gait = GAITS[name]
  local function bounce(phase)
    return self:scaled { 0, hip_height(gait, phase), 0 }
  end
  local tracks = { { Node = self.Bones.Hips.Node, Path = "translation", At = bounce } }
  local function turn(bone, axis, angle_at)
    local function at(phase)
      local half = angle_at(phase) / 2
      local rotation = { 0, 0, 0, math.cos(half) }
      rotation[axis] = math.sin(half)
      return rotation
    end
    table.insert(tracks, { Node = self.Bones[bone].Node, Path = "rotation", At = at })
  end
  local function swing(bone, axis, rest, amount, delay)
    turn(bone, axis, function(phase)
      return rest + amount * math.sin(phase - delay)
    end)
  end

  swing("Spine", 1, gait.Lean, 0.03, 0)
  for _, sway in ipairs(sways or {}) do
    swing(sway[1], 2, 0, sway[2], sway[3])
  end
  local stride = speed * seconds * gait.Contact / self.Scale
  for i, x in ipairs { "L", "R" } do
    for joint, bone in ipairs { "Leg", "Shin", "Foot" } do
      turn(bone .. x, 1, function(phase)
        return leg_angles(gait, stride, phase - i * math.pi)[joint]
      end)
    end
    swing("Arm" .. x, 1, 0, -gait.Swing, i * math.pi)
    swing("Paw" .. x, 1, -0.2 - gait.Swing, 0.1, i * math.pi)
  end
  self.File:clip(name, seconds, tracks)
end

---@param scale number
---@return generator.Figure
return function(scale)
  local lists = { Bones = {}, Joints = {}, InverseBinds = {} }
  local figure = setmetatable(lists, Figure)
  figure.File, figure.Body, figure.Scale = new_file(), new_shape(0xffffff), scale
  figure.Body.Smooth = true
  figure:bone("Hips", nil, { 0, HIP, 0 })
  figure:bone("Spine", "Hips", { 0, 0.66, 0 })
  figure:bone("Head", "Spine", { 0, 0.95, 0 })
  return figure
end
