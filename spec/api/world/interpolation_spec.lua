local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

local function drawn_x(entity)
  return entity:GetLocalToWorld()[13]
end

local function placed_at(x)
  return sg.transform { Translation = { x, 0, 0 } }:ToMatrix()
end

describe("interpolation", function()
  local world, mover, child
  before_each(function()
    world = sg.world { Interpolate = true }
    mover = world:Spawn {}
    child = world:Spawn { Parent = mover, Translation = { 1, 0, 0 } }
    world:Tick()
    world:UpdateLocalToWorld()
  end)

  local function halfway(entity)
    world:UpdateLocalToWorld { Alpha = 0.5 }
    return drawn_x(entity)
  end

  local function tick_to(x)
    mover:SetLocalPosition(x, 0, 0)
    world:Tick()
  end

  it("blends the last two ticks, then comes to rest", function()
    tick_to(10)
    for _, alpha in ipairs({ 0.5, 0, 0.25, 1, 0.5 }) do
      world:UpdateLocalToWorld { Alpha = alpha }
      assert.same({ 10 * alpha, 10 * alpha + 1 }, { drawn_x(mover), drawn_x(child) })
    end
    world:Tick()
    assert.equal(10, halfway(mover))
    assert.equal(0, world:UpdateLocalToWorld { Alpha = 0.75 })
  end)

  it("takes the last two when several pass between frames", function()
    tick_to(10)
    tick_to(20)
    assert.equal(15, halfway(mover))
    tick_to(30)
    world:Tick()
    assert.equal(30, halfway(mover))
  end)

  it("blends global poses, and keeps a turning entity whole", function()
    mover.LocalTransform = { Rotation = scenes.turn_z(90), Scale = 3 }
    world:Tick()
    world:UpdateLocalToWorld { Alpha = 0.5 }
    local expected = { Translation = { 0.5, 1.5, 0 }, Rotation = scenes.turn_z(45), Scale = 2 }
    assert.close(sg.transform(expected):ToMatrix(), child:GetLocalToWorld(), 1e-6)
  end)

  it("keeps shear and a post matrix while it blends", function()
    mover.Affine, mover.LocalScale, child.LocalRotation = true, { 2, 1, 1 }, scenes.turn_z(45)
    child.PostTransformMatrix = placed_at(4)
    world:Tick()
    local before = child:ComputeWorldTransformMatrix()
    tick_to(10)
    world:UpdateLocalToWorld { Alpha = 0.5 }
    assert.close(before * placed_at(5), child:GetLocalToWorld(), 1e-5)
  end)

  it("blends the center like the rest", function()
    local still = world:Spawn {}
    tick_to(10)
    world:UpdateLocalToWorld { Alpha = 0.5, Center = mover }
    assert.same({ 0, 1, -5 }, { drawn_x(mover), drawn_x(child), drawn_x(still) })
  end)

  it("does not streak a subtree after ResetInterpolation, before or after the tick", function()
    mover:ResetInterpolation()
    tick_to(100)
    assert.same({ 100, 101 }, { halfway(mover), halfway(child) })
    tick_to(200)
    assert.equal(150, halfway(mover))
    mover:ResetInterpolation()
    assert.same({ 200, 201 }, { halfway(mover), halfway(child) })
  end)

  it("resets what hangs from a follower, though that is new", function()
    local passenger = world:Spawn {}
    world:Tick()
    passenger.Parent = world:Spawn {}
    passenger.Parent:SetOrigin(mover)
    mover:ResetInterpolation()
    tick_to(100)
    assert.equal(100, halfway(passenger))
  end)

  it("draws a teleport at once", function()
    tick_to(10)
    mover:SetLocalPosition(100, 0, 0)
    mover:ResetInterpolation()
    assert.equal(101, halfway(child))
  end)

  it("does not streak what has just been spawned", function()
    child:Destroy()
    local heir = world:Spawn { Translation = { 5, 0, 0 } }
    assert.equal(5, halfway(heir))
    world:Tick()
    assert.equal(5, halfway(heir))
    heir:SetLocalPosition(7, 0, 0)
    world:Tick()
    assert.equal(6, halfway(heir))
  end)

  it("does not streak what has just entered the scene or been enabled", function()
    mover:RemoveFromParent()
    world:Tick()
    mover.Parent = world:GetSimulationEntity()
    tick_to(100)
    assert.equal(101, halfway(child))
    mover.Enabled = false
    world:Tick()
    mover.Enabled = true
    tick_to(200)
    assert.equal(201, halfway(child))
  end)

  it("goes on through a move inside the scene", function()
    child.Parent = world:Spawn { Translation = { 10, 0, 0 } }
    world:Tick()
    assert.equal(6, halfway(child))
  end)
end)
