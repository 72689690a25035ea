local probe = require "spec.support.probe"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("editing the hierarchy", function()
  local world, root

  before_each(function()
    world = sg.world()
    root = world:GetSimulationEntity()
  end)

  it("names both things that a nil parent could mean", function()
    local e = world:Spawn {}
    assert.raises({ "simulation entity", "RemoveFromParent" }, function()
      e.Parent = nil
    end)
  end)

  it("names the member and the entity when the other entity is refused", function()
    local e = world:Spawn { Name = "Wheel" }
    assert.raises("SetParent on 'Wheel': parent must be an entity", e.SetParent, e, "Car")
    assert.raises("AddChild on 'Wheel': child", e.AddChild, e, sg.world():Spawn {})
    assert.raises(": Parent on 'Wheel': parent must be an entity", function()
      e.Parent = 1
    end)
  end)

  it("checks options and flags", function()
    local e = world:Spawn {}
    assert.raises("'KeepGlobal'", e.SetParent, e, root, { keepGlobal = true })
    assert.raises("KeepGlobal must be a boolean", root.AddChild, root, e, { KeepGlobal = 1 })
    assert.raises("options must be a table", root.AddEntities, root, { e }, true)
    assert.raises("Enabled must be a boolean", function()
      e.Enabled = nil
    end)
  end)

  it("removes a child by entity, name or id, and nothing that is not its child", function()
    local p = world:Spawn { Children = { { Name = "A" }, { Name = "B" }, { Name = "C" } } }
    local a, b, c = table.unpack(p.ChildEntities)
    assert.is_nil(root:RemoveChild(a))
    assert.is_nil(root:RemoveChild(a.Id))
    assert.is_nil(p:RemoveChild("D"))
    assert.same({ a, b, c }, { p:RemoveChild(a), p:RemoveChild("B"), p:RemoveChild(c.Id) })
    assert.equal(3, world:Stats().Detached)
    assert.raises("an entity, a name or an id", p.RemoveChild, p, 1.5)
  end)

  it("leaves the simulation entity and its hooks alone", function()
    local class, log = probe.new()
    world:Spawn { Components = { class {} } }
    log()
    assert.has_error(function()
      root:Destroy()
    end)
    assert.has_error(function()
      root:RemoveFromParent()
    end)
    assert.has_error(function()
      root.Parent = world:entity {}
    end)
    assert.has_error(function()
      root.Enabled = false
    end)
    assert.equal("", log())
  end)

  describe("with AddEntities", function()
    it("moves none if one is refused", function()
      local a, p = world:Spawn { Name = "A" }, world:Spawn { Name = "P" }
      local other = scoped(sg.world())
      assert.raises("entities[2]", p.AddEntities, p, { a, "B" })
      assert.raises("another world", p.AddEntities, p, { a, other:Spawn {} })
      assert.raises("cycle", p.AddEntities, p, { a, p })
      assert.equal("A P", probe.names(root.ChildEntities))
    end)

    it("puts all back, in order, if one fails half way", function()
      local a, b =
        world:Spawn { Name = "A", Translation = { 1, 2, 3 } }, world:entity { Name = "B" }
      local c, p = world:Spawn { Name = "C" }, world:Spawn { Name = "P", Scale = 3 }
      local broken = false
      c:SetOrigin {
        GetTransform = function()
          return not broken and sg.transform() or error("no signal")
        end,
      }
      local far = world:Spawn { Name = "Far", Parent = c }
      broken = true
      assert.raises("no signal", p.AddEntities, p, { a, b, far }, { KeepGlobal = true })
      assert.equal("A C P", probe.names(root.ChildEntities))
      assert.equal(sg.transform { Translation = { 1, 2, 3 } }, a.LocalTransform)
      assert.same({ {}, nil }, { b:GetComponents(), b.Parent })
    end)
  end)

  it("is refused inside a Lua origin, before any hook runs", function()
    local class, log = probe.new()
    local e, follower = world:Spawn { Components = { class {} } }, world:Spawn {}
    local edit
    follower:SetOrigin {
      GetTransform = function()
        return edit and edit() or sg.transform()
      end,
    }
    log()
    for _, call in ipairs {
      { e.Destroy, e },
      { e.Clone, e },
      { world.Tick, world },
      { world.Close, world },
    } do
      function edit()
        call[1](call[2])
      end
      assert.raises("origin", follower.GetGlobalTransform, follower)
    end
    assert.equal("", log())
  end)
end)
