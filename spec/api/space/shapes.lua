-- Puts colliders in a world for the specs.
local builder = require("spec.api.meshes.builder")
local gltf = require("spec.persist.files.gltf")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

local shapes = {}

-- `spec` is Spawn's, and may have components already.
function shapes.spawn(world, fields, spec)
  spec = spec or {}
  spec.Components = spec.Components or {}
  table.insert(spec.Components, sg.collider_component(fields))
  return world:Spawn(spec)
end

-- Loads a file with `Colliders`, and deletes it, since no query may open it.
function shapes.load(world, file)
  local folder = temp.folder()
  local model = gltf.load(world, folder, file:glb(), { Colliders = true })
  folder:remove()
  return assert(model)
end

-- An entity with a mesh collider, of nine numbers a triangle.
function shapes.triangles(world, positions)
  local file = builder.new()
  file:mesh { attributes = { POSITION = file:positions(positions) } }
  return shapes.load(world, file).Nodes[1]
end

-- The triangles of a grid of unit squares from -half to half, at `height(x, z)`.
function shapes.terrain(half, height)
  local positions = {}
  for x = -half, half - 1 do
    for z = -half, half - 1 do
      for _, corner in ipairs { { 0, 0 }, { 0, 1 }, { 1, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } } do
        local cx, cz = x + corner[1], z + corner[2]
        table.move({ cx, height(cx, cz), cz }, 1, 3, #positions + 1, positions)
      end
    end
  end
  return positions
end

-- Checks a cast's entity, and then its distance, normal and any depth.
function shapes.assert_hit(entity, numbers, found, ...)
  local assert = require("luassert")
  assert.equal(entity, found)
  assert.close(numbers, { ... }, 1e-9)
end

return shapes
