local random = require("spec.support.random")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("a path", function()
  local world, car, wheel1, tire1, tire2, ground
  before_each(function()
    world = sg.world()
    car, wheel1, tire1 = scenes.chain(world, "Car", "Wheel1", "Tire1")
    tire2 = world:Spawn { Name = "Tire2", Parent = world:Spawn { Name = "Wheel2", Parent = car } }
    ground = world:Spawn { Name = "Ground" }
  end)

  local function failure(source, path)
    local found, message = source:Find(path)
    assert.is_nil(found, path)
    assert.is_string(message)
    return message
  end

  it("is absolute whoever is asked", function()
    for _, source in ipairs({ world, car, tire1, ground, world:entity {} }) do
      assert.equal(tire2, source:Find("Car.Wheel2.Tire2"))
      assert.equal(ground, source:Find("Ground"))
    end
    assert.equal(ground, world:Find("Ground", tire1))
  end)

  it("is relative after a dot, [this] or [parent]", function()
    assert.equal(tire2, wheel1:Find("[parent].Wheel2.Tire2"))
    assert.equal(tire1, car:Find(".Wheel1.Tire1"))
    assert.equal(tire1, car:Find("[this].Wheel1.Tire1"))
    assert.equal(tire1, world:Find(".Tire1", wheel1))
    assert.equal(car, car:Find("[this]"))
    assert.equal(car, tire1:Find("[parent].[parent]"))
  end)

  it("never climbs above a top-level entity", function()
    assert.contains({ "[parent]", "3" }, failure(tire1, "[parent].[parent].[parent].Ground"))
    failure(car, "[parent]")
    failure(world:GetSimulationEntity(), "[parent]")
  end)

  it("names the step that fails", function()
    assert.contains("'Wheel3'", failure(world, "Car.Wheel3.Tire1"))
  end)

  it("suggests the relative form for a child", function()
    assert.contains(".Wheel1", failure(car, "Wheel1"))
  end)

  it("is empty for the simulation entity, and nil outside the scene", function()
    assert.equal("", world:GetSimulationEntity().EntityPath)
    assert.equal(world:GetSimulationEntity(), tire1:Find(""))
    wheel1:RemoveFromParent()
    assert.is_nil(tire1.EntityPath)
    failure(world, "Car.Wheel1")
    assert.equal(tire1, wheel1:Find(".Tire1"))
    assert.equal(wheel1, tire1:Find("[parent]"))
  end)

  it("follows renames and moves at once", function()
    wheel1.Name = "Spare"
    wheel1.Parent = ground
    assert.equal("Ground.Spare.Tire1", tire1.EntityPath)
    assert.equal(tire1, world:Find("Ground.Spare.Tire1"))
    failure(world, "Ground.Wheel1")
    failure(world, "Car.Spare")
  end)

  it("escapes dots, brackets and backslashes", function()
    local dotted = world:Spawn { Name = "Wheel.001", Parent = car }
    assert.contains([[Wheel\.001]], failure(world, "Car.Wheel.001"))
    local nested =
      world:Spawn { Name = "001", Parent = world:Spawn { Name = "Wheel", Parent = car } }
    assert.equal([[Car.Wheel\.001]], dotted.EntityPath)
    assert.equal(dotted, world:Find([[Car.Wheel\.001]]))
    assert.equal(nested, world:Find("Car.Wheel.001"))
    assert.equal([=[\[this]\\]=], world:Spawn { Name = [=[[this]\]=] }.EntityPath)
  end)

  it("suggests the escapes for a name with brackets or many dots", function()
    for _, name in ipairs({ "Seat[1]", "1.2.3.4.5.6", "Door.L[2]" }) do
      local child = world:Spawn { Name = name, Parent = car }
      assert.contains(child.EntityPath, failure(world, "Car." .. name))
      assert.contains(car:PathTo(child), failure(car, name))
    end
  end)

  it("numbers namesakes in the order they have now", function()
    local first = world:Spawn { Name = "Other", Parent = car }
    local second = world:Spawn { Name = "Seat", Parent = car }
    local third = world:Spawn { Name = "Seat", Parent = car }
    assert.equal("Car.Seat[2]", third.EntityPath)
    first.Name = "Seat"
    assert.equal(first, world:Find("Car.Seat"))
    assert.equal(first, world:Find("Car.Seat[1]"))
    assert.equal(third, world:Find("Car.Seat[3]"))
    first:Destroy()
    assert.equal("Car.Seat", second.EntityPath)
    failure(world, "Car.Seat[3]")
  end)

  it("numbers the unnamed", function()
    local first, second = world:Spawn {}, world:Spawn {}
    assert.same({ "[1]", "[2]" }, { first.EntityPath, second.EntityPath })
    assert.equal(second, car:Find("[2]"))
    assert.equal(world:Spawn { Parent = first }, world:Find("[1].[1]"))
  end)

  it("gives nil and a message when malformed", function()
    local malformed = [[
      Car..Wheel1 Car. .. Car[ Car[] Car[0] Car[-1] Car[x] Car[1 Car[1]x Car[1][1] Car\ [that]
      [this]x [parent Car[1.0] Car[4294967297] Car[18446744073709551617] ]]
    for path in malformed:gmatch("%S+") do
      failure(car, path)
    end
    assert.raises("path", world.Find, world, 5)
  end)

  it("to another entity is relative inside one top-level tree", function()
    assert.equal("[parent].[parent].Wheel2.Tire2", tire1:PathTo(tire2))
    assert.equal(".Wheel1.Tire1", car:PathTo(tire1))
    assert.equal("[parent]", tire1:PathTo(wheel1))
    assert.equal("[this]", car:PathTo(car))
    assert.equal("Ground", tire1:PathTo(ground))
    assert.is_nil((car:PathTo(world:entity {})))
  end)

  it("finds every entity from every other, whatever the names", function()
    local rng, entities = random.new(1), { world:GetSimulationEntity() }
    local pieces = { "", "", "a", ".", "[", "]", "\\", "1", "[1]", "[this]", "[parent]", "\0", " " }
    for i = 2, 400 do
      local name = rng:pick(pieces) .. (rng:chance(0.3) and rng:pick(pieces) or "")
      entities[i] =
        world:Spawn { Name = name, Parent = entities[rng:integer(1, 1 + math.floor(i / 10))] }
    end
    for _, entity in ipairs(entities) do
      local source = rng:pick(entities)
      assert.equal(entity, world:Find(entity.EntityPath))
      assert.equal(entity, source:Find(source:PathTo(entity)))
    end
  end)
end)
