local installed = require("spec.install.installed")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

local EXAMPLE = shell.root .. "/scripts/examples/host"

describe("a game that builds with CMake", function()
  local folder

  setup(function()
    folder = temp.folder()
  end)

  teardown(function()
    folder:remove()
  end)

  -- Unoptimised, for speed.
  local ENVIRONMENT = { CFLAGS = "-Wall -Wextra -Werror", MAKEFLAGS = false }

  local function configure(source, name, ...)
    local words = { "cmake", "-S", source, "-B", folder:path(name), "-DCMAKE_BUILD_TYPE=None", ... }
    return shell.run(words, { env = ENVIRONMENT })
  end

  local function build(source, name, ...)
    local configured = configure(source, name, ...)
    assert.same({ 0, "" }, { configured.status, configured.stderr })
    shell.output(
      { "cmake", "--build", folder:path(name), "--parallel", "2" },
      { env = ENVIRONMENT }
    )
  end

  local function assert_host_runs(name)
    local words = { folder:path(name .. "/host"), EXAMPLE .. "/sentry.lua" }
    local env = installed.environment({ LUA_PATH = "none", LUA_CPATH = "none" })
    assert.equal(installed.HOST_OUTPUT, shell.output(words, { env = env, cwd = folder.root }))
  end

  it("adds the source as a subdirectory, with its own Lua", function()
    build(EXAMPLE, "with its source", "-DSCENEGRAPH_SOURCE=" .. shell.root)
    assert_host_runs("with its source")
  end)

  it("meets no global name but the header's and those that start with scenegraph_", function()
    local header = assert(utils.readfile("src/scenegraph.h"))
    local archive = folder:path("with its source/scenegraph/libscenegraph.a")
    local public, strays = 0, {}
    local symbols = shell.output({ "nm", "--defined-only", "--extern-only", archive })
    for name in symbols:gmatch(" [TDBR] (%a[%w_]*)\n") do
      if header:find("\nSG_API [^(]*%f[%w_]" .. name .. "%(") then
        public = public + 1
      elseif not name:find("^scenegraph_") then
        strays[#strays + 1] = name
      end
    end
    assert.same({}, strays)
    assert.equal(select(2, header:gsub("\nSG_API ", "")), public)
  end)

  it("builds the Lua module on request, which brings no Lua of its own", function()
    local tree = folder:path("with its source")
    assert.equal("", shell.output({ "find", tree, "-name", "scenegraph.so" }))
    shell.output(
      { "cmake", "--build", tree, "--target", "scenegraph_module" },
      { env = ENVIRONMENT }
    )
    local code = 'print(require("scenegraph").world():Spawn { Name = "Ship" }.Name)'
    local env = { [shell.LUA_CPATH] = tree .. "/scenegraph/?.so", [shell.LUA_PATH] = "none" }
    assert.equal("Ship\n", shell.output({ shell.lua, "-e", code }, { env = env }))
    local libraries = shell.output({ "readelf", "-d", tree .. "/scenegraph/scenegraph.so" })
    assert.not_contains("liblua", libraries)
  end)

  it("finds the installed package, which may have been moved", function()
    build(shell.root, "library")
    shell.output({ "cmake", "--install", folder:path("library"), "--prefix", folder:path("first") })
    assert(os.rename(folder:path("first"), folder:path("prefix")))
    build(EXAMPLE, "found", "-DCMAKE_PREFIX_PATH=" .. folder:path("prefix"))
    assert_host_runs("found")
  end)

  it("may have no Lua, no optional library, a jansson of its own, and sokol's names", function()
    build(
      "spec/install/hosts",
      "plain",
      "-DJANSSON_SOURCE=" .. shell.root .. "/build/source/jansson"
    )
    assert.contains(
      folder:path("plain/jansson/include/jansson.h"),
      shell.output({
        "grep",
        "-rh",
        "--include=*.o.d",
        "jansson.h",
        folder:path("plain/scenegraph"),
      })
    )
    assert.equal("3 1\n", shell.output({ folder:path("plain/beside_sokol") }))
    assert.equal("500 200 0\n", shell.output({ folder:path("plain/plain") }))
    assert.contains("needs Recast", shell.output({ folder:path("plain/walker") }))
    local symbols = shell.output({ "nm", folder:path("plain/scenegraph/libscenegraph.a") })
    assert.not_contains("lua_", symbols)
  end)

  it("keeps the maths exact under clang-cl, which has its own flags", function()
    local tree = folder:path("clang-cl")
    shell.output({ "mkdir", tree })
    shell.output({ "ln", "-s", shell.output("command -v clang"):sub(1, -2), tree .. "/clang-cl" })
    local configured = configure(
      shell.root,
      "clang-cl",
      "-DCMAKE_SYSTEM_NAME=Windows",
      "-DCMAKE_C_COMPILER=" .. tree .. "/clang-cl",
      "-DCMAKE_C_COMPILER_WORKS=ON",
      "-DCMAKE_C_ABI_COMPILED=ON",
      "-DCMAKE_CXX_COMPILER=NOTFOUND",
      "-DCMAKE_C_FLAGS=/fp:fast",
      "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
      "-DSCENEGRAPH_LUA=OFF",
      "-DCGLM_INCLUDE_DIR=" .. tree,
      "-DJANSSON_INCLUDE_DIR=" .. tree,
      "-DJANSSON_LIBRARY=jansson.lib"
    )
    assert(configured.status == 0, configured.stderr)
    -- -### shows what the driver makes of the flags. Compiling would need Windows headers.
    local command = folder:read("clang-cl/compile_commands.json"):match('"command": "(.-)",\n')
    local settings = shell.output(command:gsub(" ", " '-###' ", 1) .. " 2>&1")
    assert.equal("off", settings:match(".*%-ffp%-contract=(%l+)"))
    assert.not_contains("-ffast-math", settings)
  end)

  it("is told when its Lua is not a target", function()
    local result = configure(shell.root, "mistaken", "-DSCENEGRAPH_LUA=lau")
    assert.equal(1, result.status)
    assert.contains('SCENEGRAPH_LUA is "lau"', result.stderr)
  end)
end)
