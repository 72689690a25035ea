local memory = require("spec.support.memory")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")
local temp = require("spec.support.temp")

describe("In a row of red, green, blue and plain boxes", function()
  local world, red, green, blue, plain
  before_each(function()
    world = scoped(sg.world())
    local function box(z, tag)
      local parent = world:Spawn { Tags = { tag } }
      return shapes.spawn(world, {}, { Parent = parent, Translation = { 0, 0, z } })
    end
    plain, blue, green, red = box(8), box(6, "blue"), box(4, "green"), box(2, "red")
  end)

  local function passing(filter)
    local found = world:RaycastAll(0, 0, 0, 0, 0, 1, 99, filter)
    assert.equal(found[1], (world:Raycast(0, 0, 0, 0, 0, 1, 99, filter)))
    assert.equal(found[1], (world:SphereCast(0, 0, 0, 0.1, 0, 0, 1, 99, filter)))
    assert.equal(#found, #world:OverlapSphere(0, 0, 0, 99, filter))
    return found
  end

  describe("a filter", function()
    it("takes any one of a list of tags", function()
      assert.same({ red, blue }, passing { Tag = { "blue", "red" } })
      assert.same({ green }, passing { Tag = { "unknown", "green" } })
      assert.same({ {}, {} }, { passing { Tag = { "unknown" } }, passing { Tag = {} } })
    end)

    it("rules out what is under a tag of Without", function()
      assert.same({ green, blue, plain }, passing { Without = "red" })
      assert.same({ green, plain }, passing { Without = { "red", "unknown", "blue" } })
      assert.same({ blue }, passing { Tag = { "red", "blue" }, Without = "red" })
    end)

    it("ignores each subtree of a list, living or dead", function()
      green:Destroy()
      assert.same({ blue }, passing { Ignore = { green, red:GetParent(), plain } })
      assert.equal(3, #passing { Ignore = {} })
    end)

    it("may have long lists", function()
      local filter = { Tag = {}, Ignore = {} }
      for i = 1, 400 do
        filter.Tag[i], filter.Ignore[i] = "tag" .. i, world:Spawn {}
      end
      filter.Tag[399], filter.Tag[400], filter.Ignore[400] = "red", "blue", red
      assert.same({ blue }, passing(filter))
    end)

    it("refuses what is no list of the right things", function()
      assert.raises("Tag", passing, { Tag = { red = true } })
      assert.raises("Without", passing, { Without = { "red", true } })
      assert.raises("Ignore", passing, { Ignore = { red, "blue" } })
      assert.raises("Ignore", passing, { Ignore = { scoped(sg.world()):Spawn {} } })
    end)
  end)

  describe("RaycastAll", function()
    it("gives each entity once, nearest first, into the caller's arrays", function()
      local sheets =
        shapes.triangles(world, { -1, -1, 5, 1, -1, 5, 0, 1, 5, -1, -1, 3, 1, -1, 3, 0, 1, 3 })
      local entities, distances = { 1, 2, 3, 4, 5, 6 }, { 1, 2, 3, 4, 5, 6 }
      local results = { world:RaycastAll({ 0, 0, 0 }, { 0, 0, 2 }, 5.5, nil, entities, distances) }
      assert(results[1] == entities and results[2] == distances)
      assert.same({ { red, sheets, green, blue }, { 1.5, 3, 3.5, 5.5 } }, results)
      assert.same({ {}, {} }, { world:RaycastAll(0, 0, 0, 1, 0, 0) })
      assert.raises("direction", world.RaycastAll, world, 0, 0, 0, 0, 0, 0)
      assert.raises(
        "different",
        world.RaycastAll,
        world,
        red,
        { 0, 0, 1 },
        9,
        nil,
        entities,
        entities
      )
    end)

    it("makes no garbage, however many it hits", function()
      for i = 1, 200 do
        shapes.spawn(world, {}, { Translation = { 0, 0, 10 + i * 37 % 200 } })
      end
      local filter, entities, distances = { Without = { "red" }, Ignore = { blue, green } }, {}, {}
      local allocated = memory.allocated(function()
        world:RaycastAll(0, 0, 0, 0, 0, 1, nil, filter, entities, distances)
      end)
      assert.same({ 0, 201 }, { allocated, #entities })
      for i = 2, 201 do
        assert.equal(i + 7.5, distances[i])
      end
    end)
  end)

  describe("a trigger's filter", function()
    local function parts(filter)
      return { filter.Tag[1], filter.Tag[2], filter.Tag[3], filter.Without, #filter.Ignore }
    end

    local function spawn_trigger()
      local filter =
        { Tag = { "red", "green", "blue" }, Without = "green", Ignore = { plain, red } }
      local trigger = shapes.spawn(world, { Size = 99, Trigger = filter }, { Name = "Trigger" })
      filter.Tag[3] = "changed afterwards"
      return trigger, trigger:GetComponent(sg.collider_component)
    end

    it("notices by its lists, and reads back as it was given", function()
      local trigger, collider = spawn_trigger()
      local ear, heard = sg.component:Extend("ear"), {}
      function ear.OnOverlapBegin(_, other)
        heard[#heard + 1] = other
      end
      trigger:AddComponents { ear {} }
      world:Tick()
      assert.same({ blue }, heard)
      assert.same({ blue }, passing(collider.Trigger))
      assert.same({ "red", "green", "blue", "green", 2 }, parts(collider.Trigger))
      green:GetParent():RemoveTag("green")
      green:AddTag("red")
      world:Tick()
      assert.same({ blue, green }, heard)
      collider.Trigger = { Tag = "red" }
      assert.same({ red, green }, passing(collider.Trigger))
      collider.Trigger = { Tag = {} }
      assert.same({}, passing(collider.Trigger))
    end)

    it("is rewound, cloned and saved", function()
      local trigger, collider = spawn_trigger()
      local snapshot, folder = world:Snapshot(), scoped(temp.folder())
      collider.Trigger = true
      world:Restore(snapshot)
      assert.same({ "red", "green", "blue", "green", 2 }, parts(collider.Trigger))
      red:SetParent(trigger)
      local copy = trigger:Clone()
      assert.equal(
        copy:GetEntities()[1],
        copy:GetComponent(sg.collider_component).Trigger.Ignore[2]
      )
      copy:Destroy()
      for _, resume in ipairs { false, true } do
        local path, other = folder:path("row.gltf"), scoped(sg.world())
        assert(world:Save(path, { Resume = resume }))
        assert(other:Load(path, { Resume = resume }))
        local loaded = other:GetSimulationEntity():FindDescendant("Trigger")
        local filter = loaded:GetComponent(sg.collider_component).Trigger
        assert.same({ "red", "green", "blue", "green", 2 }, parts(filter))
        assert.equal(loaded:GetEntities()[1], filter.Ignore[2])
      end
    end)
  end)
end)
