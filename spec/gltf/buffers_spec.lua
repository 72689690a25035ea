local gltf = require("spec.persist.files.gltf")
local sg = require("scenegraph")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

describe("a clip's keys", function()
  local folder, world, document, bytes

  before_each(function()
    folder, world = temp.folder(), sg.world()
    document, bytes = gltf.slider()
  end)

  after_each(function()
    world:Close()
    folder:remove()
  end)

  local function halfway(model, message)
    assert(model, message):Sample(1, 0.5)
    return model.Nodes[1].LocalTransform
  end

  -- From a file in the folder "level".
  local function load_with_uri(uri, options)
    document.buffers[1].uri = uri
    return world:Load(folder:write("level/a.gltf", gltf.text(document)), options)
  end

  local function add_view(data, stride)
    document.buffers[#document.buffers + 1] = { byteLength = #data, uri = gltf.data_uri(data) }
    local view = { buffer = #document.buffers - 1, byteLength = #data, byteStride = stride }
    document.bufferViews[#document.bufferViews + 1] = view
    return #document.bufferViews - 1
  end

  it("come from a data URI or a glb's chunk", function()
    assert.close({ 5, 0, 0 }, halfway(gltf.load(world, folder, document)).Translation)
    document.buffers[1].uri = nil
    local glb = gltf.glb(gltf.text(document), bytes)
    assert.close({ 5, 0, 0 }, halfway(gltf.load(world, folder, glb)).Translation)
  end)

  it("come from a file in the folder, however its name is written", function()
    local names = {
      ["a.bin"] = "./a.bin",
      ["my keys.bin"] = "my%20keys.bin",
      ["größe.bin"] = "gr%C3%b6ße.bin",
      ["100%.bin"] = "100%.bin",
      ["data/b.bin"] = "data\\b.bin",
      ["c.bin"] = "../level/c.bin",
    }
    for name, uri in pairs(names) do
      folder:write("level/" .. name, bytes)
      assert.close({ 5, 0, 0 }, halfway(load_with_uri(uri)).Translation)
    end
  end)

  it("come from no file outside it, unless Root is wider", function()
    folder:write("keys.bin", bytes)
    folder:write("level-two/keys.bin", bytes)
    folder:write("level/other", "")
    shell.output { "ln", "-s", "../keys.bin", folder:path("level/link.bin") }
    shell.output { "ln", "-s", "..", folder:path("level/up") }
    local ways_out = {
      "../keys.bin",
      "%2e%2e%2Fkeys.bin",
      "..\\keys.bin",
      "../level-two/keys.bin",
      "link.bin",
      "up/keys.bin",
    }
    for _, uri in ipairs(ways_out) do
      assert.contains("is outside the file's folder", select(2, load_with_uri(uri)))
      local narrow = { Root = folder:path("level") }
      assert.contains("is outside the file's folder", select(2, load_with_uri(uri, narrow)))
      assert.close({ 5, 0, 0 }, halfway(load_with_uri(uri, { Root = folder.root })).Translation)
    end
    assert.contains("is outside", select(2, load_with_uri("../missing.bin")))
    local missing = { Root = folder:path("missing") }
    assert.contains("cannot open Root", select(2, load_with_uri("../keys.bin", missing)))
  end)

  it("come from nothing but a relative path to a regular file", function()
    local file = folder:write("level/keys.bin", bytes)
    folder:write("level/short.bin", bytes:sub(2))
    shell.output { "mkfifo", folder:path("level/pipe") }
    local causes = {
      [file] = "not a path relative",
      ["%2F" .. file] = "not a path relative",
      ["file://" .. file] = "not a path relative",
      ["C:\\keys.bin"] = "not a path relative",
      ["keys.bin%00"] = "zero byte",
      [("a"):rep(5000)] = "too long",
      ["pipe"] = "not a regular file",
      ["short.bin"] = "is truncated",
    }
    for uri, cause in pairs(causes) do
      assert.contains({ "buffers[0]", cause }, select(2, load_with_uri(uri)))
    end
  end)

  it("may be strided, at an offset", function()
    local accessor = document.accessors[2]
    accessor.bufferView = add_view(gltf.pack("f", { 9, 2, 4, 6, 9, 9, 4, 8, 12 }), 20)
    accessor.byteOffset = 4
    assert.close({ 3, 6, 9 }, halfway(gltf.load(world, folder, document)).Translation)
  end)

  it("may be sparse, over a view or over zeros", function()
    local accessor = document.accessors[2]
    accessor.sparse = {
      count = 1,
      indices = { bufferView = add_view(gltf.pack("I2", { 0 })), componentType = 5123 },
      values = { bufferView = add_view(gltf.pack("f", { 2, 4, 6 })) },
    }
    assert.close({ 6, 2, 3 }, halfway(gltf.load(world, folder, document)).Translation)
    accessor.bufferView = nil
    assert.close({ 1, 2, 3 }, halfway(gltf.load(world, folder, document)).Translation)
  end)

  it("may be many", function()
    local times, values, indices = {}, {}, {}
    for i = 1, 3000 do
      times[i], indices[i] = i - 1, i - 1
      table.move({ i * i, 0, 0 }, 1, 3, #values + 1, values)
    end
    document = gltf.animated({ {} }, { { { 0, "translation", times, values } } })
    document.accessors[2].bufferView = nil
    document.accessors[2].sparse = {
      count = 3000,
      indices = { bufferView = add_view(gltf.pack("I4", indices)), componentType = 5125 },
      values = { bufferView = 1 },
    }
    local model = assert(gltf.load(world, folder, document))
    for _, time in ipairs { 2999, 0, 2500, 2501, 127, 128 } do
      model:Sample(1, time)
      assert.close({ (time + 1) ^ 2, 0, 0 }, model.Nodes[1].LocalPosition)
    end
  end)

  for component, form in pairs {
    [5120] = { "i1", 127, -128 },
    [5121] = { "I1", 255, 255 },
    [5122] = { "i2", 32767, -32768 },
    [5123] = { "I2", 65535, 65535 },
  } do
    it("may be rotations in normalised " .. form[1], function()
      local format, one, extreme = table.unpack(form)
      document.animations[1].channels[1].target.path = "rotation"
      document.accessors[2] = {
        bufferView = add_view(gltf.pack(format, { 0, 0, 0, one, 0, extreme, 0, one })),
        componentType = component,
        normalized = true,
        type = "VEC4",
        count = 2,
      }
      local expected = sg.MakeRotationDegrees({ 0, 1, 0 }, extreme < 0 and -45 or 45)
      assert.close(expected, halfway(gltf.load(world, folder, document)).Rotation)
    end)
  end
end)
