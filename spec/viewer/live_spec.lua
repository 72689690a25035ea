-- `view --live`, asked by curl. Each test talks only to the server that it has started.
local command = require("spec.support.command")
local scoped = require("spec.support.scoped")
local shell = require("spec.support.shell")

local WALKER = [[
local walker = sg.component:Extend("walker", { Mood = %q })
function walker:OnPrePhysics() self.Steps = (self.Steps or 0) + 1 end
return walker]]
local WALK =
  [[walker = require("walker"){} world:Spawn{ Name = "Walker", Components = { walker } }]]

local function start(body, ...)
  local folder = scoped(command.scene(body))
  folder:write("walker.lua", WALKER:format("calm"))
  local prelude = "require 'scenegraph.server'"
  local terminal =
    scoped(command.terminal(folder, { "view", "scene.lua", "--live", ... }, { prelude = prelude }))
  terminal:expect("Live at ")
  return terminal, terminal:expect("\n"):match("%S+"), folder
end

-- Returns the status and the body.
local function ask(url, ...)
  local words = { "curl", "-s", "--noproxy", "*", "--path-as-is", "-w", "%{http_code}", url, ... }
  table.insert(words, 2, "--max-time")
  table.insert(words, 3, "60")
  local answer = shell.output(words, { env = { LD_PRELOAD = false } }) -- curl hangs under ASan
  return tonumber(answer:sub(-3)), answer:sub(1, -4)
end

local function news(url)
  return select(2, ask(url .. "frames/0"))
end

local function await(terminal, url, words)
  terminal:poll(words, function()
    return news(url):find(words, 1, true)
  end)
end

local function value_of(terminal, expression)
  terminal:type(('print("<" .. "<" .. tostring(%s) .. "!")\n'):format(expression))
  terminal:expect("<<")
  return terminal:expect("!"):sub(1, -2)
end

local function leave(terminal)
  terminal:type("\4")
  assert.equal(0, terminal:wait())
end

