local builder = require("spec.api.meshes.builder")
local gltf = require("spec.persist.files.gltf")
local random = require("spec.support.random")
local running = require("spec.support.running")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local temp = require("spec.support.temp")

describe("real files", function()
  local world

  before_each(function()
    world = sg.world()
  end)

  after_each(function()
    world:Close()
  end)

  local function load(name)
    if name:find("optimize") and not builder.has_meshopt() then
      running.pend("this build has no meshoptimizer")
    end
    local holder = world:Spawn {}
    local model = assert(world:Load(shared.path(name), { Parent = holder }))
    return model, holder:FindDescendantComponents(sg.mesh_component)[1], holder
  end

  -- Whether a camera that stands `distance` along Z from a point, and looks at it, sees the mesh.
  local function sees(mesh, x, y, z, distance)
    local lens = sg.camera_component { ZFar = 2 * distance }
    local eye = world:Spawn { Translation = { x, y, z + distance }, Components = { lens } }
    eye:LookAt(x, y, z)
    for _, entity in ipairs(world:GetVisible(eye)) do
      if entity == mesh.Entity then
        return true
      end
    end
    return false
  end

  local function box_of(points)
    local box = { math.huge, math.huge, math.huge, -math.huge, -math.huge, -math.huge }
    for _, point in ipairs(points) do
      for axis = 1, 3 do
        box[axis] = math.min(box[axis], point[axis])
        box[axis + 3] = math.max(box[axis + 3], point[axis])
      end
    end
    return box
  end

  local function bounds(entity)
    local min, max = entity:GetBounds()
    return box_of { { min:Unpack() }, { max:Unpack() } }
  end

  local function drawn(mesh)
    world:UpdateLocalToWorld()
    return box_of(builder.drawn(world, mesh.Entity))
  end

  it("are seen where their joints are, not where their mesh's node is", function()
    local _, fox, holder = load("gltf/Fox.glb")
    holder:FindDescendant("root"):SetLocalPosition(5000, 0, 0)
    assert.same({ true, false }, { sees(fox, 5000, 0, 0, 300), sees(fox, 0, 0, 0, 300) })
    local model, cube = load("exported/rootmotion.gltf")
    assert.is_false(sees(cube, 20, 0, 0, 8))
    model:Sample(1, 1)
    assert.is_true(sees(cube, 20, 0, 0, 8))
  end)

  it("keep their Bounds at rest, which become the box once they are assigned", function()
    local _, fox, holder = load("gltf/Fox.glb")
    local at_rest = bounds(fox.Entity)
    holder:FindDescendant("root"):SetLocalPosition(5000, 0, 0)
    fox.Visible = false
    fox.Visible = true
    assert.close(at_rest[1], fox.Bounds.Min.Left, 1e-4)
    assert.close(at_rest[1] + 5000, bounds(fox.Entity)[1], 1e-4)
    fox.Bounds = fox.Bounds
    assert.close(at_rest, bounds(fox.Entity), 1e-4)
  end)

  it("have a box that follows a shape key", function()
    local _, mesh = load("exported/shapekey.gltf")
    assert.close(21, bounds(mesh.Entity)[5])
    mesh:SetMorphWeights { 0 }
    assert.close(1, bounds(mesh.Entity)[5])
  end)

  it("have a box around all their instances", function()
    local _, mesh = load("exported/many.optimize.glb")
    assert.equal(9 * 64, #mesh:GetInstances())
    assert.is_nil(mesh.Bounds)
    assert.close(drawn(mesh), bounds(mesh.Entity), 1e-5)
    for _, point in ipairs(builder.drawn(world, mesh.Entity)) do
      assert.is_true(sees(mesh, point[1], point[2], point[3], 1))
    end
  end)

  for _, name in ipairs { "exported/Fox.quantize.glb", "exported/Fox.optimize.glb" } do
    it("run as the plain fox does: " .. name, function()
      local plain, expected = load("gltf/Fox.glb")
      local model, mesh = load(name)
      local box = bounds(mesh.Entity)
      assert.is_true(math.abs(box[6] - box[3] - 155) < 0.5)
      plain:Sample("Run", 0.4)
      model:Sample("Run", 0.4)
      local ours, theirs = drawn(mesh), drawn(expected)
      for place = 1, 6 do
        assert.is_true(math.abs(ours[place] - theirs[place]) < 0.2)
      end
    end)
  end

  it("have their extras", function()
    local model, mesh, holder = load("exported/props.gltf")
    local camera = holder:FindDescendantComponents(sg.camera_component)[1]
    local spot = holder:FindDescendantComponents(sg.spot_light_component)[1]
    local scene = sg.GetExtras(model)
    assert(scene.music and scene.gravity_scale and sg.GetExtras(mesh).collider)
    assert(sg.GetExtras(camera).shake and sg.GetExtras(spot).flicker)
    assert(sg.GetExtras(spot.Entity:Clone():GetComponent(sg.light_component)).flicker)
    local eye, other = camera.Entity, sg.camera_component {}
    camera:RemoveFromEntity()
    eye:AddComponents { other }
    assert.is_nil(sg.GetExtras(other))
    assert.raises("x must be a model, a clip, or", sg.GetExtras, holder)

    local folder, document = temp.folder(), gltf.slider()
    document.animations[1].extras = { speed = 2 }
    local slider = assert(gltf.load(world, folder, document))
    folder:remove()
    assert.same({ { speed = 2 } }, { sg.GetExtras(slider.Clips[1]), sg.GetExtras(slider) })
  end)

  it("are hidden", function()
    local _, mesh = load("exported/hidden.gltf")
    assert.is_false(mesh.Visible or sees(mesh, 0, 0, 0, 10))
  end)

  for _, name in ipairs {
    "gltf/Fox.glb",
    "gltf/RiggedSimple.glb",
    "exported/Fox.optimize.glb",
    "exported/rootmotion.gltf",
    "exported/shapekey.gltf",
    "exported/many.optimize.glb",
  } do
    it("are inside their box in any pose, read or not: " .. name, function()
      local generator, model, mesh = random.new(5), load(name)
      local unread = bounds(mesh.Entity)
      assert(mesh:GetGeometry())
      assert.same(unread, bounds(mesh.Entity))
      for _ = 1, 6 do
        for _ = 1, 5 do
          local node = generator:pick(model.Nodes)
          node.LocalRotation = generator:numbers(4, -1, 1)
          node.LocalScale = generator:numbers(3, -2, 2)
          node:Translate("object", generator:numbers(3, -9, 9))
          node.Affine = generator:chance(0.3)
        end
        mesh:SetMorphWeights(generator:numbers(#mesh:GetMorphWeights(), -2, 2))
        local box, vertices = bounds(mesh.Entity), drawn(mesh)
        for axis = 1, 3 do
          local slack = 1e-5 * (1 + math.abs(box[axis]) + math.abs(box[axis + 3]))
          assert(
            box[axis] - slack <= vertices[axis] and vertices[axis + 3] <= box[axis + 3] + slack
          )
        end
      end
    end)
  end

  it("have a box that is not much larger than a running fox", function()
    local model, fox = load("gltf/Fox.glb")
    for _, time in ipairs { 0, 0.3, 0.6 } do
      model:Sample("Run", time)
      local box, vertices = bounds(fox.Entity), drawn(fox)
      for axis = 1, 3 do
        assert(box[axis + 3] - box[axis] < 1.35 * (vertices[axis + 3] - vertices[axis]))
      end
    end
  end)
end)
