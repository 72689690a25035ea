local builder = require("spec.api.meshes.builder")
local gltf = require("spec.persist.files.gltf")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

local numbers = builder.unpack

describe("GetGeometry", function()
  local folder, world, file

  before_each(function()
    folder, world, file = temp.folder(), sg.world(), builder.new()
  end)

  after_each(function()
    world:Close()
    folder:remove()
  end)

  local function load()
    return assert(gltf.load(world, folder, file:glb()))
  end

  local function read()
    return assert(builder.mesh_of(load()):GetGeometry())[1]
  end

  it("gives a bare triangle its indices and glTF's default material, and nothing else", function()
    file:mesh()
    assert.same({
      Count = 3,
      Positions = gltf.pack("f", builder.TRIANGLE),
      Indices = gltf.pack("I4", { 0, 1, 2 }),
      Material = {
        Color = { 1, 1, 1, 1 },
        DoubleSided = false,
        AlphaMode = "OPAQUE",
        AlphaCutoff = 0.5,
      },
    }, read())
  end)

  it("widens quantised attributes, and gives colours an alpha", function()
    file:mesh {
      attributes = {
        POSITION = file:positions({ 0, 0, 0, 300, 0, 0, 0, -7, 0 }, "i2"),
        NORMAL = file:accessor(3, { 127, 0, 0, 0, -128, 0, 0, 0, -127 }, "i1", true),
        TEXCOORD_0 = file:accessor(2, { 0, 0, 65535, 0, 0, 65535 }, "I2", true),
        COLOR_0 = file:accessor(3, { 255, 0, 0, 0, 255, 0, 0, 0, 0 }, "I1", true),
        JOINTS_0 = file:accessor(4, { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 255 }, "I1"),
        WEIGHTS_0 = file:accessor(4, { 255, 0, 0, 0, 10, 30, 0, 0, 0, 0, 0, 0 }, "I1", true),
      },
      indices = file:accessor(1, { 2, 1, 0, 1 }, "I1"),
    }
    local primitive = read()
    assert.same({ 0, 0, 0, 300, 0, 0, 0, -7, 0 }, numbers(primitive.Positions))
    assert.same({ 1, 0, 0, 0, -1, 0, 0, 0, -1 }, numbers(primitive.Normals))
    assert.same({ 0, 0, 1, 0, 0, 1 }, numbers(primitive.UVs))
    assert.same({ 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1 }, numbers(primitive.Colors))
    assert.same({ 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 255 }, numbers(primitive.Joints, "I2"))
    assert.same({ 1, 0, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0 }, numbers(primitive.Weights))
    assert.same({ 2, 1, 0 }, numbers(primitive.Indices, "I4"))
  end)

  it("turns strips and fans into triangles that wind alike, and passes over lines", function()
    local attributes = { POSITION = file:positions { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0 } }
    file:mesh { attributes = attributes, mode = 5 }
    local list = file.document.meshes[1].primitives
    list[2], list[3] = { attributes = attributes, mode = 1 }, { attributes = attributes, mode = 0 }
    list[4] =
      { attributes = attributes, mode = 6, indices = file:accessor(1, { 4, 3, 2, 1 }, "I2") }
    local geometry = builder.mesh_of(load()):GetGeometry()
    assert.equal(2, #geometry)
    assert.same({ 0, 1, 2, 1, 3, 2, 2, 3, 4 }, numbers(geometry[1].Indices, "I4"))
    assert.same({ 3, 2, 4, 2, 1, 4 }, numbers(geometry[2].Indices, "I4"))
  end)

  it("reads morph targets, sparse ones too", function()
    local sparse = {
      count = 1,
      indices = { bufferView = file:view("\2"), componentType = 5121 },
      values = { bufferView = file:view(gltf.pack("f", { 4, 5, 6 })) },
    }
    local moved =
      file:add("accessors", { componentType = 5126, type = "VEC3", count = 3, sparse = sparse })
    file:mesh { targets = { { POSITION = moved }, { NORMAL = moved } } }
    local offsets = gltf.pack("f", { 0, 0, 0, 0, 0, 0, 4, 5, 6 })
    assert.same({ { Positions = offsets }, { Normals = offsets } }, read().Targets)
  end)

  describe("reads a material", function()
    local material

    before_each(function()
      material = {
        name = "Leaf",
        doubleSided = true,
        alphaMode = "MASK",
        alphaCutoff = 0.3,
        pbrMetallicRoughness = {
          baseColorFactor = { 0.1, 0.2, 0.3, 0.4 },
          baseColorTexture = { index = 0 },
        },
      }
      file:add("materials", { name = "Unused" })
      file:add("textures", { source = 0 })
      file:mesh { material = file:add("materials", material) }
    end)

    it("with its image from a view, a data URI or a file", function()
      folder:write("a leaf.png", "\137PNG\0!")
      for _, image in ipairs {
        { bufferView = file:view("\137PNG\0!") },
        { uri = gltf.data_uri("\137PNG\0!") },
        { uri = "a%20leaf.png" },
      } do
        file.document.images = { image }
        assert.same({
          Name = "Leaf",
          Index = 1,
          Color = { 0.1, 0.2, 0.3, 0.4 },
          DoubleSided = true,
          AlphaMode = "MASK",
          AlphaCutoff = 0.3,
          Image = "\137PNG\0!",
        }, read().Material)
      end
    end)

    it("without an image that is missing, or outside the folder unless Root is wider", function()
      local function image(uri, options)
        file.document.images = { { uri = uri } }
        local model = assert(world:Load(folder:write("in/a.glb", file:glb()), options))
        return builder.mesh_of(model):GetGeometry()[1].Material.Image
      end
      folder:write("secret.png", "secret")
      assert.is_nil(image("absent.png"))
      assert.is_nil(image("../secret.png"))
      assert.equal("secret", image("../secret.png", { Root = folder.root }))
    end)

    it("and the UVs that its texture uses, transformed", function()
      file.document.images = { { uri = gltf.data_uri("") } }
      local attributes = file.document.meshes[1].primitives[1].attributes
      attributes.TEXCOORD_0 = file:accessor(2, { 9, 9, 9, 9, 9, 9 })
      attributes.TEXCOORD_1 = file:accessor(2, { 0, 0, 1, 0, 0, 1 })
      local texture = material.pbrMetallicRoughness.baseColorTexture
      texture.texCoord = 1
      texture.extensions = {
        KHR_texture_transform = { offset = { 10, 20 }, scale = { 2, 3 }, rotation = math.pi / 2 },
      }
      assert.close({ 10, 20, 10, 18, 13, 20 }, numbers(read().UVs))
    end)
  end)

  it("gives every instance and clone the same list, after the model is gone", function()
    file:mesh()
    local model = load()
    local meshes = { builder.mesh_of(model:Instantiate()) }
    meshes[2] = model.Nodes[1]:Clone():GetComponent(sg.mesh_component)
    model.Nodes[1]:Destroy()
    model = nil -- luacheck: ignore
    collectgarbage()
    assert.equal(assert(meshes[1]:GetGeometry()), meshes[2]:GetGeometry())
  end)

  it("has none for a mesh that a script made, unless it names one that is shown", function()
    file:mesh()
    local loaded = builder.mesh_of(load())
    local function named(name)
      local mesh = sg.mesh_component { Mesh = name }
      world:Spawn { Components = { mesh } }
      return mesh:GetGeometry()
    end
    assert.equal(assert(loaded:GetGeometry()), named(loaded.Mesh))
    assert.contains("names no mesh", select(2, named("hull")))
    assert.contains(
      "names no mesh",
      select(2, named(folder:write("b.glb", file:glb()) .. "#/meshes/0"))
    )
    assert.contains("there is no meshes[7]", select(2, named((loaded.Mesh:gsub("0$", "7")))))
  end)

  describe("refuses, naming the place,", function()
    local function accessor(index)
      return file.document.accessors[index + 1]
    end

    local cases = {
      ["primitives[0].indices: index 3 at element 1 is out of range"] = function(p)
        p.indices = file:accessor(1, { 0, 3, 1 }, "I2")
      end,
      ["accessors[1]: must be unsigned integers"] = function(p)
        p.indices = file:accessor(1, { 0, 1, 2 })
      end,
      ["accessors[1]: element 2 is NaN"] = function(p)
        p.attributes.POSITION = file:accessor(3, { 0, 0, 0, 1, 1, 1, 0, 0 / 0, 0 })
      end,
      ["accessors[0]: a count of 1000000 needs"] = function()
        accessor(0).count = 1e6
      end,
      ["accessors[0].count: 4000000000 is past the limit"] = function()
        accessor(0).count = 4e9
      end,
      ["accessors[0]: its count brings the geometry to"] = function()
        accessor(0).count, accessor(0).bufferView = 1e8, nil
      end,
      ["primitives[0].mode: 7 is past"] = function(p)
        p.mode = 7
      end,
      ["needs both JOINTS_0 and WEIGHTS_0"] = function(p)
        p.attributes.JOINTS_0 = file:accessor(4, { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, "I1")
      end,
      ["JOINTS_0: joint 1 of vertex 2 is out of range"] = function(p, node)
        p.attributes.JOINTS_0 = file:accessor(4, { 0, 9, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0 }, "I1")
        p.attributes.WEIGHTS_0 = file:accessor(4, { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 })
        node.skin = file:add("skins", { joints = { 0 } })
      end,
    }
    for cause, spoil in pairs(cases) do
      it(cause, function()
        spoil(file:mesh())
        file:mesh()
        local model = load()
        for _ = 1, 2 do
          local geometry, message = builder.mesh_of(model):GetGeometry()
          assert.is_nil(geometry)
          assert.contains({ "scene.gltf: ", cause }, message)
        end
        assert.equal(3, builder.mesh_of(model, 2):GetGeometry()[1].Count)
      end)
    end

    for cause, fields in pairs {
      ["the compressed data is damaged"] = {},
      ["a count of 100000000 is past the limit"] = { count = 1e8 },
      ["count: is too low"] = { count = 2 },
      ["byteStride: does not suit"] = { byteStride = 13 },
      ["byteStride: does not suit the mode and the filter"] = { filter = "QUATERNION" },
      ["count: must be a multiple of 3"] = { mode = "TRIANGLES", byteStride = 4, count = 10 },
      ["mode: must be"] = { mode = "FANS" },
      ["filter: must be"] = { filter = "SEPIA" },
    } do
      it("meshopt's " .. cause, function()
        local packing =
          { buffer = 0, byteLength = 36, byteStride = 12, count = 3, mode = "ATTRIBUTES" }
        for key, value in pairs(fields) do
          packing[key] = value
        end
        file:mesh()
        file.document.extensionsRequired = { "EXT_meshopt_compression" }
        file.document.bufferViews[1].extensions = { EXT_meshopt_compression = packing }
        local _, message = builder.mesh_of(load()):GetGeometry()
        local expected = builder.has_meshopt() and cause or "libmeshoptimizer-dev"
        assert.contains({ "bufferViews[0].extensions.EXT_meshopt_compression", expected }, message)
      end)
    end
  end)
end)
