-- At these sizes, recursion overflows and quadratic work does not end.
local sg = require("scenegraph")

local DEPTH, WIDTH = 100000, 50000

describe("a large scene", function()
  local world
  before_each(function()
    world = sg.world()
  end)
  after_each(function()
    world:Close()
  end)

  local function link(parent)
    return world:Spawn { Name = "n", Parent = parent, Translation = { 1, 0, 0 } }
  end

  local function count(iterator)
    local total = 0
    for _ in iterator do
      total = total + 1
    end
    return total
  end

  it("can be a chain built from the top", function()
    local top = link()
    local leaf = top
    for _ = 2, DEPTH do
      leaf = link(leaf)
    end
    assert.same({ DEPTH, 0, 0 }, { leaf:GetGlobalPosition() })
    assert.equal(leaf, world:Find(leaf.EntityPath))
    assert.equal(top, leaf:Find(leaf:PathTo(top)))
    assert.equal(DEPTH - 1, count(top:Descendants()))
    assert.is_true(#assert.raises("cycle", leaf.SetParent, leaf, leaf) < 1000)
    assert.is_true(#top:Dump() < DEPTH * 500)
    leaf.Name = "leaf"
    local copy = top:Clone { Translation = { 2, 0, 0 } }
    top:Destroy()
    assert.same({ DEPTH + 1, 0, 0 }, { copy:FindDescendant("leaf"):GetGlobalPosition() })
    assert.equal(DEPTH, world:Stats().Entities)
  end)

  it("can be a chain built from the bottom, in the scene or outside it", function()
    for _, constructor in ipairs({ world.Spawn, world.entity }) do
      local spec = { Translation = { 1, 0, 0 } }
      local leaf = constructor(world, spec)
      local top = leaf
      for _ = 2, DEPTH do
        local above = constructor(world, spec)
        above:AddChild(top)
        top = above
      end
      assert.same({ DEPTH, 0, 0 }, { leaf:GetGlobalPosition() })
    end
  end)

  it("can be a chain whose render matrices are each taken over and given back", function()
    local chain, identity = {}, sg.matrix()
    for i = 1, DEPTH do
      chain[i] = link(chain[i - 1])
      chain[i]:SetLocalToWorld(identity)
    end
    world:UpdateLocalToWorld()
    for _, entity in ipairs(chain) do
      entity:ResetLocalToWorld()
    end
    assert.equal(DEPTH, world:UpdateLocalToWorld())
    assert.equal(DEPTH, chain[DEPTH]:GetLocalToWorld()[13])
  end)

  it("can be a chain of nested Children", function()
    local spec = { Name = "leaf" }
    for _ = 1, DEPTH do
      spec = { Translation = { 1, 0, 0 }, Children = { spec } }
    end
    assert.equal(DEPTH, world:Spawn(spec):FindDescendant("leaf").GlobalPosition.X)
  end)

  it("can be a chain of origins", function()
    local first = link()
    local last = first
    for _ = 2, DEPTH do
      local follower = link()
      follower:SetOrigin(last)
      last = follower
    end
    world:Update()
    first:Destroy()
    assert.same({ DEPTH, 0, 0 }, { last:GetGlobalPosition() })
  end)

  local removals = {
    entity = function(child)
      return child
    end,
    name = function(child)
      return child.Name
    end,
  }
  for way, key_of in pairs(removals) do
    it("can be a wide parent, emptied first to last by " .. way, function()
      local parent = link()
      for i = 1, WIDTH do
        world:Spawn { Name = i % 2 == 0 and "twin" or tostring(i), Parent = parent }
      end
      assert.equal(
        "n.twin[" .. math.floor(WIDTH / 2) .. "]",
        parent.ChildEntities[WIDTH].EntityPath
      )
      for child in parent:Children() do
        assert(parent:RemoveChild(key_of(child)) == child)
      end
      assert.equal(WIDTH, world:Stats().Detached)
    end)
  end

  it("can miss a path from each of many namesakes, or from each depth", function()
    local parent = link()
    for _ = 1, DEPTH do
      parent = link(parent)
      assert(not link():Find(".Hat") and not parent:Find(".Hat"))
    end
    assert.contains("'n' has no such child", select(2, parent:Find(".Hat")))
  end)

  it("can be many followers of one origin", function()
    local origin, followers = link(), {}
    for i = 1, WIDTH do
      followers[i] = link()
      followers[i]:SetOrigin(origin)
    end
    for i = 1, math.floor(WIDTH / 2) do
      followers[i]:ResetOrigin()
    end
    origin:Destroy()
    assert.same({ 1, 2 }, { followers[1].GlobalPosition.X, followers[WIDTH].GlobalPosition.X })
  end)
end)
