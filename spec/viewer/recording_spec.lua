local command = require("spec.support.command")
local digits = require("scenegraph.cli.viewer.record.digits")
local locales = require("spec.support.locales")
local new_recorder = require("scenegraph.cli.viewer.record.recorder")
local new_stream = require("scenegraph.cli.viewer.live.stream")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")

local function crowd(world, count)
  local group = world:Group()
  for place = 1, count do
    group:Add(world:Spawn { Translation = { place / 7, 0, 0 } })
  end
  return group
end

describe("a recording", function()
  it("takes a dozen bytes for each mover of a crowd, and none for what rests", function()
    local world = scoped(sg.world())
    local group, recorder = crowd(world, 4000), new_recorder(world)
    recorder:capture(0)
    assert.is_true(recorder:capture(1).is_empty)
    group:Rotate("object", sg.MakeRotationDegrees({ 1, 2, 3 }, 10))
    group:MoveForward(0.3)
    assert.is_true(#recorder:capture(2).json < 4000 * 14)
    assert.is_false(recorder:capture(3).is_empty) -- the exact poses
    assert.is_true(recorder:capture(4).is_empty)
  end)

  it("finds a new tag anywhere in a crowd within 32 frames", function()
    local world = scoped(sg.world())
    local group, recorder, frames = crowd(world, 2100), new_recorder(world), {}
    recorder:capture(0)
    for place = 2001, 2020 do
      group[place]:AddTag("late" .. place)
    end
    for tick = 1, 32 do
      frames[tick] = recorder:capture(tick).json
    end
    assert.equal(20, select(2, table.concat(frames):gsub('"late%d+"', "")))
  end)

  it("sends a model's geometry once, and after that its morph weights as they change", function()
    local world = scoped(sg.world())
    local model, recorder = assert(world:Load("docs/arm.gltf")), new_recorder(world)
    local mesh = model.Nodes[1]:GetComponent(sg.mesh_component)
    local first = recorder:capture(0).json
    assert.contains({ digits.bytes(mesh:GetGeometry()[1].Positions), '"joints":[' }, first)
    assert.matches('"instances":%d', first)
    assert.is_true(recorder:capture(1).is_empty)

    mesh:SetMorphWeights { 0.25 }
    assert.contains('"notes":[[0.25]],"blobs":[]', recorder:capture(2).json)
    model:Instantiate()
    assert.not_contains(digits.bytes(mesh:GetGeometry()[1].Positions), recorder:capture(3).json)
    assert.same({}, recorder:notices())
  end)

  it("counts what is spawned, destroyed, enabled and disabled", function()
    local world = scoped(sg.world())
    local group, recorder = crowd(world, 5), new_recorder(world)
    group[1].Enabled = false
    recorder:capture(0)
    group[1].Enabled, group[2].Enabled, group[3].Enabled = true, false, false
    group[4]:Destroy()
    crowd(world, 3)
    assert.contains('"events":[3,1,1,2]', recorder:capture(1).json)
  end)

  for name in pairs(locales.POINTS) do
    it("is the same under the locale " .. name, function()
      local folder = scoped(command.scene [[
        assert(os.setlocale("", "numeric"))
        local gauge = sg.component:Extend("gauge"){ Level = 0.25, At = sg.vector3(0.5, 1.25, 2) }
        local mesh = sg.mesh_component{ Bounds = { Min = { 0, 0, 0 }, Max = { 0.5, 1.25, 2 } } }
        world:Spawn{ Translation = { 0.5, 1.25, 2 }, Components = { gauge, mesh } }]])
      local words = { "view", folder:path("scene.lua"), "--ticks", "2", "-o", "-" }
      local usual = command.run(words, { env = { LC_ALL = "C" } }).stdout
      assert.contains({ "[0,0,0,0.5,1.25,2]", '"(0.5, 1.25, 2)","Level","0.25"' }, usual)
      assert.equal(usual, command.run(words, { env = locales.environment(folder, name) }).stdout)
    end)
  end
end)

describe("a live stream", function()
  it("keeps a bounded past, and starts again for a page that is behind it", function()
    local world = scoped(sg.world())
    local stream = new_stream(world)
    local function capture(tick)
      stream.due, stream.restart_due = 0, 0 -- as if time had passed
      stream:capture(tick)
    end
    world:Spawn { Name = "Still" }
    for tick = 0, 1000 do
      capture(tick)
    end
    assert.equal(900, select(2, stream:frames_after(101):gsub('"tick"', "")))
    assert.same({ "", 5 }, { stream:frames_after(5) })
    capture(1001)
    for _, after in ipairs { 0, 5, 1e9 } do
      local frames, last = stream:frames_after(after)
      assert.contains({ '{"tick":1001,', '"first":true', "Still" }, frames)
      assert.same({ "", last }, { stream:frames_after(last) })
    end
  end)
end)
