local gltf = require("spec.persist.files.gltf")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

describe("a saved file that another tool has edited", function()
  local folder, world, follower

  before_each(function()
    folder, world = temp.folder(), sg.world()
    follower =
      world:Spawn { Name = "Follower\xff", Translation = { 0.1, 0, 0 }, Data = { hp = 1, mp = 2 } }
    follower:SetOrigin(world:Spawn { Name = "Platform", Translation = { 10, 0, 0 }, Scale = 2 })
    follower.Data.platform = world:Find("Platform")
  end)

  after_each(function()
    folder:remove()
  end)

  local function edited(change)
    assert(world:Save(folder:path("a.gltf")))
    local path = gltf.edit(folder, "a.gltf", function(document)
      change(document.nodes, document)
    end)
    return table.unpack(assert(sg.world():Load(path)).Nodes)
  end

  it("keeps the exact transform where the tool only rounded", function()
    local loaded = edited(function(nodes)
      nodes[1].translation[1] = string.unpack("f", string.pack("f", nodes[1].translation[1]))
    end)
    assert.equal(follower.LocalTransform, loaded.LocalTransform)
  end)

  it("puts a baked node where the tool moved it, still on its origin", function()
    local loaded, platform = edited(function(nodes)
      nodes[1].translation, nodes[1].scale = { 14, 2, 0 }, { 6, 6, 6 }
    end)
    assert.close(sg.transform { Translation = { 2, 1, 0 }, Scale = 3 }, loaded.LocalTransform)
    assert.equal(platform, loaded:GetOrigin().Entity)
  end)

  it("does so when its origin is baked and was moved too", function()
    world:Find("Platform"):SetOrigin(world:Spawn { Translation = { 0, 5, 0 } })
    local loaded, platform = edited(function(nodes)
      nodes[1].translation, nodes[2].translation = { 1, 2, 3 }, { 4, 5, 6 }
    end)
    assert.close({ 1, 2, 3 }, loaded.GlobalPosition)
    assert.close({ 4, 5, 6 }, platform.GlobalPosition)
  end)

  it("does so under the shear of an Affine simulation entity", function()
    world:GetSimulationEntity().Affine = true
    local top = world:Spawn { Scale = { 2, 1, 1 } }
    follower:SetOrigin(world:Spawn { Parent = top, Rotation = { 0, 0, 1, 2 } })
    local loaded = edited(function(nodes)
      nodes[1].translation = { 1, 2, 3 }
    end)
    assert.close({ 1, 2, 3 }, loaded.GlobalPosition)
  end)

  it("takes a new name, and new custom properties", function()
    local loaded = edited(function(nodes)
      nodes[1].name, nodes[1].extras.hp = "Renamed", 5
    end)
    assert.same({ "Renamed", 5, 2 }, { loaded.Name, loaded.Data.hp, loaded.Data.mp })
  end)

  it("keeps references when the nodes are renumbered", function()
    local platform, loaded = edited(function(nodes)
      nodes[1], nodes[2] = nodes[2], nodes[1]
    end)
    assert.equal(platform, loaded:GetOrigin().Entity)
    assert.equal(platform, loaded.Data.platform)
  end)

  it("gives a transform to an entity that had none", function()
    world:entity({}).Parent = world:GetSimulationEntity()
    local _, _, group = edited(function(nodes)
      nodes[3].translation = { 1, 2, 3 }
    end)
    assert.close({ 1, 2, 3 }, group.LocalPosition)
  end)

  it("takes the fields of a camera or light that changed, and keeps the rest", function()
    follower:AddComponents {
      sg.camera_component { ZFar = 50, XMag = 7 },
      sg.rect_light_component { Color = { 4, 2, 0 }, Width = 3 },
    }
    world:Find("Platform"):AddComponents { sg.sphere_light_component {} }
    local loaded, platform = edited(function(_, document)
      local lens, lights =
        document.cameras[1].perspective, document.extensions.KHR_lights_punctual.lights
      lens.yfov, lens.zfar, lights[1].intensity, lights[2].type = 0.25, nil, 8, "directional"
    end)
    local camera, light =
      loaded:GetComponent(sg.camera_component), loaded:GetComponent(sg.rect_light_component)
    assert.same({ 0.25, 7 }, { camera.YFov, camera.XMag, camera.ZFar })
    assert.same({ 8, 4, 3 }, { light.Intensity, light.Color[1], light.Width })
    assert.is_not_nil(platform:GetComponent(sg.directional_light_component))
  end)
end)
