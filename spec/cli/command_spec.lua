local command = require("spec.support.command")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

local COUNTER = [[
local ticks = 0
local counter = sg.component:Extend("counter", {
  OnPrePhysics = function() ticks = ticks + 1 end,
  OnEndSimulation = function() print("ticks: " .. ticks) end,
})
world:Spawn{ Name = "Counter", Components = { counter{} } }]]

local GLTF = '{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"name":"Crate"}]}'

local function assert_fails(status, words, result)
  assert.equal(status, result.status, result.stderr)
  assert.equal("", result.stdout)
  assert.contains(words, result.stderr)
  assert.not_contains("traceback", result.stderr)
end

describe("the command", function()
  it("prints its version and its help", function()
    local version = { status = 0, stdout = "scenegraph " .. sg.Version .. "\n", stderr = "" }
    assert.same(version, command.run { "--version" })
    for _, words in ipairs { { "--help" }, { "-h" }, { "help" }, { "view", "--help" } } do
      local result = command.run(words)
      assert.equal(0, result.status)
      assert.contains({ "scenegraph run", "scenegraph tree", "scenegraph view" }, result.stdout)
    end
  end)

  for words, message in pairs {
    ["run"] = "run needs a SCENE",
    ["tre"] = "unknown command 'tre'",
    ["walk a.lua"] = "unknown command 'walk'",
    ["run a.lua b.lua"] = "unexpected argument 'b.lua'",
    ["run a.lua --fast"] = "unknown option '--fast'",
    ["run a.lua --ticks"] = "--ticks needs a number",
    ["run a.lua --ticks -1"] = "got '-1'",
    ["run a.lua --ticks 1.5"] = "got '1.5'",
    ["run a.lua --ticks=ten"] = "got 'ten'",
    ["run a.lua --ticks 99999999999999999999"] = "whole number",
    ["run a.lua --json"] = "--json does not go with run",
    ["tree a.lua --json=yes"] = "--json takes no value",
    ["tree a.lua --ticks --json"] = "--ticks needs a number",
    ["view a.lua"] = "view needs -o",
    ["a.lua --ticks 3"] = "--ticks does not go with the prompt",
  } do
    it("calls `" .. words .. "` bad usage", function()
      assert_fails(2, { message, "--help" }, shell.run(command.line {} .. " " .. words))
    end)
  end

  it("finds the checkout from anywhere, also through a link", function()
    local folder = scoped(temp.folder())
    local script = shell.root .. "/scripts/scenegraph"
    shell.output { "ln", "-s", script, folder:path("link") }
    local options = { cwd = folder.root, env = { [shell.LUA_PATH] = false } }
    for _, path in ipairs { script, "./link" } do
      local words = { shell.lua, "-l", "scenegraph", path, "--version" }
      assert.contains(sg.Version, shell.output(words, options))
    end
  end)

  it("works without its C module for terminals", function()
    local folder = scoped(command.scene(COUNTER))
    local prelude = "package.preload['scenegraph.lineedit'] = error"
    local line = command.line({ "view", "scene.lua", "--ticks", "2", "-o", "a.html" }, prelude)
    assert.equal("ticks: 2\n", shell.output(line, { cwd = folder.root }))
    assert.contains("Counter", folder:read("a.html"))
    assert.equal("3\n", shell.output(command.line({}, prelude), { input = "1 + 2" }))
  end)
end)

describe("scenegraph run", function()
  it("ticks as often as asked, then closes the world, and adds nothing of its own", function()
    local folder = scoped(command.scene(COUNTER))
    for flag, ticks in pairs { ["--ticks=0"] = 0, ["--ticks=7"] = 7, ["--"] = 300 } do
      local expected = { status = 0, stdout = "ticks: " .. ticks .. "\n", stderr = "" }
      assert.same(expected, command.run { "run", flag, folder:path("scene.lua") })
    end
  end)

  it("names the line, the entity and the tick of a hook's error", function()
    local folder = scoped(command.scene [[
      local fuse = sg.component:Extend("fuse", {})
      function fuse:OnSimulate() sg.NextTick(); sg.NextTick(); error("boom\27[2J") end
      world:Spawn{ Name = "Bomb", Components = { fuse{} } }]])
    local result = command.run { "run", folder:path("scene.lua") }
    assert_fails(1, { "scene.lua:2: boom\\x1B[2J", "Bomb", "tick 2" }, result)
  end)

  it("fails when what the scene printed was lost", function()
    local folder = scoped(command.scene(COUNTER))
    local result = shell.run(command.line { "run", folder:path("scene.lua") } .. " >/dev/full")
    assert_fails(1, "cannot write standard output", result)
  end)
end)

