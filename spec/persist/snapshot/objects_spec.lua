-- Objects, registered values and transient fields, in clones, class defaults and snapshots.
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local styles = require("spec.support.object_styles")
local temp = require("spec.support.temp")

local world, holder

before_each(function()
  world, holder = scoped(sg.world()), sg.component:Extend("holder")
end)

for style, define in pairs(styles) do
  describe("an object in the style of " .. style, function()
    local Bag = define("Bag of " .. style)

    it("is copied by Clone, with its references inside the copy", function()
      local e = world:Spawn { Data = { Bag = Bag(10) } }
      e:AddComponents { holder { Bag = e.Data.Bag } }
      e.Data.Bag.Owner = e
      local copy = e:Clone()
      assert.same({ 11, 10 }, { copy.Data.Bag:Add(1), e.Data.Bag.Gold })
      assert.equal(copy.Data.Bag, copy:GetComponent(holder).Bag)
      assert.equal(copy, copy.Data.Bag.Owner)
      assert.equal(rawget(e.Data.Bag, "class"), rawget(copy.Data.Bag, "class"))
    end)

    it("is copied for each instance, as a class default", function()
      holder.Bag, holder.Spares = Bag(10), { Bag(20) }
      local a, b = holder {}, holder {}
      assert.same({ 11, 21 }, { a.Bag:Add(1), a.Spares[1]:Add(1) })
      assert.same({ 10, 20, 10 }, { b.Bag.Gold, b.Spares[1].Gold, holder.Bag.Gold })
    end)

    it("is rewound in place", function()
      local bag = Bag(10)
      bag.Inner = { [Bag(1)] = true }
      local e, key = world:Spawn { Data = { Bag = bag } }, next(bag.Inner)
      local snapshot = world:Snapshot()
      bag.Gold, bag.Extra, key.Gold, e.Data.Bag = 99, true, 2, nil
      world:Restore(snapshot)
      assert.equal(bag, e.Data.Bag)
      assert.same({ 15, 1 }, { bag:Add(5), key.Gold, bag.Extra })
    end)
  end)
end

describe("a registered value", function()
  it("is kept by reference, and never looked into", function()
    local rules = sg.Register("Rules", { Speed = 1, Opaque = setmetatable({}, {}) })
    holder.Rules, holder.Nested = rules, { rules }
    local e = world:Spawn { Data = { rules, [rules] = true }, Components = { holder {} } }
    local copy = e:Clone()
    local own = copy:GetComponent(holder)
    assert.is_true(copy.Data[1] == rules and copy.Data[rules])
    assert.is_true(own.Rules == rules and own.Nested[1] == rules)
    local snapshot = world:Snapshot()
    rules.Speed = 2
    world:Restore(snapshot)
    assert.equal(2, rules.Speed)
  end)

  it("may be an entity's Data, or an entity", function()
    local rules, e = sg.Register("Rules", { Speed = 1 }), world:Spawn {}
    e.Data = rules
    local child = sg.Register("Child", world:Spawn { Parent = e })
    e:AddComponents { holder { Child = child } }
    local copy, snapshot = e:Clone(), world:Snapshot()
    assert.is_true(copy.Data == rules and copy:GetComponent(holder).Child == child)
    rules.Speed = 2
    world:Restore(snapshot)
    assert.equal(2, rules.Speed)
  end)

  it("counts from then on for a class that was defined before", function()
    local Late, rules = {}, {}
    holder.Bag, holder.Rules = setmetatable({}, Late), rules
    local heir = holder:Extend("heir")
    assert.is_true(heir({}).Bag == holder.Bag and heir({}).Rules ~= rules)
    sg.Register("Late", Late)
    sg.Register("Rules", rules)
    assert.is_true(heir({}).Bag ~= holder.Bag and heir({}).Rules == rules)
  end)

  it("stays registered when its name is given to another", function()
    local old = sg.Register("Twice", { __metatable = "protected" })
    local e = world:Spawn { Data = { setmetatable({ 1 }, old) } }
    sg.Register("Twice", {})
    assert.not_equal(e.Data[1], e:Clone().Data[1])
    assert.equal("protected", getmetatable(e:Clone().Data[1]))
  end)

  it("must have a name and an identity", function()
    assert.raises("name must be a string that is not empty", sg.Register, "", {})
    assert.raises("value must be a table, a function or a userdata", sg.Register, "Five", 5)
    assert.raises("part of the game", sg.Register, "Holder", holder {})
  end)
end)

