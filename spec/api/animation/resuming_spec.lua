local gltf = require("spec.persist.files.gltf")
local rig = require("spec.api.animation.rig")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")

-- A model in the middle of a fade, with a masked layer of an added clip that has an event.
local function busy()
  local world, load, folder = rig.stage()
  local model = load(nil, { Translation = { 1, 2, 3 } })
  local kick = { name = "Kick", rig.turn(0, 3, { 1, 2, 3 }, 0, 170) }
  local path = folder:write("kick.gltf", gltf.text((gltf.animated({ { name = "Leg" } }, { kick }))))
  local clip = assert(model:AddClips(path))[1]
  clip:AddEvent(1, "thud")
  local ended = model:Play("Run")
  world:Tick(1)
  model:Blend({ Walk = 1, Run = 2 }, { Fade = 1 })
  local playback = model:Play(clip, { Layer = 2, Fade = 0.7, Mask = model.Nodes[4] })
  world:Tick(0.3)
  model.Holder.Data = { model = model, clip = clip, playback = playback, ended = ended }
  return world, model, folder
end

local function next_poses(world, model)
  local numbers = {}
  for _ = 1, 12 do
    world:Tick(0.3)
    for _, node in ipairs(model.Nodes) do
      numbers[#numbers + 1] = { node.GlobalTransform:Unpack() }
    end
  end
  return numbers
end

describe("a saved game", function()
  it("carries on with its models' playbacks, added clips and events, bit for bit", function()
    local world, model, folder = busy()
    assert(world:Save(folder:path("game.glb"), { Resume = true }))
    local again = scoped(sg.world())
    assert(again:Load(folder:path("game.glb"), { Resume = true }))
    local holder = again:GetEntity(model.Holder.Id)
    local data = holder.Data
    assert.equal(holder:GetModel(), data.model)
    assert.equal(data.model:GetPlayback(2), data.playback)
    assert.equal(data.model.Clips[5], data.clip)
    assert.equal(data.clip, data.playback.Clip)
    assert.same({ true, true, 1 }, { data.ended.Done, data.ended:Await(), data.ended.Time })
    local heard = rig.listen(holder, {})
    assert.same(next_poses(world, model), next_poses(again, data.model))
    assert.same({ "thud" }, heard)
    assert.same({ hp = 7 }, data.model:Instantiate().Entities[1].Data)
  end)

  it("keeps a model whose entities are gone, to make more of", function()
    local world, load, folder = rig.stage()
    local prefab = load()
    prefab.Entities[1]:Destroy()
    world:Spawn { Name = "Spawner", Data = { prefab = prefab } }
    assert(world:Save(folder:path("game.glb"), { Resume = true }))
    local again = scoped(sg.world())
    assert(again:Load(folder:path("game.glb"), { Resume = true }))
    prefab = again:Find("Spawner").Data.prefab
    assert.is_false(prefab.Entities[1]:IsValid())
    assert.equal("Hips.Leg", prefab:Instantiate().Nodes[4].EntityPath)
  end)

  it("is refused if an added clip that was playing is gone", function()
    local world, _, folder = busy()
    assert(world:Save(folder:path("game.glb"), { Resume = true }))
    folder:write("kick.gltf", gltf.text((gltf.slider())))
    local _, message = scoped(sg.world()):Load(folder:path("game.glb"), { Resume = true })
    assert.contains({ "'Kick' was playing, and is gone", "Partial" }, message)
  end)
end)

describe("Restore", function()
  it("brings back the poses, the events and the very playbacks, again and again", function()
    local world, model = busy()
    local heard, playback = rig.listen(model.Holder, {}), model:GetPlayback(2)
    local snapshot = world:Snapshot()
    local expected = next_poses(world, model)
    for _, spoil in ipairs {
      function()
        model:Play("Wave", { Layer = 2 })
      end,
      function()
        model:Stop()
      end,
      function()
        model.Holder:Destroy()
      end,
    } do
      spoil()
      world:Tick()
      assert.is_true(playback.Done)
      world:Restore(snapshot)
      assert.equal(model, model.Nodes[1]:GetModel())
      assert.equal(playback, model:GetPlayback(2))
      assert.close(0.3, playback.Time)
      assert.same(expected, next_poses(world, model))
    end
    assert.equal(4, #heard)
  end)

  it("leaves a model that was made since with no nodes, though its ids are given again", function()
    local world, model = busy()
    local snapshot = world:Snapshot()
    local late = model:Instantiate()
    local playback, id = late:Play("Run"), late.Entities[1].Id
    world:Restore(snapshot)
    local newcomer = model:Instantiate()
    assert.equal(id, newcomer.Entities[1].Id)
    late:Play("Run")
    world:Tick(0.5)
    assert.same({ true, false }, { playback.Done, late.Nodes[4]:IsValid() })
    assert.close({ 0, 100, 0 }, rig.pose(newcomer))
  end)

  it("revives the nodes that a model named only after they were destroyed", function()
    local world, load = rig.stage()
    local model = load()
    local snapshot = world:Snapshot()
    model.Entities[1]:Destroy()
    assert.is_false(model.Nodes[4]:IsValid())
    world:Restore(snapshot)
    assert.equal(world:Find("Hips.Leg"), model.Nodes[4])
  end)
end)
