local compat = require("scenegraph.compat")
local gltf = require("spec.persist.files.gltf")
local host = require("spec.support.host")
local json = require("dkjson")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local temp = require("spec.support.temp")
local utils = require("pl.utils")
local warnings = require("spec.persist.files.warnings")

local lock = sg.component:Extend("lock", { Open = true })

describe("a level's file", function()
  local folder, world

  before_each(function()
    folder, world = temp.folder(), sg.world()
  end)

  after_each(function()
    folder:remove()
  end)

  local function edited(change)
    assert(world:Save(folder:path("a.gltf"), { Overwrite = true }))
    local path = gltf.edit(folder, "a.gltf", function(document)
      document.extras, document.asset.generator = nil, "another tool"
      change(document.nodes, document.scenes[1].nodes)
    end)
    return sg.world():Load(path, { Classes = { lock } })
  end

  it("is written as its fixture is", function()
    host.needs("integers")
    assert(world:Load("spec/persist/migrate/version1.gltf"))
    local path, written = "spec/persist/migrate/version3.gltf", nil
    assert(world:Save(path, {
      Write = function(_, bytes)
        written = bytes
      end,
    }))
    assert.equal(utils.readfile(path), written)
  end)

  it("may describe a clip that is gone by a reference to itself", function()
    local itself = { ["$object"] = 0 }
    local scene = {
      files = { { key = "a", path = "absent.glb" } },
      objects = { { kind = "clip", file = "a", clip = 9, value = itself } },
    }
    local model = assert(gltf.load(world, folder, {
      extras = { scenegraph = { version = 3, scene = scene } },
      nodes = { { extras = { scenegraph = { version = 3, data = { clip = itself } } } } },
    }))
    assert.same({}, model.Entities[1].Data)
  end)

  it("makes a second entity of a duplicated node, whose references stay inside the copy", function()
    local safe = world:Spawn { Name = "Safe", Data = { loot = {} } }
    local key = world:Spawn { Name = "Key", Parent = safe }
    safe:AddComponents { lock { Key = key } }
    safe.Data.again = safe.Data.loot
    key:SetOrigin(sg.entity_origin { Entity = safe, Scale = false })
    world:Spawn { Name = "Guard", Data = { key = key } }
    local first, guard, second = compat.unpack(assert(edited(function(nodes, tops)
      nodes[4], nodes[5] = { extras = nodes[1].extras, children = { 4 } }, nodes[2]
      tops[3] = 3
    end)).Entities)
    for _, copy in ipairs { first, second } do
      local own = copy:GetEntities()[1]
      assert.is_true(copy:GetComponent(lock).Key == own and own:GetOrigin().Entity == copy)
      assert.equal(copy.Data.loot, copy.Data.again)
    end
    assert.not_equal(first.Data.loot, second.Data.loot)
    assert.equal(first, guard.Data.key:GetParent())
  end)

  it("does without a node that another tool has deleted", function()
    local follower = world:Spawn { Name = "Follower", Translation = { 1, 0, 0 } }
    local platform = world:Spawn { Name = "Platform", Translation = { 10, 0, 0 } }
    follower:SetOrigin(platform)
    follower.Data = { platform = platform, [platform] = 1, hp = 3 }
    local loaded = assert(edited(function(_, tops)
      tops[2] = nil
    end)).Entities[1]
    assert.same({ { hp = 3 } }, { loaded.Data, loaded:GetOrigin() })
    assert.close({ 11, 0, 0 }, loaded.GlobalPosition)
    local script = ("assert(world:Load(%q))"):format(folder:path("a.gltf"))
    assert.contains("another tool has dropped", warnings(script))
  end)

  it("keeps the shear of what another tool has added", function()
    world:Spawn { Data = { hp = 1 } }
    local nodes = assert(edited(function(nodes, tops)
      nodes[2], nodes[3] =
        { scale = { 2, 1, 1 }, children = { 2 } }, { rotation = { 0, 0, 0.6, 0.8 } }
      tops[2] = 1
    end)).Nodes
    assert.same({ false, true }, { nodes[1].Affine, nodes[2].Affine })
  end)

  it("refuses a record that is newer or broken, by its place", function()
    world:Spawn { Data = { hp = 1 } }
    for text, envelope in pairs {
      ["the file is in format version 4"] = '{"version":4}',
      ["line 1"] = '{"version":3,',
    } do
      local _, message = edited(function(nodes)
        nodes[1].extras.scenegraph = envelope
      end)
      assert.contains({ "nodes[0].extras.scenegraph", text }, message)
    end
  end)

  it("gives an entity's name whole in a failure", function()
    world:Spawn { Name = "Boss: phase 2", Components = { sg.light_component { Intensity = 5 } } }
    local _, message = edited(function(nodes)
      nodes[1].extras.scenegraph =
        '{"version":3,"components":[{"class":"mesh_component"},{"class":"mesh_component"}]}'
    end)
    assert.contains("nodes[0].extras.scenegraph: cannot add a mesh_component", message)
    assert.contains("Boss: phase 2", message)
  end)

  it("keeps the simulation entity's Data one table with what refers to it", function()
    local data = world:GetSimulationEntity().Data
    data.score, data.itself = 7, data
    for _, bag in ipairs { {}, { rules = data } } do
      world:Spawn { Data = bag }
      assert(world:Save(folder:path("a.gltf")))
      local copy = sg.world()
      local early = copy:GetSimulationEntity().Data
      local tops = assert(copy:Load(folder:path("a.gltf"))).Entities
      assert.is_true(early == copy:GetSimulationEntity().Data and early.itself == early)
      assert.equal(bag.rules and early, tops[#tops].Data.rules)
      assert.equal(7, early.score)
    end
  end)

  it("refuses strings past the limit before it writes any", function()
    local text = ("x"):rep(2 ^ 20)
    for _ = 1, 5000 do
      world:Spawn { Data = { text = text } }
    end
    assert.contains("limit of 536870912 bytes", select(2, world:Save(folder:path("a.gltf"))))
  end)

  it("keeps an entity that is not interpolated", function()
    world:Spawn({}).Interpolate = false
    world:Spawn {}
    local nodes = assert(edited(function() end)).Nodes
    assert.same({ false, true }, { nodes[1].Interpolate, nodes[2].Interpolate })
  end)

  it("keeps a mesh's morph weights, and its link to its geometry", function()
    folder:write("key.gltf", utils.readfile(shared.path("exported/shapekey.gltf")))
    local function mesh_in(model)
      return model.Entities[1]:FindDescendantComponents(sg.mesh_component)[1]
    end
    local original = mesh_in(assert(world:Load(folder:path("key.gltf"))))
    original:SetMorphWeights { 0.1 }
    local loaded = mesh_in(assert(edited(function() end)))
    assert.same({ 0.1 }, loaded:GetMorphWeights())
    assert.same(original:GetGeometry()[1].Targets, assert(loaded:GetGeometry())[1].Targets)
  end)

  it("keeps colliders, with their filters", function()
    local ignored = world:Spawn { Name = "Owner" }
    local filter = { Tag = "player", Component = lock, Ignore = ignored }
    local ball = sg.collider_component { Shape = "sphere", Radius = 2, Trigger = filter }
    world:Spawn { Translation = { 0, 0, 9 }, Components = { ball } }
    local nodes = assert(edited(function() end)).Nodes
    filter = nodes[2]:GetComponent(sg.collider_component).Trigger
    assert.is_true(
      filter.Tag == "player" and filter.Component == lock and filter.Ignore == nodes[1]
    )
    local hit, distance = nodes[1].World:Raycast({ 0, 0, 0 }, { 0, 0, 1 }, 20, { Triggers = true })
    assert.same({ nodes[2], 7 }, { hit, distance })
  end)

  it("leaves a destroyed entity out of a filter, whatever else that has", function()
    local gone, kept = world:Spawn {}, world:Spawn { Name = "Kept" }
    local triggers = {
      { Tag = "a", Ignore = gone },
      { Component = lock, Ignore = gone },
      { Component = lock, Ignore = { gone, kept, gone } },
    }
    for _, trigger in ipairs(triggers) do
      world:Spawn { Components = { sg.collider_component { Trigger = trigger } } }
    end
    local filter = { Component = lock, Ignore = gone }
    world:Spawn { Components = { sg.character_component { Filter = filter } } }
    gone:Destroy()
    local nodes = assert(edited(function() end)).Nodes
    local function trigger_of(place)
      return nodes[place]:GetComponent(sg.collider_component).Trigger
    end
    assert.is_nil(trigger_of(2).Ignore)
    assert.is_true(trigger_of(3).Component == lock and trigger_of(3).Ignore == nil)
    assert.is_true(#trigger_of(4).Ignore == 1 and trigger_of(4).Ignore[1] == nodes[1])
    assert.is_nil(nodes[5]:GetComponent(sg.character_component).Filter.Ignore)
  end)

  it("sorts keys by their bytes", function()
    world:Spawn { Data = { ["a\0b"] = 3, a = 1, ["a\0"] = 2, B = 0, [true] = -1 } }
    assert(world:Save(folder:path("a.gltf")))
    local record = json.decode(json.decode(folder:read("a.gltf")).nodes[1].extras.scenegraph)
    for place, pair in ipairs(record.data["$pairs"]) do
      assert.equal(place - 2, pair[2])
    end
  end)
end)
