local random = require("spec.support.random")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

local function drawn_x(entity)
  return entity:GetLocalToWorld()[13]
end

local function placed_at(x)
  return sg.transform { Translation = { x, 0, 0 } }:ToMatrix()
end

describe("render matrices", function()
  local world, a, b, c
  before_each(function()
    world = sg.world()
    a, b, c = scenes.chain(world, "A", "B", "C")
  end)

  it("are nil at first, then a snapshot that goes stale", function()
    assert.is_nil(c:GetLocalToWorld())
    world:UpdateLocalToWorld()
    a:SetLocalPosition(10, 0, 0)
    world:Tick()
    assert.equal(placed_at(3), c:GetLocalToWorld())
    c:Destroy()
    assert.is_nil(world:Spawn {}:GetLocalToWorld())
  end)

  it("take no memory until they are asked for", function()
    for _ = 1, 1000 do
      world:Spawn { Parent = a }
    end
    world:Tick()
    local before = world:Stats().Bytes
    world:UpdateLocalToWorld()
    assert.is_true(world:Stats().Bytes >= before + 1000 * 64)
  end)

  it("are written only where something changed, and counted", function()
    local prop = world:Spawn {}
    assert.equal(4, world:UpdateLocalToWorld())
    assert.equal(0, world:UpdateLocalToWorld {})
    b:SetLocalPosition(5, 0, 0)
    c:GetGlobalPosition()
    world:Update()
    assert.equal(2, world:UpdateLocalToWorld())
    prop:SetLocalPosition(5, 0, 0)
    assert.equal(1, world:UpdateLocalToWorld())
    assert.equal(4, world:UpdateLocalToWorld { Center = { 1, 0, 0 } })
    assert.equal(0, world:UpdateLocalToWorld { Center = { 1, 0, 0 } })
  end)

  it("equal ComputeWorldTransformMatrix to float32 precision", function()
    local rng = random.new(1)
    local entities = scenes.tangle(world, rng, 200)
    for _ = 1, 4 do
      world:UpdateLocalToWorld()
      for _, entity in ipairs(entities) do
        assert.close(entity:ComputeWorldTransformMatrix(), entity:GetLocalToWorld(), 1e-4)
      end
      for _ = 1, 10 do
        rng:pick(entities).LocalTransform = scenes.random_transform(rng)
        rng:pick(entities).Affine = rng:chance(0.5)
      end
    end
  end)

  it("do not jitter far from zero", function()
    local camera = world:Spawn { Translation = { 1e7, 0, 0 } }
    local object = world:Spawn { Translation = { 1e7 + 0.25, 0, 0 } }
    world:UpdateLocalToWorld { Center = camera }
    assert.equal(0.25, drawn_x(object))
    camera:SetLocalPosition(1e7 + 0.125, 0, 0)
    world:UpdateLocalToWorld { Center = camera }
    assert.equal(0.125, drawn_x(object))
    world:UpdateLocalToWorld { Center = sg.vector3(1e7 - 0.25, 0, 0) }
    assert.equal(0.5, drawn_x(object))
  end)

  it("can be taken over, with what depends on them, unseen by gameplay", function()
    local follower = world:Spawn { Translation = { 5, 0, 0 } }
    follower:SetOrigin(b)
    b:SetLocalToWorld(placed_at(100))
    world:UpdateLocalToWorld { Center = { 10, 0, 0 } }
    assert.same({ -9, 90, 91, 95 }, { drawn_x(a), drawn_x(b), drawn_x(c), drawn_x(follower) })
    assert.equal(placed_at(3), c:ComputeWorldTransformMatrix())
    a:SetLocalPosition(2, 0, 0)
    c:SetLocalPosition(7, 0, 0)
    world:UpdateLocalToWorld()
    assert.same({ 100, 107 }, { drawn_x(b), drawn_x(c) })
    b:ResetLocalToWorld()
    world:UpdateLocalToWorld()
    assert.same({ 3, 10, 8 }, { drawn_x(b), drawn_x(c), drawn_x(follower) })
  end)

  it("are packed as 64 bytes each, from a list or a group", function()
    b.LocalRotation = scenes.turn_y(30)
    world:UpdateLocalToWorld()
    local packed = world:PackLocalToWorld({ c, a })
    assert.equal(128, #packed)
    local numbers = { string.unpack(("f"):rep(16), packed) }
    assert.same({ c:GetLocalToWorld():Unpack() }, { table.unpack(numbers, 1, 16) })
    assert.equal(packed, world:PackLocalToWorld(world:Group({ c, a })))
    assert.equal("", world:PackLocalToWorld({}))
  end)

  it("keep a group's places when packed", function()
    local group = world:Group({ a, b, c })
    world:UpdateLocalToWorld()
    group:Remove(b)
    assert.equal(world:PackLocalToWorld({ c }), world:PackLocalToWorld(group):sub(129))
  end)

  it("refuse bad arguments", function()
    local update, pack = world.UpdateLocalToWorld, world.PackLocalToWorld
    local stranger = sg.world():Spawn {}
    assert.raises({ "Centre", "Center" }, update, world, { Centre = a })
    assert.raises("Alpha", update, world, { Alpha = 2 })
    assert.raises("Alpha", update, world, { Alpha = 0 / 0 })
    assert.raises("another world", update, world, { Center = stranger })
    assert.is_nil(a:GetLocalToWorld())
    world:UpdateLocalToWorld()
    assert.raises("another world", pack, world, { stranger })
    assert.raises("another world", pack, world, stranger.World:Group({ stranger }))
    assert.raises("matrix", a.SetLocalToWorld, a, 5)
  end)

  it("ignore Alpha in a world without Interpolate", function()
    world:Tick()
    a:SetLocalPosition(11, 0, 0)
    world:Tick()
    world:UpdateLocalToWorld { Alpha = 0.5 }
    assert.equal(11, drawn_x(a))
  end)
end)
