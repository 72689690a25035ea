local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

local function visit(iterator, on_entity)
  local names = {}
  for entity in iterator do
    names[#names + 1] = entity.Name
    if on_entity then
      on_entity(entity)
    end
  end
  return table.concat(names, " ")
end

describe("the hierarchy", function()
  local world, root
  before_each(function()
    world = sg.world()
    root = world:GetSimulationEntity()
  end)

  local function parent_of(...)
    local parent = world:Spawn { Name = "Parent" }
    for _, name in ipairs({ ... }) do
      world:Spawn { Name = name, Parent = parent }
    end
    return parent
  end

  local moves = {
    SetParent = function(child, parent, options)
      child:SetParent(parent, options)
    end,
    AddChild = function(child, parent, options)
      parent:AddChild(child, options)
    end,
    AddEntities = function(child, parent, options)
      parent:AddEntities({ child }, options)
    end,
  }
  for name, move in pairs(moves) do
    it("keeps the local transform in " .. name .. ", unless told", function()
      local parent =
        world:Spawn { Translation = { 10, 0, 0 }, Rotation = scenes.turn_y(90), Scale = 2 }
      local first = world:Spawn { Translation = { 10, 0, -4 } }
      local second = world:Spawn { Translation = { 10, 0, -4 } }
      move(first, parent)
      move(second, parent, { KeepGlobal = true })
      assert.same({ first, second }, parent:GetEntities())
      assert.close({ 2, 0, -20 }, first.GlobalPosition)
      local kept = { Translation = { 2, 0, 0 }, Rotation = scenes.turn_y(-90), Scale = 0.5 }
      assert.close(sg.transform(kept), second.LocalTransform)
    end)
  end

  it("takes an assignment to Parent as SetParent", function()
    local a, _, c = scenes.chain(world, "A", "B", "C")
    c.Parent = a
    assert.equal("B C", scenes.names(a.ChildEntities))
    assert.close({ 2, 0, 0 }, c.GlobalPosition)
  end)

  it("refuses a nil parent, and names both things it might mean", function()
    local _, b = scenes.chain(world, "A", "B")
    assert.raises({ "SimulationEntity", "RemoveFromParent" }, b.SetParent, b, nil)
    assert.raises({ "SimulationEntity", "RemoveFromParent" }, function()
      b.Parent = nil
    end)
  end)

  it("keeps a global transform that has only just changed", function()
    local child = world:Spawn { Parent = world:Spawn {}, Translation = { 1, 0, 0 } }
    local target = world:Spawn { Translation = { 20, 0, 0 } }
    world:Update()
    child.Parent:SetLocalPosition(10, 0, 0)
    child:SetParent(target, { KeepGlobal = true })
    assert.close({ -9, 0, 0 }, child.LocalPosition)
  end)

  it("keeps the origin when the parent changes", function()
    local origin = world:Spawn { Translation = { 5, 0, 0 } }
    local a, b = scenes.chain(world, "A", "B")
    b:SetOrigin(origin)
    b:SetParent(root)
    b:SetParent(a, { KeepGlobal = true })
    assert.equal(origin, b:GetOrigin().Entity)
    assert.same({ 1, 0, 0 }, { b:GetLocalPosition() })
  end)

  it("gives a new array of children, in the order added", function()
    local parent = parent_of("c", "a", "b")
    table.remove(parent.ChildEntities)
    assert.equal("c a b", scenes.names(parent.ChildEntities))
    parent:AddChild(parent:RemoveChild("c"))
    assert.equal("a b c", scenes.names(parent:GetEntities()))
  end)

  it("adds all of a list or none of it", function()
    local a, b = scenes.chain(world, "A", "B")
    local x, y = world:Spawn { Name = "X" }, world:Spawn { Name = "Y" }
    local before = scenes.snapshot(world)
    assert.raises("cycle", b.AddEntities, b, { x, y, a }, { KeepGlobal = true })
    assert.raises("entity", b.AddEntities, b, { x, 5 })
    assert.equal(before, scenes.snapshot(world))
  end)

  it("iterates depth first, without self", function()
    local a, b = scenes.chain(world, "A", "B", "C")
    world:Spawn { Name = "D", Parent = a }
    world:Spawn { Name = "E" }
    assert.equal("B D", visit(a:Children()))
    assert.equal("B C D", visit(a:Descendants()))
    assert.equal("C", visit(b:Descendants()))
    assert.equal("", visit(world:Find("E"):Children()))
  end)

  for _, method in ipairs({ "Children", "Descendants" }) do
    it("skips what is destroyed before its turn in " .. method, function()
      local parent = parent_of("1", "2", "3", "4", "5", "6")
      local visited = visit(parent[method](parent), function(child)
        if child.Name == "2" then
          parent:FindChild("3"):Destroy()
          world:Spawn { Name = "heir", Parent = parent }
        end
      end)
      assert.equal("1 2 4 5 6", visited)
    end)

    it("visits what was there at the call of " .. method, function()
      local parent = parent_of("1", "2", "3")
      local iterator = parent[method](parent)
      world:Spawn { Name = "late", Parent = parent }
      parent:FindChild("3"):SetParent(root)
      assert.equal("1 2 3", visit(iterator, parent.RemoveFromParent))
      assert.is_nil(iterator())
    end)

    it("ends " .. method .. " when the world closes", function()
      local parent = parent_of("1", "2")
      local visited = visit(parent[method](parent), function()
        world:Close()
      end)
      assert.equal("1", visited)
    end)
  end

  it("finds the first child or descendant of a plain name", function()
    local a, b, deep = scenes.chain(world, "A", "x.y[2]", "T")
    local shallow = world:Spawn { Name = "T", Parent = a }
    world:Spawn { Name = "T", Parent = a }
    assert.equal(b, a:FindChild("x.y[2]"))
    assert.equal(shallow, a:FindChild("T"))
    assert.equal(deep, a:FindDescendant("T"))
    assert.is_nil(a:FindChild("A"))
    assert.is_nil(a:FindDescendant("A"))
    assert.is_nil(root:FindChild("T"))
  end)

  it("removes a child by entity, name or id, and it lives on", function()
    local parent = parent_of("a", "b", "c", "d")
    local a, b, c, d = table.unpack(parent.ChildEntities)
    assert.equal(a, parent:RemoveChild(a))
    assert.equal(b, parent:RemoveChild("b"))
    assert.equal(c, parent:RemoveChild(c.Id))
    assert.equal(d, d:RemoveFromParent())
    assert.same({}, parent.ChildEntities)
    assert.is_true(a:IsValid())
    assert.is_nil(a.Parent)
    assert.is_nil(a:GetSimulationEntity())
    assert.equal(4, world:Stats().Detached)
  end)

  it("gives nil for a child that it does not have", function()
    local a, _, c = scenes.chain(world, "A", "B", "C")
    for _, stranger in ipairs({ c, c.Id, "C", a, 0 }) do
      assert.is_nil(a:RemoveChild(stranger))
    end
    assert.equal("A.B.C", c.EntityPath)
  end)
end)
