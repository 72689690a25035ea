local builder = require("spec.api.meshes.builder")
local json = require("dkjson")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")

describe("three.js draws every vertex where we do:", function()
  -- A file, a clip and a time, the greatest distance allowed, and morph weights.
  for _, case in ipairs {
    { "gltf/Fox.glb", 3, 0.41, 1e-3 },
    { "gltf/RiggedSimple.glb", 1, 0.9, 1e-4 },
    { "exported/Fox.quantize.glb", 2, 0.3, 1e-3 },
    { "exported/Fox.optimize.glb", 3, 0.41, 2e-2 }, -- three.js does not normalise quantised keys
    { "exported/rootmotion.gltf", 1, 0.6, 1e-4 },
    { "exported/shapekey.gltf", 0, 0, 1e-4 },
    { "exported/shapekey.gltf", 0, 0, 1e-4, -0.4 },
    { "exported/many.optimize.glb", 0, 0, 1e-4 },
    { "docs/arm.gltf", 1, 0.3, 1e-5, 0.8 },
  } do
    local name, clip, time, tolerance, weight = table.unpack(case)
    it(name .. " " .. (weight or time), function()
      local path, world = name:find("^docs") and name or shared.path(name), scoped(sg.world())
      local model = assert(world:Load(path))
      local mesh = world:GetSimulationEntity():FindDescendantComponents(sg.mesh_component)[1]
      if clip > 0 then
        model:Sample(clip, time)
      end
      if weight then
        mesh:SetMorphWeights { weight }
      end
      world:UpdateLocalToWorld()
      local command =
        { "node", "spec/npm/drawn_vertices.mjs", path, tostring(clip - 1), tostring(time) }
      command[#command + 1] = weight and tostring(weight)
      local expected, actual = json.decode(shell.output(command)), builder.drawn(world, mesh.Entity)
      assert.equal(#expected, #actual)
      for vertex, point in ipairs(expected) do
        local distance = sg.Distance(point, actual[vertex])
        assert(distance <= tolerance, ("vertex %d is %g away"):format(vertex, distance))
      end
    end)
  end
end)
