local builder = require("spec.api.meshes.builder")
local gltf = require("spec.persist.files.gltf")
local memory = require("spec.support.memory")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

local ARM = "docs/arm.gltf"

describe("a mesh", function()
  local folder, world, model, arm, shoulder, elbow, mesh

  before_each(function()
    folder, world = temp.folder(), sg.world { Interpolate = true }
    model = assert(world:Load(ARM, { Parent = world:Spawn { Name = "Holder" } }))
    arm, shoulder, elbow = table.unpack(model.Nodes)
    mesh = builder.mesh_of(model)
  end)

  after_each(function()
    world:Close()
    folder:remove()
  end)

  local function tip(options)
    world:UpdateLocalToWorld(options)
    return builder.drawn(world, arm)[6]
  end

  it("has the joints of its skin, and a copy has its own", function()
    assert.same({ true, true }, { mesh:GetJoints()[1] == shoulder, mesh:GetJoints()[2] == elbow })
    local other, clone = model:Instantiate(), arm:GetParent():Clone()
    assert.equal(other.Nodes[3], builder.mesh_of(other):GetJoints()[2])
    local cloned = clone:FindChild("Arm"):GetComponent(sg.mesh_component)
    assert.equal(clone:FindDescendant("Elbow"), cloned:GetJoints()[2])
    assert.equal(elbow, arm:Clone():GetComponent(sg.mesh_component):GetJoints()[2])
    assert.same({}, builder.mesh_of(model, 4):GetJoints())
  end)

  it("is drawn where its joints are drawn, wherever its own entity is", function()
    arm:SetLocalPosition(100, 0, 0)
    assert.close({ 0.25, 2, 0 }, tip(), 1e-6)
    elbow:RotateZ("object", math.pi / 2)
    world:Tick()
    assert.close({ -1, 1.25, 0 }, tip(), 1e-6)
    shoulder:SetLocalPosition(1e7, 0, 0)
    world:Tick()
    assert.close({ -1, 1.25, 0 }, tip { Alpha = 0.5, Center = { 5e6, 0, 0 } }, 1e-6)
  end)

  it("leaves the vertices of a destroyed joint at rest on its own entity", function()
    arm:SetLocalPosition(100, 0, 0)
    elbow:Destroy()
    world:Spawn { Translation = { 7, 7, 7 } }
    assert.is_false(mesh:GetJoints()[2]:IsValid())
    assert.close({ 100.25, 2, 0 }, tip(), 1e-6)
  end)

  it("says why it has no skin matrices", function()
    assert.raises("has no render matrix yet", world.PackSkin, world, arm)
    assert.raises("'Holder.Fence' has no mesh with a skin", world.PackSkin, world, model.Nodes[4])
    local file = builder.new()
    file:mesh(nil, { skin = file:add("skins", { joints = { 0 }, inverseBindMatrices = 0 }) })
    file:mesh(nil, { skin = 5 })
    local nodes = assert(gltf.load(world, folder, file:glb())).Nodes
    assert.raises("accessors[0].type: must be MAT4", world.PackSkin, world, nodes[1])
    assert.raises("nodes[1].skin: index 5", world.PackSkin, world, nodes[2])
  end)

  it("has morph weights of its own, from the node or else the mesh", function()
    local twin = arm:Clone():GetComponent(sg.mesh_component)
    mesh:SetMorphWeights { -2 }
    local out = { 9, 9, 9 }
    assert.equal(out, mesh:GetMorphWeights(out))
    assert.same({ { -2 }, { 0.5 } }, { out, twin:GetMorphWeights() })
    assert.same({}, builder.mesh_of(model, 4):GetMorphWeights())

    local file = builder.new()
    file:mesh({ targets = { { POSITION = 0 }, { POSITION = 0 } } }, { weights = { 3 } })
    file:add("nodes", { mesh = 0 })
    local loaded = assert(gltf.load(world, folder, file:glb()))
    assert.same({ 3, 0 }, builder.mesh_of(loaded):GetMorphWeights())
    assert.same({ 0, 0 }, builder.mesh_of(loaded, 2):GetMorphWeights())
  end)

  it(
    "is still the file's after it is taken off and put back, or given a renderer's handle",
    function()
      mesh:SetMorphWeights { 2 }
      local geometry = mesh:GetGeometry()
      mesh:RemoveFromEntity()
      assert.raises("the mesh is on no entity", mesh.GetJoints, mesh)
      arm:AddComponents { mesh }
      mesh.Mesh = {}
      assert.equal(geometry, mesh:GetGeometry())
      assert.equal(elbow, mesh:GetJoints()[2])
      assert.same({ 2 }, mesh:GetMorphWeights())
      shoulder:SetLocalPosition(0, 50, 0)
      assert.close(52, select(2, arm:GetBounds()).Up)
    end
  )

  it("is another once it has another name", function()
    local fence = builder.mesh_of(model, 4)
    mesh.Mesh = fence.Mesh
    assert.equal(fence:GetGeometry(), mesh:GetGeometry())
    assert.same({ {}, {} }, { mesh:GetJoints(), mesh:GetMorphWeights(), mesh:GetInstances() })
    mesh.Mesh = nil
    assert.is_nil(mesh:GetGeometry())
  end)

  it("is rewound, and comes back in a saved game", function()
    local snapshot = world:Snapshot()
    mesh:SetMorphWeights { 2 }
    assert(world:Save(folder:path("game.gltf"), { Resume = true }))
    mesh.Mesh = "other"
    world:Restore(snapshot)
    assert.same({ { 0.5 }, 6 }, { mesh:GetMorphWeights(), mesh:GetGeometry()[1].Count })
    world:Close()
    world = sg.world { Interpolate = true }
    assert(world:Load(folder:path("game.gltf"), { Resume = true, Root = "docs" }))
    arm = world:Find("Holder.Arm")
    assert.same({ 2 }, arm:GetComponent(sg.mesh_component):GetMorphWeights())
    world:Find("Holder.Shoulder"):SetLocalPosition(0, 50, 0)
    assert.close({ 0.25, 52, 0 }, tip(), 1e-6)
    assert.close(52, select(2, arm:GetBounds()).Up)
  end)

  it("refuses the wrong weights", function()
    assert.raises("list must have 1 weights", mesh.SetMorphWeights, mesh, { 1, 2 })
    assert.raises("list[1] must be a finite number", mesh.SetMorphWeights, mesh, { 0 / 0 })
    assert.same({ 0.5 }, mesh:GetMorphWeights())
  end)

  it("has its GPU instances, or says why not", function()
    assert.is_nil(mesh:GetInstances())
    local file = builder.new()
    local attributes = {
      TRANSLATION = file:accessor(3, { 1, 2, 3 }),
      ROTATION = file:accessor(4, { 0, 0, 127, 0 }, "i1", true),
      SCALE = file:accessor(3, { 2, 3, 4 }),
    }
    file:mesh(nil, { extensions = { EXT_mesh_gpu_instancing = { attributes = attributes } } })
    local matrices = builder.mesh_of(assert(gltf.load(world, folder, file:glb()))):GetInstances()
    assert.close({ -2, 0, 0, 0, 0, -3, 0, 0, 0, 0, 4, 0, 1, 2, 3, 1 }, builder.unpack(matrices))
    attributes.SCALE = 3
    local _, message = gltf.load(world, folder, file:glb())
    assert.contains("attributes.SCALE: has a count of 3, and there are 1 instances", message)
  end)

  it("makes no garbage in a steady frame", function()
    local out, fence = { 0 }, builder.mesh_of(model, 4)
    local function frame()
      mesh:SetMorphWeights(mesh:GetMorphWeights(out))
      return mesh:GetGeometry(), fence:GetInstances()
    end
    frame()
    assert.equal(0, memory.allocated(frame))
  end)

  it("is hidden by KHR_node_visibility, as is all below it, and a light is dark", function()
    local file = builder.new()
    file:mesh(nil, { children = { 1 }, extensions = { KHR_node_visibility = { visible = false } } })
    local shown = { KHR_node_visibility = { visible = true }, KHR_lights_punctual = { light = 0 } }
    file:mesh(nil, { extensions = shown })
    file:mesh()
    file.document.extensions = { KHR_lights_punctual = { lights = { { type = "point" } } } }
    for _, required in ipairs { {}, { "KHR_node_visibility" } } do
      file.document.extensionsRequired = required
      local loaded, visible = assert(gltf.load(world, folder, file:glb())), {}
      for node = 1, 3 do
        visible[node] = builder.mesh_of(loaded, node).Visible
      end
      assert.same({ false, false, true }, visible)
      assert.equal(0, loaded.Nodes[2]:GetComponent(sg.light_component).Intensity)
    end
  end)
end)
