local builder = require("spec.api.meshes.builder")
local draco = require("spec.gltf.draco")
local gltf = require("spec.persist.files.gltf")
local rig = require("spec.api.animation.rig")
local running = require("spec.support.running")
local sg = require("scenegraph")
local shared = require("spec.support.shared")

-- The first mesh's geometry, or nil and a message. Only CI's build must have Draco.
local function geometry_of(file)
  local world, _, folder = rig.stage()
  local model = assert(gltf.load(world, folder, file:glb()))
  local geometry, message = builder.mesh_of(model):GetGeometry()
  if message and message:find("has no Draco") and (os.getenv("CI") or "") == "" then
    running.pend("this build has no Draco")
  end
  return geometry, message
end

-- Draco puts vertices in an order of its own, so they are found by their UVs.
local function by_corner(primitive, field, width, format)
  local uvs, numbers, corners =
    builder.unpack(primitive.UVs), builder.unpack(primitive[field], format), {}
  for i = 0, primitive.Count - 1 do
    local name = ("%d%d"):format(uvs[2 * i + 1], uvs[2 * i + 2])
    corners[name] = { table.unpack(numbers, i * width + 1, (i + 1) * width) }
  end
  return corners
end

local function triangles_of(mesh)
  local list = {}
  for _, primitive in ipairs(assert(mesh:GetGeometry())) do
    local positions, indices =
      builder.unpack(primitive.Positions), builder.unpack(primitive.Indices, "I4")
    for first = 1, #indices, 3 do
      local corners = {}
      for i = 1, 3 do
        local at = indices[first + i - 1] * 3
        corners[i] = sg.vector3(positions[at + 1], positions[at + 2], positions[at + 3])
      end
      list[#list + 1] = corners
    end
  end
  return list
end

describe("a mesh that Draco has compressed", function()
  for _, method in ipairs { "SEQUENTIAL", "EDGEBREAKER" } do
    it("has every attribute, by the method " .. method, function()
      local quad = assert(geometry_of(draco.file(draco[method])))[1]
      assert.same({ 4, 24 }, { quad.Count, #quad.Indices })
      assert.close({ 2, 0, -2 }, by_corner(quad, "Positions", 3)["11"], 1e-3)
      assert.close({ 0, 1, -2 }, by_corner(quad, "Positions", 3)["01"], 1e-3)
      assert.close({ 0, 1, 0 }, by_corner(quad, "Normals", 3)["10"], 1e-3)
      assert.close({ 0.25, 0.75, 0, 0 }, by_corner(quad, "Weights", 4)["11"])
      assert.same({ 0, 1, 0, 0 }, by_corner(quad, "Joints", 4, "I2")["11"])
    end)
  end

  it("goes by the stream's count, and can have plain attributes and morphs beside it", function()
    local file, primitive = draco.file(draco.SEQUENTIAL)
    file.document.accessors[1].count = 99
    local numbers = { 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1 }
    primitive.attributes.COLOR_0 = file:accessor(3, numbers)
    primitive.targets = { { POSITION = file:positions(numbers) } }
    local quad = assert(geometry_of(file))[1]
    assert.close({ 0, 1, 0, 1 }, by_corner(quad, "Colors", 4)["10"])
    assert.close(numbers, builder.unpack(quad.Targets[1].Positions))
  end)

  it("has the level's own triangles, and collides as they do", function()
    geometry_of(draco.file(draco.SEQUENTIAL))
    local world, plain_world = rig.stage(), rig.stage()
    local packed = assert(world:Load(shared.path("inputs/yard.draco.glb"), { Colliders = true }))
    local plain = assert(plain_world:Load(shared.path("levels/yard.glb"), { Colliders = true }))
    local function centres(model)
      local list = {}
      local mesh =
        model.Entities[1].World:GetSimulationEntity():FindDescendantComponents(sg.mesh_component)[1]
      for i, corners in ipairs(triangles_of(mesh)) do
        list[i] = { ((corners[1] + corners[2] + corners[3]) / 3):Unpack() }
      end
      return list
    end
    local ours, theirs = centres(packed), centres(plain)
    assert.equal(#theirs, #ours)
    for i = 1, #ours, 16 do
      local a, nearest = ours[i], math.huge
      for _, b in ipairs(theirs) do
        nearest = math.min(nearest, (a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
      end
      assert.is_true(nearest < 0.01 ^ 2)
    end
    local _, expected = plain_world:Raycast(5, 50, -5, 0, -1, 0)
    assert.close(assert(expected), (select(2, world:Raycast(5, 50, -5, 0, -1, 0))), 0.01)
  end)

  local refusals = {
    ["the compressed data is damaged"] = draco.EDGEBREAKER:sub(1, 40),
    ["is no mesh in version 2.2"] = "DRACO\1\1\1\1\0\0\0\4\2",
    ["past the limit of"] = "DRACO\2\2\1\1\0\0\0\4\255\255\255\127",
  }
  for cause, stream in pairs(refusals) do
    it("is refused if it " .. cause, function()
      local geometry, message = geometry_of(draco.file(stream))
      assert.is_nil(geometry)
      assert.contains({ "primitives[0].extensions.KHR_draco_mesh_compression", cause }, message)
    end)
  end

  it("is refused if its positions are not where the file says", function()
    for _, id in ipairs { 2, 7 } do
      local file, primitive = draco.file(draco.SEQUENTIAL)
      primitive.extensions.KHR_draco_mesh_compression.attributes.POSITION = id
      assert.contains("no such attribute", select(2, geometry_of(file)))
    end
  end)
end)
