-- What a recording has for debugging gameplay: casts, marks, activities and navigation.
local failure = require("scenegraph.cli.failure")
local json = require("dkjson")
local level = require("spec.api.navigation.level")
local new_recorder = require("scenegraph.cli.viewer.record.recorder")
local rig = require("spec.api.animation.rig")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")

-- Returns a function that ticks, if it is given a count, and gives the next frame.
local function attach(world)
  local recorder = new_recorder(world)
  local function frame(ticks, thorough)
    for _ = 1, ticks or 0 do
      world:Tick()
    end
    return (json.decode(recorder:capture(0, thorough).json, 1, json.null))
  end
  return frame, recorder
end

local function box(world, name, x, options)
  local collider = sg.collider_component(options or {})
  return world:Spawn { Name = name, Translation = { x, 0, 0 }, Components = { collider } }
end

local function on_tick(world, hook, name)
  local class = sg.component:Extend("actor")
  class.OnPrePhysics = hook
  return world:Spawn { Name = name or "Actor", Components = { class {} } }
end

local function activities_in(frame)
  local all = {}
  for _, note in ipairs(frame.notes) do
    for _, activity in ipairs(note.activities or {}) do
      all[#all + 1] = activity
    end
  end
  return all
end

describe("a recording's casts", function()
  it("are those of the latest tick, with who made each and what it hit", function()
    local world = scoped(sg.world())
    local wall, _, cart = box(world, "Wall", 5), box(world, "Far", 9), box(world, "Cart", -4)
    local line = debug.getinfo(1, "l").currentline + 2
    local actor = on_tick(world, function()
      world:Raycast({ 0, 0, 0 }, { 2, 0, 0 })
      world:SphereCast({ 0, 0, 0 }, 0.25, { 0, 1, 0 }, 7)
      world:ShapeCast(cart, { 1, 0, 0 }, 20)
      world:RaycastAll({ 0, 0, 0 }, { 1, 0, 0 })
      world:RaycastAll({ 0, 0, 0 }, { 0, 0, 1 })
    end)
    local frame = attach(world)
    local casts = frame(3).casts
    assert.same({
      call = "Raycast",
      from = { 0, 0, 0 },
      direction = { 1, 0, 0 },
      hit = { id = wall.Id, path = "'Wall'" },
      distance = 4.5,
      normal = { -1, 0, 0 },
      caster = actor.Id,
      source = "gameplay_spec.lua",
      line = line,
    }, casts.list[1])
    local _, ball, shape, near, far, miss = table.unpack(casts.list)
    assert.same({ 6, 0.25, 7 }, { casts.count, ball.radius, ball.limit, ball.hit })
    assert.same({ cart.Id, { -4, 0, 0 }, 8 }, { shape.shape, shape.from, shape.distance })
    assert.same(
      { "'Wall'", "'Far'", "RaycastAll" },
      { near.hit.path, far.hit.path, miss.call, miss.hit }
    )
    assert.is_nil(frame(1).casts) -- they are the same
    actor:Destroy()
    assert.equal(json.null, frame(1).casts)
  end)

  it("are exact far from the origin", function()
    local world = scoped(sg.world())
    local frame = attach(world)
    world:Raycast(4.5e12 + 0.25, 0, 0, 1, 0, 0)
    assert.equal(4.5e12 + 0.25, frame().casts.list[1].from[1])
  end)

  it("name what was destroyed after it was hit, and are bounded", function()
    local world = scoped(sg.world())
    local frame = attach(world)
    box(world, "Crate", 5)
    world:Raycast(0, 0, 0, 1, 0, 0):Destroy()
    for _ = 1, 999 do
      world:Raycast(0, 0, 0, 1, 0, 0)
    end
    local casts = frame().casts
    assert.same({ 1000, 256, "'Crate'" }, { casts.count, #casts.list, casts.list[1].hit.path })
  end)

  it("go to each recorder until it is closed, and outlive neither it nor the world", function()
    local world = sg.world()
    local frame, first = attach(world)
    local other_frame, second = attach(world)
    world:Raycast(0, 0, 0, 1, 0, 0)
    assert.same({ 1, 1 }, { frame().casts.count, other_frame().casts.count })
    local traces = setmetatable({ first.tracer.trace, second.tracer.trace }, { __mode = "v" })
    first:close()
    assert.raises("not attached", function()
      first.tracer:add_members({}, false)
    end)
    first.tracer.trace = nil
    collectgarbage()
    world:Raycast(0, 0, 0, 1, 0, 0)
    assert.equal(2, other_frame().casts.count)
    assert.is_nil(traces[1])
    world:Close()
    second:close()
  end)
end)

describe("a recording's marks", function()
  it("have each overlap since the frame before, also of what is destroyed", function()
    local world = scoped(sg.world())
    local gate, ball = box(world, "Gate", 0, { Trigger = true }), box(world, "Ball", 0)
    local frame = attach(world)
    world:Tick()
    local id = ball.Id
    ball:Destroy()
    local trigger = { id = gate.Id, path = "'Gate'" }
    assert.same({
      { trigger = trigger, other = { id = id, path = "'Ball'" }, begins = true },
      { trigger = trigger, other = { id = id, path = "" } },
    }, frame(2).overlaps.list)
    assert.is_nil(frame(1).overlaps)
    for _ = 1, 50 do
      box(world, "Ball", 0)
    end
    local overlaps = frame(1).overlaps
    assert.same({ 50, 32 }, { overlaps.count, #overlaps.list })
  end)

  it("have every hook's error once, whether or not OnError takes it", function()
    local world = scoped(sg.world())
    local frame, ids = attach(world), {}
    for place = 1, 6 do
      ids[place] = on_tick(world, function()
        error("\xFF" .. ("!"):rep(place == 2 and 5000 or 1))
      end, "N" .. place).Id
    end
    assert.is_false(pcall(world.Tick, world))
    local errors = frame().errors
    assert.same({ 6, 4, ids[3] }, { errors.count, #errors.list, errors.list[3].entity })
    assert.contains({ "\\xFF! (in OnPrePhysics of actor on 'N1')\n  at " }, errors.list[1].message)
    assert.is_true(#errors.list[2].message < 3200)
    world.OnError = function() end
    assert.equal(12, frame(2).errors.count)
  end)

  it("name no folder of this machine", function()
    for given, shown in pairs {
      ["/my games/first/x.lua:3: 1/2"] = "x.lua:3: 1/2",
      ["no\n  at /a/y.lua:4, in function </a/y.lua:2>"] = "no\n  at y.lua:4, in function <y.lua:2>",
      ["...ry/long/x.lua:3: no"] = "x.lua:3: no",
      ["C:\\game\\x.lua:3: no"] = "x.lua:3: no",
      ["lib/x.lua:3: no"] = "lib/x.lua:3: no",
    } do
      assert.equal(shown, failure.without_folders(given))
    end
  end)
end)

describe("a recording's activities", function()
  it("have routines and timers, and change only when those do", function()
    local world, bell = scoped(sg.world()), sg.event()
    local guard = sg.component:Extend("guard")
    function guard.Look()
      return 1, "Listen"
    end
    function guard.Listen()
      return bell
    end
    local own = guard {}
    world:Spawn { Components = { own } }
    local frame = attach(world)
    sg.StartRoutine(own, "Look")
    sg.Every(own, 5, "Look")
    sg.After(own, 9, print).Paused = true
    sg.After(world, 9, print)
    assert.same({
      { kind = "routine", class = "guard", step = "Look", calls = "Listen", due = 1 },
      { kind = "timer", class = "guard", calls = "Look", due = 5, period = 5 },
      { kind = "timer", class = "guard", left = 9 },
    }, activities_in(frame()))
    assert.same({}, frame(30).notes)
    assert.same(
      { kind = "routine", class = "guard", step = "Listen", awaits = "event" },
      activities_in(frame(31))[1]
    )
    own:RemoveFromEntity()
    assert.contains("{}", json.encode(frame().notes))
  end)

  it("give each playing clip's time, without a note in each frame", function()
    local world, load = rig.stage()
    local model, frame = load(), attach(world)
    frame(15)
    local playback = model:Blend { Walk = 3, Run = 1 }
    model:Play("Wave", { Layer = 2, Speed = 0.5, Weight = 0.5 })
    local walk, run, wave = table.unpack(activities_in(frame(1)))
    assert.same({}, frame(20).notes)
    assert.close(playback.Time, walk.start + walk.rate * world.Time, 1e-4)
    assert.close(playback.Time / 2, run.start + run.rate * world.Time, 1e-4)
    assert.same(
      { "Walk", 0.75, "Run", 0.25, true },
      { walk.clip, walk.weight, run.clip, run.weight, run.loops }
    )
    assert.same({ 2, 0.5, 0.5, -0.125 }, { wave.layer, wave.rate, wave.weight, wave.start })
  end)

  it("are bounded, and say so", function()
    local world = scoped(sg.world())
    local frame, recorder = attach(world)
    local clock = sg.component:Extend("clock")
    for place = 1, 600 do
      local own = clock {}
      world:Spawn { Components = { own } }
      for _ = 1, place == 1 and 40 or 1 do
        sg.After(own, place, print)
      end
    end
    assert.equal(16 + 499, #activities_in(frame()))
    assert.contains("timers are left out", recorder:notices()[1])
  end)
end)

describe("a recording's navigation", function()
  it("has each tile once, and again where the level changes", function()
    local world, _, door = level.house()
    local frame = attach(scoped(world))
    local all = #frame().ground.added
    assert.is_nil(frame(1).ground)
    door:Destroy()
    local ground = frame(1).ground
    assert.is_true(#ground.gone > 0 and #ground.gone < all / 2 and #ground.added == #ground.gone)
    world:Find("House"):Destroy()
    assert.equal(all, #frame(1).ground.gone)
  end)

  it("falls behind a level that keeps changing, says so, and catches up", function()
    local world = scoped((level.house()))
    local frame = attach(world)
    frame()
    local function shift(thorough)
      world:Find("House"):Translate("world", 0.3, 0, 0)
      return frame(1, thorough).ground
    end
    assert.is_false(shift().isBehind)
    assert.same({ added = {}, gone = {}, isBehind = true }, shift())
    assert.is_false(shift(true).isBehind)
  end)

  it("says why a mesh cannot be shown", function()
    local world = scoped((level.house()))
    level.box(world:Find("House"), { -1e5, -1, -1e5 }, { 1e5, 0, 1e5 })
    local frame, recorder = attach(world)
    assert.is_nil(frame().ground)
    assert.contains("too large or too intricate", recorder:notices()[1])
  end)

  it("has each walker's path, and changes nothing in the game", function()
    local function play(watch)
      local world, _, door = level.house()
      local body = level.walker(scoped(world), { 0, 0, -3 })
      local frame = watch and attach(world) or function()
        world:Tick()
      end
      body:GoTo { 0, 0, 6 }
      door:Tween({ Y = 5 }, 1)
      local first = frame(1)
      for _ = 1, 150 do
        frame(1)
      end
      return { body.Entity:GetGlobalTransform():Unpack() }, first
    end
    local watched, first = play(true)
    assert.same((play(false)), watched)
    local walk = activities_in(first)[1]
    assert.same({ "walk", true, { 0, 0, 6 } }, { walk.kind, walk.reaches, walk.goal })
    assert.is_true(#walk.corners >= 6 and walk.corners[1] > 6)
  end)
end)
