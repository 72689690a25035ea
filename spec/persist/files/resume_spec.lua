local game = require("spec.persist.files.game")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")
local utils = require("pl.utils")
local warnings = require("spec.persist.files.warnings")

describe("a saved game", function()
  local folder, file, world

  before_each(function()
    folder = temp.folder()
    file = folder:path("game.gltf")
    world = game.new(folder:write("door.gltf", assert(utils.readfile("docs/door.gltf"))))
  end)

  after_each(function()
    folder:remove()
  end)

  local function play(of, frames)
    for _ = 1, frames do
      of:Advance(0.023)
    end
    return of
  end

  local function load(into, path, options)
    options = options or {}
    options.Resume, options.Classes = true, options.Classes or game.classes
    return into:Load(path, options)
  end

  local function resumed(from, classes, partial)
    assert(from:Save(file, { Resume = true, Partial = partial }))
    local copy = sg.world()
    assert(load(copy, file, { Classes = classes, Partial = partial }))
    return copy
  end

  local function refuses(text, into, path, options)
    local model, message = load(into, path, options)
    assert.is_nil(model)
    assert.contains(text, message)
  end

  it("gives back a destroyed entity as one that a Clone can refer to", function()
    local gone = world:Spawn {}
    world:Spawn { Name = "Mourner", Data = { Lost = gone } }
    gone:Destroy()
    local mourner = resumed(world):Find("Mourner")
    assert.is_false(mourner.Data.Lost:IsValid())
    assert.equal(mourner.Data.Lost, mourner:Clone().Data.Lost)
  end)

  it("goes on bit for bit from any moment", function()
    for _ = 1, 8 do
      local copy = resumed(play(world, 9))
      assert.equal(game.describe(world), game.describe(copy))
      assert.equal(game.describe(play(world, 20)), game.describe(play(copy, 20)))
      world = copy
    end
    assert.contains({ "creak", "false", "begin", "end" }, game.describe(world))
  end)

  it("goes on in another process", function()
    assert(play(world, 50):Save(file, { Resume = true }))
    local script = ([[
      local game, world = require("spec.persist.files.game"), require("scenegraph").world()
      assert(world:Load(%q, { Resume = true, Classes = game.classes }))
      for _ = 1, 50 do world:Advance(0.023) end
      io.write(game.describe(world))]]):format(file)
    assert.equal(game.describe(play(world, 50)), shell.output { shell.lua, "-e", script })
  end)

  it("that an earlier release wrote goes on", function()
    local copy = sg.world()
    assert(load(copy, "spec/persist/migrate/version2_game.gltf", { Root = "docs" }))
    local expected = play(game.new("docs/door.gltf"), 100)
    assert.same(expected:GetSimulationEntity().Data, play(copy, 40):GetSimulationEntity().Data)
  end)

  it("runs OnResume in place of the begin hooks", function()
    local log, probe = {}, sg.component:Extend("probe")
    for hook in ("OnAddedToScene OnBeginSimulation OnResume OnEndSimulation"):gmatch("%a+") do
      probe[hook] = function(self)
        log[#log + 1] = hook .. " " .. self.Entity.Name
      end
    end
    world = sg.world()
    world:Spawn { Name = "A", Components = { probe {} } }
    world:Spawn({ Name = "Out", Components = { probe {} } }):RemoveFromParent()
    log = {}
    resumed(world, { probe }):Find("A"):Destroy()
    assert.same({ "OnResume A", "OnEndSimulation A" }, log)
  end)

  it("holds what a level cannot", function()
    local data, doomed = world:GetSimulationEntity().Data, world:Spawn {}
    local corpse, spare = game.grunt { Hits = 4 }, game.grunt { Hits = 5 }
    doomed:AddComponents { corpse }
    corpse.Self, data.pack = corpse, world:Group { doomed, world:Find("Eye") }
    doomed:Destroy()
    data.dead, data.corpse, data.spare, data.world = { [doomed] = doomed }, corpse, spare, world
    data.door = world:Find("Gate"):GetComponent(game.gate).Door
    data.clip, data.playback = data.door.Clips[2], data.door:Play("Open")
    local copy = resumed(world)
    data = copy:GetSimulationEntity().Data
    local dead = next(data.dead)
    assert.is_true(not dead:IsValid() and data.dead[dead] == dead and data.corpse.Entity == dead)
    assert.same({ 4, 5 }, { data.corpse.Self.Hits, data.spare.Hits, data.spare.Entity })
    assert.is_true(
      data.world == copy and data.pack[1] == false and data.pack[2] == copy:Find("Eye")
    )
    assert.equal(copy:Find("Gate.Door"):GetModel(), data.door)
    assert.is_true(data.clip == data.door.Clips[2] and data.playback == data.door:GetPlayback())
    assert.equal("Door", data.door:Instantiate().Entities[1].Name)
  end)

  it("keeps the timers of a class that it lacks, which do nothing", function()
    local clock = sg.component:Extend("clock", { Strokes = 0 })
    function clock:Strike()
      self.Strokes = self.Strokes + 1
    end
    local first, own = sg.world(), clock({})
    first:Spawn({ Name = "Tower", Components = { own } })
    sg.Every(own, 1, "Strike")
    local without = resumed(first, {}, true)
    without:Tick(2)
    local with = resumed(without, { clock })
    with:Tick(3)
    assert.equal(3, with:Find("Tower"):GetComponent(clock).Strokes)
  end)

  it("keeps how a task or a timer ended", function()
    local data = world:GetSimulationEntity().Data
    data.done = sg.Start(world, function()
      return 7, nil, data
    end)
    data.cancelled, data.fired = sg.After(world, 5, "Update"), sg.After(world, 0, "Update")
    data.waiting = sg.Start(world, sg.Sleep, 5)
    data.cancelled:Cancel()
    local copy, outcomes = resumed(play(world, 2), nil, true), {}
    data = copy:GetSimulationEntity().Data
    sg.Start(copy, function()
      outcomes =
        { data.cancelled:Await(), data.fired:Await(), data.waiting:Await(), data.done:Await() }
    end)
    assert.same({ false, true, false, true, 7, nil, data }, outcomes)
  end)

  it("refuses a function by its owner", function()
    local timer = sg.After(world:Find("Gate"):GetComponent(game.gate), 1, print)
    assert.contains({ "Gate", "function" }, select(2, world:Save(file, { Resume = true })))
    timer:Cancel()
    world:Find("Eye"):Tween({ Scale = 2 }, 1, math.sqrt)
    assert.contains({ "Eye", "function" }, select(2, world:Save(file, { Resume = true })))
  end)

  it("needs a new world with the same options, and a file that is one", function()
    assert(world:Save(folder:path("level.gltf")) == nil)
    assert(sg.world():Save(folder:path("level.gltf")))
    refuses("no saved game", sg.world(), folder:path("level.gltf"))
    assert(world:Save(file, { Resume = true }))
    refuses("new world", world, file)
    refuses("FixedStep", sg.world { FixedStep = 0.5 }, file)
    refuses("Facing", sg.world { Facing = "-Z" }, file)
    assert.raises("Parent cannot be given", load, sg.world(), file, { Parent = world:Find("Eye") })
    local eye = world:Find("Eye")
    assert.raises("Resume", eye.Save, eye, file, { Resume = true })
  end)

  it("keeps skins, morphs and mesh colliders", function()
    world = sg.world()
    local fox = assert(world:Load(shared.path("gltf/Fox.glb"), { Colliders = true }))
    local key = assert(world:Load(shared.path("exported/shapekey.gltf"))).Entities[1]
    key:FindDescendantComponents(sg.mesh_component)[1]:SetMorphWeights { 0.25 }
    assert(
      world:Load(
        shared.path("exported/many.optimize.glb"),
        { Colliders = true, Translation = { 500, 0, 0 } }
      )
    )
    fox:Play("Run", { Loop = true })
    assert(play(world, 7):Save(file, { Resume = true }))
    local copy = sg.world()
    assert(load(copy, file, { Root = shared.root }))
    local function observe(of)
      local meshes = play(of, 9):GetSimulationEntity():FindDescendantComponents(sg.mesh_component)
      local twin = meshes[1].Entity:GetModel():Instantiate({ Translation = { 0, -900, 0 } }).Holder
      local low, high = meshes[3].Entity:GetBounds()
      of:UpdateLocalToWorld()
      return {
        of:PackSkin(meshes[1].Entity),
        meshes[1]:GetGeometry()[1].Count,
        meshes[1].Mesh,
        #twin:FindDescendantComponents(sg.collider_component),
        meshes[2]:GetMorphWeights(),
        { meshes[2].Entity:GetBounds() },
        { select(2, assert(of:Raycast(low, high - low))) },
      }
    end
    assert.same(observe(world), observe(copy))
  end)

  it("needs no disk", function()
    local files = { ["art/door.gltf"] = folder:read("door.gltf") }
    local function read(path)
      return files[path]
    end
    world = play(game.new("art/door.gltf", { Read = read }), 30)
    local function write(path, bytes)
      files[path] = bytes
    end
    assert(world:Save("1.glb", { Resume = true, Write = write }))
    local copy = sg.world()
    assert(load(copy, "1.glb", { Read = read }))
    assert.equal(game.describe(play(world, 30)), game.describe(play(copy, 30)))
  end)

  it("that is damaged resumes, or leaves the world new", function()
    local path = folder:path("game.glb")
    assert(play(world, 60):Save(path, { Resume = true }))
    local whole, copy, refusals = folder:read("game.glb"), sg.world(), 0
    copy:GetSimulationEntity().Data.log = "mine"
    for place = whole:find("BIN", 1, true) + 4, #whole, 7 do
      folder:write("game.glb", whole:sub(1, place - 1) .. "\1" .. whole:sub(place + 1))
      local returned, model = pcall(load, sg.world(), path)
      if returned and not model then
        refuses(path, copy, path)
        refusals = refusals + 1
        assert.same(
          { 0, 0, { log = "mine" } },
          { copy:Stats().Entities, copy.Time, copy:GetSimulationEntity().Data }
        )
      end
    end
    assert.is_true(refusals > 100)
    copy:GetSimulationEntity().Data.log = nil
    assert(load(copy, folder:write("game.glb", whole)))
    assert.equal(game.describe(play(world, 30)), game.describe(play(copy, 30)))
  end)

  it("loads as a level without Resume", function()
    assert(play(world, 60):Save(file, { Resume = true }))
    local level = sg.world()
    assert(level:Load(file))
    assert.same({ 0, { "enemy" } }, { level.Time, level:Find("Gate.Grunt 4"):GetTags() })
    assert.contains("it is a saved game", warnings(("assert(world:Load(%q))"):format(file)))
  end)
end)