describe("an object whose metatable is not registered", function()
  local function stranger()
    return setmetatable({}, { __index = {} })
  end

  it("is shared by clones and by instances", function()
    holder.Bag = stranger()
    local e = world:Spawn { Data = { stranger() } }
    assert.is_true(e:Clone().Data[1] == e.Data[1] and holder({}).Bag == holder.Bag)
  end)

  it("makes Save refuse a class that has it as a default, also off any entity", function()
    holder.Bag = stranger()
    world:Spawn { Data = { holder {} } }
    local options = { Resume = true, Write = function() end }
    assert.contains({ "holder.Bag", "sg.Register" }, select(2, world:Save("game.glb", options)))
    sg.Transient(holder, "Bag")
    assert.is_true(world:Save("game.glb", options))
  end)

  it("makes Snapshot raise for a class that has it as a default", function()
    holder.Rules = sg.Register("Rules", {})
    local heir = holder:Extend("heir", { Bag = stranger() })
    world:Spawn { Components = { holder {} } }
    assert.truthy(world:Snapshot())
    world:Spawn { Components = { heir {} } }
    assert.raises({ "heir.Bag", "sg.Register", "sg.Transient" }, world.Snapshot, world)
    sg.Transient(heir, "Bag")
    assert.truthy(world:Snapshot())
  end)

  it("makes Snapshot raise, and is named", function()
    local e = world:Spawn { Name = "Hero", Data = { Bags = { 1, stranger() } } }
    local texts = { "'Hero': Data.Bags[2] is an object", "sg.Register", "sg.Transient" }
    assert.raises(texts, world.Snapshot, world)
    e.Data = { [stranger()] = true }
    assert.raises("'Hero': Data has as a key an object", world.Snapshot, world)
    local deep = stranger()
    for _ = 1, 50 do
      deep = { a = deep }
    end
    e.Data = {}
    e:AddComponents { holder { Deep = deep } }
    assert.raises("holder on 'Hero': self[...].a.a.a", world.Snapshot, world)
  end)

  it("leaves the snapshot that was to be reused as it was", function()
    local e = world:Spawn { Data = { Gold = 1, Name = "a", List = { 1 } } }
    local snapshot = world:Snapshot()
    for _ = 1, 2 do
      e.Data = { Gold = 2, Name = "b", List = { stranger() } }
      world:Tick(1)
      assert.raises("not registered", world.Snapshot, world, snapshot)
      world:Restore(snapshot)
      assert.same({ 0, { Gold = 1, Name = "a", List = { 1 } } }, { world.Time, e.Data })
      world:Snapshot(snapshot)
    end
  end)

  it("is no obstacle as code, or as a renderer's handle", function()
    local class = { GetTransform = sg.transform, __call = function() end }
    class.__index = class
    local e = world:Spawn { Components = { sg.mesh_component { Mesh = stranger() } } }
    e:SetOrigin(setmetatable({
      stranger(),
      GetTransform = function()
        return sg.transform {}
      end,
    }, class))
    sg.After(world, 1, setmetatable({}, class))
    assert.truthy(world:Snapshot())
  end)
end)

