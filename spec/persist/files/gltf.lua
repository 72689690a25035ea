-- Makes glTF files for the specs.
local json = require("dkjson")

local gltf = {}

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

function gltf.data_uri(bytes)
  local digits = bytes:gsub("..?.?", function(group)
    local bits, quad = string.unpack(">I3", group .. "\0\0"), ""
    for place = 0, 3 do
      local digit = math.floor(bits / 2 ^ (18 - 6 * place)) % 64 + 1
      quad = quad .. (place <= #group and ALPHABET:sub(digit, digit) or "=")
    end
    return quad
  end)
  return "data:application/octet-stream;base64," .. digits
end

function gltf.pack(format, numbers)
  local parts = {}
  for index, number in ipairs(numbers) do
    parts[index] = string.pack("<" .. format, number)
  end
  return table.concat(parts)
end

function gltf.text(document)
  document.asset = document.asset or { version = "2.0" }
  for _, list in ipairs { document.nodes or {}, document.scenes or {} } do
    for _, item in ipairs(list) do
      if type(item) == "table" then
        setmetatable(item, { __jsontype = "object" })
      end
    end
  end
  return json.encode(document)
end

function gltf.glb(text, binary)
  text = text .. (" "):rep(-#text % 4)
  local chunks = string.pack("<I4c4", #text, "JSON") .. text
  if binary then
    binary = binary .. ("\0"):rep(-#binary % 4)
    chunks = chunks .. string.pack("<I4c4", #binary, "BIN") .. binary
  end
  return string.pack("<c4I4I4", "glTF", 2, 12 + #chunks) .. chunks
end

-- A document with those nodes and clips, and the bytes of its one buffer, which is also in it as a
-- data URI. A clip is a list of { node, path, times, values, interpolation }, with a `name`.
function gltf.animated(nodes, clips)
  local document = { nodes = nodes, animations = {}, accessors = {}, bufferViews = {} }
  local bytes = ""
  local function add(numbers, kind, width)
    local index = #document.accessors
    document.bufferViews[index + 1] = { buffer = 0, byteOffset = #bytes, byteLength = 4 * #numbers }
    document.accessors[index + 1] = {
      bufferView = index,
      componentType = 5126,
      type = kind,
      count = math.floor(#numbers / width),
    }
    bytes = bytes .. gltf.pack("f", numbers)
    return index
  end
  for number, clip in ipairs(clips) do
    local animation = { name = clip.name, channels = {}, samplers = {} }
    for place, track in ipairs(clip) do
      local node, path, times, values, interpolation = table.unpack(track)
      local width = path == "rotation" and 4 or 3
      animation.channels[place] = { sampler = place - 1, target = { node = node, path = path } }
      animation.samplers[place] = {
        input = add(times, "SCALAR", 1),
        output = add(values, "VEC" .. width, width),
        interpolation = interpolation,
      }
    end
    document.animations[number] = animation
  end
  document.buffers = { { byteLength = #bytes, uri = gltf.data_uri(bytes) } }
  return document, bytes
end

-- One node, which the clip "Slide" moves from 0 to 10 along X in a second.
function gltf.slider()
  local slide = { name = "Slide", { 0, "translation", { 0, 1 }, { 0, 0, 0, 10, 0, 0 } } }
  return gltf.animated({ { name = "Slider" } }, { slide })
end

-- Writes a document, or bytes, into the folder, and gives what `Load` makes of it.
function gltf.load(world, folder, document, options)
  local bytes = type(document) == "table" and gltf.text(document) or document
  return world:Load(folder:write("scene.gltf", bytes), options)
end

-- Changes a saved file's JSON as another tool would.
function gltf.edit(folder, name, change)
  local document = assert(json.decode(folder:read(name)))
  change(document)
  return folder:write(name, json.encode(document))
end

return gltf
