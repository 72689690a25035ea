local gltf = require("spec.persist.files.gltf")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

describe("after a patch,", function()
  local folder, world, file

  before_each(function()
    folder, world = temp.folder(), sg.world()
    file = folder:path("game.glb")
  end)

  after_each(function()
    folder:remove()
  end)

  local function resume(classes, partial)
    local copy = sg.world()
    return copy, copy:Load(file, { Resume = true, Classes = classes, Partial = partial })
  end

  local function slide(name, node, seconds)
    return { name = name, { node, "translation", { 0, seconds }, { 0, 0, 0, 10, 0, 0 } } }
  end

  local function publish(nodes, clips)
    return folder:write("model.gltf", gltf.text((gltf.animated(nodes, clips))))
  end

  local function save_playing(seconds, options)
    local model = assert(world:Load(publish({ { name = "Cart" } }, { slide("Slide", 0, 1) })))
    world:GetSimulationEntity().Data.playback = model:Play("Slide", options)
    world:Tick(seconds)
    assert(world:Save(file, { Resume = true }))
  end

  it("a level's meshes and colliders are found by name", function()
    local function publish_props(version)
      local path = shared.path(("inputs/props.v%d.gltf"):format(version))
      return folder:write("props.gltf", assert(utils.readfile(path)))
    end
    local function wall_of(of)
      local wall = of:Find("Wall")
      local geometry = wall:GetComponent(sg.mesh_component):GetGeometry()[1]
      local low, high = wall:GetBounds()
      local _, distance = of:Raycast((low + high) / 2 + sg.vector3(0, 0, 50), { 0, 0, -1 }, 99)
      return { geometry.Positions, distance }
    end
    assert(world:Load(publish_props(1), { Colliders = true }))
    assert(world:Save(file))
    local patched, copy = sg.world(), sg.world()
    assert(patched:Load(publish_props(2), { Colliders = true }))
    assert(copy:Load(file))
    assert.same(wall_of(patched), wall_of(copy))
  end)

  it("a mesh component that is on no entity is found by name", function()
    local function wall_in(of, version)
      local bytes = assert(utils.readfile(shared.path(("inputs/props.v%d.gltf"):format(version))))
      assert(of:Load(folder:write("props.gltf", bytes)))
      return of:Find("Wall"):GetComponent(sg.mesh_component)
    end
    local spare = wall_in(world, 1)
    spare:RemoveFromEntity()
    world:GetSimulationEntity().Data.spare = spare
    assert(world:Save(file, { Resume = true }))
    local patched, copy = wall_in(sg.world(), 2), resume()
    spare = copy:GetSimulationEntity().Data.spare
    copy:Spawn { Components = { spare } }
    assert.same({ patched.Mesh, patched.Bounds.Max }, { spare.Mesh, spare.Bounds.Max })
    assert.equal(patched:GetGeometry()[1].Positions, spare:GetGeometry()[1].Positions)
  end)

  it("a playback finds its clip and its nodes by name", function()
    save_playing(0.25)
    publish({ { name = "Horse" }, { name = "Cart" } }, { slide("New", 0, 3), slide("Slide", 1, 1) })
    local copy, model = resume()
    assert.same({}, model.Problems)
    copy:Tick(0.25)
    local playback = copy:GetSimulationEntity().Data.playback
    assert.same({ "Slide", 0.5, 1 }, { playback.Clip.Name, playback.Time, copy:Stats().Entities })
    assert.close({ 5, 0, 0 }, copy:Find("Cart").LocalPosition)
  end)

  it("a playback's time is cut to its clip's new length", function()
    save_playing(0.75)
    publish({ { name = "Cart" } }, { slide("Slide", 0, 0.5) })
    assert.equal(0.5, resume():GetSimulationEntity().Data.playback.Time)
  end)

  it("a playback whose clip is gone fails the load, or ends", function()
    save_playing(0.25, { Loop = true })
    publish({ { name = "Cart" } }, { slide("Roll", 0, 1) })
    assert.contains({ "Slide", "Partial" }, select(3, resume()))
    local copy = resume(nil, true)
    copy:Tick(0.25)
    assert.is_true(copy:GetSimulationEntity().Data.playback.Done)
    assert.close({ 2.5, 0, 0 }, copy:Find("Cart").LocalPosition)
  end)

  describe("when a file of added clips is missing,", function()
    -- Some exporters give every clip the same name.
    local function publish_clip(name, seconds)
      local document = gltf.animated({ { name = "Cart" } }, { slide("Take", 0, seconds) })
      return folder:write(name, gltf.text(document))
    end

    local function durations_in(of)
      local durations = {}
      for place, clip in ipairs(of:Find("Cart"):GetModel().Clips) do
        durations[place] = clip.Duration
      end
      return durations
    end

    local ear = sg.component:Extend("ear", {
      OnClipEvent = function(self, name)
        self.Heard = name
      end,
    })

    local function save_playing_clip(number)
      local model = assert(world:Load(publish_clip("cart.gltf", 1)))
      assert(model:AddClips(publish_clip("walk.gltf", 2)))[1]:AddEvent(0.5, "step")
      assert(model:AddClips(publish_clip("run.gltf", 3)))
      model.Entities[1]:AddComponents { ear {} }
      world:GetSimulationEntity().Data.playback = model:Play(number)
      assert(world:Save(file, { Resume = true }))
      assert(os.remove(folder:path("walk.gltf")))
    end

    it("no other clip of the same name takes the place of one of its own", function()
      save_playing_clip(2)
      assert.contains({ "Take", "Partial" }, select(3, resume { ear }))
    end)

    for _, missing in ipairs { "that file", "the model too" } do
      it("the next save remembers it and its events, without " .. missing, function()
        save_playing_clip(3)
        local copy, model = resume { ear }
        assert.contains("walk.gltf", model.Problems[1])
        assert.same({ 1, 3 }, durations_in(copy))
        assert.equal(3, copy:GetSimulationEntity().Data.playback.Clip.Duration)
        if missing == "the model too" then
          assert(os.remove(folder:path("cart.gltf")))
          copy = resume({ ear }, true)
        end
        assert(require("pl.path").mkdir(folder:path("slots")))
        file = folder:path("slots/game.gltf")
        assert(copy:Save(file, { Resume = true }))

        publish_clip("cart.gltf", 1)
        publish_clip("walk.gltf", 2)
        copy = sg.world()
        model =
          assert(copy:Load(file, { Resume = true, Classes = { ear }, Root = folder:path("") }))
        assert.same({ {}, { 1, 2, 3 } }, { model.Problems, durations_in(copy) })
        if missing == "that file" then
          assert.equal(3, copy:GetSimulationEntity().Data.playback.Clip.Duration)
        end
        copy:Find("Cart"):GetModel():Play(2)
        copy:Tick(1)
        assert.equal("step", copy:Find("Cart"):GetComponent(ear).Heard)
      end)
    end
  end)

  it("a clip's event that the code has moved fires once a lap", function()
    local heard, ear = {}, sg.component:Extend("ear")
    local moment = 0.2
    function ear:OnBeginSimulation()
      self.Entity:Find(".Cart"):GetModel().Clips[1]:AddEvent(moment, "step")
    end
    ear.OnResume = ear.OnBeginSimulation
    function ear.OnClipEvent(_, _, playback)
      heard[#heard + 1] = math.floor(playback.Time * 16 + 0.5)
    end
    local top = world:Spawn {}
    local path = publish({ { name = "Cart" } }, { slide("Slide", 0, 1) })
    assert(world:Load(path, { Parent = top })):Play("Slide", { Loop = true })
    top:AddComponents { ear {} }
    assert(world:Save(file, { Resume = true }))
    moment = 0.3
    local copy = resume { ear }
    for _ = 1, 32 do
      copy:Tick(1 / 16)
    end
    assert.same({ 5, 5 }, heard)
  end)

  it("a component gets what its class now requires, and what is new begins", function()
    world:Spawn { Name = "Orc", Components = { sg.component:Extend("orc") { Rage = 3 } } }
    assert(world:Save(file, { Resume = true }))
    local log, health = {}, sg.component:Extend("health")
    local orc = sg.component:Extend("orc", { Requires = { sg.collider_component, health } })
    for name, class in pairs { health = health, orc = orc } do
      for hook in ("OnBeginSimulation OnResume OnSimulate"):gmatch("%a+") do
        class[hook] = function()
          log[name .. " " .. hook] = true
        end
      end
    end
    local copy = resume { orc }
    copy:Tick(0.1)
    assert.is_not_nil(copy:Find("Orc"):GetComponent(sg.collider_component))
    assert.same({
      ["orc OnResume"] = true,
      ["orc OnSimulate"] = true,
      ["health OnBeginSimulation"] = true,
      ["health OnSimulate"] = true,
    }, log)
  end)

  it("a missing class or method fails a resume, unless it is partial", function()
    local clock = sg.component:Extend("clock", { Strike = function() end })
    local own = clock {}
    world:Spawn { Name = "Tower", Components = { own } }
    own.Timer = sg.Every(own, 1, "Strike")
    assert(world:Save(file, { Resume = true }))
    assert.contains({ "clock", "Partial" }, select(3, resume()))
    local silent = sg.component:Extend("clock")
    assert.contains({ "Strike", "Tower", "Partial" }, select(3, resume { silent }))
    local copy, model = resume({ silent }, true)
    assert.contains("Strike", model.Problems[1])
    copy:Tick(2)
    assert.is_true(copy:Find("Tower"):GetComponent(silent).Timer.Done)
  end)
end)
