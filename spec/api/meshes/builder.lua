-- Makes glTF files with meshes, and reads what the library gives back.
local gltf = require("spec.persist.files.gltf")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

local builder = {}

local Builder = {}
Builder.__index = Builder

local COMPONENTS = { i1 = 5120, I1 = 5121, i2 = 5122, I2 = 5123, I4 = 5125, f = 5126 }
local TYPES = { "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4" }

builder.TRIANGLE = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }

function builder.new()
  local document = { accessors = {}, bufferViews = {}, meshes = {}, nodes = {} }
  return setmetatable({ document = document, bytes = "" }, Builder)
end

-- Adds an item to one of the document's lists, and returns its index.
function Builder:add(list, item)
  self.document[list] = self.document[list] or {}
  table.insert(self.document[list], item)
  return #self.document[list] - 1
end

function Builder:view(bytes)
  local view = { buffer = 0, byteOffset = #self.bytes, byteLength = #bytes }
  self.bytes = self.bytes .. bytes .. ("\0"):rep(-#bytes % 4)
  return self:add("bufferViews", view)
end

-- Floats, unless `format` is another of string.pack's.
function Builder:accessor(width, numbers, format, normalized)
  format = format or "f"
  return self:add("accessors", {
    bufferView = self:view(gltf.pack(format, numbers)),
    componentType = COMPONENTS[format],
    type = TYPES[width],
    count = math.floor(#numbers / width),
    normalized = normalized,
  })
end

-- With the box that glTF requires of positions.
function Builder:positions(numbers, format, normalized)
  local index = self:accessor(3, numbers, format, normalized)
  local min, max = {}, {}
  for place, number in ipairs(builder.unpack(gltf.pack(format or "f", numbers), format)) do
    local axis = (place - 1) % 3 + 1
    min[axis], max[axis] =
      math.min(min[axis] or number, number), math.max(max[axis] or number, number)
  end
  self.document.accessors[index + 1].min, self.document.accessors[index + 1].max = min, max
  return index
end

-- Adds a mesh of one primitive, by default a triangle, and a node that shows it.
function Builder:mesh(primitive, node)
  primitive, node = primitive or {}, node or {}
  primitive.attributes = primitive.attributes or {}
  primitive.attributes.POSITION = primitive.attributes.POSITION or self:positions(builder.TRIANGLE)
  node.mesh = self:add("meshes", { primitives = { primitive } })
  self:add("nodes", node)
  return primitive, node
end

-- With `uri`, the bytes are left to the caller.
function Builder:text(uri)
  self.document.buffers = { { byteLength = #self.bytes, uri = uri or gltf.data_uri(self.bytes) } }
  return gltf.text(self.document)
end

function Builder:glb()
  self.document.buffers = { { byteLength = #self.bytes } }
  return gltf.glb(gltf.text(self.document), self.bytes)
end

function builder.mesh_of(model, node)
  return model.Nodes[node or 1]:GetComponent(sg.mesh_component)
end

-- Whether this build reads EXT_meshopt_compression. CI's must.
function builder.has_meshopt()
  local file, world, folder = builder.new(), sg.world(), temp.folder()
  file:mesh()
  file.document.extensionsRequired = { "EXT_meshopt_compression" }
  file.document.bufferViews[1].extensions = { EXT_meshopt_compression = { count = 1 } }
  local _, message = builder.mesh_of(assert(gltf.load(world, folder, file:glb()))):GetGeometry()
  world:Close()
  folder:remove()
  return not message:find("no meshoptimizer") or (os.getenv("CI") or "") ~= ""
end

function builder.unpack(bytes, format)
  local numbers, at = {}, 1
  format = "<" .. (format or "f")
  while at <= #bytes do
    numbers[#numbers + 1], at = string.unpack(format, bytes, at)
  end
  return numbers
end

local function add_moved(sum, weight, m, first, x, y, z)
  for row = 1, 3 do
    local at = first + row
    sum[row] = sum[row] + weight * (m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12])
  end
  return sum
end

local function morphed(primitive, weights)
  local positions = builder.unpack(primitive.Positions)
  for place, target in ipairs(primitive.Targets or {}) do
    for i, offset in ipairs(builder.unpack(target.Positions or "")) do
      positions[i] = positions[i] + weights[place] * offset
    end
  end
  return positions
end

-- Where a renderer would draw each vertex, from nothing but what a renderer is given.
function builder.drawn(world, entity)
  local mesh, points = entity:GetComponent(sg.mesh_component), {}
  local skin = mesh:GetJoints()[1] and builder.unpack(world:PackSkin(entity))
  local own = builder.unpack(world:PackLocalToWorld { entity })
  local instances = mesh:GetInstances()
  instances = instances and builder.unpack(instances) or { sg.matrix():Unpack() }
  for _, primitive in ipairs(assert(mesh:GetGeometry())) do
    local positions = morphed(primitive, mesh:GetMorphWeights())
    local joints = skin and primitive.Joints and builder.unpack(primitive.Joints, "I2")
    local weights = joints and builder.unpack(primitive.Weights)
    for first = 0, joints and 0 or #instances - 16, 16 do
      for vertex = 0, primitive.Count - 1 do
        local point = { 0, 0, 0 }
        local x, y, z = table.unpack(positions, vertex * 3 + 1, vertex * 3 + 3)
        if joints then
          for i = vertex * 4 + 1, vertex * 4 + 4 do
            add_moved(point, weights[i], skin, joints[i] * 16, x, y, z)
          end
        else
          add_moved(
            point,
            1,
            own,
            0,
            table.unpack(add_moved({ 0, 0, 0 }, 1, instances, first, x, y, z))
          )
        end
        points[#points + 1] = point
      end
    end
  end
  return points
end

return builder
