local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("a Lua object as an origin", function()
  local world, follower, child, origin
  before_each(function()
    world = sg.world()
    follower, child = scenes.chain(world, "Follower", "Child")
    origin = { x = 10, calls = 0 }
    function origin:GetTransform()
      self.calls = self.calls + 1
      return self.answer and self.answer() or { Translation = { self.x, 0, 0 } }
    end
    follower:SetOrigin(origin)
    origin.calls = 0
  end)

  local function assert_recovers()
    origin.answer, origin.x = nil, 30
    world:Update()
    assert.same({ 32, 0, 0 }, { child:GetGlobalPosition() })
    child:SetLocalPosition(1, 0, 0)
  end

  it("is asked at each read that depends on it, and in each Update", function()
    assert.equal(origin, follower:GetOrigin())
    world:Update()
    world:Update()
    assert.equal(2, origin.calls)
    origin.x = 20
    assert.equal(22, child.GlobalPosition.X)
    origin.x = 30
    assert.equal(32, world.Columns.WorldX[child])
    assert.equal(4, origin.calls)
  end)

  it("costs other reads nothing, nor any once it is dropped", function()
    local _, other = scenes.chain(world, "A", "B")
    other:GetGlobalPosition()
    child:GetLocalPosition()
    child.Parent = other
    assert.equal(3, child.GlobalPosition.X)
    follower:ResetOrigin()
    world:Update()
    assert.equal(0, origin.calls)
  end)

  it("may inherit its method, and is kept alive only while it is followed", function()
    local watch = setmetatable({}, { __mode = "v" })
    local function follow_heir()
      watch[1] = setmetatable({ x = 5 }, { __index = origin })
      follower:SetOrigin(watch[1])
      collectgarbage()
      assert.equal(7, child.GlobalPosition.X)
    end
    for _, drop in ipairs({ "ResetOrigin", "Destroy" }) do
      follow_heir()
      follower[drop](follower)
      collectgarbage()
      assert.is_nil(watch[1])
    end
  end)

  it("is what global setters and KeepGlobal solve against", function()
    follower:SetGlobalPosition(15, 0, 0)
    assert.equal(5, follower.LocalPosition.X)
    follower:ResetOrigin({ KeepGlobal = true })
    assert.equal(15, follower.LocalPosition.X)
    follower:SetOrigin(origin, { KeepGlobal = true })
    assert.equal(5, follower.LocalPosition.X)
  end)

  it("is shared by a clone", function()
    local copy = follower:Clone()
    follower:Destroy()
    origin.x = 20
    assert.equal(21, copy.GlobalPosition.X)
  end)

  it("must have GetTransform", function()
    assert.raises("GetTransform", child.SetOrigin, child, {})
    assert.raises("origin", child.SetOrigin, child, 5)
    assert.raises("origin", child.SetOrigin, child, nil)
    assert.is_nil(child:GetOrigin())
  end)

  it("may read the world, from a coroutine too", function()
    local top, leaf = scenes.chain(world, "A", "B")
    function origin.answer()
      return world:Find("A.B").GlobalTransform
    end
    top:SetLocalPosition(5, 0, 0)
    world:Update()
    leaf:SetLocalPosition(2, 0, 0)
    assert.same({ 9, 0, 0 }, { coroutine.wrap(child.GetGlobalPosition)(child) })
  end)

  it("may not change the world", function()
    local other = world:Spawn { Name = "Other" }
    local edits = {
      { other.SetLocalPosition, other, 1, 2, 3 },
      { other.SetParent, other, child },
      { other.Destroy, other },
      { other.Clone, other },
      { other.AddTag, other, "tag" },
      { follower.ResetOrigin, follower },
      { world.Spawn, world, {} },
      { world.Update, world },
      { world.Tick, world },
      { world.Close, world },
    }
    local before = scenes.snapshot(world)
    for _, edit in ipairs(edits) do
      function origin.answer()
        edit[1](table.unpack(edit, 2))
      end
      assert.raises("origin", child.GetGlobalPosition, child)
      assert.raises("origin", world.Update, world)
    end
    assert.equal(before, scenes.snapshot(world))
    assert_recovers()
  end)

  it("passes its error to the caller as it is", function()
    local failure = {}
    function origin.answer()
      error(failure)
    end
    assert.equal(failure, select(2, pcall(child.GetGlobalPosition, child)))
    assert.equal(failure, select(2, pcall(world.Update, world)))
    assert.equal(failure, select(2, pcall(child.SetOrigin, child, origin, { KeepGlobal = true })))
    assert.is_nil(child:GetOrigin())
    assert_recovers()
  end)

  it("must give a transform, and cannot yield", function()
    for _, answer in ipairs({ 5, "text", sg.vector3(1, 2, 3), { Scale = 0 / 0 } }) do
      function origin.answer()
        return answer
      end
      assert.raises("GetTransform", child.GetGlobalPosition, child)
    end
    origin.answer = coroutine.yield
    assert.raises("yield", coroutine.wrap(child.GetGlobalPosition), child)
    assert_recovers()
  end)

  it("raises on a loop through it", function()
    function origin.answer()
      return child.GlobalTransform
    end
    assert.raises("itself", follower.GetGlobalPosition, follower)
    assert.raises("itself", world.Update, world)
    assert_recovers()
  end)

  it("nests as deep as Lua allows, and raises past that", function()
    local links = { [0] = child }
    for i = 1, 1000 do
      links[i] = world:Spawn { Translation = { 1, 0, 0 } }
      links[i]:SetOrigin({
        GetTransform = function()
          return links[i - 1].GlobalTransform
        end,
      })
    end
    assert.equal(32, links[20].GlobalPosition.X)
    assert.raises("overflow", links[1000].GetGlobalPosition, links[1000])
    for i = 1, #links do
      links[i]:Destroy()
    end
    assert_recovers()
  end)
end)
