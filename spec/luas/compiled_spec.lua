local luas = require("spec.luas.luas")
local shell = require("spec.support.shell")

local function luajit(...)
  return shell.output(luas.words(luas.luajit, { ... }))
end

local IS_COMPILED = 'debug.getinfo(require("scenegraph").vector3).what == "Lua"'

describe("the path that LuaJIT compiles", function()
  it("takes the usual arguments, and gives the ordinary binding's bits and errors", function()
    local pattern = "^(.*)\nordinary: ([^\n]*)"
    local expected, all = luajit("spec/luas/hot_calls.lua", "ordinary"):match(pattern)
    local printed, missed = luajit("spec/luas/hot_calls.lua", "compiled"):match(pattern)
    assert.contains("$E:MoveForward($N)", all)
    assert.equal("", missed)
    assert.contains("call:1: MoveForward on 'e1': distance must be", expected)
    local next_line = printed:gmatch("[^\n]+")
    for line in expected:gmatch("[^\n]+") do
      assert.equal(line, next_line())
    end
  end)

  it("makes one loop of a tick's hooks, and goes on after one fails", function()
    local printed = luajit(
      "-e",
      [[
      local sg, util = require("scenegraph"), require("jit.util")
      local world, calls, failures = sg.world(), 0, {}
      local walker = sg.component:Extend("walker")
      function walker:OnPrePhysics(dt)
        calls = calls + 1
        self.Entity:MoveForward(calls == 900 and "far" or dt)
      end
      function world.OnError(message) failures[#failures + 1] = message end
      for i = 1, 1000 do world:Spawn { Name = "w" .. i, Components = { walker {} } } end
      jit.flush()
      world:Tick(0.5)
      local loops = 0
      for trace = 1, 20 do
        loops = loops + ((util.traceinfo(trace) or {}).linktype == "loop" and 1 or 0)
      end
      print(loops > 0, calls, #failures, world:Find("w1000").LocalPosition.Z, failures[1])]]
    )
    assert.contains("true\t1000\t1\t0.5\t", printed)
    assert.contains("(in OnPrePhysics of walker on 'w900')", printed)
  end)

  it("keeps values right when finalizers make calls in the middle of others", function()
    local printed = luajit(
      "-e",
      [[
      local sg = require("scenegraph")
      local world, wrong, finalized = sg.world(), 0, 0
      local e, other, model = world:Spawn {}, world:Spawn {}, newproxy(true)
      getmetatable(model).__gc = function()
        finalized = finalized + 1
        for _ = 1, finalized % 300 do other.LocalPosition = -sg.vector3(other:GetUp()) end
      end
      for i = 1, 100000 do
        if i % 50 == 0 then newproxy(model) end
        local v = sg.vector3(i, 1, 2) * 2
        e.LocalPosition = v
        local x, y = e:GetGlobalPosition()
        if x ~= 2 * i or y ~= 2 or v.X ~= x then wrong = wrong + 1 end
      end
      print(wrong, finalized > 1000)]]
    )
    assert.contains("0\ttrue", printed)
  end)

  it("gives a script no way to the FFI", function()
    local printed = luajit(
      "-e",
      [[
      local sg = require("scenegraph")
      local v = sg.vector3(1, 2, 3) * 2
      print(package.loaded.ffi, ffi, next(getfenv(sg.vector3)), type(v), getmetatable(v))]]
    )
    assert.contains("nil\tnil\tnil\tuserdata\tvector3", printed)
  end)

  it("shares the FFI with a game, whichever opens it first", function()
    local use = 'local box = require("ffi").new("int[1]", 7);'
    local open = "local compiled = " .. IS_COMPILED .. ";"
    local check = 'print(compiled, box[0], require("scenegraph").vector3(3, 4, 0):Length())'
    assert.contains("true\t7\t5", luajit("-e", use .. open .. check))
    assert.contains("true\t7\t5", luajit("-e", open .. use .. check))
  end)

  it("is left out without the compiler or the real FFI", function()
    for _, prelude in ipairs {
      "jit.off()",
      "package.preload.ffi = nil",
      "package.preload.ffi = error",
      "package.loaded.ffi = { cast = function() os.exit(1) end }",
    } do
      assert.contains("false", luajit("-e", prelude .. "; print(" .. IS_COMPILED .. ")"), prelude)
    end
  end)
end)
