local file = require("pl.file")
local play = require("spec.support.whole_game")
local shell = require("spec.support.shell")
local wine = require("spec.windows.wine")

describe("on Windows, the bits of Linux come from", function()
  setup(wine.start)
  teardown(wine.stop)

  it("the game in C", function()
    local program = wine.BUILD .. "/game.exe"
    shell.output({
      "x86_64-w64-mingw32-gcc",
      "-Isrc",
      "-Itests",
      "-Dsetenv(name,value,replace)=_putenv_s(name,value)",
      "-o",
      program,
      "tests/programs/game/level.c",
      "tests/programs/game/main.c",
      "tests/programs/game/play.c",
      "tests/support/kernels.c",
      "tests/support/random.c",
      wine.BUILD .. "/scenegraph.dll.a",
    })
    local transcript = assert(file.read(shell.build .. "/players/transcript"))
    assert.matches("^tick", transcript)
    assert.equal(transcript, wine.output({ program }))
  end)

  it("the game in Lua", function()
    local code = 'io.write(require("spec.support.whole_game")("docs", true))'
    assert.equal(play("docs"), wine.lua({ "-e", code }))
  end)
end)
