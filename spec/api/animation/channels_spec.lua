-- Morph weights, KHR_animation_pointer, and keys as optimisers leave them.
local gltf = require("spec.persist.files.gltf")
local random = require("spec.support.random")
local rig = require("spec.api.animation.rig")
local sg = require("scenegraph")
local shared = require("spec.support.shared")

-- Two nodes show a mesh with two morph targets. Each clip has one channel, given as its target,
-- its outputs for the times 0 and 1, their type, and its interpolation.
local function faces(channels)
  local clips = {}
  for place, channel in ipairs(channels) do
    clips[place] = { { 0, "translation", { 0, 1 }, channel[2], channel[4] } }
  end
  local nodes = { { mesh = 0 }, { mesh = 0, weights = { 0.5, 0.5 } } }
  local document = gltf.animated(nodes, clips)
  for place, channel in ipairs(channels) do
    local target, output = channel[1], document.accessors[2 * place]
    document.animations[place].channels[1].target = type(target) == "table" and target
      or { path = "pointer", extensions = { KHR_animation_pointer = { pointer = target } } }
    if channel[3] ~= "VEC3" then
      output.type, output.count = "SCALAR", #channel[2]
    end
  end
  local vertices = { POSITION = #document.accessors }
  table.insert(
    document.accessors,
    { componentType = 5126, type = "VEC3", count = 3, min = { 0, 0, 0 }, max = { 0, 0, 0 } }
  )
  local primitive = { attributes = vertices, targets = { vertices, vertices } }
  document.meshes = { { primitives = { primitive }, weights = { 0, 1 } } }
  return document
end

local function weights(model, node)
  return model.Nodes[node or 1]:GetComponent(sg.mesh_component):GetMorphWeights()
end

local WEIGHTS = { node = 0, path = "weights" }

describe("a channel of morph weights", function()
  it("moves them along a line, in steps, or along a spline", function()
    local world, _, folder = rig.stage()
    local document = faces {
      { WEIGHTS, { 0, 1, 1, 0.5 } },
      { WEIGHTS, { 0.25, 0.5, 1, 1 }, "SCALAR", "STEP" },
      { WEIGHTS, { 9, 9, 0, 1, 2, 0, 0, 0, 1, 1, 9, 9 }, "SCALAR", "CUBICSPLINE" },
    }
    local model = assert(gltf.load(world, folder, document))
    for clip, expected in ipairs { { 0.5, 0.75 }, { 0.25, 0.5 }, { 0.75, 1 } } do
      model:Sample(clip, 0.5)
      assert.close(expected, weights(model))
    end
    model:Sample(1, 5)
    assert.close({ 1, 0.5 }, weights(model))
    assert.close({ 0.5, 0.5 }, weights(model, 2))
  end)

  it("blends, adds, and goes back to the file's weights", function()
    local world, _, folder = rig.stage()
    local document = faces {
      { WEIGHTS, { 1, 0, 1, 0 } },
      { "/nodes/0/weights/1", { 0.5, 1 } },
    }
    local model = assert(gltf.load(world, folder, document))
    local copy = model:Instantiate()
    model:Blend { 1, 1 }
    world:Tick(0.5)
    assert.close({ 0.5, 0.375 }, weights(model))
    model:Play(2, { Layer = 2, Additive = true, Loop = true })
    world:Tick(0.5)
    assert.close({ 0.5, 0.25 + 0.25 }, weights(model))
    model:Stop { Fade = 0.5 }
    world:Tick(1)
    assert.close({ 0, 1 }, weights(model))
    assert.close({ 0, 1 }, weights(copy))
  end)

  it("is passed over if it does not fit the mesh", function()
    local world, _, folder = rig.stage()
    local model = assert(gltf.load(world, folder, faces { { WEIGHTS, { 1, 1, 1 } } }))
    model:Sample(1, 0)
    assert.close({ 0, 1 }, weights(model))
  end)
end)

describe("KHR_animation_pointer", function()
  it("moves a translation in a real file", function()
    local world = rig.stage()
    local model = assert(world:Load(shared.path("exported/pointer.gltf")))
    model:Play(1)
    world:Tick(0.5)
    assert.close(2, model.Nodes[1].LocalPosition.X)
  end)

  it("moves a scale, a node's weights, and a mesh's where a node has none of its own", function()
    local world, _, folder = rig.stage()
    local document = faces {
      { "/nodes/1/scale", { 1, 1, 1, 3, 5, 7 }, "VEC3" },
      { "/nodes/1/weights", { 0, 0, 0.5, 0 } },
      { "/meshes/0/weights", { 0, 0, 1, 1 } },
    }
    local model = assert(gltf.load(world, folder, document))
    for clip = 1, 3 do
      model:Sample(clip, 0.5)
    end
    assert.close({ 2, 3, 4 }, model.Nodes[2].LocalScale)
    assert.close({ 0.5, 0.5 }, weights(model, 1))
    assert.close({ 0.25, 0 }, weights(model, 2))
  end)

  it("passes over any other pointer", function()
    local world, _, folder = rig.stage()
    for _, pointer in ipairs {
      "/materials/0/alphaCutoff",
      "/nodes/2/scale",
      "/nodes/99999999999999999999/scale",
      "/nodes//scale",
      "/nodes/0/scale/0",
      "/nodes/0/weights/2",
      "/meshes/0/scale",
      "/nodes/0",
      7,
    } do
      local document = faces { { pointer, { 2, 2, 2, 2, 2, 2 }, "VEC3" } }
      local model = assert(gltf.load(world, folder, document))
      model:Sample(1, 0)
      assert.close(sg.transform {}, model.Nodes[1].LocalTransform, 0, tostring(pointer))
    end
  end)
end)

describe("keys at uneven times", function()
  it("are found wherever they bunch", function()
    local _, load = rig.stage()
    local rng, times, values = random.new(3), { 0 }, { 0, 0, 0 }
    for key = 2, 200 do
      times[key] = times[key - 1] + (rng:number() < 0.05 and 64 or rng:integer(0, 2) / 64)
      table.move({ key - 1, 0, 0 }, 1, 3, #values + 1, values)
    end
    local model = load { { { rig.LEG, "translation", times, values, "STEP" } } }
    for key = 1, 199 do
      for _, share in ipairs(times[key] < times[key + 1] and { 0, 0.5, 0.999 } or {}) do
        model:Sample(1, times[key] + share * (times[key + 1] - times[key]))
        assert.equal(key - 1, model.Nodes[4].LocalPosition.X)
      end
    end
  end)
end)
