local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("a tween", function()
  local world, e

  -- Its X after each of the steps.
  local function track(...)
    local places = {}
    for place, dt in ipairs { ... } do
      world:Tick(dt)
      places[place] = e.LocalPosition.X
    end
    return places
  end

  local function outcome(tween)
    local result
    sg.Start(world, function()
      result = tween:Await()
    end)
    world:Tick(0)
    return result
  end

  before_each(function()
    world = scoped(sg.world())
    e = world:Spawn {}
  end)

  it("moves one axis, and leaves the others to scripts and other tweens", function()
    e:SetLocalPosition(7, 0, 3)
    local up = e:Tween({ Y = 2 }, 1)
    world:Tick(1)
    assert.same({ true, 7, 2, 3 }, { up.Done, e:GetLocalPosition() })
    e:Tween({ X = 9 }, 1)
    e:Tween({ Z = 7 }, 2)
    e:Tween({ Scale = 2 }, 2)
    world:Tick(0.5)
    e:Translate("world", 0, 10, 0)
    world:Tick(0.5)
    assert.same({ 9, 12, 5 }, { e:GetLocalPosition() })
    assert.same({ 1.5, 1.5, 1.5 }, { e:GetLocalScale() })
  end)

  it("counts an axis as a part of the translation", function()
    local whole = e:Tween({ Translation = { 1, 1, 1 } }, 1)
    local x, y = e:Tween({ X = 2 }, 1), e:Tween({ Y = 2 }, 1)
    assert.same({ true, false, false }, { whole.Done, x.Done, y.Done })
    e:Tween({ Translation = { 4, 4, 4 } }, 1)
    assert.same({ true, true }, { x.Done, y.Done })
    assert.same({ 2 }, track(0.5))
  end)

  it("turns by any angle, about the entity's own axis", function()
    local tilt = sg.MakeRotationDegrees({ X = 1 }, 90)
    e.LocalRotation = tilt
    local rotating = e:Tween({ Rotation = sg.rotation() }, 1)
    local turn = e:Tween({ Turn = { Axis = { Up = 2 }, Angle = -4.5 * math.pi } }, 9)
    assert.is_true(rotating.Done)
    local twin = world:Spawn { Rotation = tilt }
    for _ = 1, 9 do
      world:Tick(1)
      twin:RotateY("object", -math.pi / 2)
      assert.close({ twin:GetForward() }, { e:GetForward() })
    end
    assert.is_true(turn.Done)
  end)

  it("repeats from its start, and shows the end of each pass", function()
    local tween = e:Tween({ X = 8 }, 1, { Repeat = 3 })
    assert.same({ 4, 8, 2, 6 }, track(0.5, 0.5, 0.25, 1.5))
    assert.equal(0.25, tween.Remaining)
    assert.same({ 8 }, track(9))
    assert.is_true(outcome(tween))
  end)

  it("goes back and forth, and ends where its last pass does", function()
    local tween = e:Tween({ X = 8 }, 1, { PingPong = true, Easing = "ease_in_quad" })
    assert.same({ 2, 8, 2, 0 }, track(0.5, 0.5, 0.5, 9))
    assert.is_true(tween.Done)
    tween = e:Tween({ X = 8 }, 1, { PingPong = true, Repeat = 5 })
    assert.same({ 6, 2 }, track(3.25, 1))
    assert.same({ 0.75, 8 }, { tween.Remaining, track(0.75)[1] })
    assert.is_true(tween.Done)
  end)

  it("ends on the right tick after many passes, or never", function()
    local counted = e:Tween({ X = 1 }, 0.1, { Repeat = 100 })
    local endless = e:Tween({ Y = 1 }, 0.1, { Repeat = math.huge, Easing = math.sqrt })
    for _ = 1, 599 do
      world:Tick()
    end
    assert.is_false(counted.Done)
    world:Tick()
    assert.same({ true, false, math.huge }, { counted.Done, endless.Done, endless.Remaining })
    world:Tick(1000.025)
    assert.close(0.5, e.LocalPosition.Y, 1e-6)
  end)

  it("holds while it is paused, and a Restore rewinds that", function()
    e:Tween({ Scale = 2 }, 9)
    local tween = e:Tween({ X = 8 }, 1)
    track(0.25)
    local snapshot = world:Snapshot()
    tween.Paused = true
    e:SetLocalPosition(-1, 0, 0)
    assert.same({ -1, true, 0.75 }, { track(5)[1], tween.Paused, tween.Remaining })
    tween.Paused = false
    assert.same({ 4, 8 }, track(0.25, 1))
    tween.Paused = true
    assert.same({ false, 0 }, { tween.Paused, tween.Remaining })
    world:Restore(snapshot)
    assert.same({ false, 0.75, 6 }, { tween.Paused, tween.Remaining, track(0.5)[1] })
    assert.raises("Paused must be", function()
      tween.Paused = 1
    end)
  end)

  it("of no length takes effect in the call, even on a disabled entity", function()
    local earlier = e:Tween({ Scale = 5 }, 1)
    local shrink = e:Tween({ Scale = 0 }, 0)
    assert.same({ true, true, 0 }, { earlier.Done, shrink.Done, e.LocalScale.X })
    e:Tween({ Scale = 1 }, 1)
    world:Tick(0.25)
    assert.equal(0.25, e.LocalScale.X)
    assert.is_true(outcome(shrink))
    e.Enabled = false
    e:Tween({ X = 3 }, 0, { Repeat = math.huge, Easing = error })
    e:Tween({ Y = 3 }, 0, { PingPong = true })
    assert.same({ 3, 0, 0 }, { e:GetLocalPosition() })
  end)

  it("refuses parts that overlap, and bad options", function()
    local turn = { Axis = { Up = 1 }, Angle = 1 }
    assert.raises("both a Translation", e.Tween, e, { Translation = {}, X = 1 }, 1)
    assert.raises("both a Rotation", e.Tween, e, { Rotation = {}, Turn = turn }, 1)
    assert.raises("parts.Z must be", e.Tween, e, { Z = 1 / 0 }, 1)
    assert.raises("Turn.Axis has zero length", e.Tween, e, { Turn = { Axis = {}, Angle = 1 } }, 1)
    assert.raises("Turn.Angle must be", e.Tween, e, { Turn = { Axis = { 1, 0, 0 } } }, 1)
    for _, count in ipairs { 0, 1.5, -1, 0 / 0, "2" } do
      assert.raises("Repeat must be", e.Tween, e, { X = 1 }, 1, { Repeat = count })
    end
    assert.raises("'PingPong'", e.Tween, e, { X = 1 }, 1, { Pingpong = true })
  end)
end)
