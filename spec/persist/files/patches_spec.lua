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