describe("a scene", function()
  for name, case in pairs {
    ["returns nothing"] = { "local x = 1", "must end with `return world`" },
    ["returns an entity"] = { "return sg.world():Spawn{}", "type entity" },
    ["returns a closed world"] = { "local w = sg.world(); w:Close(); return w", "is closed" },
    ["has a syntax error"] = { "#!/usr/bin/env lua\nlocal = 1", "a.lua:2:" },
    ["raises"] = { "local function f() error('no') end\nf()", { "a.lua:1: no", "from a.lua:2" } },
    ["raises a table"] = { "error{ code = 7 }", "code = 7" },
    ["is a picture"] = { "\x89PNG\r\n\26\n\0\0\0\13", "neither glTF nor Lua" },
    ["is bytecode"] = { string.dump(function() end), "neither glTF nor Lua" },
    ["is broken glTF"] = { '{"asset":', "a.lua" },
  } do
    it("that " .. name .. " gets a clear message", function()
      local folder = scoped(temp.folder())
      folder:write("a.lua", case[1])
      assert_fails(1, case[2], command.run({ "run", "a.lua" }, { cwd = folder.root }))
    end)
  end

  it("that is missing, or a folder, is named", function()
    local cases = { { "run", "none.lua" }, { "tree", "none.glb" }, { "none.lua" }, { "spec" } }
    for _, words in ipairs(cases) do
      assert_fails(1, words[#words], command.run(words))
    end
  end)

  it("is known by its content", function()
    local folder = scoped(temp.folder())
    local script = "\xEF\xBB\xBF#!lua\r\nreturn sg.world():Spawn{Name='Crate'}.World"
    local files = { ["a.lua"] = "\xEF\xBB\xBF\n" .. GLTF, ["b.GLB"] = GLTF, c = script }
    for name, bytes in pairs(files) do
      assert.contains("Crate", command.run({ "tree", folder:write(name, bytes) }).stdout)
    end
  end)

  it("never runs as code when it is named as glTF", function()
    local folder = scoped(temp.folder())
    local path = folder:write("a.gltf", "print('ran'); return sg.world()")
    assert_fails(1, "a.gltf", command.run { "run", path })
  end)

  it("shows the stack of a hook or a task that fails, in a tick or before any", function()
    for _, hook in ipairs { "OnPrePhysics", "OnSimulate", "OnBeginSimulation" } do
      local folder = scoped(command.scene(([[local function inner() error("bang") end
        local function outer() inner() end
        local class = sg.component:Extend("c", { %s = function() outer() end })
        world:Spawn{ Components = { class{} } }]]):format(hook)))
      local stack = { "bang", "at scene.lua:2, in ", "at scene.lua:3, in " }
      assert_fails(1, stack, command.run({ "run", "scene.lua" }, { cwd = folder.root }))
      local at_prompt = command.run({ "scene.lua" }, { cwd = folder.root, input = "world:Tick()" })
      assert.contains(stack, at_prompt.stderr)
      assert.equal(1, select(2, at_prompt.stderr:gsub("at scene.lua:2", "")))
    end
  end)

  it("has the library's warnings shown", function()
    local folder = scoped(command.scene [[
      local class = sg.component:Extend("c", { OnEndSimulation = function() error("bang") end })
      sg.world():Spawn{ Components = { class{} } }
      collectgarbage()]])
    local result = command.run { "run", folder:path("scene.lua") }
    assert.equal(0, result.status)
    assert.contains({ "scenegraph: warning: ", "bang" }, result.stderr)
  end)

  it("may end its run by closing the world", function()
    local folder = scoped(command.scene [[
      function world.Physics() if world.Time > 0.04 then world:Close() end end]])
    local path = folder:path("scene.lua")
    for _, ticks in ipairs { "3", "10" } do
      local quiet = { status = 0, stdout = "", stderr = "" }
      assert.same(quiet, command.run { "run", path, "--ticks", ticks })
    end
    assert_fails(1, "closed its world in tick 3", command.run { "tree", path, "--ticks", "10" })
    local result = command.run { "view", path, "-o", "-" }
    assert.equal(0, result.status)
    assert.equal("note: The scene closed its world in tick 3.\n", result.stderr)
    assert.contains('"tick":2,', result.stdout)
  end)

  it("that cannot be shown gets the cause, without the command's own lines", function()
    local folder = scoped(command.scene [[
      world:Spawn{ Name = "A", Scale = 1e200, Children = { { Name = "B", Scale = 1e200 } } }]])
    for _, words in ipairs { { "tree" }, { "view", "-o", "-" } } do
      table.insert(words, folder:path("scene.lua"))
      assert_fails(1, "scenegraph: GetGlobalTransform on 'A.B'", command.run(words))
    end
  end)

  it("can require the files beside it", function()
    local folder = scoped(command.scene("print((require 'helper'))"))
    folder:write("helper.lua", "return 'helped'")
    assert.equal("helped\n", command.run({ "run", folder:path("scene.lua") }).stdout)
  end)

  it("lists its clips when asked for one that it lacks", function()
    local result = command.run { "run", shared.path("gltf/Fox.glb"), "--clip", "Fly" }
    assert_fails(1, { "no clip 'Fly'", "1 'Survey', 2 'Walk', 3 'Run'" }, result)
  end)
end)

describe("scenegraph view", function()
  local OLD_PAGE = require("scenegraph.cli.viewer.page").SIGNATURE

  local function view(folder, ...)
    return command.run({ "view", "scene.lua", ... }, { cwd = folder.root })
  end

  it("writes one page that refers to no other file", function()
    local folder = scoped(command.scene [[world:Spawn{ Name = "</script><!--" }]])
    assert.same({ status = 0, stdout = "", stderr = "" }, view(folder, "-o", "a.html"))
    local page = folder:read("a.html")
    assert.contains('"\\u003c/script>\\u003c!--"', page)
    for _, reference in ipairs { "src=", "href=", "http:", "https:", "url(" } do
      assert.not_contains(reference, page)
    end
    assert.equal("a.html\nscene.lua\n", shell.output { "ls", folder.root })
    assert.equal(page, view(folder, "-o", "-").stdout)
  end)

  it("says when it leaves out ticks, and still runs them all", function()
    local folder = scoped(command.scene(COUNTER))
    local result = view(folder, "--ticks", "8000", "-o", "a.html")
    assert.equal("ticks: 8000\n", result.stdout)
    assert.contains("of 8,000 ticks", result.stderr)
    assert.contains({ "of 8,000 ticks", '"tick":8000,' }, folder:read("a.html"))
  end)

  it("overwrites no file but an earlier page", function()
    local folder = scoped(command.scene(""))
    folder:write("index.html", "<!doctype html><title>My game</title>")
    for _, name in ipairs { "scene.lua", "index.html" } do
      local before = folder:read(name)
      assert_fails(1, "not a scenegraph page", view(folder, "-o", name))
      assert.equal(before, folder:read(name))
    end
    for _ = 1, 2 do
      assert.equal(0, view(folder, "--ticks", "1", "-o", "run.html").status)
    end
  end)

  it("does not overwrite a file that it cannot read", function()
    local folder = scoped(command.scene(""))
    local path = folder:write("private.html", "mine")
    -- Permissions do not stop root, so the refusal is simulated.
    local prelude = [[local open = io.open
      function io.open(path, mode)
        if path:find "private%.html$" then return nil, "Permission denied", 13 end
        return open(path, mode)
      end]]
    local result =
      shell.run(command.line({ "view", folder:path("scene.lua"), "-o", path }, prelude))
    assert_fails(1, "not a scenegraph page", result)
    assert.equal("mine", folder:read("private.html"))
  end)

  it("writes the ticks before an error, with no absolute path, and fails", function()
    local folder = scoped(command.scene [[
      local bomb = sg.component:Extend("bomb", { Ticks = 0 })
      function bomb:OnPrePhysics() self.Ticks = self.Ticks + 1 assert(self.Ticks < 121, "bang") end
      world:Spawn{ Name = "Crate", Components = { bomb{} } }]])
    local result = command.run { "view", folder:path("scene.lua"), "-o", folder:path("a.html") }
    assert.equal(1, result.status)
    assert.contains({ "bang (in OnPrePhysics of bomb on 'Crate') (in tick 121)" }, result.stderr)
    local page = folder:read("a.html")
    assert.contains({ '{"tick":120,', '"failure":"', "(in tick 121)", "at scene.lua:2" }, page)
    assert.not_contains('{"tick":121,', page)
    assert.not_contains(folder.root:match("[^/]*$"), page)
  end)

  it("finds a bad destination before it runs anything", function()
    local folder = scoped(command.scene("print('ran')"))
    assert_fails(1, "cannot write none/a.html: No such", view(folder, "-o", "none/a.html"))
    assert_fails(1, "it is a folder", view(folder, "-o", "."))
  end)

  it("keeps the old page when the new one does not fit", function()
    local folder = scoped(command.scene(""))
    folder:write("a.html", OLD_PAGE)
    local line = "ulimit -f 8; " .. command.line { "view", "scene.lua", "-o", "a.html" }
    assert_fails(1, "cannot write a.html", shell.run(line, { cwd = folder.root }))
    assert.equal(OLD_PAGE, folder:read("a.html"))
    assert.equal("a.html\nscene.lua\n", shell.output { "ls", folder.root })
  end)

  it("writes through a link, and leaves it a link", function()
    local folder = scoped(command.scene(""))
    shell.output { "ln", "-s", folder:write("real.html", OLD_PAGE), folder:path("link.html") }
    assert.equal(0, view(folder, "-o", "link.html").status)
    assert.contains("<!doctype html>", folder:read("real.html"))
  end)
end)
