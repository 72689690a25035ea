local sg = require "scenegraph"

local function names(entities)
  local list = {}
  for place, entity in ipairs(entities) do
    list[place] = entity.Name
  end
  return table.concat(list, " ")
end

describe("a watcher", function()
  local world, car, wheel, rock, watcher

  local function poll()
    local moved, entered, left = watcher:Poll()
    return { names(moved), names(entered), left }
  end

  before_each(function()
    world = sg.world()
    car = world:Spawn { Name = "Car" }
    wheel = world:Spawn { Name = "Wheel", Parent = car }
    rock = world:Spawn { Name = "Rock" }
    watcher = world:Watch()
  end)

  it("starts from the scene as it is, and reports each move once", function()
    assert.same({ "", "", {} }, poll())
    car:MoveForward(1)
    car:MoveForward(1)
    assert.same({ "Car Wheel", "", {} }, poll())
    rock:MoveForward(1)
    assert.same({ "Rock", "", {} }, poll())
    assert.same({ "", "", {} }, poll())
  end)

  it("sees a move that a read, an update or another watcher saw first", function()
    local other = world:Watch()
    car:MoveForward(1)
    wheel:GetGlobalPosition()
    world:Tick()
    assert.equal("Car Wheel", names(other:Poll()))
    assert.same({ "Car Wheel", "", {} }, poll())
  end)

  it("follows origins, a script's among them", function()
    local x = 0
    rock:SetOrigin(wheel)
    car:SetOrigin {
      GetTransform = function()
        return { Translation = { x, 0, 0 } }
      end,
    }
    poll()
    assert.same({ "", "", {} }, poll())
    x = 1
    assert.same({ "Car Wheel Rock", "", {} }, poll())
  end)

  it("reports net comings and goings, and nothing outside the scene", function()
    local ids = { car.Id, wheel.Id }
    car:RemoveFromParent()
    world:Spawn({}):Destroy()
    rock:RemoveFromParent()
    rock:SetParent(world:GetSimulationEntity())
    rock.Enabled = false
    assert.same({ "", "", ids }, poll())
    car:MoveForward(1)
    assert.same({ "", "", {} }, poll())
    car:SetParent(world:GetSimulationEntity())
    assert.same({ "Car Wheel", "Car Wheel", {} }, poll())
  end)

  it("tells a newcomer from the entity whose slot it took", function()
    local id = rock.Id
    rock:Destroy()
    world:Spawn { Name = "Tree" }
    assert.same({ "Tree", "Tree", { id } }, poll())
  end)

  it("fills and shortens the caller's arrays", function()
    local moved, entered, left = { 1, 2, 3 }, { 4 }, { 5 }
    rock:MoveForward(1)
    local results = { watcher:Poll(moved, entered, left) }
    assert.is_true(results[1] == moved and results[2] == entered and results[3] == left)
    assert.same({ 1, 0, 0 }, { #moved, #entered, #left })
    assert.equal(rock, moved[1])
  end)

  it("loses nothing to a poll that is refused", function()
    local array = {}
    rock:MoveForward(1)
    assert.raises("entered must be a table", watcher.Poll, watcher, {}, 1)
    assert.raises("three different tables", watcher.Poll, watcher, array, array)
    assert.same({ "Rock", "", {} }, poll())
  end)

  it("ends with Close, or with its world", function()
    local other = world:Watch()
    watcher:Close()
    watcher:Close()
    assert.raises("the watcher is closed", poll)
    world:Close()
    assert.raises("the world is closed", other.Poll, other)
    other:Close()
  end)
end)
