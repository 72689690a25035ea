local dir = require("pl.dir")
local gltf = require("spec.persist.files.gltf")
local sg = require("scenegraph")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

describe("Save", function()
  local folder, world, file, entity

  before_each(function()
    folder, world = temp.folder(), sg.world()
    file, entity = folder:path("a.gltf"), world:Spawn { Name = "Hero" }
  end)

  after_each(function()
    world:Close()
    folder:remove()
  end)

  local function refuses(texts, owner, options)
    local before = folder:read("a.gltf")
    local done, message = owner:Save(file, options)
    assert.is_nil(done)
    assert.contains(file, message)
    assert.contains(texts, message)
    assert.equal(before, folder:read("a.gltf"))
  end

  it("writes the binary form for .glb in any case, and JSON otherwise", function()
    for name, start in pairs {
      ["a.glb"] = "glTF",
      ["a.GLB"] = "glTF",
      ["a.gltf"] = '{"as',
      a = '{"as',
    } do
      assert.is_true(world:Save(folder:path(name)))
      assert.equal(start, folder:read(name):sub(1, 4))
    end
  end)

  it("refuses by name what cannot be stored", function()
    assert(world:Save(file))
    local gone = world:Spawn { Components = { sg.mesh_component {} } }
    local gone_mesh = gone:GetComponent(sg.mesh_component)
    gone:Destroy()
    local values = {
      { print, "a function" },
      { coroutine.create(print), "a coroutine" },
      { io.stdout, "a userdata" },
      { world:Group {}, "a group" },
      { setmetatable({}, {}), "a table with a metatable" },
      { gone, "a destroyed entity" },
      { gone_mesh, "a destroyed entity" },
      { sg.world():Spawn {}, "another world" },
      { world:entity { Name = "Prefab" }, "Prefab" },
      { sg.mesh_component {}, "on no entity" },
    }
    for _, case in ipairs(values) do
      entity.Data = { bag = { ["first aid"] = { case[1] } } }
      refuses({ "'Hero'", 'Data.bag["first aid"][1] is', case[2] }, world)
      entity.Data = { [case[1]] = true }
      refuses({ "one of its keys", case[2] }, world)
    end
    entity.Data = {}
    entity:AddComponents { sg.component:Extend("door") { OnOpen = print } }
    refuses("door.OnOpen is a function", world)
  end)

  it("refuses two classes of one name on an entity", function()
    assert(world:Save(file))
    entity:AddComponents { sg.component:Extend("door") {}, sg.component:Extend("door") {} }
    refuses({ "'Hero'", "named 'door'" }, world)
  end)

  it("refuses a Lua origin, and references that leave a subtree", function()
    assert(world:Save(file))
    entity:SetOrigin { GetTransform = error }
    refuses({ "'Hero'", "Origin", "Lua origin" }, world)
    entity:SetOrigin(world:Spawn { Name = "Boat" })
    refuses({ "'Hero'", "Origin", "outside what is being saved" }, entity)
    entity:ResetOrigin()
    entity.Data.boat = world:Find("Boat")
    refuses({ "Data.boat", "'Boat'", "outside what is being saved" }, entity)
    local rules = sg.component:Extend("rules") {}
    world:GetSimulationEntity():AddComponents { rules }
    entity.Data = { root = rules.Entity }
    assert(entity:Save(file))
    entity.Data.rules = rules
    refuses({ "Data.rules is a component of the simulation entity" }, entity)
  end)

  it("refuses a Data that is no plain table", function()
    assert(world:Save(file))
    local light = sg.light_component {}
    entity:AddComponents { light }
    for _, data in ipairs { light, sg.light_component, light.Color, setmetatable({}, {}) } do
      entity.Data = data
      refuses({ "'Hero': Data is a" }, world)
    end
  end)

  it("replaces its own file or an empty one, and others only when told", function()
    local function ours(change)
      assert(world:Save(file, { Overwrite = true }))
      gltf.edit(folder, "a.gltf", change)
      return folder:read("a.gltf")
    end
    local foreign = {
      "notes",
      gltf.text(gltf.slider()),
      ours(function(document)
        document.asset.generator = "Blender"
      end),
      ours(function(document)
        document.materials = { { name = "Red" } }
      end),
      ours(function(document)
        document.extras.scenegraph.version = 4
      end),
    }
    for _, bytes in ipairs(foreign) do
      folder:write("a.gltf", bytes)
      refuses({ "did not write", "Overwrite" }, world)
      assert.is_true(world:Save(file, { Overwrite = true }))
      assert.is_true(entity:Save(file))
    end
    assert.is_true(world:Save(folder:write("empty.glb", "")))
  end)

  it("keeps a file's permissions, and writes through a link", function()
    assert(world:Save(file))
    shell.output { "chmod", "660", file }
    shell.output { "ln", "-s", "a.gltf", folder:path("link.gltf") }
    entity.Name = "Renamed"
    assert(world:Save(folder:path("link.gltf")))
    assert.contains("Renamed", folder:read("a.gltf"))
    assert.equal("660\n", shell.output { "stat", "-c", "%a", file })
  end)

  it("says why it cannot write", function()
    shell.output { "mkfifo", folder:path("pipe") }
    local causes = {
      ["missing/a.gltf"] = "No such file",
      pipe = "not a regular file",
      [""] = "not a regular file",
    }
    for name, cause in pairs(causes) do
      assert.contains(cause, select(2, world:Save(folder:path(name), { Overwrite = true })))
    end
  end)

  describe("leaves the old file whole", function()
    local SCRIPT = [[
      local world = require("scenegraph").world()
      for i = 1, 2000 do world:Spawn { Name = "Entity " .. i } end
      print(world:Save("a.gltf"))]]

    -- A limit on file size stops the write part way: with a signal, or else with an error.
    local function save_with_limit(prelude)
      assert(world:Save(file))
      local before = folder:read("a.gltf")
      local command = ("%s ulimit -c 0; ulimit -f 8; exec %s -e %s"):format(
        prelude,
        shell.lua,
        shell.quote(SCRIPT)
      )
      local result = shell.run(command, { cwd = folder.root })
      assert.equal(before, folder:read("a.gltf"))
      return result
    end

    it("when there is no room", function()
      assert.contains({ "nil", "cannot write" }, save_with_limit("trap '' XFSZ;").stdout)
      assert.same({ file }, dir.getfiles(folder.root))
    end)

    it("when it is killed", function()
      assert.is_true(save_with_limit("").status > 128)
      assert.is_true(world:Save(file))
    end)
  end)

  it("raises for bad arguments", function()
    assert.raises("path must be", world.Save, world)
    assert.raises(
      { "Save on 'Hero'", "did you mean 'Overwrite'" },
      entity.Save,
      entity,
      file,
      { overwrite = true }
    )
    assert.raises("Overwrite must be", world.Save, world, file, { Overwrite = 1 })
    entity:Destroy()
    assert.raises("destroyed", entity.Save, entity, file)
  end)
end)
