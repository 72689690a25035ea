local builder = require("spec.api.meshes.builder")
local json = require("dkjson")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

local RAYS = 1000

local function compare(path)
  local world, hits = sg.world(), 0
  assert(world:Load(path, { Colliders = true }))
  local output = shell.output { "node", "spec/npm/cast_rays.mjs", path, tostring(RAYS) }
  for place, ray in ipairs(assert(json.decode(output))) do
    local found = { select(2, world:Raycast(ray.from, ray.direction)) }
    assert.close(ray.hit or { -1 }, found[1] and found or { -1 }, 1e-4, "ray " .. place)
    hits = hits + (ray.hit and 1 or 0)
  end
  assert.is_true(hits > RAYS / 10)
end

describe("Raycast agrees with three.js's Raycaster", function()
  for _, name in ipairs {
    "gltf/BoxAnimated.gltf",
    "gltf/Cameras.gltf",
    "gltf/InterpolationTest.glb",
    "exported/many.optimize.glb",
  } do
    it("on " .. name, function()
      compare(shared.path(name))
    end)
  end

  it("on the fox's triangles, mirrored and stretched", function()
    local model = assert(sg.world():Load(shared.path("gltf/Fox.glb")))
    local fox = model.Entities[1].Parent:FindDescendant("fox"):GetComponent(sg.mesh_component)
    local file = builder.new()
    local positions = file:positions(builder.unpack(fox:GetGeometry()[1].Positions))
    local node = { scale = { -3, 1, 0.5 }, rotation = { 0.6, 0, 0, 0.8 } }
    file:mesh({ attributes = { POSITION = positions } }, node)
    file.document.scenes, file.document.scene = { { nodes = { 0 } } }, 0
    compare(scoped(temp.folder()):write("fox.glb", file:glb()))
  end)
end)
