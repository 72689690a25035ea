-- A random skinned and animated model, and the files that an artist's later exports of it might be.
local builder = require("spec.api.meshes.builder")

local rigs = {}

-- What the model is, whatever the order in its file: a chain of bones, a skinned and morphed body,
-- props on the bones, and clips.
function rigs.design(rng)
  local design = { bones = {}, props = {}, clips = {} }
  for place = 1, rng:integer(2, 4) do
    design.bones[place] = { name = "Bone" .. place, translation = rng:numbers(3, -1, 1) }
  end
  design.body = { positions = rng:numbers(9, -1, 1), bulge = rng:numbers(9, -1, 1) }
  for place = 1, rng:integer(2, 3) do
    local bone = rng:integer(1, #design.bones)
    design.props[place] = { name = "Prop" .. place, bone = bone, positions = rng:numbers(9, -1, 1) }
  end
  for place = 1, 3 do
    local clip = { name = "Clip" .. place, seconds = rng:integer(2, 8) / 4, moves = {} }
    for bone = 1, #design.bones do
      clip.moves[bone] = (bone == 1 or rng:chance(0.6)) and rng:numbers(6, -2, 2)
    end
    clip.weights = rng:chance(0.5) and rng:numbers(2, 0, 1)
    design.clips[place] = clip
  end
  return design
end

-- The numbers from 1 to `count`, in a random order if there is an `rng`.
local function order(count, rng)
  local list = {}
  for place = 1, count do
    table.insert(list, rng and rng:integer(1, place) or place, place)
  end
  return list
end

local function add_meshes(file, design, joint_of, rng)
  local index_of = {}
  for _, which in ipairs(order(#design.props + 1, rng)) do
    local prop, primitive = design.props[which], {}
    primitive.attributes = { POSITION = file:positions((prop or design.body).positions) }
    if not prop then
      local joints, weights = {}, {}
      for vertex = 0, 2 do
        local bone = vertex % #design.bones + 1
        table.move({ joint_of[bone], 0, 0, 0 }, 1, 4, 4 * vertex + 1, joints)
        table.move({ 1, 0, 0, 0 }, 1, 4, 4 * vertex + 1, weights)
      end
      primitive.attributes.JOINTS_0 = file:accessor(4, joints, "I1")
      primitive.attributes.WEIGHTS_0 = file:accessor(4, weights)
      primitive.targets = { { POSITION = file:positions(design.body.bulge) } }
    end
    local name = prop and prop.name or "Body"
    index_of[name] = file:add("meshes", { name = name, primitives = { primitive } })
  end
  return index_of
end

local function add_clips(file, design, node_of, rng)
  for _, which in ipairs(order(#design.clips, rng)) do
    local clip = design.clips[which]
    local animation = { name = clip.name, samplers = {}, channels = {} }
    local times = file:accessor(1, { 0, clip.seconds })
    for _, bone in ipairs(order(#design.bones + 1, rng)) do
      local is_body = not design.bones[bone]
      local keys = is_body and clip.weights or clip.moves[bone]
      if keys then
        local target = is_body and { node = node_of.Body, path = "weights" }
          or { node = node_of[design.bones[bone].name], path = "translation" }
        local output = file:accessor(is_body and 1 or 3, keys)
        table.insert(animation.channels, { sampler = #animation.samplers, target = target })
        table.insert(animation.samplers, { input = times, output = output })
      end
    end
    file:add("animations", animation)
  end
end

-- The text of a .gltf. With `rng`, its nodes, meshes, joints, clips and channels are in another
-- order, and it has a mesh, a material and a clip more.
function rigs.export(design, rng)
  local file, names, node_of, nodes = builder.new(), { "Rig", "Body" }, {}, {}
  for _, list in ipairs { design.bones, design.props } do
    for _, item in ipairs(list) do
      names[#names + 1] = item.name
    end
  end
  for _, which in ipairs(order(#names, rng)) do
    nodes[names[which]] = { name = names[which] }
    node_of[names[which]] = file:add("nodes", nodes[names[which]])
  end
  local function adopt(parent, child)
    nodes[parent].children = nodes[parent].children or {}
    table.insert(nodes[parent].children, node_of[child])
  end

  local joints, joint_of = {}, {}
  for place, bone in ipairs(order(#design.bones, rng)) do
    joints[place], joint_of[bone] = node_of[design.bones[bone].name], place - 1
  end
  if rng then
    file:add("materials", { name = "Paint" })
    local spare = { attributes = { POSITION = file:positions(builder.TRIANGLE) } }
    file:add("meshes", { name = "Spare", primitives = { spare } })
    local still = { name = "Extra", seconds = 1, moves = { { 0, 0, 0, 0, 0, 0 } } }
    add_clips(file, { bones = design.bones, clips = { still } }, node_of)
  end
  local mesh_of = add_meshes(file, design, joint_of, rng)
  nodes.Body.mesh, nodes.Body.skin = mesh_of.Body, file:add("skins", { joints = joints })
  adopt("Rig", "Body")
  for place, bone in ipairs(design.bones) do
    nodes[bone.name].translation = bone.translation
    adopt(place == 1 and "Rig" or design.bones[place - 1].name, bone.name)
  end
  for _, prop in ipairs(design.props) do
    nodes[prop.name].mesh = mesh_of[prop.name]
    adopt(design.bones[prop.bone].name, prop.name)
  end
  add_clips(file, design, node_of, rng)
  file.document.scenes = { { nodes = { node_of.Rig } } }
  return file:text()
end

return rigs
