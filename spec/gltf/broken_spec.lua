local gltf = require("spec.persist.files.gltf")
local refusing = require("spec.support.refusing")
local sg = require("scenegraph")
local shell = require("spec.support.shell")

-- The slider, with one change.
local function slider(change)
  local document = gltf.slider()
  change(document, document.animations[1], document.accessors)
  return document
end

local function keyed(path, times, values)
  return (gltf.animated({ {} }, { { { 0, path, times, values } } }))
end

local function camera(json)
  return { nodes = { { extras = { hp = 1 } }, { camera = 0 } }, cameras = { json } }
end

local function light(json)
  return {
    nodes = { { extensions = { KHR_lights_punctual = { light = 0 } } } },
    extensions = { KHR_lights_punctual = { lights = { json } } },
  }
end

local function glb_with(offset, word)
  local bytes = gltf.glb(gltf.text {}, "abcd")
  offset = offset < 0 and #bytes + offset or offset
  return bytes:sub(1, offset) .. string.pack("<I4", word) .. bytes:sub(offset + 5)
end

local MATRIX = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1 }
local ROW_ORDER = { 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }

-- What the message must hold, and the file.
-- stylua: ignore
local CASES = {
  { "is empty", "" },
  { "line 2, column 1: not valid JSON", '{"asset":\n}' },
  { "line 1, column 3: not valid UTF-8", '{"W\xfcrfel":1}' },
  { "line 1, column 26: not valid JSON", "[100000000000000000000,NaN]" },
  { "not valid JSON", '["\\ud83d\\' },
  { "invalid escape", '["\\ueX00"]' },
  { "must be an object", "[]" },
  { "UTF-16", "\xff\xfe{\0}\0" },
  { "asset.version: is missing", "{}" },
  { 'asset.version: is "1.0"', { asset = { version = "1.0" }, nodes = { root = {} } } },
  { "asset.version: is 1.0", { asset = { version = 1 } } },
  { "asset.minVersion", { asset = { version = "2.1", minVersion = "2.1" } } },
  { "nesting is past the limit", '{"extras":' .. ("["):rep(100000) },
  { "glb header: is truncated", "glTF\2\0" },
  { "glb header: version is 1.0", glb_with(4, 1) },
  { "glb header: the file is truncated", glb_with(8, 0xffffffff) },
  { "glb chunk at byte 12: is truncated", glb_with(8, 16) },
  { "glb chunk at byte 12: is truncated: it claims", glb_with(12, 0xfffffff0) },
  { "glb chunk at byte 12: must be JSON", glb_with(16, 0) },
  { "claims 8 bytes, and 4 remain", glb_with(-12, 8) },
  { "extensionsRequired[0]: the extension KHR_interactivity",
    { extensionsRequired = { "KHR_interactivity" } } },
  { "nodes: must be an array", { nodes = { root = {} } } },
  { "nodes[0]: must be an object", { nodes = { 7 } } },
  { "nodes[0].name: must be a string", { nodes = { { name = 7 } } } },
  { "nodes[0].children[1]: index 2 is out of range", { nodes = { { children = { 1, 2 } }, {} } } },
  { "nodes[0].children[0]: index -1", { nodes = { { children = { -1 } } } } },
  { "nodes[0].children[0]: must be a whole number", { nodes = { { children = { 0.5 } } } } },
  { "nodes[1].children[0]: node 2 has a parent already, at nodes[0].children[0]",
    { nodes = { { children = { 2 } }, { children = { 2 } }, {} } } },
  { "nodes[0].children[0]: closes a cycle", { nodes = { { children = { 0 } } } } },
  { "nodes[2].children[0]: closes a cycle",
    { nodes = { {}, { children = { 2, 0 } }, { children = { 1 } } } } },
  { "scene: index 1 is out of range", { scene = 1, scenes = { {} } } },
  { "nodes[0].scale: must be an array of 3", { nodes = { { scale = { 1, 1 } } } } },
  { "nodes[0].translation[1]: must be a number", { nodes = { { translation = { 1, "2", 3 } } } } },
  { "nodes[0].rotation: must not be all zero", { nodes = { { rotation = { 0, 0, 0, 0 } } } } },
  { "nodes[0].matrix: must be affine", { nodes = { { matrix = ROW_ORDER } } } },
  { "nodes[0].matrix: disagrees", { nodes = { { matrix = MATRIX, scale = { 2, 2, 2 } } } } },
  { "nodes[0].mesh: index 0 is out of range", { nodes = { { mesh = 0 } } } },
  { "meshes[0].primitives[0].attributes.POSITION: index 3",
    { nodes = { { mesh = 0 } },
      meshes = { { primitives = { { attributes = { POSITION = 3 } } } } } } },
  { "cameras[0]: type must be", camera { type = "fisheye" } },
  { "cameras[0]: perspective must be an object", camera { type = "perspective" } },
  { "cameras[0]: perspective.yfov must be",
    camera { type = "perspective", perspective = { yfov = -1 } } },
  { "extensions.KHR_lights_punctual.lights[0]: type must be", light { type = "laser" } },
  { "lights[0]: spot.outerConeAngle must be",
    light { type = "spot", spot = { outerConeAngle = 1.571 } } },

  { "buffers[0]: is truncated", slider(function(d) d.buffers[1].byteLength = 4e9 end) },
  { "buffers[0]: is truncated", gltf.glb(gltf.text { buffers = { { byteLength = 8 } } }, "abcd") },
  { "buffers[0].byteLength: 1000000000000 is past the limit",
    { buffers = { { byteLength = 1e12, uri = "a.bin" } } } },
  { "buffers[0]: has no uri", slider(function(d) d.buffers[1].uri = nil end) },
  { 'buffers[0].uri: cannot open "a.bin"', slider(function(d) d.buffers[1].uri = "a.bin" end) },
  { "must be in base64", slider(function(d) d.buffers[1].uri = "data:,abc" end) },
  { "is not base64", slider(function(d) d.buffers[1].uri = d.buffers[1].uri:gsub("AA", "A*") end) },
  { "bufferViews[1]: ends at byte 33", slider(function(d) d.bufferViews[2].byteOffset = 9 end) },
  { "bufferViews[1].byteOffset: must not be negative",
    slider(function(d) d.bufferViews[2].byteOffset = -1 end) },
  { "byteStride", slider(function(d) d.bufferViews[2].byteStride = 4 end) },
  { "bufferViews[0].extensions.EXT_meshopt_compression.buffer: is missing", slider(function(d)
    d.extensionsRequired = { "EXT_meshopt_compression" }
    d.bufferViews[1].extensions = { EXT_meshopt_compression = { count = 2 } }
  end) },
  { "accessors[0]: a count of 1000000 needs", slider(function(_, _, a) a[1].count = 1e6 end) },
  { "accessors[0].count: must be at least 1", slider(function(_, _, a) a[1].count = 0 end) },
  { "accessors[0].count: 4000000000 is past the limit",
    slider(function(_, _, a) a[1].count = 4e9 end) },
  { "accessors[0]: its count brings the clips to 100000000 numbers, past the limit",
    slider(function(_, _, a) a[1].count, a[1].bufferView = 1e8, nil end) },
  { "accessors[1].type: must be VEC3", slider(function(_, _, a) a[2].type = "VEC2" end) },
  { "accessors[1].componentType", slider(function(_, _, a) a[2].componentType = 5124 end) },
  { "accessors[1].sparse.count: 3 is past the limit of 2",
    slider(function(_, _, a) a[2].sparse = { count = 3 } end) },
  { "accessors[1].sparse.indices: must be unsigned",
    slider(function(_, _, a) a[2].sparse = { count = 1, indices = { componentType = 5126 } } end) },
  { "accessors[1].sparse.indices: index 63 is out of range", slider(function(_, _, a)
    local indices = { bufferView = 0, byteOffset = 7, componentType = 5121 }
    a[2].sparse = { count = 1, indices = indices, values = { bufferView = 1 } }
  end) },
  { "accessors[0]: times must increase", keyed("scale", { 1, 0 }, { 1, 1, 1, 1, 1, 1 }) },
  { "accessors[1]: element 0 is NaN", keyed("scale", { 0 }, { 1, 0 / 0, 1 }) },
  { "accessors[1]: element 0 is a rotation of all zeros",
    keyed("rotation", { 0 }, { 0, 0, 0, 0 }) },
  { "animations[0].samplers[0].output: has 1 elements", keyed("scale", { 0, 1 }, { 1, 1, 1 }) },
  { "animations[0].channels[0].target.path: must be", keyed("colour", { 0 }, { 1, 1, 1 }) },
  { "animations[0].channels[0].sampler: index 1",
    slider(function(_, c) c.channels[1].sampler = 1 end) },
  { "animations[0].channels[0].target.node: index 1",
    slider(function(_, c) c.channels[1].target.node = 1 end) },
  { "animations[0].channels[1].target: an earlier channel",
    slider(function(_, c)
      c.samplers[2] = { input = 0, output = 1, interpolation = "STEP" }
      c.channels[2] = { sampler = 1, target = c.channels[1].target }
    end) },
  { "animations[0].samplers[0].interpolation",
    slider(function(_, c) c.samplers[1].interpolation = "BEZIER" end) },
}

