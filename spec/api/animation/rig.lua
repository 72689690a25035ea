-- A small character whose poses can be worked out by hand, for the specs of this folder.
local gltf = require("spec.persist.files.gltf")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

local rig = {}

rig.HIPS, rig.SPINE, rig.ARM, rig.LEG = 0, 1, 2, 3

-- Moves a node along X, from `from` to `to`.
function rig.slide(node, seconds, from, to)
  return { node, "translation", { 0, seconds }, { from, 0, 0, to, 0, 0 } }
end

-- Turns a node about an axis, in degrees.
function rig.turn(node, seconds, axis, from, to)
  local keys = { sg.MakeRotationDegrees(axis, from):Unpack() }
  table.move({ sg.MakeRotationDegrees(axis, to):Unpack() }, 1, 4, 5, keys)
  return { node, "rotation", { 0, seconds }, keys }
end

-- Hips > Spine > Arm, and Hips > Leg. At rest the arm is at X = 100.
function rig.nodes()
  return {
    { name = "Hips", children = { 1, 3 }, extras = { hp = 7 } },
    { name = "Spine", children = { 2 } },
    { name = "Arm", translation = { 100, 0, 0 } },
    { name = "Leg" },
  }
end

local slide = rig.slide
rig.CLIPS = {
  { name = "Walk", slide(rig.LEG, 2, 0, 2), slide(rig.SPINE, 2, 0, 20) },
  { name = "Run", slide(rig.LEG, 1, 0, 8), slide(rig.SPINE, 1, 0, 40) },
  { name = "Fire", slide(rig.SPINE, 1, 50, 60), slide(rig.ARM, 1, 0, 4), slide(rig.LEG, 1, 9, 9) },
  { name = "Wave", slide(rig.ARM, 1, 200, 200) },
}

-- A new world, a folder, and a function that loads the character into the one from the other.
function rig.stage()
  local world, folder = scoped(sg.world()), scoped(temp.folder())
  local function load(clips, options)
    local document = gltf.animated(rig.nodes(), clips or rig.CLIPS)
    return assert(gltf.load(world, folder, document, options))
  end
  return world, load, folder
end

-- The X of the spine, the arm and the leg.
function rig.pose(model)
  local nodes = model.Nodes
  return { nodes[2].LocalPosition.X, nodes[3].LocalPosition.X, nodes[4].LocalPosition.X }
end

-- Puts a component on the entity that appends the name of each event to the list.
function rig.listen(entity, heard, prefix)
  local listener = sg.component:Extend("listener")
  function listener.OnClipEvent(_, name)
    heard[#heard + 1] = (prefix or "") .. name
  end
  entity:AddComponents { listener {} }
  return heard
end

return rig
