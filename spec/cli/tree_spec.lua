local command = require("spec.support.command")
local json = require("dkjson")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")

local CAR = [[
local car = world:Spawn{ Name = "Car", Translation = { 10, 0, 0 }, Scale = 2, Tags = { "red" },
  Rotation = sg.MakeRotationDegrees({ 0, 1, 0 }, 120) }
local wheel = world:Spawn{ Name = "Wheel", Parent = car, Translation = { 0, 0.25, 0 } }
world:Spawn{ Name = "Tire", Parent = wheel, Components = { sg.mesh_component{} } }
world:Spawn{ Parent = car, Enabled = false, Scale = { 1, 1, -1 } }
world:Spawn{ Name = "Bar" }:SetOrigin(sg.entity_origin{ Entity = wheel, Rotation = false })
world:entity{ Name = "Spare" }]]

local CHAIN = [[
local last
for _ = 1, 100000 do
  last = world:Spawn{ Name = "Link", Parent = last, Translation = { 1, 0, 0 } }
end]]

local function tree(path, ...)
  local result = command.run { "tree", path, ... }
  assert.equal(0, result.status, result.stderr)
  return result.stdout
end

local function decode(text)
  assert.truthy(utf8.len(text))
  assert.is_nil(text:find("[%z\1-\9\11-\31\127]"))
  local value, _, problem = json.decode(text)
  return assert(value, problem)
end

