-- .ci/run, in an empty checkout whose `make` only notes how it was called.
local path = require("pl.path")
local scoped = require("spec.support.scoped")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

-- Three targets skip the same two tests, as the runs on each Lua do.
local MAKE = [[
#!/bin/sh
mkdir -p build
echo "$1 with CI=$CI" >>calls
case $1 in test | sanitize | coverage)
  [ -z "$SCENEGRAPH_SKIPPED" ] || printf 'fox_spec.lua\t%s\n' runs walks >>"$SCENEGRAPH_SKIPPED"
esac
[ "$1" != "$FAILING" ]
]]

describe(".ci/run", function()
  local folder

  local function run(ci, failing)
    local env = { CI = ci, FAILING = failing or false, SCENEGRAPH_SKIPPED = false }
    env.PATH = folder:path("bin") .. ":" .. os.getenv("PATH")
    return shell.run({ "bash", folder:path("checkout/.ci/run") }, { env = env })
  end

  before_each(function()
    folder = scoped(temp.folder())
    folder:write("checkout/.ci/run", assert(utils.readfile(".ci/run")))
    local make, deps = folder:write("bin/make", MAKE), folder:write("checkout/scripts/deps", "")
    shell.output({ "chmod", "+x", make, deps })
  end)

  it("passes without ../shared, and ends by saying what it skipped", function()
    local result = run(false)
    assert.equal(0, result.status, result.stderr)
    local ending = result.stdout:match("All checks passed.*")
    assert.contains({ "../shared is absent", "  2 of the tests in fox_spec.lua\n" }, ending)
    assert.contains("test-tools with CI=true", folder:read("checkout/calls"))
  end)

  it("still fails without ../shared if a check does", function()
    local result = run(false, "test-tools")
    assert.equal(1, result.status)
    assert.contains({ "These failed:\nmake test-tools\n", "../shared is absent" }, result.stdout)
  end)

  it("fails at once without ../shared if the caller has set CI", function()
    local result = run("true")
    assert.equal(1, result.status)
    assert.contains({ "CI is set", "../shared" }, result.stderr)
    assert.is_false(path.exists(folder:path("checkout/calls")))
  end)

  it("lets no test be skipped where ../shared exists", function()
    folder:write("shared/README", "")
    local result = run(false)
    assert.equal(0, result.status, result.stderr)
    assert.contains("test with CI=true", folder:read("checkout/calls"))
    assert.is_false(path.exists(folder:path("checkout/build/skipped.txt")))
    assert.not_contains("skipped", result.stdout)
  end)
end)
