local random = require "spec.support.random"
local sg = require "scenegraph"

describe("a tween", function()
  local world, e

  local function slide(x, seconds, easing)
    return e:Tween({ Translation = { x, 0, 0 } }, seconds, easing)
  end

  local function after(dt)
    world:Tick(dt)
    return e.LocalPosition.X
  end

  -- Gives a table whose first item becomes what Await returned.
  local function await(tween)
    local outcome = {}
    sg.Start(world, function()
      outcome[1] = tween:Await()
    end)
    return outcome
  end

  before_each(function()
    world = sg.world()
    e = world:Spawn { Translation = { 2, 0, 0 } }
  end)

  it("starts from the value at the call, and ends exactly, on the sixtieth sixtieth", function()
    local tween = slide(0.1, 1, "ease_out_elastic")
    e:SetLocalPosition(50, 0, 0)
    assert.equal(2, after(0))
    for _ = 1, 59 do
      world:Tick()
    end
    assert.is_false(tween.Done)
    assert.equal(0.1, after(nil))
    assert.is_true(tween.Done)
    e:SetLocalPosition(7, 0, 0)
    assert.equal(7, after(1))
  end)

  it("moves only its parts, beside tweens of the others", function()
    local turned = sg.MakeRotationDegrees({ Up = 1 }, 270)
    slide(10, 1)
    e:Tween({ Rotation = turned }, 2)
    e:SetLocalScale(3)
    assert.close(6, after(0.5))
    assert.close(sg.MakeRotationDegrees({ Up = 1 }, -22.5), e.LocalRotation)
    assert.close({ 3, 3, 3 }, e.LocalScale)
    world:Tick(9)
    assert.same({ turned:Unpack() }, { e:GetLocalRotation() })
  end)

  it("cancels the whole of an earlier one that shares a part", function()
    local both = e:Tween({ Translation = { 10, 0, 0 }, Scale = 3 }, 1)
    local outcome = await(both)
    after(0.5)
    e:Tween({ Scale = 4 }, 1)
    assert.is_true(both.Done)
    assert.close(6, after(0.5))
    assert.close({ 3, 3, 3 }, e.LocalScale)
    assert.same({ false }, outcome)
  end)

  it("wakes whoever awaits it in the tick that it ends, before which hooks see it", function()
    local seen
    local onlooker = sg.component:Extend("onlooker")
    function onlooker:OnPrePhysics()
      seen = self.Entity.LocalPosition.X
    end
    e:AddComponents { onlooker {} }
    local outcome = await(slide(10, 1))
    world:Tick(0.5)
    assert.same({ 6, {} }, { seen, outcome })
    world:Tick(0.5)
    assert.same({ 10, { true } }, { seen, outcome })
  end)

  it("waits while the entity is disabled or outside the scene", function()
    slide(10, 1)
    e.Enabled = false
    assert.equal(2, after(5))
    e.Enabled = true
    e:RemoveFromParent()
    assert.equal(2, after(5))
    e:SetParent(world:GetSimulationEntity())
    assert.close(4, after(0.25))
  end)

  it("stops where it is on Cancel, and ends with its entity or its world", function()
    local tween = slide(10, 1)
    after(0.5)
    tween:Cancel()
    assert.close(6, after(0.25))
    local next_one = slide(0, 1)
    tween:Cancel()
    assert.is_false(next_one.Done)
    local outcome = await(next_one)
    e:Destroy()
    world:Tick()
    assert.same({ true, { false } }, { next_one.Done, outcome })
    local last = world:Spawn({}):Tween(sg.transform(), 1)
    world:Close()
    assert.is_true(last.Done)
  end)

  it("goes on when nobody holds it, and is not cloned", function()
    slide(10, 1, function(t)
      return t * t
    end)
    local copy = e:Clone()
    collectgarbage()
    assert.close(4, after(0.5))
    assert.equal(2, copy.LocalPosition.X)
  end)

  it("lets go of its easing once it is over", function()
    local held = setmetatable({}, { __mode = "v" })
    local function start()
      held[1] = function(t)
        return t, held
      end
      slide(10, 1, held[1])
    end
    start()
    world:Spawn({}):Tween({ Scale = 2 }, 1)
    e:Destroy()
    world:Tick()
    collectgarbage()
    assert.is_nil(held[1])
  end)

  it("comes back from a Restore with its easing, and can then be cancelled", function()
    local tween = slide(10, 1, function(t)
      return t * t
    end)
    local snapshot = world:Snapshot()
    assert.equal(10, after(1))
    collectgarbage()
    world:Restore(snapshot)
    assert.close(4, after(0.5))
    slide(0, 1)
    assert.same({ false }, await(tween))
  end)

  it("is cancelled by an easing that fails, and the others go on", function()
    local other = world:Spawn {}
    other:Tween({ Translation = { 8, 0, 0 } }, 1, math.sqrt)
    local tween = slide(10, 1, tostring)
    assert.raises("the result of Easing must be a finite number", world.Tick, world, 0.25)
    assert.is_true(tween.Done)
    assert.close(4, other.LocalPosition.X)
    assert.equal(2, after(0.25))
  end)

  it("survives an easing that replaces it, destroys the entity or closes the world", function()
    for _, mischief in ipairs { slide, e.Destroy, world.Close } do
      e = world:Spawn {}
      local tween = slide(10, 1, function(t)
        mischief(mischief == slide and 5 or mischief == e.Destroy and e or world, 1)
        return t
      end)
      world:Tick(0.5)
      assert.is_true(tween.Done)
    end
  end)

  it("reports a pose that overflows, and leaves the last one", function()
    e:SetLocalPosition(-1e308, 0, 0)
    local tween = slide(1e308, 1)
    assert.raises("not finite", world.Tick, world, 0.5)
    assert.same({ true, -1e308 }, { tween.Done, e.LocalPosition.X })
  end)

  it("refuses bad arguments, and keeps the earlier tween", function()
    slide(10, 1)
    assert.raises("'Translation'", e.Tween, e, { Translaton = { 1, 2, 3 } }, 1)
    assert.raises("parts must have", e.Tween, e, {}, 1)
    assert.raises("seconds", slide, 1, -1)
    assert.raises("'ease_in'", slide, 1, 1, "easein")
    assert.raises("simulation entity", e.Tween, world:GetSimulationEntity(), { Scale = 2 }, 1)
    assert.close(6, after(0.5))
  end)
end)

