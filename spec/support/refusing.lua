-- For a test of files that Load must refuse. It gives a world, a folder, and a function that takes
-- what the message must hold and Load's results, and also checks that the world is as it was.
local assert = require("luassert")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

return function()
  local world, folder = scoped(sg.world { MaxEntities = 4 }), scoped(temp.folder())
  local root = world:GetSimulationEntity()
  world:Spawn { Name = "Old" }
  local function refuses(text, model, message)
    assert.is_nil(model)
    assert.contains({ folder.root, text }, message)
    assert.same({ 1, 0, "" }, { world:Stats().Entities, world:Stats().Detached, root.Name })
    assert.same(
      { {}, {}, {} },
      { root.Data, root:GetTags(), root:FindDescendantComponents(sg.mesh_component) }
    )
  end
  return world, folder, refuses
end
