local gltf = require("spec.persist.files.gltf")
local json = require("dkjson")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

describe("a saved model", function()
  local folder, world

  before_each(function()
    folder, world = temp.folder(), sg.world()
  end)

  after_each(function()
    folder:remove()
  end)

  local function copy(path, name)
    return folder:write(name, assert(utils.readfile(path, true)))
  end

  local function mesh_in(entity)
    return entity:FindDescendantComponents(sg.mesh_component)[1]
  end

  local function prefab_of(sample)
    local model = assert(world:Load(copy(shared.path(sample), "model.glb"), { Scale = 1 }))
    assert(model.Holder:Save(folder:path("prefab.gltf")))
    local loaded = assert(sg.world():Load(folder:path("prefab.gltf")))
    assert.same({}, loaded.Problems)
    return loaded, model
  end

  it("keeps its skin and clips in a prefab, and in each instance of that", function()
    local prefab, original = prefab_of("gltf/Fox.glb")
    original:Play("Run")
    world:Tick(0.3)
    for _, loaded in ipairs { prefab, prefab:Instantiate() } do
      local mesh = mesh_in(loaded.Entities[1])
      local model = mesh.Entity:GetModel()
      assert.same({ 3, 3, 24 }, { #loaded.Clips, #model.Clips, #mesh:GetJoints() })
      model:Play("Run")
      mesh.Entity.World:Tick(0.3)
      assert.equal(
        mesh_in(original.Holder):GetJoints()[20].GlobalTransform,
        mesh:GetJoints()[20].GlobalTransform
      )
    end
  end)

  it("is what a prefab of it stands for, in GetPlayback and in a clone's fields", function()
    local prefab = prefab_of("gltf/Fox.glb")
    assert.equal(prefab:Play("Run"), prefab:GetPlayback())
    prefab.Entities[1].Data.Model = prefab
    local clone = prefab.Entities[1]:Clone()
    assert.equal(mesh_in(clone).Entity:GetModel(), clone.Data.Model)
  end)

  it("keeps the skin and the morph weights of a mesh component that is on no entity", function()
    local arm = assert(world:Load(copy("spec/persist/migrate/models/arm.gltf", "arm.gltf")))
    local mesh = arm.Nodes[1]:GetComponent(sg.mesh_component)
    local owner, joints = mesh.Entity, mesh:GetJoints()
    mesh:SetMorphWeights { 0.25 }
    joints[2]:SetLocalPosition(5, 6, 7)
    local bounds = { owner:GetBounds() }
    mesh:RemoveFromEntity()
    world:GetSimulationEntity().Data = { mesh = mesh, owner = owner, joints = joints }
    for _, name in ipairs { "game.glb", "again.gltf" } do
      assert(world:Save(folder:path(name), { Resume = true }))
      world = sg.world()
      assert.same({}, assert(world:Load(folder:path(name), { Resume = true })).Problems)
    end
    local kept = world:GetSimulationEntity().Data
    kept.owner:AddComponents { kept.mesh }
    assert.same({ kept.joints, { 0.25 } }, { kept.mesh:GetJoints(), kept.mesh:GetMorphWeights() })
    assert.same(bounds, { kept.owner:GetBounds() })
    assert.truthy(kept.mesh:GetGeometry())

    kept.mesh:RemoveFromEntity()
    kept.mesh.Bounds = nil
    assert(world:Save(folder:path("game.glb"), { Resume = true }))
    world = sg.world()
    assert(world:Load(folder:path("game.glb"), { Resume = true }))
    assert.is_nil(world:GetSimulationEntity().Data.mesh.Bounds)
  end)

  it("keeps the size that its skin gives it", function()
    local low, high = mesh_in(prefab_of("exported/Fox.quantize.glb").Entities[1]).Entity:GetBounds()
    assert.close(155, (high - low).Z, 1)
  end)

  it("keeps its instances", function()
    local prefab, original = prefab_of("exported/many.optimize.glb")
    local instances = mesh_in(prefab.Entities[1]):GetInstances()
    assert.same({ 9 * 64, mesh_in(original.Holder):GetInstances() }, { #instances, instances })
  end)

  it("comes back as the innermost model, in a level that holds a prefab", function()
    local door = assert(world:Load(copy("docs/door.gltf", "door.gltf")))
    local house = world:Spawn { Name = "House" }
    door.Entities[1]:SetParent(house)
    assert(house:Save(folder:path("house.gltf")))
    local street = sg.world()
    assert(street:Load(folder:path("house.gltf"))):Instantiate()
    assert(street:Save(folder:path("street.gltf")))
    local copy_of_street = sg.world()
    local houses = assert(copy_of_street:Load(folder:path("street.gltf"))).Entities
    local hinges = { houses[1]:Find(".Door.Hinge"), houses[2]:Find(".Door.Hinge") }
    local closed = hinges[1].LocalTransform
    hinges[2]:GetModel():Play("Open")
    copy_of_street:Tick(0.5)
    assert.equal(closed, hinges[1].LocalTransform)
    assert.not_equal(closed, hinges[2].LocalTransform)
  end)

  local HAS_GEOMETRY = [[
    local model = assert(require("scenegraph").world():Load(%q))
    local mesh = model.Entities[1]:FindDescendantComponents(require("scenegraph").mesh_component)[1]
    io.write(#model.Problems, " ", #mesh:GetGeometry())]]

  local function save_in(cwd, model, level)
    local script = 'local w = require("scenegraph").world() assert(w:Load(%q)) assert(w:Save(%q))'
    shell.output({ shell.lua, "-e", script:format(model, level) }, { cwd = cwd })
  end

  local function loads_in(cwd, level)
    assert.equal(
      "0 1",
      shell.output({ shell.lua, "-e", HAS_GEOMETRY:format(level) }, { cwd = cwd })
    )
  end

  it("is found after its folder is renamed, and from another working folder", function()
    save_in(".", copy("docs/arm.gltf", "old/arm.gltf"), folder:path("old/level.gltf"))
    assert.not_contains(folder.root, folder:read("old/level.gltf"))
    assert(os.rename(folder:path("old"), folder:path("new")))
    loads_in(folder.root, "new/level.gltf")
    loads_in("/", folder:path("new/level.gltf"))
  end)

  it("is found under the working folder, wherever the save has gone", function()
    copy("docs/arm.gltf", "game/models/arm.gltf")
    folder:write("game/saves/1.gltf", "")
    save_in(folder:path("game"), "models/arm.gltf", "saves/1.gltf")
    loads_in(folder:path("game"), "saves/1.gltf")
    loads_in(folder:path("game"), folder:write("cloud/a/1.gltf", folder:read("game/saves/1.gltf")))
  end)

  it("is found after its folder is renamed and the level is saved again with Write", function()
    copy("docs/arm.gltf", "old/arm.gltf")
    save_in(folder.root, "old/arm.gltf", "old/level.gltf")
    assert(os.rename(folder:path("old"), folder:path("new")))
    local script = [[
      local w = require("scenegraph").world()
      assert(w:Load("new/level.gltf"))
      assert(w:Save("new/again.gltf", { Write = function(_, bytes) io.write(bytes) end }))]]
    folder:write("new/again.gltf", shell.output({ shell.lua, "-e", script }, { cwd = folder.root }))
    loads_in(folder.root, "new/again.gltf")
  end)

  it("is not read from outside the saved file's folder, the working folder and Root", function()
    assert(world:Load(copy("docs/arm.gltf", "arm.gltf"), { Colliders = true }))
    local level = folder:write("saves/1.gltf", "")
    assert(world:Save(level))
    assert.contains({ "arm.gltf", "Root" }, select(2, sg.world():Load(level)))
    assert.same({}, assert(sg.world():Load(level, { Root = folder.root })).Problems)
  end)

  it("may be missing where nothing needs it, and is still named by the next save", function()
    assert(world:Load(copy("docs/arm.gltf", "arm.gltf")))
    assert(world:Save(folder:path("level.gltf")))
    assert(os.remove(folder:path("arm.gltf")))
    local server = sg.world()
    assert.contains("arm.gltf", assert(server:Load(folder:path("level.gltf"))).Problems[1])
    assert(server:Save(folder:path("again.gltf")))
    assert.equal(folder:read("level.gltf"), folder:read("again.gltf"))
  end)

  it("fails the load if it is missing and a collider or a playback needs it", function()
    assert(world:Load(copy("docs/arm.gltf", "arm.gltf"), { Colliders = true }))
    assert(world:Save(folder:path("level.gltf")))
    local game = sg.world()
    assert(game:Load(folder:write("slider.gltf", gltf.text((gltf.slider()))))):Play("Slide")
    assert(game:Save(folder:path("game.gltf"), { Resume = true }))
    assert(os.remove(folder:path("arm.gltf")) and os.remove(folder:path("slider.gltf")))
    for name, missing in pairs { level = "arm.gltf", game = "slider.gltf" } do
      local path, into, resume = folder:path(name .. ".gltf"), sg.world(), name == "game"
      assert.contains({ missing, "Partial" }, select(2, into:Load(path, { Resume = resume })))
      assert.equal(0, into:Stats().Entities)
      local model = assert(into:Load(path, { Resume = resume, Partial = true }))
      assert.contains(missing, model.Problems[1])
      into:Tick(1)
    end
  end)

  it("is found from the holder of its prefab, and keeps its own holder", function()
    local hero = assert(world:Load(copy("docs/hero.gltf", "hero.gltf"), { Scale = 1 }))
    hero.Holder.Name = "Hero"
    assert(hero.Holder:Save(folder:path("prefab.gltf")))
    local game = sg.world()
    local outer = assert(game:Load(folder:path("prefab.gltf"), { Scale = 2 })).Holder
    outer.Name = "Outer"
    local outers = { outer }
    for _, resume in ipairs { false, true } do
      local again = sg.world()
      assert(game:Save(folder:path("again.gltf"), { Resume = resume }))
      assert(again:Load(folder:path("again.gltf"), { Resume = resume }))
      outers[#outers + 1] = again:Find("Outer")
    end
    outers[#outers + 1] = outer:Clone()
    for _, top in ipairs(outers) do
      assert.equal(top:FindDescendant("Hero"), top:GetModel().Holder)
      assert.equal("Walk", top:GetModel():Play("Walk").Clip.Name)
    end
  end)

  it("gives a resumed prefab's later instances the clips that were added to it", function()
    local hero = assert(world:Load(copy("docs/hero.gltf", "hero.gltf"), { Scale = 1 }))
    assert(hero.Holder:Save(folder:path("prefab.gltf")))
    local game = sg.world()
    local prefab = assert(game:Load(folder:path("prefab.gltf")))
    assert(prefab:AddClips(folder:path("hero.gltf")))
    game:GetSimulationEntity().Data.Prefab = prefab
    for _ = 1, 2 do
      assert(game:Save(folder:path("game.glb"), { Resume = true }))
      game = sg.world()
      assert(game:Load(folder:path("game.glb"), { Resume = true }))
      prefab = game:GetSimulationEntity().Data.Prefab
      local instance = prefab:Instantiate()
      assert.equal(8, #instance.Clips)
      assert.equal(prefab.Clips[2], instance.Clips[2])
    end
  end)

  it("is found wherever it is, if the world has loaded that file already", function()
    local art = temp.folder()
    finally(function()
      art:remove()
    end)
    local path = art:write("arm.gltf", assert(utils.readfile("docs/arm.gltf", true)))
    assert(world:Load(path, { Colliders = true }))
    local level = folder:path("level.gltf")
    assert(world:Save(level))
    assert.contains("outside", select(2, sg.world():Load(level)))
    local function read_level_only(asked)
      return asked == level and folder:read("level.gltf") or nil
    end
    for _, options in ipairs { {}, { Read = read_level_only } } do
      local loaded = assert(world:Load(level, options))
      assert.same({}, loaded.Problems)
      assert.equal(6, loaded.Entities[1]:GetComponent(sg.mesh_component):GetGeometry()[1].Count)
    end
  end)

  it("keeps a mesh's name that only the renderer understands", function()
    for _, name in ipairs { "pack://art/a.glb#/meshes/0", "atlas#/meshes/007" } do
      local entity = world:Spawn { Components = { sg.mesh_component { Mesh = name } } }
      assert(entity:Save(folder:path("prefab.gltf")))
      local loaded = assert(sg.world():Load(folder:path("prefab.gltf")))
      assert.equal(name, loaded.Entities[1]:GetComponent(sg.mesh_component).Mesh)
    end
  end)

  it("is aimed only until the next tick, as the original is", function()
    local biped = assert(world:Load(copy("docs/biped.gltf", "biped.gltf")))
    biped.Entities[1]:FindDescendant("Head"):Aim { 10, 1.6, 0 }
    for _, resume in ipairs { false, true } do
      assert(world:Save(folder:path("level.gltf"), { Resume = resume }))
      local level = sg.world()
      local head = assert(level:Load(folder:path("level.gltf"))).Entities[1]:FindDescendant("Head")
      level:Tick()
      assert.same({ 0, 0, 1 }, { head:GetForward() })
    end
  end)

  describe("whose file's nodes have changed", function()
    local function patched(edit)
      local path = copy("docs/hero.gltf", "hero.gltf")
      assert(world:Load(path)):Play("Run", { Loop = true })
      assert(world:Save(folder:path("game.glb"), { Resume = true }))
      folder:write("hero.gltf", edit(folder:read("hero.gltf")))
      return sg.world():Load(folder:path("game.glb"), { Resume = true })
    end

    local function renaming(names)
      return function(text)
        return (
          text:gsub('"(%a+)"', function(word)
            return names[word] and ('"rig:%s"'):format(word)
          end)
        )
      end
    end

    it("is still whole, and can be cloned, under a new root", function()
      local hips = assert(patched(function(text)
        local document = json.decode(text)
        table.insert(document.nodes, { name = "Armature", children = document.scenes[1].nodes })
        document.scenes[1].nodes = { #document.nodes - 1 }
        return json.encode(document)
      end)).Entities[1]
      assert.same({ hips }, hips:GetModel().Entities)
      assert.equal("Walk", hips:Clone():GetModel():Play("Walk").Clip.Name)
    end)

    it("lists an entity that its clips no longer move", function()
      assert.contains("'Leg'", assert(patched(renaming { Leg = true })).Problems[1])
    end)

    it("does not resume if a playback has nothing left to move", function()
      local all = { Hips = true, Spine = true, Hand = true, Leg = true }
      assert.contains({ "was playing", "Partial" }, select(2, patched(renaming(all))))
    end)
  end)
end)
