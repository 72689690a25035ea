local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("a component class", function()
  it("gives defaults and methods to its instances and subclasses", function()
    local door = sg.component:Extend("door", { Speed = 2, Locked = true })
    local gate = door:Extend("gate", { Speed = 1 })
    function door:Time(distance)
      return distance / self.Speed
    end
    assert.equal(3, door {}:Time(6))
    assert.equal(2, door { Speed = 3 }:Time(6))
    assert.equal(6, gate():Time(6))
    assert.is_false(gate { Locked = false }.Locked)
    assert.equal("x", gate { Anything = "x" }.Anything)
    assert.is_nil(gate {}.Missing)
  end)

  it("copies plain table defaults deeply, loops included, and shares objects", function()
    local shared, loop = setmetatable({}, {}), {}
    loop.again = loop
    local bag = sg.component:Extend("bag", { Items = { { Count = 1 } }, Shared = shared })
    bag.Loop = loop
    local sack = bag:Extend("sack")
    local a, b, given = bag {}, sack {}, {}
    a.Items[1].Count = 2
    assert.equal(1, b.Items[1].Count)
    assert.equal(1, bag.Items[1].Count)
    assert.is_true(b.Loop.again == b.Loop and b.Loop ~= loop)
    assert.equal(shared, a.Shared)
    assert.equal(given, bag { Items = given }.Items)
    assert.equal(5, bag:Extend("box", { Items = 5 }) {}.Items)
  end)

  it("has a name that no field can hide", function()
    local world = scoped(sg.world())
    local door = sg.component:Extend("door", { Name = "front" })
    local instance = door {}
    assert.same({ "door", "door" }, { sg.GetClassName(door), sg.GetClassName(instance) })
    assert.same({ "door", "door" }, { tostring(door), tostring(instance) })
    world:Spawn { Name = "Hall", Components = { instance } }
    assert.equal("door on 'Hall'", tostring(instance))
    assert.raises("a component or a component class", sg.GetClassName, {})
  end)

  it("refuses a bad definition", function()
    local extend, base = sg.component.Extend, sg.component
    assert.raises("self must be a component class", extend, "door")
    assert.raises("name must be", extend, base, {})
    assert.raises("members must be a table", extend, base, "door", 1)
    assert.raises("Order must be a finite number", extend, base, "door", { Order = 0 / 0 })
    assert.raises("OnSimulate must be a function", extend, base, "door", { OnSimulate = 1 })
    assert.raises("did you mean 'OnPrePhysics'", extend, base, "door", { OnPrephysics = print })
    assert.raises("Requires[1] must be a component class", extend, base, "a", { Requires = { 1 } })
    assert.raises("not sg.component itself", extend, base, "door", { Requires = { base } })
    assert.raises("Entity cannot be set", extend, base, "door", { Entity = 1 })
    assert.raises("Intensity must be", extend, sg.light_component, "dim", { Intensity = -1 })
    assert.raises("more than 100 deep", function()
      for _ = 1, 101 do
        base = base:Extend("deeper")
      end
    end)
  end)

  it("refuses a bad instance", function()
    local door = sg.component:Extend("door")
    assert.raises("has no instances", sg.component, {})
    assert.raises("must be a table", door, 5)
    assert.raises("Entity must be", door, { Entity = {} })
    assert.raises("OnReceive must be a function", door, { OnReceive = "yes" })
    assert.raises("Entity cannot be assigned", function()
      door({}).Entity = 1
    end)
    assert.raises("self must be a component", door({}).RemoveFromEntity, {})
  end)

  it("keeps its metatables, and the built-in classes, out of a script's reach", function()
    local light = sg.light_component {}
    for _, object in ipairs { sg.component, light, light.Color, sg.component:Extend("a") {} } do
      assert.is_string(getmetatable(object))
      assert.raises("protected", setmetatable, object, {})
    end
    assert.raises("cannot be changed", function()
      sg.light_component.Intensity = 5
    end)
  end)

  it("cannot mislead a world through raw edits", function()
    local world = scoped(sg.world())
    local ended = 0
    local door = sg.component:Extend("door", {
      OnEndSimulation = function()
        ended = ended + 1
      end,
    })
    local instance = door {}
    local a, b = world:Spawn { Components = { instance } }, world:Spawn {}
    rawset(instance, "Entity", b)
    rawset(instance, "OnPrePhysics", 5)
    rawset(door, "Order", "first")
    door.OnPostPhysics = function() end -- makes the world look at every component's hooks again
    assert.raises("in OnPrePhysics of door", world.Tick, world)
    instance:RemoveFromEntity()
    assert.equal(1, ended)
    assert.is_nil(a:GetComponent(door))
  end)
end)
