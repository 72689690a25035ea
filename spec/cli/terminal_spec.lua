local command = require("spec.support.command")
local lineedit = require("scenegraph.lineedit")
local scoped = require("spec.support.scoped")
local system = require("system")

local CTRL_C, CTRL_D, UP, LEFT = "\3", "\4", "\27[A", "\27[D"
local WITHOUT_LIBEDIT = "require('scenegraph.lineedit').new_editor = nil"

-- Each hook counts its ticks, and hangs once when `hang` names it.
local SCENE = [[
counts = { before = 0, coroutine = 0, after = 0 }
local function work(name)
  counts[name] = counts[name] + 1
  if hang == name then
    hang = nil
    print("HANGING")
    while true do pcall(function() while true do world:Stats() end end) end
  end
end
local worker = sg.component:Extend("worker", {})
function worker:OnPrePhysics() work("before") end
function worker:OnSimulate() while true do sg.NextTick(); work("coroutine") end end
function worker:OnPostPhysics() work("after") end
world:Spawn{ Name = "Tank", Components = { worker{} }, Children = { { Name = "Turret" } } }]]

-- Types a line, and returns what came before the next prompt.
local function enter(terminal, line)
  terminal:type(line .. "\r")
  return terminal:expect("\n> ")
end

local function open(folder, options)
  local terminal = command.terminal(folder, { "scene.lua" }, options)
  terminal:expect("\n> ")
  return terminal
end

local function interrupt(terminal, line, cue)
  terminal:type(line .. "\r")
  terminal:expect(cue)
  terminal:type(CTRL_C)
  return terminal:expect("\n> ")
end

for build, prelude in pairs { ["as built"] = "", ["without libedit"] = WITHOUT_LIBEDIT } do
  describe("the prompt on a terminal, " .. build .. ",", function()
    local options = { prelude = prelude }

    it("evaluates, continues lines, and leaves on Ctrl-D", function()
      local folder = scoped(command.scene(SCENE))
      local terminal = scoped(open(folder, options))
      terminal:type("6 *\r")
      terminal:expect("\n>> ")
      assert.contains("\n42\n", enter(terminal, "7"))
      assert.contains("\n2\n", enter(terminal, "#'é'"))
      terminal:type(CTRL_D)
      assert.equal(0, terminal:wait())
    end)

    it("drops the input on Ctrl-C, however often", function()
      local folder = scoped(command.scene(SCENE))
      local terminal = scoped(open(folder, options))
      terminal:type("do world:Close()\r")
      terminal:expect("\n>> ")
      for _ = 1, 5 do
        terminal:type("world:Close()" .. CTRL_C)
        terminal:expect("\n> ")
      end
      assert.contains("\nTank\n", enter(terminal, 'world:Find("Tank").Name'))
    end)

    it("stops any loop on Ctrl-C", function()
      local folder = scoped(command.scene(SCENE))
      local terminal = scoped(open(folder, options))
      for _, loop in ipairs {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "coroutine.wrap(function() while true do end end)()",
      } do
        assert.contains("interrupted", interrupt(terminal, "print(6 * 7); " .. loop, "42\n"))
      end
      assert.contains("\nTank\n", enter(terminal, 'world:Find("Tank").Name'))
    end)

    it("lets the tick finish on Ctrl-C", function()
      local folder = scoped(command.scene(SCENE))
      local terminal = scoped(open(folder, options))
      enter(terminal, "world.OnError = function() end")
      for _ = 1, 10 do
        local said = interrupt(terminal, "print(6 * 7); while true do world:Tick() end", "42\n")
        assert.contains("interrupted", said)
      end
      enter(terminal, "world:Tick()")
      local check = "counts.before == counts.coroutine, counts.coroutine == counts.after"
      assert.contains("\ntrue\ttrue\n", enter(terminal, check))
    end)

    it("survives Ctrl-C again and again while it waits for a tick", function()
      local folder = scoped(command.scene(SCENE))
      local terminal = scoped(open(folder, options))
      terminal:type("hang = 'before'; world:Tick()\r")
      terminal:expect("HANGING\n")
      for _ = 1, 30 do
        terminal:type(CTRL_C)
        system.sleep(0.02)
      end
      terminal:expect("interrupted")
      terminal:expect("\n> ")
      terminal:type("world:Tick(); return counts\r")
      terminal:expect("{ after = 2, before = 2, coroutine = 2 }")
      terminal:type("exit\r")
      assert.equal(0, terminal:wait())
    end)

    it("breaks a hook that hangs, and spares the others", function()
      local folder = scoped(command.scene(SCENE))
      local terminal = scoped(open(folder, options))
      for _, hook in ipairs { "before", "coroutine" } do
        local said = interrupt(terminal, ("hang = %q; world:Tick()"):format(hook), "HANGING\n")
        assert.contains("interrupted", said)
      end
      local counts = enter(terminal, "world:Tick(); return counts")
      assert.contains("{ after = 3, before = 3, coroutine = 2 }", counts)
    end)
  end)
