local sg = require "scenegraph"

local function key(x, duration, easing)
  return { Transform = { Translation = { x, 0, 0 } }, Duration = duration, Easing = easing }
end

describe("keyframed movement", function()
  local world, e, movement

  local function play(keys, mode)
    movement:SetKeyframes(keys, mode)
    movement:Play()
  end

  -- Where it is after each of the steps.
  local function track(...)
    local places = {}
    for place, dt in ipairs { ... } do
      world:Tick(dt)
      places[place] = e.LocalPosition.X
    end
    return places
  end

  before_each(function()
    world, movement = sg.world(), sg.keyframed_movement_component {}
    e = world:Spawn { Translation = { 2, 0, 0 }, Components = { movement } }
  end)

  it("leads from where it stands through each key, and then lets go", function()
    play { key(10, 1), key(20, 0), key(0, 2) }
    assert.close({ 6, 20, 15, 0 }, track(0.5, 0.5, 0.5, 9))
    assert.is_false(movement:IsPlaying())
    e:SetLocalPosition(7, 0, 0)
    assert.close({ 7 }, track(1))
  end)

  it("loops and pingpongs, whatever the step", function()
    play({ key(10, 1) }, "loop")
    assert.close({ 6, 10, 4, 8 }, track(0.5, 0.5, 0.25, 1e6 + 0.5))
    movement:Stop()
    play({ key(10, 1), key(20, 1) }, "pingpong")
    assert.close({ 20, 15, 6, 2, 4 }, track(2, 0.5, 1, 0.5, 0.25))
    play({ key(1, 0) }, "loop")
    assert.close({ 1 }, track(1))
  end)

  it("blends rotation the short way, and scale, as the module does", function()
    local from = sg.transform { Rotation = sg.MakeRotationDegrees({ 1, 2, 3 }, 10) }
    local to = sg.transform { Rotation = sg.MakeRotationDegrees({ Up = 1 }, 250), Scale = 3 }
    e.LocalTransform = from
    play { { Transform = to, Duration = 1 } }
    world:Tick(0.3)
    assert.close(sg.Slerp(from.Rotation, to.Rotation, 0.3), e.LocalRotation)
    assert.close({ 1.6, 1.6, 1.6 }, e.LocalScale)
  end)

  it("keeps the parts that a key given as a table leaves out", function()
    local turned = sg.MakeRotationDegrees({ Up = 1 }, 45)
    e.LocalRotation, e.LocalScale = turned, { 4, 0.2, 4 }
    play { key(10, 1), key(20, 1) }
    track(0.5)
    assert.same({ turned, sg.vector3(4, 0.2, 4) }, { e.LocalRotation, e.LocalScale })
    e:Tween({ Scale = 2 }, 0)
    track(1)
    movement:Stop()
    assert.same({ 2, 2 }, { e.LocalPosition.X, e.LocalScale.Y })
    play { { Transform = sg.transform { Translation = { 1, 0, 0 } }, Duration = 1 } }
    track(1)
    assert.equal(sg.transform { Translation = { 1, 0, 0 } }, e.LocalTransform)
  end)

  it("holds a part between the keys that have it, whatever the step", function()
    local function scale(size)
      return { Transform = { Scale = size }, Duration = 1 }
    end
    play({ key(10, 1), scale(3), { Transform = {}, Duration = 1 }, scale(5) }, "loop")
    for _, case in ipairs { { 0.5, 6, 1 }, { 2, 10, 3 }, { 1, 10, 4 }, { 1, 6, 1 } } do
      assert.same({ case[2], case[3] }, { track(case[1])[1], e.LocalScale.X })
    end
  end)

  it("shows its keys as they were given, and takes them back", function()
    movement.Keyframes = { key(10, 1, "ease"), { Transform = sg.transform(), Duration = 2 } }
    local copy = sg.keyframed_movement_component { Keyframes = { movement.Keyframes[1] } }
    local first = copy.Keyframes[1]
    assert.same({ 10, 1, "ease" }, { first.Transform.Translation.X, first.Duration, first.Easing })
    assert.is_nil(first.Transform.Scale)
    assert.equal(sg.transform(), movement.Keyframes[2].Transform)
    assert.raises("cannot be edited in place", function()
      first.Transform.Scale = 2
    end)
  end)

  it("holds while paused or parked, and Stop takes it back", function()
    play { key(10, 1) }
    track(0.25)
    movement:Pause()
    assert.close({ 4 }, track(1))
    movement:Play()
    e.Enabled = false
    assert.close({ 4 }, track(1))
    e.Enabled = true
    assert.close({ 6 }, track(0.25))
    movement:Stop()
    assert.close({ 2 }, track(1))
  end)

  it("moves before OnPrePhysics, and plays on in a clone", function()
    local seen
    local watcher = sg.component:Extend("watcher", { Order = -5 })
    function watcher:OnPrePhysics()
      seen = self.Entity.LocalPosition.X
    end
    e:AddComponents { watcher {} }
    play { key(10, 1) }
    world:Tick(0.5)
    assert.equal(6, seen)
    local copy = e:Clone()
    movement:Pause()
    world:Tick(0.25)
    assert.same({ 6, 8 }, { e.LocalPosition.X, copy.LocalPosition.X })
  end)

  it("has easings that start and end on the keys, with known values between", function()
    local at_half = {
      linear = 0.5,
      step = 0,
      smoothstep = 0.5,
      ease = 0.8024034,
      ease_in = 0.3153568,
      ease_out = 0.6846432,
      ease_in_out = 0.5,
    }
    for shape, value in pairs {
      quad = 0.25,
      cubic = 0.125,
      sine = 0.2928932,
      back = -0.0876975,
      elastic = -0.015625,
      bounce = 0.234375,
    } do
      at_half["ease_in_" .. shape], at_half["ease_out_" .. shape] = value, 1 - value
      at_half["ease_in_out_" .. shape] = 0.5
    end
    at_half[math.sqrt] = math.sqrt(0.5)
    for easing, value in pairs(at_half) do
      e:SetLocalPosition(0, 0, 0)
      play { key(1, 1, easing) }
      assert.close({ 0, value, 1 }, track(0, 0.5, 0.5), 1e-6, tostring(easing))
    end
  end)

  it("reports an easing that fails, and survives one that destroys the entity", function()
    play { key(10, 1, tostring) }
    assert.raises("the result of Easing", world.Tick, world)
    play { key(10, 1, function(t)
      e:Destroy()
      return t
    end) }
    world:Tick()
    assert.is_false(movement:IsPlaying())
  end)

  it("refuses bad keys, and keeps playing the old ones", function()
    assert.raises("no keyframes", movement.Play, movement)
    play { key(10, 1) }
    local set = movement.SetKeyframes
    assert.raises("Keyframes[2].Duration", set, movement, { key(1, 1), key(1, -1) })
    assert.raises("Keyframes[1].Transform", set, movement, { { Duration = 1 } })
    assert.raises("'ease_in'", set, movement, { key(1, 1, "easein") })
    assert.raises("'Duration'", set, movement, { { Transform = {}, Durration = 1 } })
    assert.raises('"pingpong"', set, movement, { key(1, 1) }, "bounce")
    assert.raises("self must be a keyframed_movement_component", set, sg.light_component {})
    assert.close({ 6 }, track(0.5))
  end)
end)
