-- Nothing that the reader repairs or leaves out is silent.
local builder = require("spec.api.meshes.builder")
local gltf = require("spec.persist.files.gltf")
local rig = require("spec.api.animation.rig")
local sg = require("scenegraph")
local shared = require("spec.support.shared")

local NAN = 0 / 0

local function skinned(file, primitive, node, weights)
  primitive.attributes.JOINTS_0 = file:accessor(4, { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, "I1")
  primitive.attributes.WEIGHTS_0 =
    file:accessor(4, weights or { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 })
  node.skin = file:add("skins", { joints = { 0 } })
end

local function textured(file, primitive, texture)
  file:add("textures", texture)
  primitive.material =
    file:add("materials", { pbrMetallicRoughness = { baseColorTexture = { index = 0 } } })
  primitive.attributes.TEXCOORD_0 = file:accessor(2, { 0, 0, 1, 0, 0, 1 })
end

local function animated(file, target, width, values)
  local sampler = { input = file:accessor(1, { 0, 1 }), output = file:accessor(width, values) }
  local clip = { channels = { { sampler = 0, target = target } }, samplers = { sampler } }
  file:add("animations", clip)
  return clip
end

local function pointer(text)
  return { path = "pointer", extensions = { KHR_animation_pointer = { pointer = text } } }
end

local SCALE, ONES = { node = 0, path = "scale" }, { 1, 1, 1, 1, 1, 1 }

-- What the one problem must hold, and how a file with one triangle gets it. Load finds these.
-- stylua: ignore
local AT_LOAD = {
  ["node 0 is no root (its parent, node 1,"] = function(file)
    file:add("nodes", { children = { 0 } })
    file:add("scenes", { nodes = { 0 } })
  end,
  ["node 1 is no root (it is loaded once"] = function(file, _, node)
    node.children = { file:add("nodes", {}) }
    file:add("scenes", { nodes = { 1, 0 } })
  end,
  ["children[1]: node 1 is listed twice"] = function(file, _, node)
    node.children = { file:add("nodes", {}), 1 }
  end,
  ["visible: must be true or false"] = function(_, _, node)
    node.extensions = { KHR_node_visibility = { visible = 0 } }
  end,
  ["has NaN or infinity in 4 of its numbers"] = function(file, p, node)
    skinned(file, p, node, { 1, 0, 0, 0, NAN, NAN, NAN, NAN, 1, 0, 0, 0 })
  end,
  ["the weights of 2 of its vertices do not add up"] = function(file, p, node)
    skinned(file, p, node, { 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0 })
  end,
  ["more than four joints move 1 of"] = function(file, p, node)
    skinned(file, p, node, { 1, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0 })
    p.attributes.JOINTS_1, p.attributes.WEIGHTS_1 = p.attributes.JOINTS_0, p.attributes.WEIGHTS_0
  end,
  ["skins[0].joints: has a node that is not in the scene"] = function(file, p, node)
    skinned(file, p, node)
    file.document.skins[1].joints = { file:add("nodes", {}) }
    file:add("scenes", { nodes = { 0 } })
  end,
  ["(the mesh is not skinned)"] = function(_, _, node) node.skin = 3 end,
  ["nodes[0].weights: must have a number for each of 0"] = function(_, _, node)
    node.weights = { 1 }
  end,
  ["primitives[1]: is points or lines"] = function(file, p)
    table.insert(file.document.meshes[1].primitives, { attributes = p.attributes, mode = 1 })
  end,
  ["primitives[1]: has no POSITION"] = function(file)
    table.insert(file.document.meshes[1].primitives, { mode = 4 })
  end,
  ["declares no min and max"] = function(file) file.document.accessors[1].min = nil end,
  ["yfov is pi or more"] = function(file, _, node)
    node.camera = file:add("cameras", { type = "perspective", perspective = { yfov = 4 } })
  end,
  ["extensionsUsed[1]: the extension KHR_audio is not read"] = function(file)
    file.document.extensionsUsed = { "KHR_materials_clearcoat", "KHR_audio" }
  end,
  ["extensionsRequired[0]: the extension MSFT_lod is not read"] = function(file)
    file.document.extensionsRequired = { "MSFT_lod" }
  end,
  ["half a surrogate pair"] = function(file)
    function file.glb() return (file:text():gsub("^{", '{"extras":"\\ud83d",')) end
  end,
  ["channels[0].target: is no node, morph, camera or light"] = function(file)
    animated(file, pointer("/materials/0/alphaCutoff"), 1, { 0, 1 })
  end,
  ["its node has no such morph target"] = function(file)
    animated(file, { node = 0, path = "weights" }, 1, { 0, 1 })
  end,
  ["must be SCALAR for this use (the channel is left out)"] = function(file)
    animated(file, pointer("/nodes/0/extensions/KHR_node_visibility/visible"), 3, ONES)
  end,
  ["channels[1].target: an earlier channel has the same target"] = function(file)
    local channels = animated(file, SCALE, 3, ONES).channels
    channels[2] = channels[1]
  end,
}

-- These are found with the geometry.
-- stylua: ignore
local LATER = {
  ["there are 3 vertices (the normals are left out)"] = function(file, p)
    p.attributes.NORMAL = file:accessor(3, { 0, 0, 1 })
  end,
  ["has NaN or infinity in 1 of its numbers"] = function(file, p)
    p.attributes.NORMAL = file:accessor(3, { 0, 0, 1, 0, NAN, 1, 0, 0, 1 })
  end,
  ["must be VEC2 for this use (the UVs are left out)"] = function(_, p)
    p.attributes.TEXCOORD_0 = 0
  end,
  ["(the colours are left out)"] = function(_, p) p.attributes.COLOR_0 = 9 end,
  ["(that part of the morph target is left out)"] = function(_, p)
    p.targets = { { NORMAL = 9 } }
  end,
  ["primitives[0].material: index 0 is out of range"] = function(_, p) p.material = 0 end,
  ["materials[0].alphaMode: must be"] = function(file, p)
    p.material = file:add("materials", { alphaMode = "GLASS" })
  end,
  ["textures[0]: has no source"] = function(file, p) textured(file, p, { name = "" }) end,
  ['cannot open "skin.png"'] = function(file, p)
    textured(file, p, { source = file:add("images", { uri = "skin.png" }) })
  end,
  ["lacks TEXCOORD_0"] = function(file, p)
    textured(file, p, { source = file:add("images", { bufferView = 0 }) })
    p.attributes.TEXCOORD_0 = nil
  end,
  ["its last triangle is incomplete"] = function(file, p)
    p.indices = file:accessor(1, { 0, 1, 2, 0 }, "I1")
  end,
}

-- stylua: ignore
local LOSSES = {
  ["element 1 is NaN or infinite (animations[0] is left out)"] = function(file)
    animated(file, SCALE, 3, { 1, 1, 1, 1, NAN, 1 })
  end,
  ["must be VEC4 for this use (the channel is left out)"] = function(file)
    animated(file, pointer("/nodes/0/rotation"), 3, ONES)
  end,
  ["(the clips are left out)"] = function(file) file.document.animations = 7 end,
  ["(the instances are left out)"] = function(_, _, node)
    node.extensions = { EXT_mesh_gpu_instancing = { attributes = { _ID = 9 } } }
  end,
  ["(the camera is left out)"] = function(file, _, node)
    node.camera = file:add("cameras", { type = "fisheye" })
  end,
  ["(the light is left out)"] = function(file, _, node)
    file.document.extensions = { KHR_lights_punctual = { lights = { { type = "laser" } } } }
    node.extensions = { KHR_lights_punctual = { light = 0 } }
  end,
  ["(the mesh has no Bounds and no geometry)"] = function(_, p) p.attributes.POSITION = 9 end,
}

local function load(spoil, options)
  local world, _, folder = rig.stage()
  local file = builder.new()
  spoil(file, file:mesh())
  return gltf.load(world, folder, file:glb(), options)
end

local function assert_only(text, model)
  assert.equal(1, #model.Problems, table.concat(model.Problems, "\n"))
  assert.contains(text, model.Problems[1])
end

describe("a model's Problems", function()
  local warnings

  before_each(function()
    warnings = {}
    sg.SetWarningHandler(function(message)
      warnings[#warnings + 1] = message
    end)
  end)

  after_each(function()
    sg.SetWarningHandler(function() end)
  end)

  for text, spoil in pairs(AT_LOAD) do
    it("has, with one warning, " .. text, function()
      local model = assert(load(spoil))
      assert_only(text, model)
      assert.equal(3, assert(builder.mesh_of(model):GetGeometry())[1].Count)
      assert_only(text, model)
      assert.equal(1, #warnings)
    end)
  end

  for text, spoil in pairs(LATER) do
    it("gains, while the triangles are read all the same, " .. text, function()
      local model = assert(load(spoil))
      assert.same({}, model.Problems)
      assert.equal(12, #assert(builder.mesh_of(model):GetGeometry())[1].Indices)
      assert_only(text, model)
    end)
  end

  it("has by the end of Load what reading for Colliders finds", function()
    local spoil = LATER["there are 3 vertices (the normals are left out)"]
    assert_only("normals", assert(load(spoil, { Colliders = true })))
    assert.equal(1, #warnings)
  end)

  for text, spoil in pairs(LOSSES) do
    it("has, only with Partial, " .. text, function()
      local model, message = load(spoil)
      assert.is_nil(model)
      assert.contains({ text, "Partial" }, message)
      assert_only(text, assert(load(spoil, { Partial = true })))
    end)
  end

  it("names the clip that is left out, and the others play", function()
    local model = assert(load(function(file)
      animated(file, SCALE, 3, { 1, 1, 1 }).name = "Broken"
      local clip = animated(file, SCALE, 3, { 1, 1, 1, 3, 3, 3 })
      clip.name, clip.extras = "Grow", { speed = 2 }
    end, { Partial = true }))
    assert_only("animations[0] is left out", model)
    model:Sample("Grow", 0.5)
    assert.close({ 2, 2, 2 }, model.Nodes[1].LocalScale)
    assert.same({ 1, { speed = 2 } }, { #model.Clips, sg.GetExtras(model.Clips[1]) })
  end)

  it("stops listing after 32 of a kind, and says so", function()
    local model = assert(load(function(file)
      for _ = 1, 40 do
        table.insert(file.document.meshes[1].primitives, { mode = 4 })
      end
    end))
    assert.equal(33, #model.Problems)
    assert.contains("more problems", model.Problems[33])
  end)

  it("is empty for sound files, however they are packed", function()
    for _, name in ipairs {
      "gltf/Fox.glb",
      "gltf/RiggedSimple.glb",
      "gltf/Sheared.gltf",
      "exported/Fox.quantize.glb",
      "exported/shapekey.gltf",
      "inputs/pointers.gltf",
      "inputs/specgloss.gltf",
      "inputs/webp.gltf",
      "inputs/instances-id.gltf",
    } do
      local world = rig.stage()
      local model = assert(world:Load(shared.path(name)))
      local root = world:GetSimulationEntity()
      for _, mesh in ipairs(root:FindDescendantComponents(sg.mesh_component)) do
        assert(mesh:GetGeometry())
      end
      assert.same({}, model.Problems, name)
    end
    assert.same({}, warnings)
  end)
end)
