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
    assert.raises("must be different tables", watcher.Poll, watcher, array, array)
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

describe("a watcher's fourth list", function()
  local world, crate, lid, watcher

  local function changed()
    return names((select(4, watcher:Poll())))
  end

  before_each(function()
    world = sg.world()
    crate = world:Spawn { Name = "Crate" }
    lid = world:Spawn { Name = "Lid", Parent = crate }
    watcher = world:Watch()
  end)

  it("has what was disabled or enabled, directly or from above, by the net change", function()
    crate.Enabled = false
    assert.equal("Crate Lid", changed())
    lid.Enabled = false
    crate.Enabled = true
    assert.equal("Crate", changed())
    crate.Enabled = false
    crate.Enabled = true
    assert.equal("", changed())
  end)

  for class, edit in pairs {
    collider_component = { "Size", 3 },
    mesh_component = { "Visible", false },
    light_component = { "Intensity", 2 },
    camera_component = { "YFov", 1 },
  } do
    it("has an entity whose " .. class .. " was added, edited or removed", function()
      local component = sg[class] {}
      world:Tick()
      lid:AddComponents { component }
      assert.equal("Lid", changed())
      world:Tick()
      assert.equal("", changed())
      component[edit[1]] = edit[2]
      assert.equal("Lid", changed())
      component:RemoveFromEntity()
      assert.equal("Lid", changed())
    end)
  end

  it("leaves out what entered, left, or only moved or got a tag", function()
    world:Spawn { Enabled = false, Components = { sg.collider_component {} } }
    lid:AddComponents { sg.light_component {} }
    lid:RemoveFromParent()
    crate:MoveForward(1)
    crate:AddTag("heavy")
    assert.equal("", changed())
  end)

  it("leaves out the meshes of a loaded file, however they are read later", function()
    local model = assert(world:Load("docs/arm.gltf"))
    watcher:Poll()
    world:Tick()
    assert.is_not_nil(model.Entities[1]:FindDescendantEntitiesWithComponent(sg.mesh_component)[1])
    assert.equal("", changed())
  end)

  it("leaves out what a Restore did not change", function()
    crate:AddComponents { sg.collider_component {} }
    lid:AddComponents { sg.collider_component { Size = 2 } }
    local snapshot = world:Snapshot()
    crate:GetComponent(sg.collider_component):RemoveFromEntity()
    watcher:Poll()
    world:Restore(snapshot)
    assert.equal("Crate", changed())
  end)

  it("is nil for a caller who passes only three arrays", function()
    local array = { 1, 2, 3 }
    lid.Enabled = false
    assert.same({ nil, false }, { select(4, watcher:Poll({}, {}, {})) })
    lid.Enabled = true
    assert.equal(array, (select(4, watcher:Poll({}, {}, {}, array))))
    assert.equal("Lid", names(array))
  end)

  it("has what a Restore changed, and the fifth result says so once", function()
    local collider = sg.collider_component {}
    crate:AddComponents { collider }
    local snapshot = world:Snapshot()
    collider.Size, lid.Enabled = 5, false
    assert.is_false((select(5, watcher:Poll())))
    world:Restore(snapshot)
    local _, _, _, list, restored = watcher:Poll()
    assert.same({ "Crate Lid", true }, { names(list), restored })
    assert.is_false((select(5, watcher:Poll())))
  end)
end)

describe("a filtered watcher", function()
  local world, crate, lid

  local function poll(watcher)
    local moved, entered, left, changed = watcher:Poll()
    return { names(moved), names(entered), left, names(changed) }
  end

  before_each(function()
    world = sg.world()
    crate = world:Spawn { Name = "Crate", Tags = { "body" } }
    lid = world:Spawn { Name = "Lid", Parent = crate }
  end)

  it("reports only those that have the tag themselves, and follows it", function()
    local watcher = world:Watch { Tag = "body" }
    crate:MoveForward(1)
    crate.Enabled = false
    assert.same({ "Crate", "", {}, "Crate" }, poll(watcher))
    crate:RemoveTag("body")
    lid:AddTag("body")
    assert.same({ "Lid", "Lid", { crate.Id }, "" }, poll(watcher))
    lid:RemoveTag("body")
    crate:MoveForward(1)
    lid:AddTag("body")
    assert.same({ "Lid", "", {}, "" }, poll(watcher))
  end)

  it("takes any of a list of tags, even one that nothing has yet", function()
    local watcher = world:Watch { Tag = { "ghost", "body" } }
    lid:AddTag("ghost")
    crate:MoveForward(1)
    assert.same({ "Crate Lid", "Lid", {}, "" }, poll(watcher))
  end)

  it("follows a class and its subclasses, and needs the tag too if it has one", function()
    local body = sg.component:Extend("body")
    local any = world:Watch { Component = body }
    local tagged = world:Watch { Component = body, Tag = "body" }
    local heavy = body:Extend("heavy") {}
    crate:AddComponents { heavy }
    lid:AddComponents { body {} }
    world:Spawn { Components = { sg.component:Extend("body") {} } }
    assert.same({ "Crate Lid", "Crate Lid", {}, "" }, poll(any))
    assert.same({ "Crate", "Crate", {}, "" }, poll(tagged))
    heavy:RemoveFromEntity()
    assert.same({ "", "", { crate.Id }, "" }, poll(any))
  end)

  it("finds the components of a loaded file, and transforms", function()
    local meshes = world:Watch { Component = sg.mesh_component }
    local placed = world:Watch { Component = sg.transform_component }
    local folder = world:entity { Name = "Folder" }
    folder:SetParent(crate)
    assert.same({ "", "", {}, "" }, poll(placed))
    folder:SetLocalPosition(1, 0, 0)
    assert.same({ "Folder", "Folder", {}, "" }, poll(placed))
    assert(world:Load("docs/arm.gltf"))
    local _, entered = meshes:Poll()
    assert.is_not_nil(entered[1]:GetComponent(sg.mesh_component))
  end)

  it("sees the tags that a Restore gives and takes", function()
    local watcher, snapshot = world:Watch { Tag = "body" }, world:Snapshot()
    crate:RemoveTag("body")
    lid:AddTag("body")
    watcher:Poll()
    world:Restore(snapshot)
    assert.same({ "Crate", "Crate", { lid.Id }, "" }, poll(watcher))
  end)

  it("refuses a bad filter", function()
    assert.raises("'Tag'", world.Watch, world, { Tags = "body" })
    assert.raises("a string or a list", world.Watch, world, { Tag = 1 })
    assert.raises("each Tag", world.Watch, world, { Tag = { "a", 1 } })
    assert.raises("empty list", world.Watch, world, { Tag = {} })
    assert.raises("Component", world.Watch, world, { Component = "body" })
  end)
end)
