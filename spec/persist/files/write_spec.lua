local sg = require("scenegraph")
local temp = require("spec.support.temp")

describe("Save with Write", function()
  local folder, world

  before_each(function()
    folder, world = temp.folder(), sg.world()
    world:Spawn { Name = "Hero", Data = { hp = 3 } }
  end)

  after_each(function()
    folder:remove()
  end)

  it("hands over what the file would hold, and leaves the disk alone", function()
    for _, name in ipairs { "a.gltf", "a.glb" } do
      local files, path = {}, folder:write(name, "notes")
      local function write(where, bytes)
        files[where] = bytes
      end
      assert.is_true(world:Save(path, { Write = write }))
      assert.equal("notes", folder:read(name))
      assert(world:Save(path, { Overwrite = true }))
      assert.same({ [path] = folder:read(name) }, files)
    end
  end)

  it("is read back by Read", function()
    local files = {}
    assert(world:Save("slot/1.glb", {
      Write = function(path, bytes)
        files[path] = bytes
      end,
    }))
    local function read(path)
      return files[path], "no such slot"
    end
    assert.equal(3, assert(sg.world():Load("slot/1.glb", { Read = read })).Entities[1].Data.hp)
    assert.contains("no such slot", select(2, world:Load("slot/2.glb", { Read = read })))
  end)

  it("fails as Write does", function()
    local causes = {
      ["disk full"] = function()
        return nil, "disk full"
      end,
      ["offline"] = function()
        error("offline", 0)
      end,
      ["Write failed"] = function()
        return false
      end,
    }
    for cause, write in pairs(causes) do
      local done, message = world:Find("Hero"):Save("a.gltf", { Write = write })
      assert.same({ nil, "a.gltf: cannot write: " .. cause }, { done, message })
    end
    assert.raises("Write must be a function", world.Save, world, "a.gltf", { Write = true })
  end)
end)