describe("Load refuses, leaving the world as it was,", function()
  for _, case in ipairs(CASES) do
    it("a file where " .. case[1], function()
      local world, folder, refuses = refusing()
      refuses(case[1], gltf.load(world, folder, case[2]))
    end)
  end

  it("a scene that is not there, or that does not fit", function()
    local world, folder, refuses = refusing()
    refuses("there is no Scene 2", gltf.load(world, folder, { scenes = { {} } }, { Scene = 2 }))
    local node = {}
    refuses("nodes[3]", gltf.load(world, folder, { nodes = { node, node, node, node } }))
  end)

  it("what is missing or is no regular file", function()
    local world, folder, refuses = refusing()
    refuses("No such file", world:Load(folder:path("missing.gltf")))
    refuses("is a directory", world:Load(folder.root))
    shell.output { "mkfifo", folder:path("pipe.gltf") }
    refuses("not a regular file", world:Load(folder:path("pipe.gltf")))
  end)

  it("a file past the size limits, without reading it", function()
    local world, folder, refuses = refusing()
    for _, size in ipairs { "513M", "5G" } do
      shell.output { "truncate", "-s", size, folder:path("large.gltf") }
      refuses("size is past the limit", world:Load(folder:path("large.gltf")))
    end
  end)

  it("a file past the limits on counts, without parsing it", function()
    local world, folder, refuses = refusing()
    refuses(
      "nodes: its length is past",
      gltf.load(world, folder, '{"nodes":[' .. (","):rep(2 ^ 22))
    )
    refuses("values", gltf.load(world, folder, '{"extras":[[' .. (","):rep(2 ^ 25)))
    local buffers = '{"asset":{"version":"2.0"},"buffers":[' .. ("{},"):rep(2 ^ 14) .. "{}]}"
    refuses("buffers: 16385 are past the limit", gltf.load(world, folder, buffers))
  end)

  it("many accessors over the same few bytes", function()
    local world, folder, refuses = refusing()
    local keys = 20000
    local document = gltf.animated({ {} }, {})
    document.buffers = { { uri = "a.bin", byteLength = 12 * keys } }
    document.bufferViews = { { buffer = 0, byteLength = 12 * keys } }
    folder:write("a.bin", ("\0"):rep(12 * keys))
    document.accessors[1] = { bufferView = 0, componentType = 5126, type = "SCALAR", count = keys }
    for i = 1, 100 do
      document.accessors[i + 1] =
        { bufferView = 0, componentType = 5126, type = "VEC3", count = keys }
      document.animations[i] = {
        channels = { { sampler = 0, target = { node = 0, path = "scale" } } },
        samplers = { { input = 0, output = i } },
      }
    end
    refuses("for a file of this size", gltf.load(world, folder, document))
    for _, animation in ipairs(document.animations) do
      animation.samplers[1].output = 1
    end
    assert.equal(100, #assert(gltf.load(sg.world(), folder, document)).Clips)
  end)
end)
