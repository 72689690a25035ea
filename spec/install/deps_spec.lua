local scoped = require("spec.support.scoped")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

-- Runs scripts/deps on a machine whose only programs are `programs`: shell scripts, by name.
local function deps(job, programs)
  local machine = scoped(temp.folder())
  programs.dirname = 'echo "${1%/*}"'
  programs.env = 'shift; "$@"'
  for name, script in pairs(programs) do
    shell.output({ "chmod", "+x", machine:write(name, "#!/bin/sh\n" .. script) })
  end
  return shell.run({ "scripts/deps", job }, { env = { PATH = machine.root, CC = false } })
end

local function all_but_jansson(programs)
  programs.cc, programs.objcopy, programs["lua5.4"] = "", "", ""
  programs["pkg-config"] = '[ "$1" != jansson ]'
  return programs
end

local APT = 'echo "apt-get $*"'

describe("scripts/deps", function()
  it("is silent when all is there", function()
    assert.same({ status = 0, stdout = "", stderr = "" }, shell.run("scripts/deps test"))
  end)

  it("says what is missing, updates, and installs just that", function()
    local result = deps("build", all_but_jansson({ id = "echo 0", ["apt-get"] = APT }))
    assert.equal(0, result.status)
    local said, update, install = result.stdout:match("^(.-)\n(.-)\n(.-)\n$")
    assert.equal("deps: installing libjansson-dev", said)
    assert.matches("^apt%-get update", update)
    assert.equal("apt-get install libjansson-dev", (install:gsub(" %-%S+", "")))
  end)

  it("needs no pkg-config to see what a bare machine lacks", function()
    local result = deps("test", { id = "echo 0", ["apt-get"] = APT })
    assert.contains({ " gcc ", " pkg-config ", " liblua5.4-dev ", " lua-busted" }, result.stdout)
    assert.not_contains("npm", result.stdout)
  end)

  it("gives the rock every optional library, such as the live viewer's", function()
    local result = deps("rock", { id = "echo 0", ["apt-get"] = APT })
    local optional = { "libedit", "libmicrohttpd", "libmeshoptimizer", "libdraco", "librecast" }
    assert.contains(optional, result.stdout)
  end)

  it("goes through sudo for an ordinary user", function()
    local programs = { id = "echo 1000", ["apt-get"] = APT, sudo = 'printf "sudo "; "$@"' }
    local result = deps("build", all_but_jansson(programs))
    assert.contains({ "sudo apt-get update", "sudo apt-get install" }, result.stdout)
  end)

  for situation, programs in pairs({
    ["without sudo"] = { id = "echo 1000", ["apt-get"] = APT },
    ["without apt-get"] = { id = "echo 0" },
  }) do
    it("names the packages and fails " .. situation, function()
      local result = deps("build", all_but_jansson(programs))
      assert.same({ 1, "" }, { result.status, result.stdout })
      assert.contains("libjansson-dev", result.stderr)
    end)
  end

  it("fails when apt-get does", function()
    local result = deps("build", all_but_jansson({ id = "echo 0", ["apt-get"] = "exit 100" }))
    assert.equal(100, result.status)
  end)

  it("takes a package by its name", function()
    local programs = { id = "echo 0", ["apt-get"] = APT, grep = "read -r line" }
    assert.contains("deps: installing xvfb\n", deps("debian:xvfb", programs).stdout)
    programs["dpkg-query"] = "echo install ok installed"
    assert.same({ status = 0, stdout = "", stderr = "" }, deps("debian:xvfb", programs))
  end)

  it("refuses a job that it does not know", function()
    local result = deps("tset", {})
    assert.equal(1, result.status)
    assert.contains("tset", result.stderr)
  end)
end)
