local gltf = require("spec.persist.files.gltf")
local rig = require("spec.api.animation.rig")
local sg = require("scenegraph")

-- Three top entities, each of which the one clip slides to X = 1.
local function load_tops(world, folder, options)
  local nodes = { { name = "A" }, { name = "B" }, { name = "C" } }
  local clip = { rig.slide(0, 1, 0, 1), rig.slide(1, 1, 0, 1), rig.slide(2, 1, 0, 1) }
  return assert(gltf.load(world, folder, (gltf.animated(nodes, { clip })), options))
end

describe("GetModel", function()
  it("finds the model from any node, wherever that has gone", function()
    local world, load = rig.stage()
    local model = load()
    local other = model:Instantiate()
    model.Nodes[3].Parent = other.Nodes[1]
    for place = 1, 4 do
      assert.equal(model, model.Nodes[place]:GetModel())
      assert.equal(other, other.Nodes[place]:GetModel())
    end
    assert.is_nil(world:Spawn({ Parent = model.Nodes[2] }):GetModel())
    assert.is_nil(world:GetSimulationEntity():GetModel())
  end)

  it("works for a model that no script has kept", function()
    local _, load = rig.stage()
    local arm = load().Nodes[3]
    collectgarbage()
    collectgarbage()
    assert.same({ hp = 7 }, arm:GetModel():Instantiate().Entities[1].Data)
  end)

  it("works, and the clip plays, for as long as any node lives", function()
    local world, _, folder = rig.stage()
    local model = load_tops(world, folder)
    local playback, last = model:Play(1), model.Nodes[2]
    model.Nodes[1]:Destroy()
    world:Tick(0.25)
    model.Nodes[3]:Destroy()
    world:Tick(0.25)
    assert.equal(playback, last:GetModel():GetPlayback())
    assert.close(0.5, last.LocalPosition.X)
  end)
end)

describe("a holder", function()
  it("is made by any of Translation, Rotation and Scale, and is in place for hooks", function()
    local world, load, folder = rig.stage()
    local model = load()
    assert.is_nil(model.Holder)
    local dock, seen = world:Spawn { Name = "Dock", Translation = { 0, 1, 0 } }, nil
    local probe = sg.component:Extend("probe")
    function probe:OnAddedToScene()
      seen = self.Entity.GlobalPosition
    end
    local prefab = world:entity { Translation = { 1, 0, 0 }, Components = { probe {} } }
    assert(prefab:Save(folder:path("prefab.glb")))
    local options = { Parent = dock, Scale = 2, Translation = { 0, 0, 5 }, Classes = { probe } }
    local held = assert(world:Load(folder:path("prefab.glb"), options))
    assert.close({ 2, 1, 5 }, seen)
    assert.same(
      { dock, "", held },
      { held.Holder.Parent, held.Holder.Name, held.Holder:GetModel() }
    )
    assert.same(held.Holder.ChildEntities, held.Entities)
    local turn = sg.MakeRotationDegrees({ 0, 1, 0 }, 90)
    assert.close({ 0, 0, -100 }, model:Instantiate({ Rotation = turn }).Nodes[3].GlobalPosition)
  end)

  it("is not left behind by a failure", function()
    local world, _, folder = rig.stage()
    local model = load_tops(world, folder)
    assert.raises("Scale must be", model.Instantiate, model, { Scale = "big" })
    local small = sg.world { MaxEntities = 3 }
    assert.is_nil((small:Load(folder:path("scene.gltf"), { Scale = 2 })))
    assert.same({ 3, 0 }, { world:Stats().Entities, small:Stats().Entities })
  end)
end)

