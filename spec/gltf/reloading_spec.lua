-- A second Load of a file that is in use shares what cannot change, and is never stale.
local builder = require("spec.api.meshes.builder")
local gltf = require("spec.persist.files.gltf")
local rig = require("spec.api.animation.rig")
local sg = require("scenegraph")
local shell = require("spec.support.shell")

-- A triangle that is `size` wide, padded so that sharing shows in Stats.
local function triangle(size, padding)
  local file = builder.new()
  local positions = file:positions { 0, 0, 0, size, 0, 0, 0, 1, 0 }
  local image = file:add("images", { bufferView = file:view(("\0"):rep(padding or 200000)) })
  file:add("textures", { source = image })
  file:mesh({
    attributes = { POSITION = positions, TEXCOORD_0 = file:accessor(2, { 0, 0, 1, 0, 0, 1 }) },
    material = file:add(
      "materials",
      { pbrMetallicRoughness = { baseColorTexture = { index = 0 } } }
    ),
  }, { name = "Sail", extras = { hp = { 3 } } })
  file.document.accessors[1].max = { 9, 1, 0 }
  return file
end

local function primitive_of(model)
  return assert(builder.mesh_of(assert(model)):GetGeometry())[1]
end

local function width(model)
  return builder.unpack(primitive_of(model).Positions)[4]
end

describe("loading a file again", function()
  local world, load_rig, folder

  before_each(function()
    world, load_rig, folder = rig.stage()
  end)

  it("takes no more memory for its geometry, from the disk or through any Read", function()
    local bytes = triangle(1):glb()
    local path = folder:write("sail.glb", bytes)
    for _, through_read in ipairs { false, true } do
      local function load()
        return world:Load(
          path,
          { Read = through_read and function()
            return bytes
          end or nil }
        )
      end
      local first = load()
      primitive_of(first)
      local before, second = world:Stats().Bytes, load()
      assert.equal(1, width(second))
      assert.is_true(world:Stats().Bytes < before + 50000)
      assert.not_equal(primitive_of(first), primitive_of(second))
    end
  end)

  it("leaves each load its own Data, colliders, clips and events", function()
    local path = folder:write("sail.glb", triangle(1):glb())
    local first = assert(world:Load(path, { Colliders = true }))
    first.Nodes[1].Data.hp[1] = 0
    local second = assert(world:Load(path))
    assert.same({ hp = { 3 } }, second.Nodes[1].Data)
    assert.is_nil(second:Instantiate().Nodes[1]:GetComponent(sg.collider_component))
    assert.truthy(first:Instantiate().Nodes[1]:GetComponent(sg.collider_component))

    local heard, early = {}, load_rig()
    early.Clips[1]:AddEvent(0.5, "step")
    assert(early:AddClips(folder:path("scene.gltf")))
    local late = assert(world:Load(folder:path("scene.gltf")))
    assert.same({ 8, 4 }, { #early.Clips, #late.Clips })
    rig.listen(world:GetSimulationEntity(), heard)
    late:Play(1)
    world:Tick(1)
    assert.same({}, heard)
    early:Play(1)
    world:Tick(1)
    assert.same({ "step" }, heard)
  end)

  for name, padding in pairs { small = 8, large = 2 ^ 20 } do
    it("sees a change to a " .. name .. " file that keeps its size and date", function()
      local path = folder:write("sail.glb", triangle(1, padding):glb())
      shell.output { "touch", "-d", "2020-01-01", path }
      local first = world:Load(path)
      assert.equal(1, width(first))
      folder:write("sail.glb", triangle(2, padding):glb())
      shell.output { "touch", "-d", "2020-01-01", path }
      assert.same({ 2, 1 }, { width(world:Load(path)), width(first) })
    end)
  end

  it("sees a buffer or an image that has changed or appeared", function()
    local file = triangle(1, 8)
    file.document.images[1] = { uri = "sail.png" }
    local path, models = folder:write("sail.gltf", file:text("sail.bin")), {}
    local function load()
      models[#models + 1] = assert(world:Load(path))
      return models[#models]
    end
    assert.contains("sail.bin", load().Problems[1])
    folder:write("sail.bin", file.bytes)
    assert.same({}, load().Problems)
    assert.is_nil(primitive_of(load()).Material.Image)
    for _, image in ipairs { "old", "new" } do
      folder:write("sail.png", image)
      assert.equal(image, primitive_of(load()).Material.Image)
    end
    folder:write("sail.bin", triangle(2, 8).bytes)
    assert.equal(2, width(load()))
  end)

  it("keeps apart two Reads that give the same document and other buffers", function()
    local text, models = triangle(1, 8):text("sail.bin"), {}
    for size = 1, 2 do
      local files = { ["sail.gltf"] = text, ["sail.bin"] = triangle(size, 8).bytes }
      models[size] = world:Load("sail.gltf", {
        Read = function(path)
          return files[path]
        end,
      })
    end
    assert.same({ 1, 2 }, { width(models[1]), width(models[2]) })
  end)

  it("keeps apart its scenes, and what another Root allows", function()
    local document, bytes = gltf.slider()
    document.nodes[2], document.scenes =
      { name = "Other" }, { { nodes = { 0 } }, { nodes = { 1 } } }
    document.buffers[1].uri = "../keys.bin"
    folder:write("keys.bin", bytes)
    local path = folder:write("models/slider.gltf", gltf.text(document))
    assert.equal("Slider", assert(world:Load(path, { Root = folder.root })).Entities[1].Name)
    assert.equal(
      "Other",
      assert(world:Load(path, { Root = folder.root, Scene = 2 })).Entities[1].Name
    )
    assert.contains("outside the file's folder", select(2, world:Load(path)))
  end)
end)

describe("a file that is mostly clips", function()
  it("gives all its geometry from the JSON that was kept, unless it has changed", function()
    local world, _, folder = rig.stage()
    local file = triangle(2, 8)
    local sparse = {
      count = 1,
      indices = { bufferView = file:view("\2"), componentType = 5121 },
      values = { bufferView = file:view(gltf.pack("f", { 4, 5, 6 })) },
    }
    local primitive = file.document.meshes[1].primitives[1]
    primitive.indices = file:accessor(1, { 2, 1, 0 }, "I1")
    primitive.targets = {
      {
        NORMAL = file:add(
          "accessors",
          { componentType = 5126, type = "VEC3", count = 3, sparse = sparse }
        ),
      },
    }
    for _ = 1, 20 do
      file:add("animations", {
        channels = { { sampler = 0, target = { node = 0, path = "scale" } } },
        samplers = { { input = file:accessor(1, { 0 }), output = file:accessor(3, { 1, 1, 1 }) } },
      })
    end
    local model = assert(world:Load(folder:write("a.glb", file:glb()), { Colliders = true }))
    local read = primitive_of(model)
    assert.same({ 2, 1, 0 }, builder.unpack(read.Indices, "I4"))
    assert.same({ 0, 0, 0, 0, 0, 0, 4, 5, 6 }, builder.unpack(read.Targets[1].Normals))
    assert.same({ 2, 8, {} }, { width(model), #read.Material.Image, model.Problems })

    model = assert(world:Load(folder:write("b.glb", file:glb())))
    folder:write("b.glb", triangle(3, 8):glb())
    assert.contains("has changed", select(2, builder.mesh_of(model):GetGeometry()))
  end)
end)
