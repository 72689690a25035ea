local luas = require("spec.luas.luas")
local scoped = require("spec.support.scoped")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

describe("LÖVE", function()
  it("loads the module, ticks its components, and draws where they moved", function()
    local home = scoped(temp.folder()).root
    local env = { LUA_CPATH = luas.luajit.build .. "/?.so", HOME = home, XDG_RUNTIME_DIR = home }
    local printed = shell.output("timeout 120 xvfb-run -a love spec/luas/love", { env = env })
    assert.contains("LuaJIT\t20\t8\t4\t1\t0\n", printed)
  end)
end)
