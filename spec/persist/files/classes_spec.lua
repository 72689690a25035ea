local sg = require("scenegraph")
local temp = require("spec.support.temp")
local warnings = require("spec.persist.files.warnings")

describe("the classes of a saved scene", function()
  local weapon, armour = sg.component:Extend("weapon"), sg.component:Extend("armour")
  local sword, arm = weapon:Extend("sword"), sg.component:Extend("arm", { Requires = { weapon } })
  local folder, world

  before_each(function()
    folder, world = temp.folder(), sg.world()
  end)

  after_each(function()
    folder:remove()
  end)

  local function reload(from, classes)
    assert(from:Save(folder:path("a.gltf")))
    local copy = sg.world()
    assert(copy:Load(folder:path("a.gltf"), { Classes = classes }))
    return copy
  end

  it("meet a requirement through a stand-in", function()
    world:Spawn { Name = "Knight", Components = { sword { Edge = 3 }, arm {} } }
    local partial = reload(world, { arm })
    local bytes = folder:read("a.gltf")
    assert.equal(3, partial:Find("Knight"):GetComponent(weapon).Edge)
    assert.equal(3, reload(partial, { arm, sword }):Find("Knight"):GetComponent(sword).Edge)
    assert.equal(bytes, folder:read("a.gltf"))
  end)

  it("drop a requirement that version 1 added beside a stand-in", function()
    assert(
      world:Load("spec/persist/migrate/version1_requirement.gltf", { Classes = { arm, sword } })
    )
    assert.equal(3, world:Find("Knight"):GetComponent(weapon).Edge)
    assert.equal(3, #world:Find("Knight"):GetComponents())
  end)

  it("are told apart by their ancestors", function()
    local blade, helmet, ore =
      weapon:Extend("iron"), armour:Extend("iron"), sg.component:Extend("iron")
    world:Spawn { Name = "Blade", Components = { blade {} }, Data = { helmet } }
    world:Spawn { Name = "Helmet", Components = { helmet {}, ore {} } }
    local partial = reload(world, { blade })
    assert.is_nil(partial:Find("Helmet"):GetComponent(weapon))
    local whole = reload(partial, { blade, helmet, ore })
    assert.is_not_nil(whole:Find("Blade"):GetComponent(blade))
    assert.is_not_nil(whole:Find("Helmet"):GetComponent(helmet))
    assert.is_not_nil(whole:Find("Helmet"):GetComponent(ore))
    assert.equal(helmet, whole:Find("Blade").Data[1])
    assert.is_nil(reload(whole:Find("Helmet"), { blade }):Find("Helmet"):GetComponent(weapon))
  end)

  it("are still found after gaining or losing an ancestor", function()
    world:Spawn { Name = "Knight", Components = { sword {} } }
    local deeper, shallower = weapon:Extend("blade"):Extend("sword"), sg.component:Extend("sword")
    for _, class in ipairs { deeper, shallower } do
      assert.is_not_nil(reload(world, { class }):Find("Knight"):GetComponent(class))
    end
  end)

  it("get one warning if they are not in Classes", function()
    world:Spawn({ Components = { sword {}, arm {} } }):Clone()
    assert(world:Save(folder:path("a.gltf")))
    local text = warnings(("assert(world:Load(%q)):Instantiate()"):format(folder:path("a.gltf")))
    assert.contains({ "a.gltf", "Classes lacks 'arm'", "Classes lacks 'sword'" }, text)
    assert.equal(1, select(2, text:gsub("warning", "")))
    assert.equal("", warnings('assert(world:Load("docs/door.gltf"))'))
  end)
end)
