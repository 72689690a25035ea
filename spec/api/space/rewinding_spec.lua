local random = require("spec.support.random")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")

describe("After a Restore", function()
  it("a skinned collider follows a joint that has come back", function()
    local world = sg.world()
    local arm = assert(world:Load("docs/arm.gltf", { Colliders = true })).Nodes[1]
    local joint = arm:GetComponent(sg.mesh_component):GetJoints()[2]
    joint:Translate("world", 0, 0, 50)
    local snapshot = world:Snapshot()
    joint:Destroy()
    assert.same({}, world:OverlapSphere(0, 1, 45, 3))
    world:Restore(snapshot)
    assert.same({ arm }, world:OverlapSphere(0, 1, 45, 3))
  end)

  it("every question and every trigger gives what it gave the first time", function()
    local world, log = sg.world(), {}
    local function note(...)
      for _, value in ipairs { ... } do
        log[#log + 1] = type(value) == "userdata" and value.Id or value
      end
    end
    local ear = sg.component:Extend("ear")
    function ear:OnOverlapBegin(other)
      note("begin", self.Entity, other)
    end
    function ear:OnOverlapEnd(other)
      note("end", self.Entity, other)
    end

    local root, group = world:GetSimulationEntity(), world:Group()
    local camera = world:Spawn { Components = { sg.camera_component { ZFar = 15 } } }
    local function add(dice)
      local shape = dice:pick { "box", "sphere", "capsule", "mesh" }
      local mesh = sg.mesh_component { Bounds = { Min = { -1, -1, -1 }, Max = { 1, 1, 1 } } }
      group:Add(shapes.spawn(world, { Shape = shape, Size = 3, Trigger = dice:chance(0.3) }, {
        Parent = dice:chance(0.3) and dice:pick(root:GetEntities()) or nil,
        Translation = dice:numbers(3, -8, 8),
        Components = { ear {}, mesh },
      }))
    end

    local function play(seed)
      local dice = random.new(seed)
      log = {}
      for _ = 1, 15 do
        local point = dice:numbers(3, -8, 8)
        for _ = 1, 3 do
          note(group:Nearest(point))
        end
        note(world:Raycast(point, dice:numbers(3, -1, 1)))
        note(table.unpack(world:OverlapSphere(point, 5)))
        note(table.unpack(world:GetVisible(camera)))
        local doomed, moved = group[dice:integer(1, #group)], group[dice:integer(1, #group)]
        if moved then
          moved:Translate("world", dice:numbers(3, -3, 3))
          moved.Enabled = dice:chance(0.8)
        end
        if doomed then
          doomed:Destroy()
          group:Compact()
        end
        add(dice)
        world:Tick()
      end
      return table.concat(log, " ")
    end

    local dice, snapshots, stories = random.new(1), {}, {}
    for _ = 1, 90 do
      add(dice)
    end
    for chapter = 1, 5 do
      snapshots[chapter] = world:Snapshot()
      stories[chapter] = play(chapter)
      assert.contains({ "begin", "end" }, stories[chapter])
    end
    for _, chapter in ipairs { 3, 1, 5, 2, 2, 4 } do
      world:Restore(snapshots[chapter])
      play(99)
      world:Restore(snapshots[chapter])
      assert.equal(stories[chapter], play(chapter))
    end
  end)
end)
