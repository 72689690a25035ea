local gltf = require("spec.persist.files.gltf")
local memory = require("spec.support.memory")
local random = require("spec.support.random")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

local SLIDE = { name = "Slide", { 0, "translation", { 0, 1 }, { 0, 0, 0, 10, 0, 0 } } }
local HOVER = { name = "Hover", { 0, "translation", { 0, 4 }, { 0, 8, 0, 0, 8, 0 } } }
local GROW = { name = "Grow", { 1, "scale", { 0, 2 }, { 1, 1, 1, 5, 5, 5 } } }

describe("a model", function()
  local folder, world

  before_each(function()
    folder, world = temp.folder(), sg.world()
  end)

  after_each(function()
    world:Close()
    folder:remove()
  end)

  local function load(...)
    local nodes = {
      { name = "Body", translation = { 0, 0, 2 }, children = { 1 }, extras = { loot = { 1 } } },
      { name = "Head" },
    }
    local model = assert(gltf.load(world, folder, (gltf.animated(nodes, { ... }))))
    return model, model.Nodes[1], model.Nodes[2]
  end

  -- The body's X after each tick.
  local function track(body, ...)
    local places = {}
    for i, dt in ipairs { ... } do
      world:Tick(dt)
      places[i] = body.LocalPosition.X
    end
    return places
  end

  describe("sampled", function()
    it("lists its clips, and takes one by name, by index or itself", function()
      local model, body = load(HOVER, SLIDE, { GROW[1], HOVER[1] })
      local clips = model.Clips
      assert.same({ Name = "Slide", Duration = 1 }, clips[2])
      assert.same({ Name = "", Duration = 4 }, clips[3])
      for place, clip in ipairs { "Slide", 2, 2.0, clips[2] } do
        model:Sample(clip, place / 10)
        assert.close({ place, 0, 0 }, body.LocalPosition)
      end
    end)

    it("holds the ends, and moves only what the clip names", function()
      local model, body, head = load({ { 0, "translation", { 1, 2 }, { 1, 0, 0, 2, 0, 0 } } }, GROW)
      body.LocalScale = 3
      model:Sample(2, 1)
      for time, x in pairs { [-5] = 1, [0.5] = 1, [2] = 2, [1e300] = 2 } do
        model:Sample(1, time)
        assert.close({ x, 0, 0 }, body.LocalPosition, 0)
      end
      assert.close({ 9, 9, 9 }, head.GlobalScale)
    end)

    it("steps at the key, and jumps where two keys share a time", function()
      local values = { 1, 0, 0, 2, 0, 0, 4, 0, 0, 8, 0, 0 }
      local model, body = load(
        { { 0, "translation", { 0, 1, 2, 3 }, values, "STEP" } },
        { { 0, "translation", { 0, 1, 1, 2 }, values } }
      )
      for _, case in ipairs {
        { 1, 0.999, 1 },
        { 1, 1, 2 },
        { 1, 2.5, 4 },
        { 2, 0.5, 1.5 },
        { 2, 1, 4 },
      } do
        model:Sample(case[1], case[2])
        assert.close(case[3], body.LocalPosition.X)
      end
    end)

    it("follows a spline, with tangents scaled by the time between keys", function()
      local values = { 9, 9, 9, 0, 0, 0, 1, 0, 0, -2, 0, 0, 4, 0, 0, 9, 9, 9 }
      local turns = { 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0 }
      local model, body = load {
        { 0, "translation", { 0, 2 }, values, "CUBICSPLINE" },
        { 0, "rotation", { 0, 1 }, turns, "CUBICSPLINE" },
      }
      model:Sample(1, 0.5)
      assert.close({ 0.140625 * 2 + 0.15625 * 4 + 0.046875 * 4, 0, 0 }, body.LocalPosition)
      assert.close(sg.MakeRotationDegrees({ 0, 1, 0 }, 90), body.LocalRotation)
      model:Sample(1, 2)
      assert.close({ 4, 0, 0 }, body.LocalPosition)
    end)

    it("turns as Slerp does, whatever the angle or the signs", function()
      local rng, times, values = random.new(4), { 0, 1, 2, 3 }, {}
      table.move({ 0, 0, 0, 1, 0, 0, 0, -1, 1e-7, 0, 0, 1, 0, 1, 0, 0 }, 1, 16, 1, values)
      for i = 5, 60 do
        times[i] = i - 1
        table.move(rng:numbers(4, -1, 1), 1, 4, #values + 1, values)
      end
      local model, body = load { { 0, "rotation", times, values } }
      local function at(time)
        model:Sample(1, time)
        return body.LocalRotation
      end
      for key = 0, 58 do
        local t = rng:number()
        assert.close(sg.Slerp(at(key), at(key + 1), t), at(key + t), 1e-13)
      end
    end)

    it("passes over morph weights, and nodes that are absent", function()
      local document = gltf.animated(
        { { name = "A" }, { name = "B" } },
        { { SLIDE[1], HOVER[1], GROW[1] } }
      )
      document.animations[1].channels[2].target.path = "weights"
      document.accessors[3] = { max = { 4 } }
      document.scenes = { { nodes = { 0 } } }
      local model = assert(gltf.load(world, folder, document))
      model:Sample(1, 1)
      assert.close({ 10, 0, 0 }, model.Nodes[1].LocalPosition)
      assert.equal(4, model.Clips[1].Duration)
    end)
  end)

  describe("playing", function()
    it("stops at the end, and then leaves its nodes alone", function()
      local model, body = load(SLIDE)
      model:Play("Slide")
      assert.close({ 4, 8, 10 }, track(body, 0.4, 0.4, 0.4))
      body:SetLocalPosition(-1, 0, 0)
      assert.close({ -1 }, track(body, 0.4))
    end)

    it("reaches its last key after steps that sum to its length", function()
      local model, body = load { { 0, "translation", { 0, 1 }, { 0, 0, 0, 1, 0, 0 }, "STEP" } }
      model:Play(1)
      assert.equal(1, track(body, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1)[10])
    end)

    it("loops at any speed, backwards too", function()
      local model, body = load(SLIDE, { { 0, "translation", { 0 }, { 7, 0, 0 } } })
      model:Play(1, { Loop = true, Speed = 2 })
      assert.close({ 8, 6, 8 }, track(body, 0.4, 0.4, 10.1))
      model:Play(1, { Loop = true, Speed = -1 })
      assert.close({ 6, 2, 8 }, track(body, 0.4, 0.4, 0.4))
      model:Play(1, { Speed = -1 })
      assert.close({ 4, 0 }, track(body, 0.6, 0.6))
      model:Play(2, { Loop = true, Speed = 1e308 })
      assert.close({ 7 }, track(body, 10))
    end)

    it("stays where Stop finds it", function()
      local model, body = load(SLIDE)
      model:Play(1)
      world:Tick(0.5)
      model:Stop()
      model:Stop()
      assert.close({ 5 }, track(body, 0.25))
    end)

    it("fades from a clip that goes on moving", function()
      local model, body = load(SLIDE, HOVER)
      model:Play("Slide")
      world:Tick(0.25)
      model:Play("Hover", { Fade = 0.5 })
      world:Tick(0.125)
      assert.close({ 3.75 * 0.75, 2, 0 }, body.LocalPosition)
      world:Tick(0.375)
      assert.close({ 0, 8, 0 }, body.LocalPosition, 0)
    end)

    it("fades from where it stands, also in the middle of a fade", function()
      local model, body = load(SLIDE, HOVER)
      model:Play("Hover", { Fade = 1 })
      world:Tick(0.5)
      assert.close({ 0, 4, 1 }, body.LocalPosition)
      model:Play("Slide", { Fade = 2 })
      world:Tick(0)
      assert.close({ 0, 4, 1 }, body.LocalPosition)
      world:Tick(1)
      assert.close({ 5, 2, 0.5 }, body.LocalPosition)
      assert.close({ 10 }, track(body, 1))
    end)

    it("returns to rest what only an interrupted clip moved", function()
      local model, body, head = load(SLIDE, GROW)
      model:Play("Grow", { Speed = 0.5 })
      world:Tick(1)
      model:Play("Slide", { Fade = 2 })
      world:Tick(1)
      assert.close({ 2, 2, 2 }, head.LocalScale)
      model:Play("Grow")
      world:Tick(2)
      assert.close({ 0, 0, 2 }, body.LocalPosition)
      model:Play("Slide")
      world:Tick(1)
      assert.close({ 5, 5, 5 }, head.LocalScale)
    end)

    it("waits while parked or outside the scene", function()
      local model, body = load(SLIDE)
      model:Play(1)
      body.Enabled = false
      world:Tick(0.25)
      body.Enabled = true
      body:RemoveFromParent()
      world:Tick(0.25)
      body.Parent = world:GetSimulationEntity()
      assert.close({ 2.5 }, track(body, 0.25))
    end)

    it("outlives its handle, and some of its nodes, but not all", function()
      local held = setmetatable({}, { __mode = "v" })
      local body, head
      held.model, body, head = load { SLIDE[1], GROW[1] }
      held.model:Play(1, { Loop = true })
      head:Destroy()
      local stranger = world:Spawn {}
      collectgarbage()
      assert.close({ 5 }, track(body, 0.5))
      assert.close({ 1, 1, 1 }, stranger.LocalScale)
      body:Destroy()
      world:Tick()
      world:Tick()
      collectgarbage()
      assert.is_nil(held.model)
    end)

    it("allocates nothing in a tick", function()
      local model = load(SLIDE, HOVER)
      model:Play(1, { Loop = true })
      model:Instantiate():Play(2, { Loop = true, Fade = 1 })
      world:Tick()
      local function tick()
        world:Tick()
      end
      assert.equal(0, memory.allocated(tick, 200))
    end)
  end)

  it("is instantiated as it was loaded, without its file", function()
    local model, body = load(SLIDE)
    os.remove(folder:path("scene.gltf"))
    body.Data.loot[1] = 5
    body:Destroy()
    local parent = world:Spawn { Name = "Den" }
    local first, second = model:Instantiate { Parent = parent }, model:Instantiate()
    assert.equal("Den.Body.Head", first.Nodes[2].EntityPath)
    assert.equal(model.Clips, first.Clips)
    assert.same({ loot = { 1 } }, first.Nodes[1].Data)
    first:Play(1)
    assert.close({ 5 }, track(first.Nodes[1], 0.5))
    assert.close({ 0, 0, 2 }, second.Nodes[1].LocalPosition)
  end)

  it("raises for misuse", function()
    local model = load(SLIDE)
    assert.raises({ "Sample", "did you mean 'Slide'" }, model.Sample, model, "Slid", 0)
    assert.raises("an index from 1 to 1", model.Play, model, 2)
    assert.raises("time must be", model.Sample, model, 1, 0 / 0)
    assert.raises("did you mean 'Loop'", model.Play, model, 1, { loop = true })
    assert.raises("Loop must be", model.Play, model, 1, { Loop = 1 })
    assert.raises("Speed must be", model.Play, model, 1, { Speed = math.huge })
    assert.raises("Fade must be", model.Play, model, 1, { Fade = -1 })
    assert.raises("self must be a model", model.Stop, world)
    assert.raises("Parent", model.Instantiate, model, { Parent = sg.world():Spawn {} })
    assert.raises("read only", function()
      model.Nodes = {}
    end)
    world:Close()
    for _, method in ipairs { "Play", "Stop", "Instantiate" } do
      assert.raises("closed", model[method], model, method == "Play" and 1 or nil)
    end
    assert.raises("closed", model.Sample, model, 1, 0)
  end)

  it("raises when an instance does not fit", function()
    local small = scoped(sg.world { MaxEntities = 1 })
    local model = assert(gltf.load(small, folder, (gltf.slider())))
    assert.raises("nodes[0]", model.Instantiate, model)
  end)
end)
