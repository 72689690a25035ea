local builder = require("spec.api.meshes.builder")
local random = require("spec.support.random")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")
local shared = require("spec.support.shared")
local temp = require("spec.support.temp")

local assert_hit = shapes.assert_hit

describe("A mesh collider", function()
  local world
  before_each(function()
    world = sg.world()
  end)

  local function flat()
    return 0
  end

  it("has the right normal under uneven scale, from both sides", function()
    local triangle = shapes.triangles(world, { 1, 0, 0, 0, 1, 0, 0, 0, 1 })
    triangle.LocalScale = { 2, 1, 1 }
    assert_hit(triangle, { 2 / 3, -1 / 3, -2 / 3, -2 / 3 }, world:Raycast(0, 0, 0, 1, 2, 2))
    assert_hit(triangle, { 7 / 3, 1 / 3, 2 / 3, 2 / 3 }, world:Raycast(1, 2, 2, -1, -2, -2))
  end)

  it("may be mirrored, flattened or degenerate", function()
    local mesh = shapes.triangles(world, {
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      1,
      1,
      1,
      2,
      2,
      2,
      0,
      0,
      0,
      4,
      0,
      1,
      0,
      4,
      2,
    }) -- stylua: ignore
    mesh.LocalScale = { -1, 1, 0 }
    assert_hit(mesh, { 3, 0, 0, -1 }, world:Raycast(-1, 1, -3, 0, 0, 1))
    assert_hit(mesh, { 2, 0, 0, 1, 0 }, world:SphereCast(-1, 1, 3, 1, 0, 0, -1))
    assert.is_nil(world:Raycast(1, 1, -3, 0, 0, 1))
    mesh.LocalScale = 0
    assert.is_nil(world:Raycast(0, 0, -3, 0, 0, 1))
    assert.same({ mesh }, world:OverlapSphere(0, 0, 1, 1))
  end)

  it("lets no ray through at an edge or a corner, far from zero", function()
    local dice, ground = random.new(1), shapes.triangles(world, shapes.terrain(6, flat))
    ground.LocalTransform = {
      Translation = { 1e9, -3e8, 0.1 },
      Rotation = sg.MakeRotationFromEulerRadians(0.3, 1, 2),
      Scale = { 0.7, 1, -1.3 },
    }
    for i = 1, 3000 do
      local x, z, along = dice:integer(-4, 4), dice:integer(-4, 4), dice:number()
      local step = ({ { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, -1 } })[i % 4 + 1]
      local to = sg.vector3(ground:TransformPoint(x + step[1] * along, 0, z + step[2] * along))
      local from = sg.vector3(ground:TransformPoint(dice:number(-9, 9), 5, dice:number(-9, 9)))
      local hit, distance = world:Raycast(from, to - from)
      assert(hit == ground and math.abs(distance - sg.Distance(from, to)) < 1e-5, "it slipped")
    end
  end)

  it("lets a ray leave the point where another hit it, from above or below", function()
    local dice, ground = random.new(2), shapes.triangles(world, shapes.terrain(6, flat))
    for i = 1, 600 do
      ground.LocalTransform = {
        Translation = { i % 3 == 0 and 1e9 or 0.3, 0.1, 0 },
        Rotation = sg.MakeRotationFromEulerRadians(dice:number(), dice:number(), dice:number(0, 6)),
        Scale = { 0.7, i % 2 == 0 and 1 or -1, 1.3 },
      }
      local up = sg.vector3(ground:GetUp())
      up = (up.Y > 0) == (i % 4 < 2) and up or -up
      local aim = sg.vector3(ground:TransformPoint(dice:number(-3, 3), 0, dice:number(-3, 3)))
      local way = (sg.vector3(dice:number(0, 0.5), 0, dice:number(0, 0.5)) - up):MakeUnitVector()
      local from = aim - way * dice:number(1, 1000)
      local point = from + way * select(2, world:Raycast(from, way))
      assert.is_nil(world:Raycast(point, -way))
      assert.is_nil(world:Raycast(point, way - up * (2 * sg.DotProduct(way, up))))
    end
  end)

  it("lets a ray leave either side of a wall, and is found by one down from the feet", function()
    local floor = shapes.triangles(world, { -1, 0, -1, 0, 0, 1, 1, 0, -1 })
    for _, mirror in ipairs { 1, -1 } do
      floor.LocalScale = { mirror, 1, 1 }
      assert_hit(floor, { 0, 0, 1, 0 }, world:Raycast(0, 0, 0, 0, -1, 0))
    end
    shapes.triangles(world, { 9, 0, -1, 9, 0, 1, 9, 2, 0 })
    assert.same({}, { world:Raycast(9, 1, 0, 1, 0, 0), (world:Raycast(9, 1, 0, -1, 0, 0)) })
  end)

  it("follows joints that several skins share, through edits", function()
    local model = assert(world:Load(shared.path("gltf/Fox.glb"), { Colliders = true }))
    local top = world:GetSimulationEntity()
    local fox, root = top:FindDescendant("fox"), top:FindDescendant("root")
    local copy = fox:Clone()
    copy:SetParent(top)
    model:Sample("Run", 0)
    for step = 1, 6 do
      copy:GetComponent(sg.collider_component).Radius = step
      assert.equal(2, #world:OverlapSphere(1000 * (step - 1), 40, 0, 1))
      root:Translate("world", 1000, 0, 0)
      assert.equal(2, #world:OverlapSphere(1000 * step, 40, 0, 1))
    end
  end)

  it("lets a ball that has sunk in roll over its seams, up to a wall of the same mesh", function()
    local positions = shapes.terrain(6, flat)
    table.move({ 5, 0, -9, 5, 9, 0, 5, 0, 9 }, 1, 9, #positions + 1, positions)
    local level = shapes.triangles(world, positions)
    for _, height in ipairs { 0.5, 0.4, 0 } do
      assert_hit(level, { 9.5, -1, 0, 0, 0 }, world:SphereCast(-5, height, 0.3, 0.5, 1, 0, 0))
    end
  end)

  it("is a surface, which meets solids only", function()
    local ground = shapes.triangles(world, shapes.terrain(2, flat))
    local other = shapes.triangles(world, { 0, -1, 0, 1, 1, 0, 0, 1, 1 })
    assert.same({}, ground:GetOverlaps())
    for _, shape in ipairs { "box", "sphere", "capsule" } do
      local solid = shapes.spawn(world, { Shape = shape, Height = 1 }, {})
      solid:SetLocalPosition(-1.5, 0.49, -1)
      assert.same({ { solid }, { ground } }, { ground:GetOverlaps(), solid:GetOverlaps() })
      solid:Translate("world", 0, 0.02, 0)
      assert.same({ {}, {} }, { ground:GetOverlaps(), other:GetOverlaps() })
      solid:Destroy()
    end
  end)

  it("is the mesh's solid box if there is no geometry, and nothing without a box", function()
    local mesh = sg.mesh_component {}
    local entity = shapes.spawn(world, { Shape = "mesh" }, { Components = { mesh } })
    assert.is_nil(world:Raycast(0, 0, -5, 0, 0, 1))
    mesh.Bounds = { Min = { -1, -1, -2 }, Max = { 1, 1, 1 } }
    assert_hit(entity, { 3, 0, 0, -1 }, world:Raycast(0, 0, -5, 0, 0, 1))
    assert.same({ entity }, world:OverlapSphere(0, 0, 0, 0.1))
  end)

  it("reads its triangles when it is added by hand, or its level is loaded", function()
    local folder, file = scoped(temp.folder()), builder.new()
    file:mesh()
    local node = assert(world:Load(folder:write("one.glb", file:glb()))).Nodes[1]
    node:AddComponents { sg.collider_component { Shape = "mesh" } }
    assert(world:Save(folder:path("level.gltf")))
    assert(world:Save(folder:path("game.gltf"), { Resume = true }))
    local level, game = sg.world(), sg.world()
    assert(level:Load(folder:path("level.gltf")))
    assert(game:Load(folder:path("game.gltf"), { Resume = true }))
    folder:write("one.glb", "")
    for _, each in ipairs { world, level, game } do
      assert.truthy(each:Raycast(0.2, 0.2, 1, 0, 0, -1))
      assert.is_nil(each:Raycast(0.8, 0.8, 1, 0, 0, -1))
    end
  end)

  it("has a surface for each GPU instance", function()
    assert(world:Load(shared.path("exported/many.optimize.glb"), { Colliders = true }))
    local node =
      world:GetSimulationEntity():FindDescendantEntitiesWithComponent(sg.mesh_component)[1]
    local matrices = builder.unpack(assert(node:GetComponent(sg.mesh_component):GetInstances()))
    assert.equal(9 * 16, #matrices)
    for first = 0, #matrices - 1, 16 do
      local x, y, z = node:TransformPoint(table.unpack(matrices, first + 13, first + 15))
      local hit, distance = world:Raycast(x, y, z, 0, 1, 0)
      assert.equal(node, hit)
      assert.same({}, world:OverlapSphere(x, y, z, 0.9 * distance))
      assert.same({ node }, world:OverlapSphere(x, y, z, 1.1 * distance))
    end
  end)

  it("follows a skin's joints, as culling does", function()
    local model = assert(world:Load(shared.path("gltf/Fox.glb"), { Colliders = true }))
    local top = world:GetSimulationEntity()
    local fox = top:FindDescendant("fox")
    local camera = world:Spawn { Components = { sg.camera_component { ZFar = 1000 } } }
    local function found_at(x)
      camera:SetLocalPosition(x, 40, -300)
      local hit = world:Raycast(camera, { 0, 0, 1 })
      assert.same({ hit }, world:GetVisible(camera))
      return hit
    end
    assert.same({ fox }, { found_at(0), found_at(5000) })
    top:FindDescendant("root"):Translate("world", 5000, 0, 0)
    assert.same({ nil, fox }, { found_at(0), found_at(5000) })
    model:Sample("Run", 0.3)
    local min = fox:GetBounds()
    assert.close(min.Z + 300, (select(2, world:Raycast(camera, { 0, 0, 1 }))))
  end)
end)
