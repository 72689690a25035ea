-- Checks what `make dist` wrote.
local dir = require("pl.dir")
local examples = require("spec.manual.examples")
local installed = require("spec.install.installed")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")
local utils = require("pl.utils")
local wine = require("spec.windows.wine")

local DIST = shell.build .. "/dist/"

local function all_matches(text, pattern)
  local found = {}
  for match in text:gmatch(pattern) do
    found[#found + 1] = match
  end
  table.sort(found)
  return found
end

local PUBLIC = all_matches(assert(utils.readfile("src/scenegraph.h")), "\nSG_API [^(]-([%w_]+)%(")

local function assert_holds(system, module, runtime_licence)
  local expected = { module }
  local names = "scenegraph cglm jansson meshoptimizer Draco Recast-and-Detour " .. runtime_licence
  for name in names:gmatch("%S+") do
    expected[#expected + 1] = ("licences/%s.txt"):format(name)
  end
  table.sort(expected)
  local files = shell.output("find * -type f -size +0", { cwd = DIST .. system })
  assert.same(expected, installed.sorted_lines(files))
end

local function assert_only(allowed, libraries)
  assert.is_true(#libraries > 0)
  for _, name in ipairs(libraries) do
    assert(allowed:find(" " .. name .. " ", 1, true), "the module needs " .. name)
  end
end

-- `run` starts LuaJIT on the module, with a script and its arguments. `native` converts a path.
local function behaves_as_the_usual_module(run, native)
  it("chooses the same kernel", function()
    local code = 'print(require("scenegraph").world():Stats().Kernel)'
    assert.equal(sg.world():Stats().Kernel .. "\n", run({ "-e", code }))
  end)

  it("unpacks Draco and meshoptimizer to the same bytes", function()
    local script = shell.root .. "/spec/dist/geometry.lua"
    local draco = shared.path("inputs/yard.draco.glb")
    local meshopt = shared.path("exported/Fox.optimize.glb")
    local expected = shell.output({ shell.lua, script, draco, meshopt })
    assert.equal(expected, run({ native(script), native(draco), native(meshopt) }))
  end)

  for _, page in ipairs({ "README.md", table.unpack(dir.getfiles("docs", "*.md")) }) do
    it("prints what " .. page .. " shows", function()
      local folder = scoped(examples.folder())
      local script = shell.root .. "/spec/windows/examples.lua"
      assert.equal("done\n", run({ native(script), native(shell.root), page }, folder.root))
    end)
  end
end

describe("the module for Linux", function()
  local MODULE = DIST .. "linux/scenegraph.so"

  it("comes with its licences", function()
    assert_holds("linux", "scenegraph.so", "libc++")
  end)

  it("is stripped, exports only the header's functions, and needs only glibc 2.27", function()
    local headers = shell.output({ "readelf", "--dynamic", "--sections", "--version-info", MODULE })
    assert.not_contains(".symtab", headers)
    assert_only(
      " libc.so.6 libm.so.6 libpthread.so.0 libdl.so.2 ld-linux-x86-64.so.2 ",
      all_matches(headers, "Shared library: %[(.-)%]")
    )
    local newest = 0
    for minor in headers:gmatch("GLIBC_2%.(%d+)") do
      newest = math.max(newest, tonumber(minor))
    end
    assert(newest > 0 and newest <= 27, "the module needs glibc 2." .. newest)
    local exports = shell.output({ "nm", "--dynamic", "--defined-only", MODULE })
    assert.same(PUBLIC, all_matches(exports, "(%S+)\n"))
  end)

  behaves_as_the_usual_module(function(arguments, cwd)
    local env = {
      LUA_PATH = ("%s/lua/?.lua;%s/?.lua"):format(shell.root, shell.root),
      LUA_CPATH = DIST .. "linux/?.so",
    }
    return shell.output({ "luajit", table.unpack(arguments) }, { cwd = cwd, env = env })
  end, tostring)

  it("plays the example to its end, packed as a .love and started from another folder", function()
    local home = scoped(temp.folder())
    shell.output({ "cp", "-R", "scripts/examples/love", home:path("source") })
    for _, script in ipairs({ "pilot", "route", "playthrough" }) do
      shell.output({ "cp", "spec/game/" .. script .. ".lua", home:path("source") })
    end
    home:write("source/main.lua", home:read("source/main.lua") .. 'require "pilot"\n')
    shell.output({ "cp", "-R", DIST .. "linux", home:path("My game") })
    shell.output({ "zip", "-qr", "../My game/game.love", "." }, { cwd = home:path("source") })
    shell.output({ "rm", "-r", home:path("source") })

    local words = { "timeout", "600", "xvfb-run", "-a", "love", "My game/game.love" }
    local env = {
      LUA_CPATH = false,
      LUA_PATH = false,
      HOME = home.root,
      XDG_DATA_HOME = false,
      XDG_RUNTIME_DIR = home.root,
      PILOT_SCRIPT = "playthrough",
      PILOT_PICTURES = home.root,
    }
    assert.matches("^won\t", shell.output(words, { cwd = home.root, env = env }))
  end)
end)

describe("the module for Windows", function()
  setup(wine.start)
  teardown(wine.stop)

  it("comes with its licences", function()
    assert_holds("windows", "scenegraph.dll", "MinGW-w64")
  end)

  it("is stripped, and needs only Windows and LÖVE's Lua", function()
    local headers =
      shell.output({ "x86_64-w64-mingw32-objdump", "-pt", DIST .. "windows/scenegraph.dll" })
    assert.contains({ "no symbols", "DLL Name: lua51.dll" }, headers)
    assert_only(
      " lua51.dll KERNEL32.dll ADVAPI32.dll msvcrt.dll ",
      all_matches(headers, "DLL Name: (%S+)")
    )
  end)

  behaves_as_the_usual_module(function(arguments, cwd)
    local env = {
      LUA_PATH = wine.path(("%s/lua/?.lua;Z:%s/?.lua"):format(shell.root, shell.root)),
      LUA_CPATH = wine.path(DIST .. "windows/?.dll"),
    }
    local words = { wine.KIT .. "/bin/luajit.exe", table.unpack(arguments) }
    return wine.output(words, { cwd = cwd, env = env })
  end, wine.path)
end)

-- There is nothing here to run it on.
describe("the module for macOS", function()
  local MODULE = DIST .. "macos/scenegraph.so"

  it("comes with its licences", function()
    assert_holds("macos", "scenegraph.so", "libc++")
  end)

  it("needs only the system's C library, and from the host only Lua", function()
    local libraries =
      shell.output({ "llvm-objdump", "--macho", "--arch=all", "--dylibs-used", MODULE })
    assert_only(" libSystem.B.dylib scenegraph.so ", all_matches(libraries, "([^/%s]+) %(compat"))
    local symbols = shell.output({ "llvm-nm", "--arch=all", "-m", MODULE })
    assert.contains("external _luaopen_scenegraph\n", symbols)
    local bindings =
      shell.output({ "llvm-objdump", "--macho", "--arch=all", "--bind", "--lazy-bind", MODULE })
    local from_host = all_matches(bindings, "flat%-namespace +(%S+)")
    assert.is_true(#from_host > 0)
    for _, name in ipairs(from_host) do
      assert.matches("^_lua", name)
    end
  end)
end)
