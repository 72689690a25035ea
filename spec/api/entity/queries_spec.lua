local probe = require "spec.support.probe"
local sg = require "scenegraph"

local names = probe.names

describe("queries", function()
  local world, root, a, c, door, gate

  -- A > B > C, and A > D. B has no transform.
  before_each(function()
    world = sg.world()
    root = world:GetSimulationEntity()
    door = sg.component:Extend("door")
    gate = door:Extend("gate")
    a = world:Spawn { Name = "A" }
    a:AddChild(world:entity { Name = "B" })
    world:Spawn { Name = "D", Parent = a, Tags = { "x" }, Components = { door {} } }
    c = world:Spawn { Name = "C", Parent = a:Find(".B"), Tags = { "x" }, Components = { gate {} } }
    a:AddTag("x")
    a:AddComponents { door {} }
    world:entity { Name = "Outside", Tags = { "x" }, Components = { door {} } }
  end)

  it("go down depth first, with the entity itself", function()
    assert.equal("A B C D", names(a:FindDescendantEntities()))
    assert.equal("A C D", names(root:FindDescendantEntitiesWithTag("x")))
    assert.equal("C", names(c:FindDescendantEntitiesWithTag("x")))
    assert.equal("A C D", names(a:FindDescendantEntitiesWithComponent(door)))
    assert.equal("C", names(root:FindDescendantComponents(gate)))
    assert.equal("A C D", names(root:FindDescendantComponents(sg.transform_component)))
    assert.equal("A C D", names(root:FindDescendantEntitiesWithComponent(sg.component)))
    assert.equal("A A C C D D", names(root:FindDescendantComponents(sg.component)))
    assert.same({}, root:FindDescendantComponents(sg.light_component))
  end)

  it("go up nearest first, without it", function()
    assert.same({ c.Parent, a, root }, c:FindAncestorEntities())
    assert.equal("A", names(c:FindAncestorEntitiesWithTag("x")))
    assert.equal("A", names(c:FindAncestorEntitiesWithComponent(sg.transform_component)))
    assert.equal(a:GetComponent(door), c:FindAncestorComponents(door)[1])
    assert.same({}, c:FindAncestorComponents(gate))
  end)

  it("give the same answers when many others hold the tag", function()
    for _ = 1, 100 do
      world:Spawn { Tags = { "x" }, Components = { gate {} } }
    end
    assert.equal("A C D", names(a:FindDescendantEntitiesWithTag("x")))
    assert.equal("C", names(a:FindDescendantComponents(gate)))
    assert.equal(103, #root:FindDescendantEntitiesWithTag("x"))
  end)

  it("follow every change", function()
    a:AddTag("x")
    a:RemoveTag("x")
    a:RemoveTag("never")
    a:GetComponent(door):RemoveFromEntity()
    c:Destroy()
    assert.is_false(a:ContainsTag("x"))
    assert.is_true(a:Find(".D"):ContainsTag("x"))
    assert.equal("D", names(root:FindDescendantEntitiesWithTag("x")))
    assert.equal("D", names(root:FindDescendantComponents(door)))
  end)

  it("check their arguments", function()
    assert.raises("tag must be a string", a.AddTag, a, 1)
    assert.raises("tag must be a string", a.FindAncestorEntitiesWithTag, a)
    assert.raises("class must be a component class", a.FindDescendantComponents, a, "door")
  end)
end)

describe("events", function()
  local world, a, c, heard, actions

  before_each(function()
    world, heard, actions = sg.world(), {}, {}
    local function receive(self, event)
      heard[#heard + 1] = self
      local action = actions[self.Entity.Name]
      return action and action(self, event)
    end
    local ear = sg.component:Extend("ear", { OnReceive = receive })
    local other_ear = sg.component:Extend("other_ear", { OnReceive = receive })
    local inner = { { Name = "C", Components = { ear {} } } }
    a = world:Spawn {
      Name = "A",
      Components = { ear {} },
      Children = {
        { Name = "B", Components = { ear {}, other_ear {} }, Children = inner },
        { Name = "D", Components = { ear {} } },
      },
    }
    c = world:Find("A.B.C")
  end)

  it("reach the entity, and then all below or above it", function()
    assert.is_false(a:SendDown {})
    assert.is_false(c:SendUp("ping"))
    assert.equal("A B B C D C B B A", names(heard))
    assert.raises("event must not be nil", a.SendUp, a)
  end)

  it("stop beyond the entity that takes them", function()
    function actions.B(_, event)
      return event == "ping"
    end
    assert.is_true(a:SendDown("ping"))
    assert.is_true(c:SendUp("ping"))
    assert.equal("A B B D C B B", names(heard))
  end)

  it("skip what a receiver destroys, and get past one that raises", function()
    function actions.A()
      error("deaf")
    end
    function actions.B(self)
      self.Entity:Destroy()
    end
    assert.raises({ "deaf", "OnReceive of ear on 'A'" }, a.SendDown, a, 1)
    assert.equal(3, #heard)
    assert.equal("D", heard[3].Entity.Name)
  end)
end)
