local gltf = require("spec.persist.files.gltf")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

describe("saving loses nothing unless told to:", function()
  local folder, world, file

  before_each(function()
    folder, world = temp.folder(), sg.world()
    file = folder:path("game.glb")
  end)

  after_each(function()
    folder:remove()
  end)

  local function refusal(options)
    local done, message = world:Save(file, options or { Resume = true })
    assert.is_nil(done)
    return message
  end

  local function resumed(classes)
    assert(world:Save(file, { Resume = true }))
    local copy = sg.world()
    assert.same({}, assert(copy:Load(file, { Resume = true, Classes = classes })).Problems)
    return copy
  end

  local function new_spawner()
    return sg.component:Extend("spawner", {
      OnSimulate = function(self)
        self.Entity.World:Spawn { Name = "Boss" }
        sg.Sleep(100)
      end,
    })
  end

  it("a waiting task is refused by name, or left out and listed", function()
    local spawner = new_spawner()
    world:Spawn { Name = "Lair", Components = { spawner {} } }
    world:Tick(1)
    assert.contains({ "OnSimulate", "spawner", "Lair", "Partial" }, refusal())
    local done, losses = world:Save(file, { Resume = true, Partial = true })
    assert.same({ true, 1 }, { done, #losses })
    local copy = sg.world()
    assert(copy:Load(file, { Resume = true, Classes = { spawner } }))
    copy:Tick(1)
    assert.equal(2, copy:Stats().Entities)
  end)

  it("a transient OnSimulate starts again", function()
    local spawner = new_spawner()
    sg.Transient(spawner, "OnSimulate")
    world:Spawn { Components = { spawner {} } }
    world:Tick(1)
    local copy = resumed { spawner }
    copy:Tick(1)
    assert.equal(3, copy:Stats().Entities)
  end)

  it("an OnSimulate that overrides a transient one needs its own sg.Transient", function()
    local spawner = new_spawner()
    sg.Transient(spawner, "OnSimulate")
    local heir = spawner:Extend("heir")
    local last = heir:Extend("last")
    world:Spawn { Components = { last {} } }
    assert(world:Save(file, { Resume = true }))
    heir.OnSimulate = new_spawner().OnSimulate
    assert.contains("OnSimulate of last", refusal())
    sg.Transient(heir, "OnSimulate")
    assert(world:Save(file, { Resume = true }))
  end)

  it("an event that is held only weakly does not count as saved", function()
    local alarm, ear = sg.event(), sg.component:Extend("ear", { Hear = function() end })
    local hero, box = world:Spawn { Name = "Hero", Components = { ear {} } }, { Alarm = alarm }
    local loose = ear { Box = box }
    alarm:Subscribe(hero:GetComponent(ear), "Hear")
    local function weak(mode, contents)
      return setmetatable(contents, { __mode = mode })
    end
    for _, held in ipairs { alarm, box, loose } do
      for _, cache in ipairs { weak("v", { held }), weak("k", { [held] = true }) } do
        hero.Data = { cache }
        assert.contains("no saved field holds", refusal())
        for _, data in ipairs { { cache, { held } }, { { held }, cache }, { held, cache } } do
          hero.Data = data
          resumed { ear }
        end
      end
      hero.Data = { weak("k", { [hero] = held }) }
      resumed { ear }
    end
  end)

  it("a message names only the first few", function()
    for _ = 1, 1000 do
      sg.Start(world, sg.Sleep, 5)
    end
    assert.is_true(#refusal() < 1000)
  end)

  it("a subscription needs an event that is registered or in a saved field", function()
    local alarm, guard = sg.event(), sg.component:Extend("guard")
    function guard:OnAlarm(level)
      self.Heard = (self.Heard or 0) + level
    end
    local own = guard {}
    world:Spawn { Name = "Bob", Components = { own } }
    alarm:Subscribe(own, "OnAlarm")
    assert.contains({ "guard", "Bob", "sg.Register" }, refusal())
    sg.Register("losses.alarm", alarm)
    local copy = resumed { guard }
    alarm:Signal(3)
    assert.equal(3, copy:Find("Bob"):GetComponent(guard).Heard)
  end)

  it("an event may be held only by a routine's queued signal", function()
    local ear = sg.component:Extend("ear", { Heard = 0 })
    function ear.Listen(_, event)
      return event, "Hear"
    end
    function ear:Hear(reply)
      self.Heard = self.Heard + 1
      if reply then
        reply:Signal()
      end
    end
    local own, request, reply, echo = ear {}, sg.event(), sg.event(), sg.event()
    world:Spawn { Name = "Bob", Data = { request }, Components = { own } }
    echo:Subscribe(own, "Hear") -- each listener is older than the one that holds its event
    sg.StartRoutine(own, "Listen", reply)
    sg.StartRoutine(own, "Listen", request)
    reply:Signal(echo)
    assert.contains("no saved field holds", refusal())
    request:Signal(reply)
    local copy = resumed { ear }
    copy:Tick()
    assert.equal(3, copy:Find("Bob"):GetComponent(ear).Heard)
  end)

  it("a class's default that is also a key must be registered", function()
    local home = sg.vector3(1, 2, 3)
    local scout = sg.component:Extend("scout", { Home = home })
    local before, own = world:Spawn { Data = { home } }, scout {}
    world:Spawn { Name = "Bob", Components = { own } }
    resumed { scout }
    for _, holder in ipairs { before.Data, own } do
      holder.Seen = { [home] = true }
      assert.contains({ "scout.Home", "key", "sg.Register" }, refusal())
      assert.contains("scout.Home", refusal {})
      assert.equal(1, #select(2, world:Save(file, { Partial = true })))
      holder.Seen = nil
    end
    own.Seen = { [sg.Register("losses.home", home)] = true }
    local loaded = resumed({ scout }):Find("Bob"):GetComponent(scout)
    assert.is_true(loaded.Seen[loaded.Home])
  end)

  it("an event that is a class's default, and also in a field, must be registered", function()
    local bell = sg.component:Extend("bell", { Rung = sg.event() })
    world:Spawn { Name = "Bob", Data = { bell.Rung }, Components = { bell {} } }
    assert.contains({ "bell.Rung", "sg.Register" }, refusal())
    sg.Register("losses.rung", bell.Rung)
    assert.equal(bell.Rung, resumed({ bell }):Find("Bob").Data[1])
  end)

  it("a game is not saved from a hook, even in part", function()
    local messages, saver = {}, sg.component:Extend("saver")
    for hook in ("OnBeginSimulation OnPrePhysics OnEndSimulation"):gmatch("%a+") do
      saver[hook] = function()
        messages[#messages + 1] = refusal { Resume = true, Partial = true }
      end
    end
    world:Spawn { Components = { saver {} } }
    world:Tick(1)
    world:Close()
    assert.equal(3, #messages)
    for _, message in ipairs(messages) do
      assert.contains("between ticks", message)
    end
  end)

  it("a level has nil for what is running", function()
    local entity = world:Spawn { Data = { kept = 1 } }
    entity.Data.task = sg.Start(world, sg.Sleep, 5)
    entity.Data.timer = sg.After(world, 1, print)
    entity.Data.tween = entity:Tween({ Scale = 2 }, 1)
    assert(world:Save(file))
    assert.same({ kept = 1 }, assert(sg.world():Load(file)).Entities[1].Data)
  end)

  it("an object needs its metatable registered, when it is saved and when it is loaded", function()
    local Bag = { __index = {} }
    local data = world:Spawn({ Name = "Hero" }).Data
    data.Bag = setmetatable({ Gold = 10 }, Bag)
    assert.contains({ "Hero", "Data.Bag", "sg.Register" }, refusal {})
    sg.Register("losses.Bag", Bag)
    data.Tool, data.Cache =
      sg.Register("losses.Tool", function() end), setmetatable({}, { __mode = "k" })
    local copy = resumed():Find("Hero").Data
    assert.is_true(getmetatable(copy.Bag) == Bag and copy.Bag.Gold == 10 and copy.Tool == data.Tool)
    assert.same({ __mode = "k" }, getmetatable(copy.Cache))

    assert(world:Save(folder:path("game.gltf")))
    local renamed = folder:write("renamed.gltf", (folder:read("game.gltf"):gsub("losses", "other")))
    assert.contains({ "other.Bag", "sg.Register" }, select(2, sg.world():Load(renamed)))
    local model = assert(sg.world():Load(renamed, { Partial = true }))
    copy = model.Entities[1].Data
    assert.same({ 2, 10 }, { #model.Problems, copy.Bag.Gold, getmetatable(copy.Bag), copy.Tool })
  end)

  it("a transient field is left out, and a shared default is refused", function()
    local radio = sg.component:Extend("radio", { Speaker = setmetatable({}, { __index = {} }) })
    world:Spawn { Name = "Radio", Components = { radio { Sound = io.stdout, Volume = 3 } } }
    sg.Transient(radio, "Sound")
    assert.contains({ "radio.Speaker", "sg.Register" }, refusal {})
    sg.Transient(radio, "Speaker")
    local copy = resumed({ radio }):Find("Radio"):GetComponent(radio)
    assert.same({ 3 }, { copy.Volume, copy.Sound })
  end)

  it("a vector that is both a key and a value stays one", function()
    local cell = sg.vector3(1, 2, 3)
    world:Spawn { Name = "Map", Data = { Cell = cell, Loot = { [cell] = "chest" } } }
    local data = resumed():Find("Map").Data
    assert.equal("chest", data.Loot[data.Cell])
    assert(world:Save(file))
    data = assert(sg.world():Load(file)).Entities[1].Data
    assert.equal("chest", data.Loot[data.Cell])
  end)

  it("a level says which of its world's Data it could not set", function()
    world:GetSimulationEntity().Data = { Gravity = 3, Wind = 1, Name = "Moon" }
    assert(world:Save(file))
    local earth = sg.world()
    earth:GetSimulationEntity().Data = { Gravity = 9.8, Wind = 1 }
    local problems = assert(earth:Load(file)).Problems
    assert.same({ Gravity = 9.8, Wind = 1, Name = "Moon" }, earth:GetSimulationEntity().Data)
    assert.equal(1, #problems)
    assert.contains("Gravity", problems[1])
  end)

  it("a table or a vector of that Data is a problem only if its contents differ", function()
    local function new_data(depth)
      local rules = { Wind = sg.vector3(1, 2, 3), Map = { { depth } }, Odd = 0 / 0 }
      rules.Self, rules.Cache = rules, setmetatable({}, { __mode = "k" })
      return { Rules = rules, Up = sg.vector3(0, 1, 0) }
    end
    local function problems_with(data)
      local other = sg.world()
      other:GetSimulationEntity().Data = data
      return #assert(other:Load(file)).Problems
    end
    world:GetSimulationEntity().Data = new_data(1)
    assert(world:Save(file))
    assert.equal(0, problems_with(new_data(1)))
    assert.equal(1, problems_with(new_data(2)))
    assert.equal(1, problems_with(new_data(nil)))
    local larger = new_data(1)
    larger.Rules.Extra = false
    assert.equal(1, problems_with(larger))
  end)

  it("an integer that a double cannot hold keeps its digits", function()
    local text = '{"asset":{"version":"2.0"},"nodes":[{"extras":{"Player":76561198000000001}}]}'
    assert(gltf.load(world, folder, text))
    assert(world:Save(folder:path("again.gltf")))
    assert.contains("76561198000000001", folder:read("again.gltf"))
  end)

  it("entities outside the scene are in a game", function()
    local pool = {}
    for place = 1, 10000 do
      pool[place] = world:Spawn({ Translation = { place, 0, 0 } }):RemoveFromParent()
    end
    world:GetSimulationEntity().Data.pool = pool
    local copy = resumed()
    assert.equal(10000, copy:Stats().Detached)
    assert.equal(10000, copy:GetSimulationEntity().Data.pool[10000].LocalPosition.X)
  end)

  it("a slot of ours that was cut short is replaced", function()
    world:Spawn { Name = "Hero" }
    for _, name in ipairs { "slot.glb", "slot.gltf" } do
      assert(world:Save(folder:path(name), { Resume = true }))
      local whole = folder:read(name)
      for length = 0, #whole, 5 do
        assert(world:Save(folder:write(name, whole:sub(1, length)), { Resume = true }))
        assert.equal(whole, folder:read(name))
      end
    end
  end)

  it("a routine's step cannot save the game, since its next wait is not known yet", function()
    local saver = sg.component:Extend("saver", {
      Step = function(self)
        self.Refusal = refusal()
        return 1, "Step"
      end,
    }) {}
    world:Spawn { Components = { saver } }
    sg.StartRoutine(saver, "Step")
    assert.contains("between ticks", saver.Refusal)
  end)

  it("a generator that was never used replaces that of the resuming world", function()
    assert(world:Save(file, { Resume = true }))
    local copy = sg.world { Seed = 9 }
    assert(copy:Load(file, { Resume = true }))
    assert.equal(world:Random(), copy:Random())
  end)

  it("the simulation entity's Data keeps its metatable in a world that has Data", function()
    local Rules = sg.Register("losses.Rules", { __index = { Lives = 3 } })
    world:GetSimulationEntity().Data = setmetatable({}, Rules)
    for _, resume in ipairs { false, true } do
      assert(world:Save(file, { Resume = resume }))
      local copy = sg.world()
      copy:GetSimulationEntity().Data.Volume = 1
      assert(copy:Load(file, { Resume = resume }))
      assert.equal(Rules, getmetatable(copy:GetSimulationEntity().Data))
    end
  end)

  describe("a resume that failed leaves nothing for the next:", function()
    local ears = sg.component:Extend("ears", {
      Heard = 0,
      Hear = function(self)
        self.Heard = self.Heard + 1
      end,
    })

    setup(function()
      collectgarbage("stop")
    end)

    teardown(function()
      collectgarbage("restart")
    end)

    it("no subscription", function()
      local alarm, listener = sg.Register("losses.alarm", sg.event()), ears {}
      world:Spawn { Name = "Guard", Components = { listener } }
      alarm:Subscribe(listener, "Hear")
      assert(world:Save(file, { Resume = true }))
      local copy = sg.world()
      assert.is_nil((copy:Load(file, { Resume = true })))
      assert(copy:Load(file, { Resume = true, Classes = { ears } }))
      alarm:Signal()
      assert.equal(1, copy:Find("Guard"):GetComponent(ears).Heard)
    end)

    it("no model", function()
      local hero = assert(world:Load("docs/hero.gltf"))
      world:Spawn { Components = { ears { Model = hero } } }
      assert(world:Save(file, { Resume = true }))
      local copy, other = sg.world(), sg.world()
      assert.is_nil((copy:Load(file, { Resume = true })))
      assert(other:Load("docs/door.gltf"))
      assert(other:Save(file, { Resume = true }))
      assert(copy:Load(file, { Resume = true }))
      assert.equal("Open", copy:Find("Door"):GetModel().Clips[1].Name)
    end)
  end)
end)