describe("scenegraph tree", function()
  it("prints the hierarchy with local and global transforms", function()
    local folder = scoped(command.scene(CAR))
    local expected = {
      "ENTITY | LOCAL | GLOBAL",
      "Car | (10, 0, 0) rot (0, 120, 0) scale 2 | (10, 0, 0) rot (0, 120, 0) scale 2 | #red",
      "├─ Wheel | (0, 0.25, 0) | (10, 0.5, 0) rot (0, 120, 0) scale 2",
      "│ | └─ Tire | (0, 0, 0) | (10, 0.5, 0) rot (0, 120, 0) scale 2 | mesh_component",
      "└─ (unnamed) | (0, 0, 0) scale (1, 1, -1) | "
        .. "(10, 0, 0) rot (0, 120, 0) scale (2, 2, -2) | disabled",
      "Bar | (0, 0, 0) | (10, 0.5, 0) scale 2 | origin: Car.Wheel",
      "5 entities, and 1 more outside the scene\n",
    }
    assert.equal(table.concat(expected, "\n"), (tree(folder:path("scene.lua")):gsub("  +", " | ")))
  end)

  it("prints JSON with exact numbers, and keeps the scene's own output out of it", function()
    local folder = scoped(command.scene(CAR .. "print('a'); io.write('b')"))
    local result = command.run { "tree", folder:path("scene.lua"), "--json", "--ticks", "30" }
    assert.equal("a\nb", result.stderr)
    local scene = decode(result.stdout)
    local car, wheel, tire, unnamed, bar = table.unpack(scene.entities)
    assert.close(0.5, scene.time)
    assert.same({ 5, 1 }, { #scene.entities, scene.detached })
    assert.same({ sg.MakeRotationDegrees({ 0, 1, 0 }, 120):Unpack() }, car["local"].rotation)
    assert.same({ "red" }, car.tags)
    assert.is_nil(car.parent)
    assert.same({ "Car.Wheel.Tire", wheel.id, 3 }, { tire.path, tire.parent, tire.depth })
    assert.same({ "transform_component", "mesh_component" }, tire.components)
    assert.same({ 10, 0.5, 0 }, tire.global.translation)
    assert.same({ "Car.[1]", false }, { unnamed.path, unnamed.enabled })
    assert.equal(wheel.id, bar.origin)
  end)

  it("takes names of any bytes", function()
    local folder = scoped(command.scene [[
      local top = world:Spawn{ Name = "a.b[c]\\" }
      local names = { "\27[31m\n\0", "é\u{9B}\u{202E}", "\xFF\xC3", '"%s', "x", "x", "", "" }
      for _, name in ipairs(names) do
        world:Spawn{ Name = name, Parent = top, Tags = { name .. "!" } }
      end]])
    local text = tree(folder:path("scene.lua"))
    assert.contains({ "\\x1B[31m\\n\\x00", "é\\u{9B}\\u{202E}", "\\xFF\\xC3", '#"%s!' }, text)
    assert.truthy(utf8.len(text))
    assert.is_nil(text:find("[%z\27]"))

    local listed = decode(tree(folder:path("scene.lua"), "--json")).entities
    local root = dofile(folder:path("scene.lua")):GetSimulationEntity()
    for entity in root:Descendants() do
      local entry = table.remove(listed, 1)
      if utf8.len(entity.Name) then
        assert.same({ entity.Name, entity.EntityPath }, { entry.name, entry.path })
      else
        assert.same({ "\u{FFFD}\u{FFFD}", "ffc3" }, { entry.name, entry.name_hex })
      end
    end
    assert.same({}, listed)
  end)

  for _, locale in ipairs { "C", "C.UTF-8" } do
    it("lines up accents, symbols and CJK in the locale " .. locale .. ", and keeps it", function()
      local folder = scoped(command.scene [[
        for _, name in ipairs { "Cafe\u{301}", "✅ok", "敵兵", "ｱｲｳｴ", "\u{1F6E0}abc", "Entrance" } do
          world:Spawn{ Name = name }
        end
        local last = sg.component:Extend("last")
        function last:OnEndSimulation() print(os.setlocale()) end
        world:GetSimulationEntity():AddComponents{ last{} }]])
      local result = command.run(
        { "tree", folder:path("scene.lua") },
        { env = { LC_ALL = locale } }
      )
      -- Each of the short names is four columns wide, so six blanks follow it.
      local gaps = {}
      for gap in result.stdout:gmatch("\n[^ \n]+( +)%(") do
        gaps[#gaps + 1] = #gap
      end
      assert.same({ 6, 6, 6, 6, 6, 2 }, gaps)
      assert.contains("6 entities\nC\n", result.stdout)
    end)
  end

  it("prints a chain of 100,000 in a size that grows with it alone", function()
    local folder = scoped(command.scene(CHAIN))
    local text = tree(folder:path("scene.lua"))
    assert.truthy(text:sub(-200):find("%[100000%] Link +%(1, 0, 0%) +%(100000, 0, 0%)"))
    assert.is_true(#text < 200 * 100000)

    text = tree(folder:path("scene.lua"), "--json")
    local leaf = decode(text:sub(-1000):match("([^\n]*)\n%]}\n$"))
    assert.same({ 100000, { 100000, 0, 0 } }, { leaf.depth, leaf.global.translation })
    assert.is_true(#text < 400 * 100000)
  end)

  it("ends quietly when the reader leaves, and fails on a full disk", function()
    local folder = scoped(command.scene("for _ = 1, 10000 do world:Spawn{} end"))
    local line = command.line { "tree", folder:path("scene.lua") }
    local piped = shell.run(("{ %s; echo $? >&2; } | head -n 1"):format(line))
    assert.equal("0\n", piped.stderr)
    local full = shell.run(line .. " >/dev/full")
    assert.equal(1, full.status)
    assert.contains("cannot write standard output: No space left", full.stderr)
  end)

  it("prints the fox's skeleton", function()
    local text = tree(shared.path("gltf/Fox.glb"))
    assert.contains({ "└─ b_Hip_01", "b_Head_05", "b_Tail03_014", "26 entities" }, text)
  end)

  it("loops a glTF scene's clip when it ticks", function()
    local path = shared.path("gltf/Fox.glb")
    for clip, flags in pairs { Survey = {}, Walk = { "--clip=2" }, Run = { "--clip", "Run" } } do
      local listed = decode(tree(path, "--json", "--ticks", "250", table.unpack(flags))).entities
      local world = scoped(sg.world())
      assert(world:Load(path)):Play(clip, { Loop = true })
      for _ = 1, 250 do
        world:Tick()
      end
      assert.equal(26, #listed)
      for _, entry in ipairs(listed) do
        assert.close({ world:Find(entry.path):GetGlobalPosition() }, entry.global.translation)
      end
    end
  end)
end)