describe("a snapshot", function()
  it("takes the library's own tables as they are", function()
    local light = sg.light_component { Color = { 1, 0, 0 } }
    local clip = assert(world:Load("docs/door.gltf")).Clips[1]
    local e = world:Spawn { Components = { light }, Data = { holder, clip, light.Color } }
    world:Restore(world:Snapshot())
    assert.equal(clip, e:Clone().Data[2])
  end)

  it("rewinds a table that a task has returned, also after a resume", function()
    local function check_rewinding(of)
      local task = of:GetSimulationEntity().Data.task
      local snapshot, loot = of:Snapshot(), select(2, task:Await())
      loot.Gold = 99
      of:Restore(snapshot)
      assert.equal(10, loot.Gold)
    end
    world:GetSimulationEntity().Data.task = sg.Start(world, function()
      return { Gold = 10 }
    end)
    check_rewinding(world)
    local path, copy = scoped(temp.folder()):path("game.glb"), scoped(sg.world())
    assert(world:Save(path, { Resume = true }))
    assert(copy:Load(path, { Resume = true }))
    check_rewinding(copy)
  end)

  it("rewinds a change of metatable", function()
    local Idle, Angry = sg.Register("Idle", {}), sg.Register("Angry", {})
    local data = world:Spawn({ Data = { setmetatable({}, Idle), {}, setmetatable({}, Idle) } }).Data
    local snapshot = world:Snapshot()
    setmetatable(data[1], Angry)
    setmetatable(data[2], Angry)
    setmetatable(data[3], nil)
    world:Restore(snapshot)
    assert.is_true(getmetatable(data[1]) == Idle and getmetatable(data[3]) == Idle)
    assert.is_nil(getmetatable(data[2]))
  end)

  it("rewinds a weak table, even for an entity that has been destroyed and forgotten", function()
    local threat = setmetatable({ [world:Spawn { Name = "Orc" }] = { 5 } }, { __mode = "k" })
    local e = world:Spawn { Data = { Threat = threat } }
    assert.equal(getmetatable(threat), getmetatable(e:Clone().Data.Threat))
    local snapshot = world:Snapshot()
    threat[world:Find("Orc")][1], threat[e] = 6, 1
    world:Find("Orc"):Destroy()
    collectgarbage()
    world:Restore(snapshot)
    assert.same({ { 5 } }, { threat[world:Find("Orc")], threat[e] })
  end)

  it("keeps nothing alive through a weak table", function()
    local kept, dropped = {}, {}
    local cache = setmetatable({ kept, dropped, [dropped] = 1, [kept] = 2 }, { __mode = "kv" })
    world:Spawn { Data = { Cache = cache } }
    local snapshot = world:Snapshot()
    cache[1], cache[kept], dropped = nil, nil, nil -- luacheck: ignore 311
    collectgarbage()
    world:Restore(snapshot)
    assert.same({ kept, [kept] = 2 }, cache)
  end)
end)

describe("a transient field", function()
  local function rewound(component, change)
    world:Spawn { Components = { component } }
    local snapshot = world:Snapshot()
    change()
    world:Restore(snapshot)
    return { component.Health, component.Sound, component.Cache }
  end

  it("is left alone by Restore, in subclasses too, whether it changed, came or went", function()
    local heir = holder:Extend("heir")
    sg.Transient(holder, "Sound")
    sg.Transient(heir, "Cache")
    local a = heir { Health = 1, Sound = setmetatable({}, {}), Cache = { 1 } }
    assert.same(
      { 1, "new", { 2 } },
      rewound(a, function()
        a.Health, a.Sound, a.Cache[1] = 2, "new", 2
      end)
    )
    local b = heir { Health = 1, Sound = "old" }
    assert.same(
      { 1, nil, "new" },
      rewound(b, function()
        b.Health, b.Sound, b.Cache = nil, nil, "new"
      end)
    )
    local c = holder { Cache = "rewound" }
    assert.same(
      { nil, nil, "rewound" },
      rewound(c, function()
        c.Cache = "new"
      end)
    )
  end)

  it("may be named after the snapshot was taken", function()
    local a = holder { Health = 1, Sound = "old" }
    assert.same(
      { 1, "new" },
      rewound(a, function()
        sg.Transient(holder, "Sound")
        a.Health, a.Sound = 2, "new"
      end)
    )
  end)

  it("is named afresh by a reload, unless that fails", function()
    sg.Transient(holder, "Sound")
    world:Spawn { Components = { holder { Sound = setmetatable({}, {}) } } }
    assert.is_nil(sg.Reload(function()
      sg.component:Extend("holder")
      error("bang")
    end))
    assert.truthy(world:Snapshot())
    assert(sg.Reload(function()
      sg.component:Extend("holder")
    end))
    assert.raises("self.Sound is an object", world.Snapshot, world)
  end)

  it("cannot be one of the library's", function()
    assert.raises("Extend it instead", sg.Transient, sg.light_component, "Glow")
    local lamp = sg.light_component:Extend("lamp")
    assert.raises("Intensity is a built-in field", sg.Transient, lamp, "Intensity")
    assert.raises("must be a string", sg.Transient, holder)
    assert.raises("a component class", sg.Transient, {}, "Sound")
  end)
end)
