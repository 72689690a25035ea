local command = require("spec.support.command")
local scoped = require("spec.support.scoped")
local shell = require("spec.support.shell")

-- Starts the prompt with a job that counts its turns, and says or runs what it is told to.
local WITH_A_JOB = [[
local loop = require "scenegraph.cli.repl.loop"
package.loaded["scenegraph.cli.repl.loop"] = function(options)
  turns = 0
  loop(options, function(world)
    local function idle()
      turns = turns + 1
      if errand and turns > errand.turn then
        local run = errand.run
        errand = nil
        run()
      end
      return 0.002
    end
    return { idle = idle, close = function() print("closed", world:Stats().Entities) end }
  end)
end
function soon(run) errand = { turn = turns + 20, run = run } end
]]

describe("a job beside the prompt", function()
  it("goes on while a pipe holds half a line, and is closed at the end", function()
    local folder = scoped(command.scene(""))
    local writer = [[echo 'soon(function() io.open("done", "w"):close() end)'; printf '6 *'
      timeout 60 sh -c 'until test -f done; do sleep 0.01; done' && printf ' 7\r\n1 + 1']]
    local line = ("{ %s; } | %s"):format(writer, command.line({}, WITH_A_JOB))
    assert.equal("42\n2\nclosed\t0\n", shell.output(line, { cwd = folder.root }))
  end)

  for name, prelude in pairs {
    ["as built"] = WITH_A_JOB,
    ["without libedit"] = "require('scenegraph.lineedit').new_editor = nil;" .. WITH_A_JOB,
  } do
    it("prints, fails and is interrupted without harm to the prompt, " .. name, function()
      local options = { prelude = prelude }
      local terminal = scoped(command.terminal(scoped(command.scene("")), {}, options))
      terminal:expect("\n> ")
      terminal:type("soon(function() print(6 * 7); error('bang' .. 1) end)\r#'é' *")
      terminal:expect("42\n")
      terminal:expect("bang1\n> ")
      terminal:type(" 100\r")
      terminal:expect("200\n> ")
      terminal:type("soon(function() print(7 * 7); while true do end end)\r")
      terminal:expect("49\n")
      terminal:type("\3")
      terminal:expect("> ")
      terminal:type("soon(function() print(8 * 8) end)\r")
      terminal:expect("64\n> ")
      terminal:type("\4")
      terminal:expect("closed")
      assert.equal(0, terminal:wait())
    end)
  end
end)
