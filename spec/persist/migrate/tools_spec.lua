-- Files of format 1 after a trip through another tool.
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local warnings = require("spec.persist.files.warnings")

local lock = sg.component:Extend("lock", { Open = true })

describe("a version 1 file that has lost its marker", function()
  for _, name in ipairs { "level.gltf", "level.blender.gltf", "level.pack.gltf" } do
    it("loads whole: " .. name, function()
      local world = sg.world()
      assert(world:Load(shared.path("exported/" .. name), { Classes = { lock } }))
      local key, safe = world:Find("Key"), world:Find("Safe"):GetComponent(lock)
      assert.same({ { "pickup" }, { hp = 10 }, 42 }, { key:GetTags(), key.Data, safe.Code })
      assert.is_true(safe.Key == key and world:Find("Follower"):GetOrigin().Entity == key)
      assert.is_false(world:Find("Off").Enabled)
      local camera = world:Find("Cam"):GetComponent(sg.camera_component)
      assert.same({}, { camera.ZFar, camera.AspectRatio })
      assert.close({ 0, 0, 1 }, { camera.Entity:GetForward() })
    end)
  end

  it("is read from Blender's numbers for booleans, and from its Python literals", function()
    local world, path = sg.world(), "spec/persist/migrate/version1_blender.gltf"
    assert(world:Load(path, { Classes = { lock } }))
    local key, safe = world:Find("Key"), world:Find("Safe")
    local text = 'it\'s "é"\1\\\243\160\128\129'
    assert.same({ mixed = { 1, "two", true }, big = 2 ^ 40, text = text }, key.Data)
    assert.same({ false, false, false, false }, {
      key.Enabled,
      safe:GetComponent(lock).Open,
      safe:GetComponent(sg.mesh_component).Visible,
      safe:GetOrigin().Scale,
    })
    assert.equal(key, safe:GetComponent(lock).Key)
    assert.equal(safe.Data.a, safe.Data.b)
    assert.contains("another tool has dropped", warnings(("assert(world:Load(%q))"):format(path)))
  end)
end)
