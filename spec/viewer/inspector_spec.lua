local fields_of = require("scenegraph.cli.viewer.record.fields")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")

---The component's fields as the page gets them: "Name value; Name value".
local function inspected(component)
  local world = scoped(sg.world())
  local entity = world:Spawn { Components = { component } }
  local words = {}
  for word in fields_of(entity, { component }).json:gsub('\\"', "'"):gmatch('"(.-)"') do
    words[#words + 1] = word .. (#words % 2 == 0 and " " or "; ")
  end
  return table.concat(words):sub(1, -3)
end

describe("the inspector", function()
  it("shows the fields that a collider's shape or a camera's type uses", function()
    local box = inspected(sg.collider_component {})
    assert.contains({ "Shape 'box'", "Size (1, 1, 1)" }, box)
    assert.is_nil(box:find("Radius") or box:find("Height"))
    local capsule = inspected(sg.collider_component { Shape = "capsule" })
    assert.contains({ "Height 2", "Radius 0.5" }, capsule)
    assert.is_nil(capsule:find("Size"))
    assert.equal(
      "Type 'orthographic'; XMag 1; YMag 1; ZNear 0.1",
      inspected(sg.camera_component { Type = "orthographic" })
    )
  end)

  it("leaves an absolute folder out of a mesh's name", function()
    local class = sg.component:Extend("holder")
    for given, shown in pairs {
      ["/home/a/ship.glb#/meshes/2"] = "ship.glb#/meshes/2",
      ["C:\\art\\ship.glb#/meshes/2"] = "ship.glb#/meshes/2",
      ["art/ship.glb#/meshes/2"] = "art/ship.glb#/meshes/2",
    } do
      assert.equal(("Mesh '%s'"):format(shown), inspected(class { Mesh = given }))
    end
  end)

  it("shows a class's defaults, under the instance's own values", function()
    local unit = sg.component:Extend("unit", { Health = 10, Speed = 2, Order = 3, Act = print })
    assert.equal("Health 10; Speed 5", inspected(unit:Extend("scout") { Speed = 5 }))
    local lamp = sg.light_component:Extend("lamp", { Intensity = 4, Fuel = 9 })
    assert.equal("Color (1, 1, 1); Fuel 9; Intensity 4", inspected(lamp {}))
  end)

  it("shows what is in a filter", function()
    local trigger = { Tag = "player", Component = sg.component:Extend("hero") }
    local shown = inspected(sg.collider_component { Trigger = trigger })
    assert.contains("Trigger {Component = hero, Tag = 'player'}", shown)
  end)

  it("shows a box as its corners, but only if the table has nothing else", function()
    local class, zero, one = sg.component:Extend("holder"), sg.vector3(), sg.vector3(1, 1, 1)
    assert.equal(
      "Zone (0, 0, 0) to (1, 1, 1)",
      inspected(class { Zone = { Min = zero, Max = one } })
    )
    assert.contains("Damage = 5", inspected(class { Zone = { Min = zero, Max = one, Damage = 5 } }))
  end)

  it("shows what is in a table, up to a limit, and runs no metamethod", function()
    local class, loop, long = sg.component:Extend("holder"), {}, {}
    loop.Next = loop
    for place = 1, 100 do
      long[place] = place
    end
    local hostile = { __index = error, __pairs = error, __len = error, __tostring = error }
    for expected, value in pairs {
      ["{}"] = {},
      ["(1, 2.5)"] = { 1, 2.5 },
      ["{'key', false, Gold = 3, [7] = (1, 2)}"] = { "key", false, Gold = 3, [7] = { 1, 2 } },
      ["{Next = {Next = {...}}}"] = loop,
      ["{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, ...}"] = long,
      ["{Level = 2}"] = setmetatable({ Level = 2 }, hostile),
      ["{...}"] = setmetatable({}, hostile),
      ["a holder"] = class {},
    } do
      assert.equal("Value " .. expected, inspected(class { Value = value }))
    end
  end)
end)
