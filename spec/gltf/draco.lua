-- A skinned quad as Draco 1.5.5 encodes it, by each of its two methods.
local builder = require("spec.api.meshes.builder")

local draco = {}

local function from_hex(digits)
  return (
    digits:gsub("%s", ""):gsub("..", function(byte)
      return string.char(tonumber(byte, 16))
    end)
  )
end

-- This one has metadata too.
draco.SEQUENTIAL = from_hex([[
  445241434f0202010000800001046e616d65047175616400020401000102000203010500090300000109030001030402
  0102040204000304090400040203010100000101000f03012001102b01100300a0900c2800fcff000000000000ff3f00
  00000301000c03013023011003001c82ff070000ff0f0000ff0700000001010003030130011003003482a40000000000
  ffff000000010100020301400100020000000000010000000000803f0000000000000000000000000000003f0000003f
  00000000000000000000803e0000403f0000000000000000000000000000803f00000000000000000000000000000000
  000000c0000000400e0c
]])

draco.EDGEBREAKER = from_hex([[
  445241434f02020101000000040204020000011fff0111ff0111ff0111ff0111ff011105ff0000000000010000020000
  0300000100090300000201010903000103010304020102010104020400030101040904000400010101000f0301200110
  2b0110030030900c0580ff1f000000000000ff3f00000000000000000000000000c0000000400e000301000c03013023
  011003001c82ff070000ff0f0000ff0700000c01010100030301300110030028822c0000000000ffff00000101010002
  0301400100020000000000010000000000803f0000000000000000000000000000803e0000403f000000000000000000
  0000000000803f00000000000000000000003f0000003f0000000000000000
]])

-- A builder whose first node shows that stream, skinned by two more. Also gives the primitive.
function draco.file(stream)
  local file = builder.new()
  local function accessor(kind, component, normalized)
    local fields = { type = kind, componentType = component, count = 4, normalized = normalized }
    return file:add("accessors", fields)
  end
  local ids = { POSITION = 0, NORMAL = 1, TEXCOORD_0 = 2, JOINTS_0 = 3, WEIGHTS_0 = 4 }
  local primitive = file:mesh({
    attributes = {
      POSITION = accessor("VEC3", 5126),
      NORMAL = accessor("VEC3", 5126),
      TEXCOORD_0 = accessor("VEC2", 5123, true),
      JOINTS_0 = accessor("VEC4", 5121),
      WEIGHTS_0 = accessor("VEC4", 5126),
    },
    extensions = {
      KHR_draco_mesh_compression = { bufferView = file:view(stream), attributes = ids },
    },
  }, { skin = file:add("skins", { joints = { 1, 2 } }) })
  file:add("nodes", {})
  file:add("nodes", {})
  file.document.accessors[1].min, file.document.accessors[1].max = { 0, 0, -2 }, { 2, 1, 0 }
  file.document.extensionsRequired = { "KHR_draco_mesh_compression" }
  return file, primitive
end

return draco
