local builder = require("spec.api.meshes.builder")
local gltf = require("spec.persist.files.gltf")
local lfs = require("lfs")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

describe("geometry comes", function()
  local folder, world, file

  before_each(function()
    folder, world, file = temp.folder(), sg.world(), builder.new()
    file:mesh()
    file:mesh()
  end)

  after_each(function()
    world:Close()
    folder:remove()
  end)

  local function refusal(model, node)
    local geometry, message = builder.mesh_of(model, node):GetGeometry()
    assert.is_nil(geometry)
    return message
  end

  local function count(model, node)
    return assert(builder.mesh_of(model, node):GetGeometry())[1].Count
  end

  local function with_another_vertex(bytes)
    return bytes:sub(1, -5) .. gltf.pack("f", { 0.5 })
  end

  it("from the bytes that were loaded, whatever their date", function()
    local bytes = file:glb()
    local path = folder:write("a.glb", bytes)
    local model = assert(world:Load(path))
    for _, other in ipairs { with_another_vertex(bytes), "{", "" } do
      folder:write("a.glb", other)
      assert.contains("a.glb: the file has changed since it was loaded", refusal(model))
    end
    os.remove(path)
    assert.contains("cannot open", refusal(model))
    folder:write("a.glb", bytes)
    assert(lfs.touch(path, 1, 1))
    assert.equal(3, count(model))
  end)

  it("from a large file only while its size and date are the same", function()
    file:view(("\0"):rep(2 ^ 20))
    local path = folder:write("a.glb", file:glb())
    local model = assert(world:Load(path))
    assert.equal(3, count(model))
    assert(lfs.touch(path, 1, 1))
    assert.contains("has changed", refusal(model, 2))
    assert.contains("has changed", refusal(model, 2))
    assert.equal(3, count(model))
  end)

  it("from a buffer that may be missing at first, but may not change", function()
    local path = folder:write("a.gltf", file:text("a.bin"))
    local early = assert(world:Load(path))
    assert.contains({ "buffers[0].uri", "cannot open" }, refusal(early))
    folder:write("a.bin", file.bytes)
    assert.equal(3, count(early))
    local late = assert(world:Load(path))
    folder:write("a.bin", with_another_vertex(file.bytes))
    assert.contains("buffers[0]: its file has changed", refusal(late))
  end)

  it("from where the file was, after the working folder changes", function()
    folder:write("a.bin", file.bytes)
    folder:write("a.gltf", file:text("a.bin"))
    local home = lfs.currentdir()
    assert(lfs.chdir(folder.root))
    local model = world:Load("a.gltf")
    assert(lfs.chdir(home))
    assert.equal(3, count(model))
  end)

  describe("through Read", function()
    local archive, asked

    local function read(path)
      asked[#asked + 1] = path
      return archive[path], "not in the archive"
    end

    before_each(function()
      file:add("images", { uri = "maps/../skin%201.png" })
      file:add("textures", { source = 0 })
      file:add("materials", { pbrMetallicRoughness = { baseColorTexture = { index = 0 } } })
      file.document.meshes[1].primitives[1].material = 0
      archive, asked = { ["pak://m/a.bin"] = file.bytes, ["pak://m/skin 1.png"] = "png" }, {}
      archive["pak://m/a.gltf"] = file:text("./a.bin")
    end)

    it("on first use, however long after", function()
      local options = {
        Read = function(path)
          return read(path)
        end,
      }
      local mesh = builder.mesh_of(assert(world:Load("pak://m/a.gltf", options)))
      options.Read = nil
      assert.same({ "pak://m/a.gltf" }, asked)
      collectgarbage()
      assert.equal("png", mesh:GetGeometry()[1].Material.Image)
      assert.same(
        { "pak://m/a.gltf", "pak://m/a.gltf", "pak://m/a.bin", "pak://m/skin 1.png" },
        asked
      )
    end)

    it("with its cause for a failure", function()
      local model = assert(world:Load("pak://m/a.gltf", { Read = read }))
      archive["pak://m/a.bin"] = nil
      assert.contains('cannot read "pak://m/a.bin": not in the archive', refusal(model))
      archive["pak://m/a.bin"] = {}
      assert.contains("Read must return a string, got a table", refusal(model))
    end)

    it("under the Root rule", function()
      archive["m/a.gltf"], archive["a.bin"] = file:text("../a.bin"), file.bytes
      assert.contains("is outside", refusal(assert(world:Load("m/a.gltf", { Read = read }))))
      assert.equal(3, count(assert(world:Load("m/a.gltf", { Read = read, Root = "." }))))
      archive["m/a.gltf"], archive["../a.bin"] = file:text("../../a.bin"), file.bytes
      assert.contains(
        "is outside",
        refusal(assert(world:Load("m/a.gltf", { Read = read, Root = "." })))
      )
    end)

    it("which may ask for geometry itself, or close the world", function()
      local model, inner
      local function meddle(path)
        if model and not inner then
          inner = refusal(model, 2)
          world:Close()
          collectgarbage()
        end
        return read(path)
      end
      model = assert(world:Load("pak://m/a.gltf", { Read = meddle }))
      assert.equal(3, count(model))
      assert.contains("the file that it is reading", inner)
    end)
  end)

  describe("to a saved level", function()
    local function reload(name, options)
      assert(world:Load(folder:write("models/a.glb", file:glb())))
      folder:write(name, "")
      assert(world:Save(folder:path(name)))
      world:Close()
      world = sg.world()
      return assert(world:Load(folder:path(name), options))
    end

    it("by the mesh's name", function()
      local level = reload("level.gltf")
      assert.equal(folder:path("models/a.glb") .. "#/meshes/1", builder.mesh_of(level, 2).Mesh)
      assert.equal(3, count(level, 2))
      assert.equal(
        builder.mesh_of(level):GetGeometry(),
        builder.mesh_of(level:Instantiate()):GetGeometry()
      )
    end)

    it("from no file outside its folder", function()
      assert.contains("is outside", refusal(reload("saves/level.gltf")))
    end)

    it("from under Root", function()
      assert.equal(3, count(reload("saves/level.gltf", { Root = folder.root })))
    end)
  end)
end)
