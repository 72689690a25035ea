local installed = require("spec.install.installed")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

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

  it("finds the installed package, which may have been moved", function()
    build(shell.root, "library")
    shell.output({ "cmake", "--install", folder:path("library"), "--prefix", folder:path("first") })
    assert(os.rename(folder:path("first"), folder:path("prefix")))
    build(EXAMPLE, "found", "-DCMAKE_PREFIX_PATH=" .. folder:path("prefix"))
    assert_host_runs("found")
  end)

  it("may have no Lua, and no optional library", function()
    build("spec/install/hosts", "plain")
    assert.equal("500 200 0\n", shell.output({ folder:path("plain/plain") }))
    assert.contains("needs Recast", shell.output({ folder:path("plain/walker") }))
    local symbols = shell.output({ "nm", folder:path("plain/scenegraph/libscenegraph.a") })
    assert.not_contains("lua_", symbols)
  end)

  it("is told when its Lua is not a target", function()
    local result = configure(shell.root, "mistaken", "-DSCENEGRAPH_LUA=lau")
    assert.equal(1, result.status)
    assert.contains('SCENEGRAPH_LUA is "lau"', result.stderr)
  end)
end)