describe("a clone", function()
  it("gets a model of its own, stopped", function()
    local world, load = rig.stage()
    local model = load(nil, { Scale = 1 })
    model:Play("Run", { Loop = true })
    world:Tick(0.25)
    local holder = model.Holder:Clone { Parent = world:GetSimulationEntity() }
    local copy = holder:FindDescendant("Leg"):GetModel()
    assert.same({ holder, holder:FindChild("Hips") }, { copy.Holder, copy.Entities[1] })
    assert.equal(model.Clips, copy.Clips)
    assert.is_nil(copy:GetPlayback())
    world:Tick(0.25)
    assert.close({ 10, 100, 2 }, rig.pose(copy))
    copy:Play("Wave")
    world:Tick(0.25)
    assert.close({ 10, 200, 2 }, rig.pose(copy))
    assert.close({ 30, 100, 6 }, rig.pose(model))
    assert.is_nil(model.Entities[1]:Clone():GetModel().Holder)
  end)

  it("with Playing, runs on from the same point of the same clips, and then alone", function()
    local world, load = rig.stage()
    local model = load()
    model:Blend({ Walk = 1, Run = 2 }, { Fade = 1 })
    model:Play("Fire", { Layer = 2, Fade = 0.5, Mask = model.Nodes[2] })
    world:Tick(0.25)
    local root = world:GetSimulationEntity()
    local copy = model.Entities[1]:Clone({ Playing = true, Parent = root }):GetModel()
    assert.not_equal(model:GetPlayback(), copy:GetPlayback())
    for _ = 1, 8 do
      world:Tick(0.2)
      assert.same(rig.pose(model), rig.pose(copy))
    end
    copy:Play("Wave")
    world:Tick(0.25)
    assert.same({ 100, 200 }, { rig.pose(model)[2], rig.pose(copy)[2] })
  end)

  it("has its own model in the fields that held the original's", function()
    local _, load = rig.stage()
    local model, other = load(nil, { Scale = 1 }), load()
    model.Holder.Data = { own = model, other = other }
    model.Nodes[2].Data.whole = model
    local holder = model.Holder:Clone()
    assert.not_equal(model, holder:GetModel())
    assert.equal(holder:GetModel(), holder.Data.own)
    assert.equal(other, holder.Data.other)
    assert.equal(model, model.Nodes[2]:Clone().Data.whole)
  end)

  it("of only some of the top entities has no model", function()
    local world, load, folder = rig.stage()
    assert.is_nil(load().Nodes[2]:Clone():GetModel())
    local model = load_tops(world, folder)
    for _, top in ipairs(model.Entities) do
      assert.is_nil(top:Clone():GetModel())
    end
  end)

  it("never moves a node that stayed with the original", function()
    local world, load = rig.stage()
    local model, root = load(), world:GetSimulationEntity()
    model.Nodes[4].Parent = root
    local copy = model.Entities[1]:Clone({ Parent = root }):GetModel()
    copy:Sample("Run", 1)
    assert.is_nil(copy.Nodes[4])
    assert.close({ 0, 100, 0 }, rig.pose(model))
  end)
end)

describe("AddClips", function()
  -- The same names as the character's, in another order, and one of its own.
  local function write_clips(folder, name)
    local nodes = { { name = "Tail" }, { name = "Leg" }, { name = name or "Arm" } }
    local kick = { name = "Kick", rig.slide(0, 4, 0, 1), rig.slide(1, 1, 0, 6) }
    local document = gltf.animated(nodes, { kick, { name = "Run", rig.slide(2, 1, 1, 1) } })
    return folder:write("clips.gltf", gltf.text(document))
  end

  it("matches nodes by name, for every instance", function()
    local world, load, folder = rig.stage()
    local model = load { rig.CLIPS[2] }
    local other = model:Instantiate()
    other:Blend({ Run = 1 }, { Fade = 0.5 })
    local added = assert(model:AddClips(write_clips(folder)))
    assert.same({ { Name = "Kick", Duration = 4 }, { Name = "Run", Duration = 1 } }, added)
    assert.equal(added[2], other.Clips[3])
    assert.equal(8, world:Stats().Entities)
    model:Sample("Kick", 0.5)
    assert.close({ 0, 100, 3 }, rig.pose(model))
    other:Blend { Run = 1, [added[2]] = 1 }
    world:Tick(0.25)
    assert.close({ 2.5, 75.25, 0.5 }, rig.pose(other))
  end)

  it("adds a file once", function()
    local _, load, folder = rig.stage()
    local model, path = load(), write_clips(folder)
    assert.equal(model:AddClips(path)[1], model:Instantiate():AddClips(path)[1])
    assert.equal(6, #model.Clips)
  end)

  it("pairs off nodes that share a name in order", function()
    local world, _, folder = rig.stage()
    local nodes = { { name = "Bone" }, { name = "Bone" } }
    local model = assert(gltf.load(world, folder, { nodes = nodes }))
    local document = gltf.animated(nodes, { { rig.slide(1, 1, 5, 5) } })
    model:Sample(model:AddClips(folder:write("clips.gltf", gltf.text(document)))[1], 0)
    assert.same({ 0, 5 }, { model.Nodes[1].LocalPosition.X, model.Nodes[2].LocalPosition.X })
  end)

  it("says why it cannot, and adds nothing", function()
    local world, _, folder = rig.stage()
    local model = load_tops(world, folder)
    assert.contains({ "clips.gltf", "no node" }, select(2, model:AddClips(write_clips(folder))))
    assert.contains("absent.glb", select(2, model:AddClips(folder:path("absent.glb"))))
    assert.raises("path must be", model.AddClips, model, 1)
    assert.equal(1, #model.Clips)
  end)

  it("is named when a model is given another's clip", function()
    local _, load = rig.stage()
    local model, clip = load(), load().Clips[2]
    local texts = { "'Run'", "another model", "AddClips", "scene.gltf" }
    assert.raises(texts, model.Play, model, clip)
    assert.raises(texts, model.Sample, model, clip, 0)
    assert.raises(texts, model.Blend, model, { [clip] = 1 })
  end)
end)

describe("a clip in Data", function()
  it("is saved in a level as its name and duration", function()
    local world, load, folder = rig.stage()
    local holder = world:Spawn { Data = { clip = load().Clips[1] } }
    assert(holder:Save(folder:path("level.glb")))
    local loaded = assert(world:Load(folder:path("level.glb")))
    assert.same({ Name = "Walk", Duration = 2 }, loaded.Entities[1].Data.clip)
  end)
end)