describe("tweens under random calls", function()
  local PARTS = { Translation = "LocalPosition", Scale = "LocalScale" }
  local EASINGS = { "linear", "step", "ease_out_back", math.sqrt }

  -- The model keeps each entity's parts as vectors, and a list of tweens.
  local function start(generator, model, body)
    local tween = { body = body, time = 0, from = {}, to = {} }
    tween.seconds, tween.easing = generator:integer(0, 8) / 4, generator:pick(EASINGS)
    for _, part in
      ipairs(generator:pick { { "Translation" }, { "Scale" }, { "Translation", "Scale" } })
    do
      tween.from[part], tween.to[part] = body[part], sg.vector3(generator:numbers(3, -9, 9))
      for _, earlier in ipairs(model) do
        earlier.done = earlier.done or earlier.body == body and earlier.to[part] ~= nil
      end
    end
    tween.real = body.entity:Tween(tween.to, tween.seconds, tween.easing)
    model[#model + 1] = tween
    return tween
  end

  local function step(tween, dt)
    tween.time = tween.time + dt
    tween.done = tween.time >= tween.seconds
    local t = tween.done and 1 or sg.Ease(tween.easing, tween.time / tween.seconds)
    for part, to in pairs(tween.to) do
      tween.body[part] = sg.Lerp(tween.from[part], to, t)
    end
  end

  it("agree with a list of them stepped one by one", function()
    local generator, world, bodies, model = random.new(7), sg.world(), {}, {}
    local function new_body()
      return { entity = world:Spawn {}, Translation = sg.vector3(), Scale = sg.vector3(1, 1, 1) }
    end
    for place = 1, 6 do
      bodies[place] = new_body()
    end
    for _ = 1, 600 do
      local place = generator:integer(1, #bodies)
      local body, roll = bodies[place], generator:integer(1, 10)
      if roll <= 6 then
        local tween = start(generator, model, body)
        if tween.seconds == 0 then
          step(tween, 0)
        end
      elseif roll <= 8 then
        body.entity.Enabled = generator:chance(0.7)
      elseif roll == 9 and model[1] then
        local tween = generator:pick(model)
        tween.real:Cancel()
        tween.done = true
      else
        body.entity:Destroy()
        bodies[place] = new_body()
      end
      world:Tick(0.125)
      for at = #model, 1, -1 do
        local tween = model[at]
        tween.done = tween.done or not tween.body.entity:IsValid()
        if not tween.done and tween.body.entity.Enabled then
          step(tween, 0.125)
        end
        assert.equal(tween.done, tween.real.Done)
        if tween.done then
          table.remove(model, at)
        end
      end
      for part, property in pairs(PARTS) do
        assert.close(bodies[place][part], bodies[place].entity[property])
      end
    end
  end)
end)

describe("sg.Ease", function()
  it("holds t between 0 and 1, and ends every curve exactly", function()
    for _, easing in ipairs { "step", "ease", "ease_out_back", "ease_in_out_elastic", math.sqrt } do
      local ends = { sg.Ease(easing, -1), sg.Ease(easing, 0), sg.Ease(easing, 1) }
      assert.same({ 0, 0, 1 }, ends)
      assert.equal(1, sg.Ease(easing, 2))
    end
    assert.close(0.8024034, sg.Ease("ease", 0.5), 1e-6)
    assert.raises("t must be a finite number", sg.Ease, "ease", 0 / 0)
  end)
end)
