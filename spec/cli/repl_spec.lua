local command = require("spec.support.command")
local complete = require("scenegraph.cli.repl.complete")
local host = require("spec.support.host")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local temp = require("spec.support.temp")

local function session(input, arguments, cwd)
  local result = command.run(arguments or {}, { input = input, cwd = cwd })
  assert.equal(0, result.status, result.stderr)
  return result.stdout, result.stderr
end

describe("the prompt, on a pipe", function()
  it("prints values and nothing else", function()
    local stdout, stderr = session("1 + 2\r\n\nx = 5\nx, nil, 'a'\nsg.vector3(1, 2, 3)")
    assert.equal("3\n5\tnil\ta\nvector3{Left=1, Up=2, Forward=3}\n", stdout)
    assert.equal("", stderr)
  end)

  it("shows a rotation in degrees, wherever it is", function()
    local stdout = session [[
      turn = sg.MakeRotationDegrees({ 0, 1, 0 }, 120)
      turn, { sg.rotation() }
      sg.transform{ Rotation = sg.MakeRotationFromEulerDegrees(10, -20, 30.5) }]]
    assert.contains({
      "rotation{degrees: Left=0, Up=120, Forward=0}\t",
      "{ rotation{degrees: Left=0, Up=0, Forward=0} }",
      "Rotation=rotation{degrees: Left=10, Up=-20, Forward=30.5}, Scale=",
    }, stdout)
  end)

  it("shows tables readably, whatever they hold", function()
    local stdout = session [[
      { 1, "two\n", x = { y = true }, ["a b"] = 0.5 }
      { ["end"] = 1 }
      t = {}; t.self = t; return t
      ("x"):rep(100):gsub("x", "\27", 1):sub(1, 2)
      { n = 1000, ("x"):rep(1000):byte(1, -1) }
      sg.component:Extend("door", {}){ Speed = 3 }
      world:Spawn{ Name = "\27[2J" }]]
    assert.contains({
      '{ 1, "two\\n", ["a b"] = 0.5, x = { y = true } }\n',
      '{ ["end"] = 1 }\n',
      "{ self = <cycle> }\n",
      "\\x1Bx\n",
      "... 951 more",
      "door { Speed = 3 }",
    }, stdout)
    assert.not_contains("\27", stdout)
  end)

  it("reads input that spans lines, and keeps its locals", function()
    local input = [[
      local a <const>, b = world:Spawn{
        Name = "A", -- a comment
      }, 2
      local twenty <const> = 20
      local function twice(x)
        return x * b
      end
      twice(twenty) +
        2, a.Name]]
    local stdout = session(host.lacks.close and input:gsub(" <const>", "") or input)
    assert.equal("42\tA\n", stdout)
  end)

  it("keeps the world after any error", function()
    local stdout, stderr = session [[
      a = world:Spawn{ Name = "A" }
      a:SetParent(a)
      x = = 1
      1 + * 2
      error(setmetatable({}, { __tostring = error }))
      local function f() return f() + 1 end; f()
      world:Find("A") == a
      if true then]]
    assert.equal("true\n", stdout)
    assert.contains(
      { "SetParent", "near '='", "near '*'", "stack overflow", "'end' expected" },
      stderr
    )
  end)

  it("explains with help", function()
    local stdout, stderr = session('help(world:Spawn{}.LookAt)\nhelp()\nhelp("LookAtt")')
    assert.contains({ "Entity:LookAt(target", "e:LookAt(0, 0, 0)", "view(" }, stdout)
    assert.contains("LookAtt", stderr)
  end)

  it("understands a bare help or exit, unless it is a variable", function()
    assert.contains("At this prompt", (session("help")))
    assert.equal("1\n2\n", (session("1\nquit = 2\nquit\nexit\n3")))
  end)

  it("opens a script, or a glTF file with its model", function()
    local folder = scoped(command.scene("world:Spawn{ Name = 'A' }"))
    assert.equal("A\n", session('world:Find("A").Name', { folder:path("scene.lua") }))
    assert.equal("Run\n", session("model.Clips[3].Name", { shared.path("gltf/Fox.glb") }))
  end)

  it("writes a page with view, and ticks only when asked", function()
    local folder = scoped(temp.folder())
    local input =
      'e = world:Spawn{ Name = "Mine" }\nview()\nworld.Time == 0\nview("b.html", 6)\nview({})'
    local stdout, stderr = session(input, {}, folder.root)
    assert.equal("Wrote scene.html.\ntrue\nWrote b.html.\n", stdout)
    assert.contains("view takes a file name", stderr)
    assert.contains("Mine", folder:read("scene.html"))
    assert.contains('"tick":6,', folder:read("b.html"))

    folder:write("scene.html", "someone's work")
    assert.contains("not a scenegraph page", select(2, session("view()", {}, folder.root)))
    assert.equal("someone's work", folder:read("scene.html"))
  end)
end)

describe("completion", function()
  setup(function()
    local world = sg.world()
    _G.sg, _G.garage = sg, world
    _G.car = world:Spawn {
      Name = "Car",
      Data = { fuel = 1 },
      Children = {
        { Name = "Wheel.001" },
        { Name = "Door" },
        { Name = "Door" },
        { Name = 'x"\27' },
      },
    }
    world:Spawn { Name = "Ground", Children = { { Name = "né" }, { Name = "nè" } } }
  end)

  teardown(function()
    _G.sg, _G.garage, _G.car = nil, nil, nil
  end)

  for line, rest in pairs {
    ["x = gara"] = "ge",
    ["sg.CrossP"] = "roduct",
    ["print(garage:Spa"] = "wn",
    ["car.EntityP"] = "ath",
    ["car.Data.fu"] = "el",
    ["car.Name:upp"] = "er",
    ["'a' .. car.LocalPosition.For"] = "ward",
    ['garage:Find("Car"):Look'] = "At",
    ['garage:Find"Car".ChildEntities[1].Na'] = "me",
    ['garage:Find("Gr'] = "ound",
    ["garage:Find('Car.Wh"] = "eel\\\\.001",
    ['garage:Find("Car.Wheel\\\\.0'] = "01",
    ['garage:Find("Car.Door['] = "2]",
    ['garage:Find("Car.x'] = '\\"\\x1B',
    ['garage:Find("Ground.'] = "n",
    ['car:Find(".D'] = "oor",
    ['car:Find("[th'] = "is]",
    ['car:Find("Gr'] = "ound",
    ["  "] = "  ",
  } do
    it("continues `" .. line .. "`", function()
      assert.equal(rest, (complete(line, 80)))
    end)
  end

  it("lists the choices when they share nothing more", function()
    assert.same({ nil, "Car     Ground" }, { complete('garage:Find("', 80) })
    local _, listing = complete("car:Get", 80)
    assert.contains({ "GetParent", "GetGlobalTransform" }, listing)
  end)

  it("offers nothing for what it cannot know, and changes nothing", function()
    for _, line in ipairs {
      "nothing.a",
      "car:Nam",
      'print("Ca',
      'garage:Find("None.',
      "car:Destroy().a",
      "garage:Find(car:Destroy()).a",
      "(garage:Spawn{}).Na",
      "garage.Close(garage).a",
    } do
      assert.is_nil((complete(line, 80)), line)
    end
    assert.equal(8, _G.garage:Stats().Entities)
  end)
end)
