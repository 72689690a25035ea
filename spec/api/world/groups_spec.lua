local host = require("spec.support.host")
local random = require("spec.support.random")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("a group", function()
  local world, a, b, c, group
  before_each(function()
    world = sg.world()
    a = world:Spawn { Name = "a", Translation = { 1, 0, 0 } }
    b = world:Spawn { Name = "b", Translation = { 2, 0, 0 } }
    c = world:Spawn { Name = "c", Translation = { 3, 0, 0 } }
    group = world:Group({ a, b, c })
  end)

  it("is an ordered set", function()
    local set = world:Group({ c, a, c })
    set:Add(b)
    set:Add(a)
    assert.equal("c a b", scenes.names(set))
    assert.is_true(set:Contains(a))
    assert.is_false(set:Contains(world:Spawn {}))
    assert.is_nil(set[0])
    assert.is_nil(set[4])
    assert.equal(0, #world:Group())
  end)

  it("leaves false for a member removed or destroyed, until Compact", function()
    group:Remove(a)
    b:Destroy()
    assert.is_false(group:Contains(world:Spawn { Name = "heir" }))
    assert.is_false(group:Contains(a))
    group:Add(a)
    assert.same({ false, false, c, a }, { group[1], group[2], group[3], group[4] })
    group:Compact()
    assert.equal("c a", scenes.names(group))
    group:Remove(a)
    assert.equal("c -", scenes.names(group))
  end)

  it("keeps flat arrays aligned with its places", function()
    group:Remove(b)
    group:SetLocalPositions({ 10, 11, 12, 20, 21, 22, 30, 31, 32 })
    assert.same({ 2, 0, 0 }, { b:GetLocalPosition() })
    local out = {}
    assert.equal(out, group:GetGlobalPositions(out))
    assert.equal(9, #out)
    assert.same({ 10, 11, 12 }, { table.unpack(out, 1, 3) })
    assert.same({ 30, 31, 32 }, { table.unpack(group:GetGlobalPositions(), 7, 9) })
  end)

  it("passes over what is disabled, itself or by an ancestor", function()
    a.Enabled = false
    b.Parent = world:Spawn { Enabled = false }
    group:Translate("world", 0, 1, 0)
    assert.same({ 0, 0, 1 }, { a.LocalPosition.Y, b.LocalPosition.Y, c.LocalPosition.Y })
    assert.equal(c, (group:Nearest({ 0, 0, 0 })))
    assert.same({ c }, group:Within({ 0, 0, 0 }, 100))
    group:SetLocalPositions({ 7, 7, 7, 7, 7, 7, 7, 7, 7 })
    assert.same({ 0, 0, 7 }, { a.LocalPosition.Y, b.LocalPosition.Y, c.LocalPosition.Y })
  end)

  it("skips a member under a zero scale", function()
    b.Parent = world:Spawn { Scale = 0 }
    local before = b.LocalTransform
    group:Translate("world", 0, 1, 0)
    group:MoveForward(1)
    group:MoveTowards({ 9, 9, 9 }, 0)
    group:LookAt({ 9, 9, 9 })
    assert.equal(before, b.LocalTransform)
    assert.close({ 3, 1, 1 }, c.LocalPosition)
  end)

  it("finds the nearest member, the first of equals, or nil", function()
    assert.same({ c, 4 }, { group:Nearest({ 3, 4, 0 }) })
    assert.same({ a, 0.5 }, { group:Nearest(1.5, 0, 0) })
    assert.is_nil((world:Group({}):Nearest({ 0, 0, 0 })))
    assert.same({ a, 1e200 }, { group:Nearest(0, 1e200, 0) })
  end)

  it("finds the members within a radius, and empties the rest of out", function()
    assert.same({ a, b }, group:Within(sg.vector3(0, 0, 0), 2))
    local out = { 1, 2, 3, 4, 5 }
    assert.equal(out, group:Within({ 3, 0, 0 }, 0, out))
    assert.same({ c }, out)
  end)

  it("changes nothing when a call is bad", function()
    c.LocalPosition = { 1e308, 0, 0 }
    local before = scenes.snapshot(world)
    assert.raises("9", group.SetLocalPositions, group, { 1, 2, 3 })
    assert.raises("finite", group.SetLocalPositions, group, { 0, 0, 0, 0, 0, 0, 0, 0, 0 / 0 })
    assert.raises("space", group.Translate, group, "local", 1, 0, 0)
    assert.raises("finite", group.Translate, group, "inertial", 1e308, 0, 0)
    assert.raises("another world", group.Add, group, sg.world():Spawn {})
    assert.raises("entity", world.Group, world, { a, 5 })
    assert.equal(before, scenes.snapshot(world))
    assert.equal("a b c", scenes.names(group))
  end)

  for _, mode in ipairs({ "incremental", "generational" }) do
    it("does not pile up when one is made each frame, with the collector " .. mode, function()
      host.needs(mode)
      local switched, former = pcall(collectgarbage, mode)
      finally(function()
        collectgarbage(switched and former or "count")
      end)
      local members, uncollected = {}, setmetatable({}, { __mode = "k" })
      for i = 1, 20000 do
        members[i] = world:Spawn {}
      end
      collectgarbage()
      -- Each holds over a megabyte, so this is many times the heap.
      local frames = 60 + math.floor(collectgarbage("count") / 128)
      for _ = 1, frames do
        uncollected[world:Group(members)] = true
      end
      local count = 0
      for _ in pairs(uncollected) do
        count = count + 1
      end
      assert.is_true(count < frames / 2)
    end)
  end

  local calls = {
    { "Translate", "object", 1, 2, 3 },
    { "Translate", "inertial", 1, 2, 3 },
    { "Translate", "world", sg.vector3(1, 2, 3) },
    { "Rotate", "object", scenes.turn_y(20) },
    { "Rotate", "inertial", scenes.turn_y(20) },
    { "Rotate", "world", scenes.turn_z(20) },
    { "MoveForward", 2 },
    { "MoveTowards", { 1, 2, 3 }, 8 },
    { "LookAt", { 1, 2, 3 } },
    { "MoveTowards", "member", 8 },
    { "LookAt", "member" },
  }
  for i, call in ipairs(calls) do
    local method = call[1]
    it(("does %s as the same calls one by one (%d)"):format(method, i), function()
      local function apply(receiver, entities)
        receiver[method](
          receiver,
          call[2] == "member" and entities[2] or call[2],
          table.unpack(call, 3)
        )
      end
      local together = scenes.tangle(world, random.new(i), 80)
      local singly = scenes.tangle(sg.world(), random.new(i), 80)
      local rng, members = random.new(i), world:Group()
      for _ = 1, 150 do
        local pick = rng:integer(1, #singly)
        if not members:Contains(together[pick]) then
          members:Add(together[pick])
          apply(singly[pick], singly)
        end
      end
      apply(members, together)
      for k, entity in ipairs(singly) do
        assert.close(entity.GlobalTransform, together[k].GlobalTransform, 1e-9, entity.Name)
      end
    end)
  end
end)
