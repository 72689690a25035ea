local gltf = require("spec.persist.files.gltf")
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
end)
