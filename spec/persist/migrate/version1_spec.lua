-- Every release must open these files as they are. Do not save them again.
local sg = require("scenegraph")

local function holds_everything(path)
  local door = sg.component:Extend("door")
  local world, ship, hatch, eye, pool, lift, gate

  before_each(function()
    world = sg.world()
    local model = assert(world:Load(path, { Classes = { door } }))
    ship, hatch, eye, pool, lift, gate = table.unpack(model.Nodes)
  end)

  it("has its entities", function()
    assert.equal(hatch, world:Find("Ship.Hatch\xff"))
    assert.equal(
      sg.transform { Translation = { 1, 1, 0 }, Rotation = { 0, 0, 0.6, 0.8 } },
      hatch.LocalTransform
    )
    assert.close({ 12, 1.1, 2 }, { hatch:TransformPoint(0, 0, 0) })
    assert.close({ 10, 5.1, 0 }, eye.GlobalPosition)
    assert.same({ true, false, "-Z", "+Z" }, { ship.Affine, pool.Enabled, pool.Facing, eye.Facing })
    assert.same({ {}, { "vehicle" } }, { pool:GetComponents(), ship:GetTags() })
    local root = world:GetSimulationEntity()
    assert.same({ "Level", { score = 7 }, { "night" } }, { root.Name, root.Data, root:GetTags() })
    assert.is_true(root.Affine)
    local origin = gate:GetOrigin()
    assert.same({ root, false, true }, { origin.Entity, origin.Rotation, origin.Scale })
  end)

  it("has its components", function()
    assert.equal(ship, hatch:GetComponent(door).Ship)
    assert.equal("ship.glb#/meshes/0", ship:GetComponent(sg.mesh_component).Mesh)
    assert.close({ 1, 2, 3 }, ship:GetComponent(sg.mesh_component).Bounds.Max)
    assert.equal(0.5, eye:GetComponent(sg.camera_component).YFov)
    assert.equal(4, eye:GetComponent(sg.spot_light_component).Color[1])
    world:Tick(0.5)
    assert.close({ 0, 4, 0 }, lift.LocalPosition)
    assert.close({ 4, 0, 0 }, gate.LocalPosition)
    gate:GetComponent(sg.keyframed_movement_component):Stop()
    assert.close({ 1, 0, 0 }, gate.LocalPosition)
    local rules = world:GetSimulationEntity():GetComponents()[1]
    assert.same({ "\xff", 3 }, { sg.GetClassName(rules), rules.Rounds })
    assert.equal(rules, gate.Data.rules)
  end)

  it("has every form of value", function()
    local data = ship.Data
    assert.same({ "integer", math.type(1.0) }, { math.type(data.integer), math.type(data.float) })
    assert.same({ -math.huge, "\xfe\0", { "rope" } }, { data.infinite, data.bytes, data.a })
    assert.equal(data.a, data.b)
    assert.same({ [hatch] = true, [2.5] = "x" }, data.keyed)
    assert.equal(hatch:GetComponent(door), data.door)
    assert.equal(ship:GetComponent(sg.transform_component), data.transform_component)
    assert.equal(door, data.class)
    assert.equal(world:GetSimulationEntity(), data.root)
    assert.same(
      { ship, true, false },
      { data.origin.Entity, data.origin.Rotation, data.origin.Scale }
    )
    local values =
      { sg.vector3(1, 2, 3), sg.rotation(0, 1, 0, 0), sg.transform { Scale = 2 }, sg.matrix() }
    assert.same(values, data.values)
  end)
end

for version = 1, 2 do
  describe("a file in format version " .. version, function()
    holds_everything(("spec/persist/migrate/version%d.gltf"):format(version))
  end)
end
