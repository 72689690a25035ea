-- Builds a .glb file, a piece at a time. What is added returns its index in the file, from 0.

---@class generator.File
---@field Document table
---@field Binary string
local File = {}
File.__index = File

local WIDTHS = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }
local COMPONENTS = { f = 5126, I2 = 5123, B = 5121 }
local VERTICES, INDICES = 34962, 34963

---@param value any
---@return string
local function json(value)
  if type(value) ~= "table" then
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    parts[value[1] and key or #parts + 1] = (value[1] and "" or json(key) .. ":") .. json(item)
  end
  if value[1] then
    return "[" .. table.concat(parts, ",") .. "]"
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

---@param format string
---@param ... any
---@return string
local function pack(format, ...)
  return love.data.pack("string", "<" .. format, ...) --[[@as string]]
end

---@param list string Such as "nodes".
---@param item table
---@return integer
function File:add(list, item)
  self.Document[list] = self.Document[list] or {}
  table.insert(self.Document[list], item)
  return #self.Document[list] - 1
end

---@param bytes string
---@param target? integer
---@return integer
function File:view(bytes, target)
  local view = { buffer = 0, byteOffset = #self.Binary, byteLength = #bytes, target = target }
  self.Binary = self.Binary .. bytes .. ("\0"):rep(-#bytes % 4)
  return self:add("bufferViews", view)
end

---@param kind string Such as "VEC3".
---@param rows number[][]
---@param format? "f"|"I2"|"B" Default "f".
---@param target? integer
---@return integer
function File:accessor(kind, rows, format, target)
  format = format or "f"
  local bytes, min, max = {}, {}, {}
  for _, row in ipairs(rows) do
    for i = 1, WIDTHS[kind] do
      bytes[#bytes + 1] = pack(format, row[i])
      local stored = love.data.unpack("<" .. format, bytes[#bytes]) --[[@as number]]
      min[i], max[i] = math.min(min[i] or stored, stored), math.max(max[i] or stored, stored)
    end
  end
  return self:add("accessors", {
    bufferView = self:view(table.concat(bytes), target),
    componentType = COMPONENTS[format],
    type = kind,
    count = #rows,
    min = min,
    max = max,
  })
end

---@param paint? fun(x: integer, y: integer): number The brightness of each of 64 by 64 pixels.
---@return integer
function File:material(paint)
  local surface = { metallicFactor = 0 }
  if paint then
    local pixels = love.image.newImageData(64, 64)
    pixels:mapPixel(function(x, y)
      local grey = math.floor(paint(x, y) * 32) / 32
      return grey, grey, grey, 1
    end)
    local png = self:view(pixels:encode("png"):getString())
    local image = self:add("images", { bufferView = png, mimeType = "image/png" })
    surface.baseColorTexture = { index = self:add("textures", { source = image }) }
  end
  return self:add("materials", { pbrMetallicRoughness = surface, doubleSided = true })
end

---@param shape generator.Shape
---@param material integer
---@param targets? number[][][] For each morph target, how far each vertex moves.
---@return integer
function File:mesh(shape, material, targets)
  local function attribute(kind, rows, format)
    return rows[1] and self:accessor(kind, rows, format, VERTICES)
  end
  local textured = self.Document.materials[material + 1].pbrMetallicRoughness.baseColorTexture
  local primitive = {
    material = material,
    indices = self:accessor("SCALAR", shape.Indices, "I2", INDICES),
    attributes = {
      POSITION = attribute("VEC3", shape.Positions),
      NORMAL = shape.Smooth and attribute("VEC3", shape:normals()),
      TEXCOORD_0 = textured and attribute("VEC2", shape.UVs),
      COLOR_0 = attribute("VEC3", shape.Colors),
      JOINTS_0 = attribute("VEC4", shape.Joints, "B"),
      WEIGHTS_0 = attribute("VEC4", shape.Weights),
    },
    targets = targets and {},
  }
  for i, offsets in ipairs(targets or {}) do
    primitive.targets[i] = { POSITION = attribute("VEC3", offsets) }
  end
  return self:add("meshes", { primitives = { primitive } })
end

---@param node table
---@param parent? integer Default the scene.
---@return integer
function File:node(node, parent)
  local index, siblings = self:add("nodes", node), self.Document.scenes[1].nodes
  if parent then
    local above = self.Document.nodes[parent + 1]
    above.children = above.children or {}
    siblings = above.children
  end
  table.insert(siblings, index)
  return index
end

---@class generator.Track
---@field Node integer
---@field Path "translation"|"rotation"|"weights"
---@field At fun(phase: number): number[] Its value, as the phase goes from 0 to 2 pi.

---Adds a clip that loops.
---@param name string
---@param seconds number
---@param tracks generator.Track[]
function File:clip(name, seconds, tracks)
  local KEYS, KINDS = 16, { translation = "VEC3", rotation = "VEC4", weights = "SCALAR" }
  local times, clip = {}, { name = name, channels = {}, samplers = {} }
  for key = 0, KEYS do
    times[key + 1] = { seconds * key / KEYS }
  end
  local input = self:accessor("SCALAR", times)
  for i, track in ipairs(tracks) do
    local values = {}
    for key = 0, KEYS do
      local value = track.At(2 * math.pi * key / KEYS)
      for k = 1, track.Path == "weights" and #value or 1 do
        values[#values + 1] = track.Path == "weights" and { value[k] } or value
      end
    end
    clip.samplers[i] = { input = input, output = self:accessor(KINDS[track.Path], values) }
    clip.channels[i] = { sampler = i - 1, target = { node = track.Node, path = track.Path } }
  end
  self:add("animations", clip)
end

---@return string
function File:bytes()
  self.Document.buffers = { { byteLength = #self.Binary } }
  local text = json(self.Document)
  text = text .. (" "):rep(-#text % 4)
  local chunks = pack("I4", #text) .. "JSON" .. text
  chunks = chunks .. pack("I4", #self.Binary) .. "BIN\0" .. self.Binary
  return "glTF" .. pack("I4I4", 2, 12 + #chunks) .. chunks
end

---@return generator.File
return function()
  local document = { asset = { version = "2.0" }, scene = 0, scenes = { { nodes = {} } } }
  return setmetatable({ Document = document, Binary = "" }, File)
end
