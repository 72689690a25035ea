-- Files that are valid but rare, or whose faults leave no doubt about what was meant.
local builder = require("spec.api.meshes.builder")
local gltf = require("spec.persist.files.gltf")
local rig = require("spec.api.animation.rig")
local sg = require("scenegraph")
local shared = require("spec.support.shared")

local function sample(name, options)
  local world = rig.stage()
  return assert(world:Load(shared.path("inputs/" .. name), options)), world
end

local function made(file)
  local world, _, folder = rig.stage()
  return assert(gltf.load(world, folder, file.glb and file:glb() or file)), world
end

local function primitive_of(model, node)
  return assert(builder.mesh_of(model, node):GetGeometry())[1]
end

local function thrice(four)
  return table.move(four, 1, 4, 9, table.move(four, 1, 4, 5))
end

describe("a scene's root that has a parent", function()
  it("stands alone if no scene uses that parent", function()
    local model, world = sample("wrapped-root.gltf")
    assert.close({ 0, 1, 0 }, { world:Find("Barrel"):GetGlobalPosition() })
    assert.is_nil(model.Nodes[1])
  end)

  it("brings its children and not its siblings, and is loaded once", function()
    local nodes = { { children = { 1, 2, 4 } }, { children = { 3, 3 } }, {}, {}, {} }
    local model, world = made { nodes = nodes, scenes = { { nodes = { 3, 4, 1, 4 } } } }
    assert.same({ model.Nodes[5], model.Nodes[2] }, model.Entities)
    assert.equal(model.Nodes[2], model.Nodes[4]:GetParent())
    assert.equal(3, world:Stats().Entities)
  end)
end)

describe("a vertex", function()
  it("whose weights are NaN follows its first joint", function()
    local weights = builder.unpack(primitive_of((sample("nan-weights.gltf"))).Weights)
    assert.same({ 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }, weights)
  end)

  it("keeps its heaviest joints from the second set", function()
    local model, world = sample("joints1.gltf")
    world:UpdateLocalToWorld()
    assert.close(-1 + 10 * 0.8 / 0.95, builder.drawn(world, model.Nodes[2])[1][1], 1e-5)
    assert.is_true(select(2, model.Nodes[2]:GetBounds()).X > 9)
  end)

  it("keeps the four heaviest of three sets, or its first joint if none has weight", function()
    local file = builder.new()
    local attributes, sets =
      {}, { { 0.1, 0, 0.05, 0 }, { 0, 0.2, 0 / 0, 0.05 }, { 0.3, 0, 0, 0.4 } }
    for set, weights in ipairs(sets) do
      local first = set * 4 - 3
      local all = table.move(weights, 1, 4, 1, { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 })
      attributes["JOINTS_" .. set - 1] =
        file:accessor(4, thrice { first, first + 1, first + 2, first + 3 }, "I1")
      attributes["WEIGHTS_" .. set - 1] = file:accessor(4, all)
    end
    file:mesh { attributes = attributes }
    local primitive = primitive_of((made(file)))
    assert.same({ 12, 9, 6, 1, 1, 0, 0, 0 }, builder.unpack(primitive.Joints:sub(1, 16), "I2"))
    assert.close(
      { 0.4, 0.3, 0.2, 0.1, 1, 0, 0, 0 },
      builder.unpack(primitive.Weights:sub(1, 32)),
      1e-6
    )
  end)
end)

describe("a material", function()
  it("of the specular-glossiness model gives its diffuse colour and image", function()
    local material = primitive_of((sample("specgloss.gltf"))).Material
    assert.same({ 1, 0, 0, 1 }, material.Color)
    assert.equal("PNG", material.Image:sub(2, 4))
  end)

  it("gives its WebP only if it has no PNG or JPEG", function()
    assert.equal("RIFF", primitive_of((sample("webp.gltf"))).Material.Image:sub(1, 4))
    local file = builder.new()
    local webp =
      { EXT_texture_webp = { source = file:add("images", { bufferView = file:view("webp") }) } }
    file:add(
      "textures",
      { source = file:add("images", { bufferView = file:view("png") }), extensions = webp }
    )
    file:mesh {
      material = file:add(
        "materials",
        { pbrMetallicRoughness = { baseColorTexture = { index = 0 } } }
      ),
    }
    assert.equal("png", primitive_of((made(file))).Material.Image)
  end)
end)

describe("instances with only an attribute of their own", function()
  it("stand at the identity", function()
    local matrices = builder.mesh_of((sample("instances-id.gltf"))):GetInstances()
    assert.equal(gltf.pack("f", { sg.matrix():Unpack() }):rep(2), matrices)
  end)
end)

describe("a mesh with morph targets", function()
  it("collides as its triangles whenever its weights are all zero", function()
    local model, world = sample("ramp-morph.gltf", { Colliders = true })
    local function distance()
      return (select(2, world:Raycast(0, 50, -9, 0, -1, 0)))
    end
    assert.close(49.5, distance())
    builder.mesh_of(model):SetMorphWeights { 1 }
    assert.close(39, distance())
    local clone = model.Nodes[1]:Clone()
    model.Nodes[1]:Destroy()
    clone:SetParent(world:GetSimulationEntity())
    clone:GetComponent(sg.mesh_component):SetMorphWeights { 0 }
    assert.close(49.5, distance())
  end)
end)

describe("an added clip that scales a bone unevenly", function()
  it("poses every instance as its own file does", function()
    local model = sample("rig.gltf")
    local earlier = model:Instantiate()
    assert(model:AddClips(shared.path("inputs/rig-clip.gltf")))
    earlier:Sample("Squash", 1)
    model:Play("Squash")
    model.Nodes[1].World:Tick(1)
    for _, copy in ipairs { model, earlier } do
      assert.close({ 0, 1, 0 }, { copy.Nodes[3]:GetGlobalPosition() })
    end
  end)
end)

describe("meshopt in a form that the library may be too old for", function()
  for _, name in ipairs { "Fox.cz.glb", "many.cz.glb", "Fox.cf-khr.gltf" } do
    it("is read whole, or refused with the reason: " .. name, function()
      local world = rig.stage()
      local model, message = world:Load(shared.path("inputs/" .. name))
      if not model then
        return assert.contains("meshoptimizer", message)
      end
      local mesh = world:GetSimulationEntity():FindDescendantComponents(sg.mesh_component)[1]
      assert.is_true(#model.Clips == 3 or #mesh:GetInstances() == 9 * 64)
    end)
  end

  for _, extension in ipairs { "EXT_meshopt_compression", "KHR_meshopt_compression" } do
    it("comes from the fallback buffer if that was shipped, with " .. extension, function()
      local document = gltf.slider()
      local stream = "\161" .. ("\255"):rep(7)
      document.buffers[1].extensions = { [extension] = { fallback = true } }
      document.buffers[2] = { byteLength = 8, uri = gltf.data_uri(stream) }
      local packed = { buffer = 1, byteLength = 8, byteStride = 12, count = 2, mode = "ATTRIBUTES" }
      packed.filter = "COLOR"
      document.bufferViews[2].extensions = { [extension] = packed }
      local model = made(document)
      model:Sample("Slide", 0.5)
      assert.close(5, model.Nodes[1].LocalPosition.X)
    end)
  end
end)