describe("scenegraph view --live", function()
  it("says what it needs in a build without the server", function()
    local folder = scoped(command.scene(""))
    local absent = "package.preload['scenegraph.server'] = error"
    local result = shell.run(command.line({ "view", folder:path("scene.lua"), "--live" }, absent))
    assert.equal(1, result.status)
    assert.contains("libmicrohttpd", result.stderr)
  end)

  if not pcall(require, "scenegraph.server") and not os.getenv("CI") then
    return pending("needs a build with libmicrohttpd")
  end

  it("answers only with its token, under its own name, and only what a page needs", function()
    local terminal, url = start("")
    local root, port, token = url:match("^(http://127%.0%.0%.1:(%d+)/)(%x+)/$")
    assert.equal(32, #token)
    assert.contains("<canvas", select(2, ask(url)))
    assert.equal(200, (ask(url, "-H", "Host: localhost:" .. port)))
    local near_miss = token:sub(1, -2) .. (token:sub(-1) == "0" and "1" or "0")
    for _, case in ipairs {
      { 403, root },
      { 403, root .. "frames/0" },
      { 403, root .. near_miss .. "/" },
      { 403, root .. token .. "0/" },
      { 403, url, "-H", "Host: example.test:" .. port },
      { 403, url, "-H", "Host: 127.0.0.1:" .. port .. "0" },
      { 403, url, "-H", "Host:" },
      { 403, url .. "pause", "-X", "POST", "-H", "Origin: http://example.test" },
      { 405, url, "-X", "PUT" },
      { 400, url .. "step", "-d", "world:Close()" },
      { 404, url .. "pause" },
      { 404, url .. "speed/0", "-X", "POST" },
      { 404, url .. "scene.lua" },
      { 404, url .. "../scene.lua" },
      { 404, url .. "frames/1+1" },
      { 404, url .. "frames/" .. ("9"):rep(400) },
    } do
      assert.equal(case[1], (ask(table.unpack(case, 2))), table.concat(case, " "))
    end
    assert.contains('"paused":false', news(url))
    assert.not_equal(token, select(2, start("")):match("(%x+)/$"))
    leave(terminal)
  end)

  it("ticks behind the prompt, pauses and steps", function()
    local terminal, url = start(WALK)
    await(terminal, url, '"tick":3,')
    ask(url .. "pause", "-X", "POST")
    local steps = tonumber(value_of(terminal, "walker.Steps"))
    ask(url .. "step", "-X", "POST")
    await(terminal, url, ('"tick":%d,'):format(steps + 1))
    terminal:type('world:Spawn{ Name = "Typed" }\n')
    await(terminal, url, "Typed")
    assert.equal(steps + 1, tonumber(value_of(terminal, "walker.Steps")))
    terminal:type("for _ = 1, 120 do world:Tick() end\n")
    await(terminal, url, ('"tick":%d,'):format(steps + 121))
    terminal:type("world:Close()\n")
    await(terminal, url, "closed its world")
    leave(terminal)
  end)

  it("reports a hook that keeps failing once, and goes on", function()
    local terminal, url = start([[world.Physics = function() error("stuck" .. " gear") end]])
    await(terminal, url, "stuck gear")
    terminal:poll("ten ticks", function()
      return tonumber(news(url):match('"last":(%d+)')) > 10
    end)
    assert.equal(1, select(2, terminal:raw():gsub("stuck gear", "")))
    leave(terminal)
  end)

  it("with --watch reloads a module in place, and restarts the scene", function()
    local terminal, url, folder = start(WALK, "--watch")
    terminal:type("first, walker.Own = world, 7\n")
    folder:write("walker.lua", WALKER:format("lost") .. " +")
    await(terminal, url, "walker.lua:3:")
    assert.equal("calm", value_of(terminal, "walker.Mood"))
    folder:write("walker.lua", WALKER:format("glad"))
    terminal:expect("reloaded: ")
    assert.equal(
      "glad7true",
      value_of(terminal, "walker.Mood .. walker.Own .. tostring(first == world)")
    )
    assert.contains('"problems":[]', news(url))

    folder:write("name.lua", "error('no name')")
    folder:write("scene.lua", "local w = sg.world() w:Spawn{ Name = (require 'name') } return w")
    await(terminal, url, "no name")
    assert.equal("true", value_of(terminal, "first == world and walker.Entity:IsValid()"))
    folder:write("name.lua", "return 'Anew'")
    await(terminal, url, "Anew")
    assert.equal("Anew", value_of(terminal, "world:Find('Anew').Name"))
    assert.equal("false", value_of(terminal, "walker.Entity:IsValid()"))
    leave(terminal)
  end)

  it("with --watch restarts for a module whose values others have copied", function()
    local terminal, _, folder = start(WALK, "--watch")
    local function save(name, source, outcome)
      folder:write(name, source)
      terminal:expect(outcome .. ": ")
    end
    local RUNNER = [[
      local runner = sg.component:Extend("walker", { Speed = require("tuning").Speed, Mood = %q })
      return { class = runner, twice = function(x) return %d * x end }]]
    folder:write("tuning.lua", "return { Speed = 10 }")
    folder:write("runner.lua", RUNNER:format("calm", 2))
    save("scene.lua", "walker = require('runner').class{} return sg.world()", "restarted")
    save("tuning.lua", "return { Speed = 20 }", "restarted")
    assert.equal("20", value_of(terminal, "walker.Speed"))
    save("runner.lua", RUNNER:format("glad", 2), "reloaded")
    save("runner.lua", RUNNER:format("glad", 3), "restarted")
    save("runner.lua", "GRAVITY = 3 " .. RUNNER:format("glad", 3), "restarted")
    leave(terminal)
  end)

  it("with --watch restarts for a module that does more than define classes", function()
    local terminal, _, folder = start("", "--watch")
    local function save(name, source, expression)
      folder:write(name, source)
      terminal:expect("restarted: ")
      return value_of(terminal, expression)
    end
    local COUNTER = [[local M = { hits = 0, class = sg.component:Extend("counter") }
      function M.class.Hit() M.hits = M.hits + %d end return M]]
    local PROP = "world:Spawn{ Name = %q } return sg.component:Extend('prop')"
    folder:write("counter.lua", COUNTER:format(1))
    folder:write("prop.lua", PROP:format("Old"))
    folder:write("mod.lua", "require('counter').mod = 1")
    folder:write("optional.lua", "return +")
    local scene = [[world, counter = sg.world(), require "counter" require "prop"
      optional = select(2, pcall(require, "optional")) return world]]
    assert.equal("0", save("scene.lua", scene, "counter.hits"))
    assert.equal("5", save("counter.lua", COUNTER:format(5), "counter.class.Hit() or counter.hits"))
    assert.equal("nil", save("prop.lua", PROP:format("New"), "world:Find('Old')"))
    assert.equal("3", save("optional.lua", "return 3", "optional"))
    scene = "require 'mod' mod = require('counter').mod return sg.world()"
    assert.equal("1", save("scene.lua", scene, "mod"))
    assert.equal("2", save("mod.lua", "require('counter').mod = 2", "mod"))
    leave(terminal)
  end)

  it("with --watch restarts once a task that an error ended is mended", function()
    local terminal, _, folder = start(WALK, "--watch")
    local TASK = [[local walker = sg.component:Extend("walker")
      function walker:OnSimulate() sg.Sleep(0) %s end return walker]]
    folder:write("walker.lua", TASK:format("error('tripped')"))
    terminal:expect("reloaded: ")
    terminal:type("world:Spawn{ Components = { require('walker'){} } }\n")
    terminal:expect("tripped")
    folder:write("walker.lua", TASK:format("print('walk' .. 'ing')"))
    terminal:expect("walking")
    leave(terminal)
  end)

  it("with --watch restarts for a file that the scene reads, but not one that it writes", function()
    local terminal, _, folder = start("", "--watch")
    local function save_level(name)
      local world = scoped(require("scenegraph").world())
      world:Spawn { Name = name }
      assert(world:Load(folder:path("model.gltf")))
      assert(world:Save(folder:path("level.gltf")))
    end
    local model = assert(require("pl.utils").readfile("docs/arm.gltf"))
    folder:write("model.gltf", model)
    folder:write("speed.txt", "return 1")
    shell.output { "mkdir", folder:path("parts") }
    folder:write("parts/split.gltf", '{"asset":{"version":"2.0"},"images":[{"uri":"a%20b.png"}]}')
    save_level("Old")
    folder:write(
      "scene.lua",
      [[local world = sg.world()
      assert(world:Load("level.gltf"))
      speed, starts = dofile("speed.txt"), (starts or 0) + 1
      world:Load("checkpoint.gltf")
      assert(world:Load("parts/split.gltf"))
      loadfile("score.txt")
      assert(io.open("score.tmp", "w"):close() and os.rename("score.tmp", "score.txt"))
      sg.Every(world, 0.5, function() saves = sg.world():Save("./checkpoint.gltf") and starts end)
      return world]]
    )
    terminal:expect("restarted: ")
    save_level("New")
    terminal:expect("restarted: ")
    assert.equal("New", value_of(terminal, "world:Find('New').Name"))
    folder:write("model.gltf", model .. "\n")
    terminal:expect("restarted: ")
    folder:write("parts/a b.png", "")
    terminal:expect("restarted: ")
    folder:write("speed.txt", "return 2")
    terminal:expect("restarted: ")
    terminal:poll("a checkpoint", function()
      return tonumber(value_of(terminal, "world.Time")) > 1
    end)
    assert.equal("255", value_of(terminal, "speed .. starts .. saves"))
    leave(terminal)
  end)

  it("with --watch clears the error of a module that needed a broken one", function()
    local terminal, url, folder = start(WALK, "--watch")
    folder:write("mood.lua", "return +")
    folder:write("walker.lua", (WALKER:gsub("%%q", "(require 'mood')")))
    await(terminal, url, "mood.lua:1:")
    folder:write("mood.lua", "return 'glad'")
    terminal:expect("reloaded: ")
    assert.equal("glad", value_of(terminal, "walker.Mood"))
    assert.contains('"problems":[]', news(url))
    leave(terminal)
  end)

  it("with --watch takes a module that was missing once it is written", function()
    local terminal, url, folder = start("", "--watch")
    folder:write("scene.lua", "walker = require('late'){} return sg.world()")
    terminal:expect("module 'late' not found")
    folder:write("late.lua", WALKER:format("calm"))
    terminal:expect("restarted: ")
    assert.contains('"problems":[]', news(url))
    folder:write("late.lua", WALKER:format("glad"))
    terminal:expect("reloaded: ")
    assert.equal("glad", value_of(terminal, "walker.Mood"))
    leave(terminal)
  end)

  it("with --watch runs a file again under each name that it is used by", function()
    local terminal, _, folder = start("", "--watch")
    shell.output { "mkdir", folder:path("lib") }
    folder:write("lib/speed.lua", "return 1")
    folder:write(
      "scene.lua",
      [[speeds = dofile "./lib/speed.lua" .. require "lib.speed" .. require "lib/speed"
      return sg.world()]]
    )
    terminal:expect("restarted: ")
    folder:write("lib/speed.lua", "return 2")
    terminal:expect("restarted: ")
    assert.equal("222", value_of(terminal, "speeds"))
    leave(terminal)
  end)

  it("with --watch takes two modules that are saved at once, in either order", function()
    local terminal, _, folder = start("", "--watch")
    folder:write("a.lua", "require 'b' return sg.component:Extend('a')")
    folder:write("b.lua", "return sg.component:Extend('b')")
    terminal:type(
      "a = require 'a' function put(n, s) local f = io.open(n, 'w') f:write(s) f:close() end "
        .. [[put('a.lua', 'return sg.component:Extend("a", { V = require("b").V + 1 })') ]]
        .. [[put('b.lua', 'return sg.component:Extend("b", { V = 4 })')]]
        .. "\n"
    )
    terminal:expect("reloaded: ./a.lua")
    assert.equal("5", value_of(terminal, "a.V"))
    leave(terminal)
  end)

  it("with --watch stops a module that is stuck as it loads, and takes it once mended", function()
    local terminal, _, folder = start(WALK, "--watch")
    folder:write("walker.lua", "print('st' .. 'uck') while true do end")
    terminal:expect("stuck\n")
    terminal:type("\3")
    terminal:expect("stopped the loading of ./walker.lua")
    folder:write("walker.lua", WALKER:format("glad"))
    terminal:expect("reloaded: ")
    assert.equal("glad", value_of(terminal, "walker.Mood"))
    leave(terminal)
  end)

  it("with --watch stops a stuck hook at one Ctrl-C, names it, and runs its mended code", function()
    local terminal, url, folder = start(WALK .. " world.OnError = function() end", "--watch")
    folder:write(
      "walker.lua",
      (WALKER:gsub("self.Steps =", "print('st' .. 'uck') while true do end _ =")):format("lost")
    )
    terminal:expect("stuck\n")
    folder:write("walker.lua", WALKER:gsub("self.Steps =", "self.Mended ="):format("glad"))
    terminal:type("\3")
    terminal:expect("(in OnPrePhysics of walker on 'Walker')")
    terminal:expect("reloaded: ")
    await(terminal, url, '"Mended"')
    assert.contains({ '"paused":false', "stopped a stuck tick" }, news(url))
    leave(terminal)
  end)
end)
