local gltf = require("spec.persist.files.gltf")
local random = require("spec.support.random")
local scenes = require("spec.persist.files.scenes")
local sg = require("scenegraph")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

describe("a saved scene", function()
  local folder, world

  before_each(function()
    folder, world = temp.folder(), sg.world()
  end)

  after_each(function()
    folder:remove()
  end)

  local function bytes_of(owner, name)
    assert(owner:Save(folder:path(name or "a.gltf")))
    return folder:read(name or "a.gltf")
  end

  -- A new world with what was saved, which must save as the same bytes, and its first entity.
  local function reload(owner, classes, name)
    local bytes, copy = bytes_of(owner, name), sg.world()
    local model = assert(copy:Load(folder:path(name or "a.gltf"), { Classes = classes }))
    assert.equal(bytes, bytes_of(copy, name))
    return copy, model.Entities[1]
  end

  for seed = 1, 16 do
    it("comes back bit for bit: seed " .. seed, function()
      local name = seed % 2 == 0 and "a.glb" or "a.gltf"
      world = scenes.random(random.new(seed), 30)
      local listing = scenes.listing(world)
      assert.same(listing, scenes.listing(reload(world, scenes.classes, name)))
      local without_classes = reload(world, nil, name)
      assert.same(listing, scenes.listing(reload(without_classes, scenes.classes, name)))
    end)

    it("has each node in its position without our extras: seed " .. seed, function()
      world = scenes.random(random.new(seed), 30)
      local plain = bytes_of(world):gsub('"scenegraph":', '"other":')
      local nodes = assert(gltf.load(sg.world(), folder, plain)).Nodes
      for place, entity in ipairs(scenes.entities(world:GetSimulationEntity())) do
        if place > 1 then
          assert.close(entity.GlobalPosition, nodes[place - 1].GlobalPosition, 1e-3)
        end
      end
    end)
  end

  it("gives the same bytes from another process and folder", function()
    local bytes = bytes_of(scenes.random(random.new(99), 60))
    local script =
      'local w = require("scenegraph").world() assert(w:Load("../a.gltf")) assert(w:Save("b.gltf"))'
    folder:write("other/keep", "")
    shell.output({ shell.lua, "-e", script }, { cwd = folder:path("other") })
    assert.equal(bytes, folder:read("other/b.gltf"))
  end)

  it("may be empty", function()
    assert.equal(0, reload(world):Stats().Entities)
  end)

  it("has no extras on a node that needs none", function()
    local top = world:Spawn { Name = "A", Scale = { -2, 2, 2 }, Rotation = { 1, 2, 3, 4 } }
    world:Spawn { Name = "B", Parent = top, Translation = { 1, -0.0, 3 }, Scale = 3 }
    assert.not_contains("extras", bytes_of(world):match('"nodes":%[\n.*'))
    assert.equal(-math.huge, 1 / select(2, reload(world)):GetEntities()[1].LocalPosition.Y)
  end)

  it("keeps tables as keys, and tables of any depth", function()
    local list, set = {}, {}
    for i = 1, 20000 do
      list = { next = list, i }
    end
    for i = 1, 20 do
      set[{ i }], set[sg.vector3(i, 0, 0)] = i, -i
    end
    world:Spawn { Data = { list = list, set = set } }
    local data = select(2, reload(world)).Data
    local length, count = 0, 0
    while data.list.next do
      data.list, length = data.list.next, length + 1
    end
    for key, value in pairs(data.set) do
      assert.equal(value, value > 0 and key[1] or -key.X)
      count = count + 1
    end
    assert.same({ 20000, 40 }, { length, count })
  end)

  it("keeps classes, origins and a light's colour as values", function()
    local entity = world:Spawn { Components = { sg.light_component { Color = { 1, 2, 3 } } } }
    entity.Data = {
      scenes.door,
      sg.mesh_component,
      sg.entity_origin { Entity = entity, Scale = false },
      entity:GetComponent(sg.light_component).Color,
    }
    local _, copy = reload(world, scenes.classes)
    local data = copy.Data
    assert.is_true(data[1] == scenes.door and data[2] == sg.mesh_component)
    assert.is_true(data[3].Entity == copy and data[3].Rotation and not data[3].Scale)
    assert.same({ 1, 2, 3 }, data[4])
  end)

  it("is 100,000 deep", function()
    local parent
    for _ = 1, 100000 do
      parent = world:Spawn { Parent = parent, Translation = { 1, 0, 0 } }
    end
    assert(world:Save(folder:path("a.glb")))
    local nodes = assert(sg.world():Load(folder:path("a.glb"))).Nodes
    assert.close({ 100000, 0, 0 }, nodes[100000].GlobalPosition)
  end)

  it("of one entity holds its subtree, with its local transform", function()
    local garage = world:Spawn { Translation = { 100, 0, 0 }, Scale = { 1, 2, 3 } }
    local car = world:Spawn { Name = "Car", Parent = garage, Translation = { 1, 0, 0 } }
    local wheel = world:Spawn { Name = "Wheel", Parent = car, Rotation = { 1, 2, 3, 4 } }
    car.Data.wheel = wheel
    local copy, loaded = reload(car)
    assert.equal(2, copy:Stats().Entities)
    assert.equal(car.LocalTransform, loaded.LocalTransform)
    assert.equal(copy:Find("Car.Wheel"), loaded.Data.wheel)
    assert.equal(bytes_of(car), bytes_of(car:RemoveFromParent()))
  end)

  it("runs its hooks once all of it is there, and parents first", function()
    local log = {}
    local lock = sg.component:Extend("lock")
    local gate = sg.component:Extend("gate", { Requires = { lock } })
    local top = world:Spawn { Name = "Top", Components = { gate {} } }
    local child =
      world:Spawn { Name = "Child", Parent = top, Components = { gate { Other = top } } }
    top:GetComponent(gate).Other, child:GetComponent(lock).Code = child, 7
    function gate:OnBeginSimulation()
      log[#log + 1] = self.Other.EntityPath
    end
    local copy = reload(world, { gate })
    assert.same({ "Top.Child", "Top" }, log)
    assert.equal(7, copy:Find("Top.Child"):GetComponent(lock).Code)
  end)

  it("stays loaded when a hook raises", function()
    local bomb = sg.component:Extend("bomb")
    bytes_of(world:Spawn { Name = "Bomb", Components = { bomb {} } })
    bomb.OnAddedToScene = function()
      error("boom")
    end
    local copy = sg.world()
    assert.raises("boom", copy.Load, copy, folder:path("a.gltf"), { Classes = { bomb } })
    assert.is_not_nil(copy:Find("Bomb"))
  end)

  it("keeps an unknown class through a clone, until the real one is added", function()
    world:Spawn { Components = { scenes.door { Speed = 9 } } }
    local copy, entity = reload(world)
    assert.is_nil(entity:GetComponent(scenes.door))
    entity:Clone()
    entity:AddComponents { scenes.door { Speed = 4 } }
    assert(copy:Save(folder:path("b.gltf")))
    local tops =
      assert(sg.world():Load(folder:path("b.gltf"), { Classes = scenes.classes })).Entities
    assert.same(
      { 4, 9 },
      { tops[1]:GetComponent(scenes.door).Speed, tops[2]:GetComponent(scenes.door).Speed }
    )
  end)

  it("adds to the simulation entity only what that lacks", function()
    local root = world:GetSimulationEntity()
    root:AddComponents { scenes.door { Speed = 1 } }
    root.Data = { score = 1, level = 2 }
    world:Spawn { Data = { manager = root:GetComponent(scenes.door) } }
    bytes_of(world)
    root.Data, root:GetComponent(scenes.door).Speed = { score = 50 }, 8
    local model = assert(world:Load(folder:path("a.gltf"), { Classes = scenes.classes }))
    assert.same({ score = 50, level = 2 }, root.Data)
    assert.equal(8, model.Entities[1].Data.manager.Speed)
  end)

  it("keeps an Affine simulation entity, without moving what a world has already", function()
    local root = world:GetSimulationEntity()
    root.Name, root.Affine = "Level", true
    local turned =
      world:Spawn { Parent = world:Spawn { Scale = { 2, 1, 1 } }, Rotation = { 0, 0, 1, 2 } }
    local tip = world:Spawn { Parent = turned, Translation = { 1, 0, 0 } }
    local copy = reload(world)
    assert.same(
      { "Level", true },
      { copy:GetSimulationEntity().Name, copy:GetSimulationEntity().Affine }
    )
    local busy = sg.world()
    busy:Spawn {}
    assert.close(
      tip.GlobalPosition,
      assert(busy:Load(folder:path("a.gltf"))).Nodes[3].GlobalPosition
    )
    assert.is_false(busy:GetSimulationEntity().Affine)
  end)

  it("goes on with a keyframed movement", function()
    local movement = sg.keyframed_movement_component {}
    local lift = world:Spawn { Translation = { 0, 1, 0 }, Components = { movement } }
    movement:SetKeyframes(
      { { Transform = { Translation = { 0, 9, 0 } }, Duration = 2 } },
      "pingpong"
    )
    movement:Play()
    world:Tick(0.5)
    local copy, loaded = reload(world)
    for _ = 1, 4 do
      world:Tick(0.75)
      copy:Tick(0.75)
      assert.equal(lift.LocalTransform, loaded.LocalTransform)
    end
    movement:Pause()
    assert.is_false(
      select(2, reload(world)):GetComponent(sg.keyframed_movement_component):IsPlaying()
    )
  end)

  it("knows where a finished movement began", function()
    local movement = sg.keyframed_movement_component {}
    world:Spawn { Translation = { 0, 1, 0 }, Components = { movement } }
    movement:SetKeyframes { { Transform = { Translation = { 0, 9, 0 } }, Duration = 2 } }
    movement:Play()
    world:Tick(3)
    for method, height in pairs { Stop = 1, Play = 9 } do
      local copy, loaded = reload(world)
      movement = loaded:GetComponent(sg.keyframed_movement_component)
      assert.is_false(movement:IsPlaying())
      movement[method](movement)
      copy:Tick(1)
      assert.same({ height, method == "Play" }, { loaded.LocalPosition.Y, movement:IsPlaying() })
    end
  end)

  it("aims its cameras the same way for other tools", function()
    world:Spawn { Rotation = { 1, 2, 3, 4 }, Components = { sg.camera_component {} } }
    local plain = bytes_of(world):gsub('"scenegraph":', '"other":')
    local camera = assert(gltf.load(sg.world(), folder, plain)).Nodes[1]
    assert.close({ world:Find("[1]"):GetForward() }, { camera:GetForward() })
    assert.close({ world:Find("[1]"):GetUp() }, { camera:GetUp() })
  end)
end)
