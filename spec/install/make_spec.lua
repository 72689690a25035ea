local installed = require("spec.install.installed")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

describe("make", function()
  local QUICK = "make V=1 CFLAGS=-O0 LTO= "
  local checkout

  local function run(command)
    return shell.output(command, { cwd = checkout.root, env = installed.environment() })
  end

  setup(function()
    checkout = temp.folder()
    installed.copy_checkout(checkout.root)
    checkout:write("scripts/deps", "#!/bin/sh\nexit 1\n")
    checkout:write("src/maths/extra.h", "extern int extra;\n")
    checkout:write("src/maths/extra.c", '#include "maths/extra.h"\nint extra;\n')
  end)

  teardown(function()
    checkout:remove()
  end)

  it("installs nothing, and writes under build/ alone", function()
    local list = "find . -path ./build -prune -o -print"
    local before = run(list)
    run(QUICK)
    assert.equal(before, run(list))
  end)

  it("has nothing to do a second time", function()
    run(QUICK)
    assert.not_contains("build/", run(QUICK))
  end)

  it("recompiles what includes a changed header, and no more", function()
    run(QUICK .. "&& touch src/maths/extra.h")
    local _, compiled = run(QUICK):gsub(" %-c ", "")
    assert.equal(1, compiled)
  end)

  it("drops a deleted file from the module", function()
    run(QUICK)
    assert.contains(" extra\n", run("nm build/scenegraph.so"))
    run("rm src/maths/extra.? && " .. QUICK)
    assert.not_contains(" extra\n", run("nm build/scenegraph.so"))
  end)

  it("recompiles for new flags, which cannot turn contraction on", function()
    run(QUICK)
    local flags = "CFLAGS='-O0 -ffp-contract=fast' LTO= "
    local command = run("make V=1 " .. flags .. "build/src/maths/quat.o")
    assert.equal("off", command:match(".*%-ffp%-contract=(%l+)"))
  end)

  it("builds without Recast, and says so at the first question", function()
    run(QUICK .. "RECAST_LIBS= module")
    assert.not_contains("Recast", run("readelf -d build/scenegraph.so"))
    checkout:write(
      "ask.lua",
      [[local sg = require("scenegraph")
        local navigation = sg.navigation_component()
        sg.world():Spawn { Components = { navigation } }
        print(pcall(navigation.Prepare, navigation))]]
    )
    assert.contains("needs Recast", run("LUA_CPATH='build/?.so' " .. shell.lua .. " ask.lua"))
  end)

  it("builds without libedit, and with a compiler that cannot link with -flto", function()
    checkout:write("plain-cc", '#!/bin/sh\ncase "$*" in *-flto*) exit 1 ;; esac\nexec cc "$@"\n')
    run("chmod +x plain-cc && make CC=./plain-cc CFLAGS=-O0 EDIT_LIBS=")
    assert.not_contains("libedit", run("readelf -d build/scenegraph/lineedit.so"))
    assert.contains("42", run("echo '6 * 7' | scripts/scenegraph"))
  end)
end)
