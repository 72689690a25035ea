local definitions = require("scenegraph.cli.definitions")
local sg = require("scenegraph")

local help = definitions.help

describe("help", function()
  local world, entity

  before_each(function()
    world = sg.world()
    entity = world:Spawn({ Name = "Ship" })
  end)

  it("shows each way to call a method, what it does, and an example", function()
    assert.equal(
      table.concat({
        "Entity:DistanceTo(target: sg.Target) -> number",
        "Entity:DistanceTo(x: number, y: number, z: number) -> number",
        "  The distance in world units.",
        "",
        "    print(e:DistanceTo(child)) --> 1.0",
      }, "\n"),
      help("DistanceTo")
    )
  end)

  it("takes a name however it is qualified or capitalised", function()
    for _, name in ipairs({ "Entity:DistanceTo", "sg.Entity.DistanceTo", "entity.distanceto" }) do
      assert.equal(help("DistanceTo"), help(name))
    end
    assert.equal(help("Lerp"), help("sg.Lerp"))
  end)

  it("shows every member of a name", function()
    assert.contains({ "Entity:LookAt(", "Group:LookAt(" }, help("LookAt"))
  end)

  it("tells a constructor from its type", function()
    assert.contains("sg.vector3(x: number", help("vector3"))
    assert.contains("Members: Forward, Left, Length", help("Vector3"))
  end)

  it("recognises functions", function()
    local model = assert(world:Load("docs/door.gltf"))
    for name, value in pairs({
      ["sg.Lerp"] = sg.Lerp,
      ["World:Tick"] = world.Tick,
      ["Entity:LookAt"] = entity.LookAt,
      ["Group:LookAt"] = world:Group().LookAt,
      ["Matrix:Invert"] = sg.matrix().Invert,
      ["Component:Extend"] = sg.component.Extend,
      ["Component:RemoveFromEntity"] = sg.mesh_component({}).RemoveFromEntity,
      ["Model:Play"] = model.Play,
    }) do
      assert.equal(assert(help(name)), help(value))
    end
  end)

  it("recognises objects, even dead ones", function()
    world:Close()
    for name, value in pairs({
      sg = sg,
      World = world,
      Entity = entity,
      Rotation = sg.rotation(),
      EntityOriginClass = sg.entity_origin,
      SpotLightComponent = sg.spot_light_component,
      CameraComponent = sg.camera_component({}),
      Component = sg.component:Extend("world")({}),
    }) do
      assert.equal(assert(help(name)), help(value))
    end
  end)

  it("lends a class's example to its plain fields", function()
    assert.contains({ "CameraComponent.ZNear: number", "sg.camera_component{" }, help("ZNear"))
  end)

  it("gives an overview when asked nothing", function()
    assert.contains({ 'help "LookAt"', "Vector3,", "World" }, help())
  end)

  it("offers names that contain one that it lacks", function()
    assert.same({ nil, 'no help for "MakeLook"; try sg.MakeLookRotation' }, { help("MakeLook") })
  end)

  it("has nothing on other values, and they have no members", function()
    for _, value in ipairs({ print, {}, 7, false, io.stdout, coroutine.create(print) }) do
      local text, message = help(value)
      assert.is_nil(text)
      assert.contains("not part of scenegraph", message)
      assert.same({}, definitions.members(value))
    end
  end)
end)
