local command = require("spec.support.command")
local json = require("dkjson")
local locales = require("spec.support.locales")
local native = require("scenegraph.cli.native")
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
  it("takes under 15 bytes for each mover of a crowd, and none for what rests", function()
    local world = scoped(sg.world())
    local group, recorder = crowd(world, 4000), new_recorder(world)
    recorder:capture(0)
    assert.is_true(recorder:capture(1).is_empty)
    group:Rotate("object", sg.MakeRotationDegrees({ 1, 2, 3 }, 10))
    group:MoveForward(0.3)
    assert.is_true(#recorder:capture(2).json < 4000 * 15)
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
    assert.contains({ native.base64(mesh:GetGeometry()[1].Positions), '"joints":[' }, first)
    assert.matches('"instances":%d', first)
    assert.is_true(recorder:capture(1).is_empty)

    mesh:SetMorphWeights { 0.25 }
    assert.contains('"notes":[{"weights":[0.25]}],"blobs":[]', recorder:capture(2).json)
    model:Instantiate()
    assert.not_contains(native.base64(mesh:GetGeometry()[1].Positions), recorder:capture(3).json)
    assert.same({}, recorder:notices())
  end)

  it("ends with the tick that failed if it skipped the one before", function()
    local folder = scoped(
      command.scene(
        [[
      local bomb = sg.component:Extend("bomb")
      function bomb:OnPrePhysics() assert(world.Time < 2.01, "bang") end
      for name in ("AB"):gmatch(".") do world:Spawn{ Name = name, Components = { bomb{} } } end]]
      )
    )
    local words = { "view", "scene.lua", "--ticks", "1000000", "-o", "-" }
    local page = command.run(words, { cwd = folder.root }).stdout
    local run = json.decode(page:match('id="recording">(.-)</script>'))
    local last = run.frames[#run.frames]
    assert.same({ 121, 2 }, { last.tick, last.errors.count })
    assert.matches("on 'A'%) %(in tick 121%)\n  at scene.lua:2[^\n]*$", run.failure)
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

describe("the command's JSON", function()
  local encode = require("scenegraph.cli.json")

  it(
    "has short numbers where they are exact, and nothing that a page or a terminal obeys",
    function()
      assert.equal(
        '{"a":[0.1,3,null],"b":[],"c":true}',
        encode { a = { 0.1, 3.0, 1 / 0 }, b = {}, c = true }
      )
      assert.same({ 1 / 3, 1e300, 2 ^ 53 }, (json.decode(encode { 1 / 3, 1e300, 2 ^ 53 })))
      assert.equal('"\\u003cb>\\u0000\\u007f\\u202eé"', encode("<b>\0\127\u{202E}é"))
    end
  )

  it("refuses what JSON cannot hold", function()
    local circle = {}
    circle[1] = circle
    for _, value in ipairs { "\xFF", { print }, { [true] = 1 }, circle } do
      assert.raises("cannot be written as JSON", function()
        encode(value)
      end)
    end
  end)
end)

describe("a live stream", function()
  local function start(world)
    local stream = new_stream(world)
    local function run(from, to)
      for tick = from, to do
        stream.due, stream.whole_due = 0, 0 -- as if time had passed
        stream:capture(tick)
      end
    end
    return stream,
      run,
      function(after)
        return json.decode("{" .. stream:news_after(after) .. "}")
      end
  end

  it("keeps a bounded past, which a new page gets with the geometry that it needs", function()
    local world = scoped(sg.world())
    local model = assert(world:Load("docs/arm.gltf"))
    local positions = model.Nodes[1]:GetComponent(sg.mesh_component):GetGeometry()[1].Positions
    local stream, run, news = start(world)
    for tick = 0, 2000, 100 do
      run(tick, tick + 99)
      news(stream.newest)
    end
    for _, after in ipairs { 0, 5, 1e9 } do
      local past = news(after)
      assert.same({ 901, 2099 }, { past.frames[1].tick, past.frames[#past.frames].tick })
      assert.is_true(past.frames[1].whole)
      assert.same({}, past.frames[1].blobs)
      assert.equal(#model.Nodes, select(2, json.encode(past.frames[1].notes):gsub('"name"', "")))
      assert.contains(native.base64(positions), table.concat(past.blobs, " "))
      assert.same({ frames = {}, last = past.last, run = 1 }, news(past.last))
    end
  end)

  it("stops when no page asks, and starts afresh for the next that does", function()
    local stream, run, news = start(scoped(sg.world()))
    run(0, 0)
    local last = news(0).last
    stream.asked = -math.huge
    run(1, 1000)
    assert.is_nil(stream.recorder)
    last = news(last).last
    run(1001, 1001)
    local fresh = news(last)
    assert.same(
      { 1, 1001, true, {} },
      { #fresh.frames, fresh.frames[1].tick, fresh.frames[1].whole, fresh.blobs }
    )
  end)
end)
