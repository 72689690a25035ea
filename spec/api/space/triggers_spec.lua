local memory = require("spec.support.memory")
local random = require("spec.support.random")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")
local temp = require("spec.support.temp")

describe("A trigger", function()
  local world, log, ear, gate, guest

  local function heard()
    local text = table.concat(log, ", ")
    log = {}
    return text
  end

  local function tick()
    world:Tick()
    return heard()
  end

  local function trigger(name, x, filter)
    local spec = { Name = name, Translation = { x, 0, 0 }, Components = { ear {} } }
    return shapes.spawn(world, { Size = 4, Trigger = filter or true }, spec)
  end

  before_each(function()
    world, log, ear = sg.world(), {}, sg.component:Extend("ear")
    function ear:OnOverlapBegin(other)
      log[#log + 1] = self.Entity.Name .. "+" .. other.Name
    end
    function ear:OnOverlapEnd(other)
      log[#log + 1] = self.Entity.Name .. "-" .. other.Name
    end
    gate, guest = trigger("A", 0), shapes.spawn(world, { Shape = "sphere" }, { Name = "g" })
  end)

  -- A world that is left to the collector would end its overlaps in a later test.
  after_each(function()
    world:Close()
  end)

  it("tells once, after OnPostPhysics, and sees what that moved", function()
    assert.equal("A+g", tick())
    assert.equal("", tick())
    local mover = sg.component:Extend("mover")
    function mover.OnPostPhysics()
      guest:SetLocalPosition(50, 0, 0)
    end
    guest:AddComponents { mover {} }
    assert.equal("A-g", tick())
  end)

  it("gives all ends before any begin", function()
    trigger("B", 10)
    guest:SetLocalPosition(10, 0, 0)
    assert.equal("B+g", tick())
    guest:SetLocalPosition(0, 0, 0)
    assert.equal("B-g, A+g", tick())
  end)

  for way, leave in pairs {
    ["is destroyed"] = function(e)
      e:Destroy()
    end,
    ["is disabled"] = function(e)
      e.Enabled = false
    end,
    ["leaves the scene"] = function(e)
      e:RemoveFromParent()
    end,
    ["goes under a disabled parent"] = function(e)
      e:SetParent(world:Spawn { Enabled = false })
    end,
    ["loses its collider"] = function(e)
      e:GetComponent(sg.collider_component):RemoveFromEntity()
    end,
  } do
    for _, side in ipairs { "the trigger", "the other" } do
      it(("ends inside the call when %s %s"):format(side, way), function()
        tick()
        leave(side == "the other" and guest or gate)
        assert.equal("A-g", heard())
        assert.equal("", tick())
      end)
    end
  end

  it("ends before any OnEndSimulation, also as the world closes", function()
    local last = sg.component:Extend("last")
    function last.OnEndSimulation()
      log[#log + 1] = "over"
    end
    guest:SetParent(world:Spawn { Components = { last {} } })
    gate:SetParent(guest.Parent)
    tick()
    world:Close()
    assert.equal("A-g, over", heard())
  end)

  it("begins again after a short absence", function()
    tick()
    guest.Enabled = false
    guest.Enabled = true
    assert.equal("A-g, A+g", tick())
  end)

  it("gives a leaving component its end, and a late one nothing", function()
    local second = sg.component:Extend("second")
    second.OnOverlapBegin, second.OnOverlapEnd = ear.OnOverlapBegin, ear.OnOverlapEnd
    tick()
    gate:AddComponents { second {} }
    gate:GetComponent(ear):RemoveFromEntity()
    assert.equal("A-g", heard())
    guest:Destroy()
    assert.equal("", tick())
  end)

  it("follows its filter as tags and parents change", function()
    local class = sg.component:Extend("key")
    gate:GetComponent(sg.collider_component).Trigger = { Tag = "red", Component = class }
    local holder = world:Spawn { Components = { class {} } }
    guest:SetParent(holder)
    assert.equal("", tick())
    holder:AddTag("red")
    assert.equal("A+g", tick())
    guest:SetParent(world:GetSimulationEntity())
    assert.equal("A-g", tick())
  end)

  it("notices other triggers only if asked, and its copy ignores the copy's own", function()
    guest:SetParent(gate)
    gate:GetComponent(sg.collider_component).Trigger = { Triggers = true, Ignore = gate }
    local copy = gate:Clone { Name = "B", Parent = gate.Parent }
    assert.equal(copy, copy:GetComponent(sg.collider_component).Trigger.Ignore)
    assert.equal("A+B, A+g, B+A, B+g", tick())
    copy:GetComponent(sg.collider_component).Trigger = true
    assert.equal("B-A, B+g", tick())
  end)

  it("passes over a field of that name which is no function, and survives an error", function()
    gate:GetComponent(ear).OnOverlapBegin = 5
    local faulty = sg.component:Extend("faulty")
    function faulty.OnOverlapBegin()
      error("boom")
    end
    gate:AddComponents { faulty {} }
    trigger("B", 1)
    assert.raises("boom", world.Tick, world)
    assert.equal("B+g", heard())
  end)

  it("makes no garbage as things come and go", function()
    local count = 0
    function ear.OnOverlapBegin()
      count = count + 1
    end
    ear.OnOverlapEnd = ear.OnOverlapBegin
    local allocated = memory.allocated(function()
      guest:SetLocalPosition(count % 2 * 9, 0, 0)
      world:Tick()
    end)
    assert.same({ 0, 101 }, { allocated, count })
  end)

  it("is saved in a level, and carries on in a saved game", function()
    local folder, class = scoped(temp.folder()), sg.component:Extend("key")
    local filter = { Tag = "red", Component = class, Ignore = world:Spawn { Name = "I" } }
    gate:GetComponent(sg.collider_component).Trigger = filter
    guest:AddTag("red")
    guest:AddComponents { class {} }
    shapes.spawn(world, {}, { Name = "keyless", Tags = { "red" } })
    tick()
    assert(world:Save(folder:path("level.gltf")))
    assert(world:Save(folder:path("game.gltf"), { Resume = true }))
    for name, expected in pairs { level = "A+g", game = "" } do
      world:Close()
      world, log = sg.world(), {}
      local options = { Classes = { ear, class }, Resume = name == "game" }
      assert(world:Load(folder:path(name .. ".gltf"), options))
      assert.equal(expected, tick())
      assert.equal("I", world:Find("A"):GetComponent(sg.collider_component).Trigger.Ignore.Name)
      world:Find("g"):Destroy()
      assert.equal("A-g", heard())
    end
  end)

  it("gives each component's every begin its end, whatever the hooks do", function()
    local dice, entities, owed, begins, classes = random.new(1), {}, {}, 0, {}
    local meddle
    for i = 1, 3 do
      classes[i] = sg.component:Extend("meddler" .. i)
      classes[i].OnOverlapBegin = function(self, other)
        owed[self] = owed[self] or {}
        assert(not owed[self][other] and other:IsSimulating(), "a begin too many")
        owed[self][other], begins = true, begins + 1
        meddle(self.Entity, other)
      end
      classes[i].OnOverlapEnd = function(self, other)
        assert(owed[self][other] and other:IsValid() and self.Entity:IsValid(), "an end too many")
        owed[self][other] = nil
        meddle(self.Entity, other)
      end
      classes[i].OnEndSimulation = function(self)
        assert(not next(owed[self] or {}), "an end is missing")
      end
    end
    local function toggle(e, class, fields)
      local held = e:GetComponent(class)
      if held then
        held:RemoveFromEntity()
      else
        e:AddComponents { class(fields) }
      end
    end
    function meddle(a, b)
      local e, choice = dice:pick { a, b, dice:pick(entities) }, dice:integer(1, 12)
      if not e:IsValid() then
        return
      elseif choice == 1 then
        e:Destroy()
      elseif choice == 2 then
        e.Enabled = not e.Enabled
      elseif choice == 3 then
        toggle(e, sg.collider_component, { Size = 3, Trigger = dice:chance(0.5) })
      elseif choice <= 5 then
        toggle(e, dice:pick(classes), {})
      elseif choice <= 7 then
        e:SetLocalPosition(dice:number(0, 9), 0, 0)
      end
    end
    for step = 0, 1500 do
      local place = step % 20 + 1
      if entities[place] and entities[place]:IsValid() then
        entities[place]:Destroy()
      end
      entities[place] = shapes.spawn(world, { Size = 3, Trigger = dice:chance(0.5) }, {
        Translation = { dice:number(0, 9), 0, 0 },
        Components = { classes[1] {}, classes[2] {} },
      })
      meddle(dice:pick(entities), dice:pick(entities))
      world:Tick()
    end
    world:Close()
    for _, others in pairs(owed) do
      assert.is_nil(next(others))
    end
    assert.is_true(begins > 1000)
  end)
end)