end

local with_libedit = lineedit.new_editor and describe or pending
with_libedit("the line editor", function()
  it("edits, and completes members and paths", function()
    local folder = scoped(command.scene(SCENE))
    local terminal = scoped(open(folder))
    assert.contains("\n42\n", enter(terminal, "2 * 1" .. LEFT .. "2"))
    assert.contains("\nTank.Turret\n", enter(terminal, 'worl\t:Find("T\t.\t").EntityP\t'))
    terminal:type("sg.Distance\t")
    terminal:expect("DistanceSquared")
    terminal:expect("> sg.Distance")
    assert.contains("\n" .. 5.0 .. "\n", enter(terminal, "({ 3, 4, 0 }, { 0, 0, 0 })"))
  end)

  it("moves by words, and types nothing of any special key", function()
    local terminal = scoped(open(scoped(command.scene(SCENE))))
    assert.contains("\n3\n", enter(terminal, "1+2\27[1;5D"))
    assert.contains("\n321\n", enter(terminal, "1 + 20\27[1;5D3\27[1;3C\27[1;5H\27[F"))
    for _, key in ipairs {
      "[1;2D",
      "[1;6C",
      "[5~",
      "[6;5~",
      "[2~",
      "[15~",
      "OP",
      "[Z",
      "[200~",
      "Od",
    } do
      assert.contains("\n3\n", enter(terminal, "1+2\27" .. key))
    end
  end)

  it("keeps its history for the next time", function()
    local folder = scoped(command.scene(SCENE))
    local first = scoped(open(folder))
    enter(first, "'é\\t' .. 6 * 7")
    first:type(CTRL_D)
    first:wait()
    local terminal = scoped(open(folder))
    assert.contains("\né\t42\n", enter(terminal, UP))
  end)
end)

describe("on a terminal, the command", function()
  local function screen_of(folder, arguments, env)
    local terminal = scoped(command.terminal(folder, arguments, { env = env }))
    terminal:wait()
    return terminal:raw()
  end

  it("uses colour, unless NO_COLOR or the terminal forbids it", function()
    local folder = scoped(command.scene(SCENE))
    for _, arguments in ipairs { { "tree", "scene.lua" }, { "run", "missing.lua" } } do
      assert.contains("\27[0m", screen_of(folder, arguments))
      assert.not_contains("\27", screen_of(folder, arguments, "NO_COLOR=1"))
      assert.not_contains("\27", screen_of(folder, arguments, "TERM=dumb"))
    end
    assert.not_contains("\27", screen_of(folder, { "tree", "scene.lua", "--json" }))
  end)

  it("shows the progress of a long run, which Ctrl-C ends", function()
    local folder = scoped(command.scene(SCENE))
    local terminal = scoped(command.terminal(folder, { "run", "scene.lua", "--ticks", "1e12" }))
    terminal:expect("of 1000000000000")
    terminal:type(CTRL_C)
    assert.equal(130, terminal:wait())
  end)

  it("sums up a run", function()
    local folder = scoped(command.scene(SCENE))
    assert.contains({ "300 ticks", "2 entities" }, screen_of(folder, { "run", "scene.lua" }))
  end)
end)
