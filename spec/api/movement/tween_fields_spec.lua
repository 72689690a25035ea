local memory = require "spec.support.memory"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"
local temp = require "spec.support.temp"

local fader = sg.component:Extend("fader", { Alpha = 1, Tint = { 1, 1, 1, 1 }, Name = "x" })

describe("sg.TweenFields", function()
  local world, e, light, script

  local function channels(color)
    return { color[1], color[2], color[3], color[4] }
  end

  before_each(function()
    world = scoped(sg.world())
    light = sg.spot_light_component { Intensity = 8 }
    script = fader { Aim = sg.vector3(0, 0, 4) }
    e = world:Spawn { Name = "Lamp", Components = { light, script } }
  end)

  it("moves a built-in's numbers, colours and vectors, which watchers hear", function()
    local collider = sg.collider_component {}
    e:AddComponents { collider }
    local watcher = world:Watch()
    local tween = sg.TweenFields(light, { Intensity = 0.1, Color = { 0, 1, 0 } }, 1)
    world:Tick(0.5)
    assert.close(4.05, light.Intensity)
    assert.same({ 0.5, 1, 0.5 }, channels(light.Color))
    assert.same({ e }, (select(4, watcher:Poll())))
    sg.TweenFields(collider, { Size = 3, Center = { Up = 10 } }, 1)
    world:Tick(0.5)
    assert.same({ true, 0.1 }, { tween.Done, light.Intensity })
    assert.equal(4, (select(2, world:Raycast({ 0, 10, 0 }, { 0, -1, 0 }))))
  end)

  it("moves a script's numbers, vectors and lists, and edits no shared list", function()
    local white = { 1, 1, 1, 1 }
    script.Tint = white
    local targets = { Alpha = 0, Aim = { Up = 2 }, Tint = { 0, 0, 1, 0 } }
    local tween, finished = sg.TweenFields(script, targets, 1, math.sqrt), nil
    sg.Start(world, function()
      finished = tween:Await()
    end)
    world:Tick(0.25)
    assert.same({ 0.5, { 0.5, 0.5, 1, 0.5 } }, { script.Alpha, script.Tint })
    assert.equal(sg.vector3(0, 1, 2), script.Aim)
    world:Tick(0.75)
    assert.same({ true, 0, { 1, 1, 1, 1 } }, { finished, script.Alpha, white })
  end)

  it("moves both kinds of field of a subclass, and particles, and the root's component", function()
    local torch = sg.light_component:Extend("torch", { Fuel = 4, Width = 2 }) {}
    local sparks, global = sg.particle_system_component {}, fader {}
    world:Spawn { Components = { torch, sparks } }
    world:GetSimulationEntity():AddComponents { global }
    sg.TweenFields(torch, { Fuel = 0, Intensity = 3, Width = 0 }, 2)
    sg.TweenFields(sparks, { Rate = 0 }, 2)
    sg.TweenFields(global, { Alpha = 0 }, 2)
    world:Tick(1)
    local values = { torch.Fuel, torch.Intensity, torch.Width, sparks.Rate, global.Alpha }
    assert.same({ 2, 2, 1, 5, 0.5 }, values)
  end)

  it("moves a light that came from a file", function()
    local path = scoped(temp.folder()):path("lamp.glb")
    assert(world:Save(path))
    local other = scoped(sg.world())
    assert(other:Load(path, { Classes = { fader } }))
    local loaded = other:Find("Lamp"):GetComponent(sg.light_component)
    sg.TweenFields(loaded, { Intensity = 0 }, 1)
    other:Tick(0.25)
    assert.equal(6, loaded.Intensity)
  end)

  it("cancels an earlier tween only if that has a field of the same component", function()
    local twin = sg.component:Extend("twin", { Alpha = 1 }) {}
    e:AddComponents { twin }
    local tweens = {
      sg.TweenFields(script, { Alpha = 0, Aim = {} }, 1),
      sg.TweenFields(script, { Tint = { 0, 0, 0, 0 } }, 1),
      sg.TweenFields(twin, { Alpha = 0 }, 1),
      sg.TweenFields(light, { Intensity = 0 }, 1),
      e:Tween({ X = 1 }, 1),
      sg.TweenFields(script, { Alpha = 3 }, 1),
      sg.TweenFields(light, { Intensity = 2 }, 1),
    }
    for place, done in ipairs { true, false, false, true, false, false, false } do
      assert.equal(done, tweens[place].Done)
    end
  end)

  it("ends with its owner's simulation, and is not cloned", function()
    local dimming, sliding = sg.TweenFields(light, { Intensity = 0 }, 1), e:Tween({ X = 1 }, 1)
    local fading = sg.TweenFields(script, { Alpha = 0 }, 1)
    local copy = e:Clone()
    script:RemoveFromEntity()
    assert.same({ true, false }, { fading.Done, dimming.Done })
    e.Enabled = false
    assert.same({ true, false }, { dimming.Done, sliding.Done })
    assert.raises("is not simulating", sg.TweenFields, light, { Intensity = 0 }, 1)
    e.Enabled = true
    world:Tick(0.5)
    assert.same({ 8, 8 }, { light.Intensity, copy:GetComponent(sg.light_component).Intensity })
  end)

  it("of no length takes effect in the call", function()
    local tweens = {
      sg.TweenFields(light, { Intensity = 2 }, 0),
      sg.TweenFields(script, { Alpha = 0.5 }, 0),
    }
    assert.same({ 2, 0.5 }, { light.Intensity, script.Alpha })
    assert.same({ true, true }, { tweens[1].Done, tweens[2].Done })
  end)

  it("holds an overshoot within the field's range, and never lets two fields conflict", function()
    light.Range = 1
    local targets = { Intensity = 0, Range = 0.01, InnerConeAngle = math.pi / 4 }
    sg.TweenFields(light, targets, 1, "ease_out_back")
    local lowest = math.huge
    for _ = 1, 60 do
      world:Tick()
      assert.is_true(light.Range > 0 and light.InnerConeAngle <= light.OuterConeAngle)
      lowest = math.min(lowest, light.Intensity)
    end
    assert.same({ 0, 0.01 }, { lowest, light.Range })
    sg.TweenFields(light, { Range = 9 }, 1, "ease_in_back")
    world:Tick(0.3)
    assert.is_true(light.Range > 0 and light.Range < 1e-300)
  end)

  it("reports a target that a later edit has made impossible", function()
    for _, easing in ipairs { "linear", math.sqrt } do
      light.OuterConeAngle = 0.7
      local tween = sg.TweenFields(light, { InnerConeAngle = 0.5 }, 1, easing)
      light.OuterConeAngle = 0.1
      assert.raises("contradicted another field", world.Tick, world, 1)
      assert.same({ true, 0 }, { tween.Done, light.InnerConeAngle })
    end
  end)

  it("refuses what it cannot move, and keeps the earlier tween", function()
    local tween, many = sg.TweenFields(light, { Intensity = 0 }, 1), {}
    for place = 1, 33 do
      many["Field" .. place] = 0
    end
    for _, case in ipairs {
      { "component must be a component", e, { Alpha = 0 } },
      { "is on no entity", fader {}, { Alpha = 0 } },
      { "fields must be a table", script, 1 },
      { "at least one field", script, {} },
      { "at most 32 fields", script, many },
      { "each key of fields", script, { 1 } },
      { "the present value of Name", script, { Name = 0 } },
      { "the present value of Missing", script, { Missing = 0 } },
      { "Alpha must be a finite number", script, { Alpha = 0 / 0 } },
      { "Tint must be a list of 4", script, { Tint = { 1, 2, 3 } } },
      { "the present value of Range", light, { Intensity = 1, Range = 5 } },
      { "Intensity must be a finite number, 0 or more", light, { Intensity = -1 } },
      { "must not exceed", light, { Intensity = 1, InnerConeAngle = 1.5 } },
    } do
      assert.raises(case[1], sg.TweenFields, case[2], case[3], 1)
    end
    assert.is_false(tween.Done)
  end)

  it("is rewound and saved", function()
    local path = scoped(temp.folder()):path("game.glb")
    sg.TweenFields(light, { Intensity = 0 }, 1, { PingPong = true })
    script.Fading = sg.TweenFields(script, { Alpha = 0, Aim = { 4, 0, 0 } }, 1)
    e:Tween({ X = 4 }, 1).Paused = true
    world:Tick(0.25)
    local snapshot = world:Snapshot()
    assert(world:Save(path, { Resume = true }))
    world:Tick(9)
    world:Restore(snapshot)
    local resumed = scoped(sg.world())
    assert(resumed:Load(path, { Resume = true, Classes = { fader } }))
    for _, game in ipairs { world, resumed } do
      game:Tick(0.25)
      local lamp = game:Find("Lamp")
      local own = lamp:GetComponent(fader)
      assert.same({ 0.5, 0.5, 2 }, { own.Alpha, own.Fading.Remaining, own.Aim.X })
      game:Tick(1.25)
      assert.same(
        { 6, 0 },
        { lamp:GetComponent(sg.light_component).Intensity, lamp.LocalPosition.X }
      )
    end
  end)

  it("leaves a built-in field at a value that no longer follows its class", function()
    local lamp = sg.light_component:Extend("lamp", { Intensity = 2 })
    local faded, untouched = lamp {}, lamp {}
    world:Spawn { Components = { faded }, Children = { { Components = { untouched } } } }
    sg.TweenFields(faded, { Intensity = 0 }, 0)
    assert(sg.Reload(function()
      sg.light_component:Extend("lamp", { Intensity = 3 })
    end))
    assert.same({ 0, 3 }, { faded.Intensity, untouched.Intensity })
  end)

  it("holds a particle system's fields in their ranges when the easing overshoots", function()
    local sparks = sg.particle_system_component {}
    e:AddComponents { sparks }
    local tween = sg.TweenFields(sparks, { Rate = 0, Lifetime = 0.01 }, 1, "ease_out_back")
    world:Tick(0.6)
    assert.equal(0, sparks.Rate)
    assert.is_true(sparks.Lifetime > 0)
    world:Tick(0.4)
    assert.same({ true, 0.01 }, { tween.Done, sparks.Lifetime })
  end)

  it("ends if its component is disabled before it has begun to simulate", function()
    local shy = sg.component:Extend("shy", { Alpha = 0 })
    function shy:OnAddedToScene()
      self.Fading = sg.TweenFields(self, { Alpha = 1 }, 1)
      self.Entity.Enabled = false
    end
    local own = shy {}
    e:AddComponents { own }
    assert.is_true(own.Fading.Done)
  end)

  it("makes no garbage for numbers and built-in fields", function()
    sg.TweenFields(light, { Intensity = 0, Color = { 0, 0, 0 } }, 1, { Repeat = math.huge })
    sg.TweenFields(script, { Alpha = 0 }, 1, { Repeat = math.huge })
    assert.equal(
      0,
      memory.allocated(function()
        world:Tick()
      end)
    )
  end)
end)
