local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("misuse", function()
  -- Each statement, then what its message must hold.
  local cases = {
    { [[wheel:SetLocalPosition(1, 0/0, 3)]], "Car.Wheel", "SetLocalPosition", "nan" },
    { [[wheel:SetGlobalPosition(1, 2, math.huge)]], "Car.Wheel", "inf" },
    { [[wheel:SetLocalPosition(1, 2)]], "Car.Wheel", "nil" },
    { [[wheel:SetLocalPosition("1", 2, 3)]], "Car.Wheel", "position" },
    { [[wheel:SetLocalRotation(0, 0, 0, 0)]], "Car.Wheel", "rotation", "zero" },
    { [[wheel.LocalRotation = sg.vector3(1, 2, 3)]], "Car.Wheel", "LocalRotation", "vector3" },
    { [[wheel:SetLocalTransform{ Scale = 2, Translaton = {} }]], "Translaton", "'Translation'" },
    { [[wheel.LocalPosition.X = 9]], "LocalPosition =" },
    { [[wheel.LocalPositon = {}]], "Car.Wheel", "LocalPositon", "'LocalPosition'" },
    { [[return wheel.name]], "Car.Wheel", "'Name'" },
    { [[wheel:Destory()]], "Car.Wheel", "'Destroy'" },
    { [[wheel.Health = 3]], "Car.Wheel", "Health" },
    { [[world:Spwan{}]], "'Spawn'" },
    { [[wheel.Id = 1]], "Car.Wheel", "Id" },
    { [[wheel.Destroy = print]], "Car.Wheel", "Destroy" },
    { [[wheel.Name = 5]], "Car.Wheel", "Name", "string" },
    { [[wheel.Affine = 1]], "Car.Wheel", "Affine", "boolean" },
    { [[wheel.Facing = "Z"]], "Car.Wheel", "Facing", "+Z", "-Z" },
    { [[wheel.PostTransformMatrix = 5]], "Car.Wheel", "PostTransformMatrix" },
    { [[wheel.GetLocalPosition()]], "self", "entity" },
    { [[car:SetParent(tire)]], "'Car'", "cycle" },
    { [[car:SetOrigin(tire)]], "'Car'", "cycle" },
    { [[tire:SetParent(car, { keepGlobal = true })]], "Car.Wheel.Tire", "'KeepGlobal'" },
    { [[tire:SetParent(car, true)]], "Car.Wheel.Tire", "options" },
    { [[tire:SetOrigin(car, { KeepGlobal = 1 })]], "Car.Wheel.Tire", "KeepGlobal" },
    { [[wheel:SetParent("Car")]], "Car.Wheel", "parent", "entity" },
    { [[wheel:SetParent(dead)]], "Car.Wheel", "parent", "destroyed" },
    { [[wheel:SetParent(stranger)]], "Car.Wheel", "parent", "another world" },
    { [[wheel:SetOrigin(dead)]], "Car.Wheel", "origin", "destroyed" },
    { [[wheel:SetOrigin(stranger)]], "Car.Wheel", "origin", "another world" },
    { [[wheel:SetOrigin(sg.entity_origin{ Entity = stranger })]], "another world" },
    { [[wheel:AddChild(stranger)]], "Car.Wheel", "another world" },
    { [[wheel:PathTo(stranger)]], "Car.Wheel", "another world" },
    { [[wheel:RemoveChild(true)]], "Car.Wheel", "child" },
    { [[wheel:FindChild(1)]], "Car.Wheel", "name", "string" },
    { [[world:Find(".A", stranger)]], "source", "another world" },
    { [[world:Spawn{ Nmae = "A" }]], "Nmae", "'Name'" },
    { [[world:Spawn{ "A" }]], "1" },
    { [[world:Spawn{ Parent = dead }]], "Parent", "destroyed" },
    { [[world:Spawn{ Parent = stranger }]], "Parent", "another world" },
    { [[world:Spawn{ Name = "A", Scale = 0/0 }]], "Scale", "nan" },
    { [[world:Spawn{ Parent = car, Children = { {}, { Facing = "up" } } }]], "Facing" },
    { [[world:entity{ Parent = car }]], "Parent" },
    { [[return dead.Name]], "destroyed" },
  }

  for _, case in ipairs(cases) do
    it("names its line and cause, and changes nothing: " .. case[1], function()
      local names = { sg = sg, math = math, print = print, world = sg.world() }
      names.car, names.wheel, names.tire = scenes.chain(names.world, "Car", "Wheel", "Tire")
      names.stranger, names.dead = sg.world():Spawn {}, names.world:Spawn {}
      names.dead:Destroy()
      local before = scenes.snapshot(names.world)
      local script = assert(load("\n" .. case[1], "@game.lua", "t", names))
      assert.raises({ "game.lua:2:", table.unpack(case, 2) }, script)
      assert.equal(before, scenes.snapshot(names.world))
    end)
  end
end)
