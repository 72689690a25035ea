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
        "  The distance to the target, in world units.",
        "",
        "    print(e:DistanceTo(child)) --> 1.0",
      }, "\n"),
      help("DistanceTo")
    )
  end)

  it("gives a signature, and then what each argument and result means", function()
    assert.contains({
      "Entity:Tween(parts: sg.TweenParts|sg.Transform, seconds: number, "
        .. "how?: sg.Easing|sg.TweenOptions) -> sg.Tween\n",
      "\n  `seconds`: The length of one pass.",
    }, help("Entity:Tween"))
    assert.contains({
      "(from: sg.Target, direction: sg.Vector3Like, maxDistance?: number, filter?: sg.Filter) -> ",
      "\n  `maxDistance`: ",
      "\n  Returns `distance`: ",
    }, help("Raycast"))
    local poll = help("Poll"):gsub("%s+", " ")
    assert.contains("changed: sg.Entity[], restored: boolean Runs", poll)
    assert.matches("Returns `changed`: [^`]* or removed%. Returns `restored`", poll)
  end)

  it("explains each key of a table of options", function()
    assert.contains("\n  `Loop` (boolean): ", help("PlayOptions"))
    assert.contains({ "`Playing` (boolean): ", "`Tags` (string[]): " }, help("CloneSpec"))
  end)

  it("shows a type with the calls of its name, and a built-in component with its class", function()
    assert.contains({ "Entity:Tween(", "Members: Await, Cancel" }, help("Tween"))
    assert.not_contains("Component.Entity", help("Entity"))
    assert.not_contains("Members:", help("Snapshot"))
    assert.contains(
      { "A shape for rays", "Members: Center, Continuous" },
      help("collider_component")
    )
  end)

  it("names each type that shares a function", function()
    assert.contains("Timer:Cancel()", help(sg.After(world, 1, print).Cancel))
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
    local clip = assert(world:Load("docs/door.gltf")).Clips[1]
    world:Close()
    for name, value in pairs({
      sg = sg,
      Clip = clip,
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

  it("tells a built-in class from a program's class of the same name", function()
    for name, class in pairs(sg) do
      if name:find("_component$") then
        local namesake = sg.component:Extend(name)
        assert.not_equal(help("Component"), help(class))
        assert.equal(help("Component"), help(namesake))
        assert.equal(help("Component"), help(namesake {}))
        assert.equal(help(class), help(class {}))
      end
    end
    assert.equal(help("TransformComponent"), help(entity:GetComponents()[1]))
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
