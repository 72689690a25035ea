local luas = require("spec.luas.luas")
local scoped = require("spec.support.scoped")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

-- Runs a copy of the game in a small window, with one of this folder's scripts at the keys. The
-- pictures that it takes stay in build/game.
local function play(script, model)
  local home = scoped(temp.folder())
  local game, pictures = home:path("game"), shell.build .. "/game"
  shell.output({ "mkdir", "-p", pictures })
  shell.output({ "cp", "-r", "scripts/examples/love", game })
  shell.output({ "cp", "spec/game/pilot.lua", "spec/game/route.lua", game })
  shell.output({ "cp", "spec/game/" .. script .. ".lua", game })
  home:write("game/main.lua", home:read("game/main.lua") .. 'require "pilot"\n')
  home:write("game/conf.lua", (home:read("game/conf.lua"):gsub("1120, 630", "480, 270")))
  return shell.run({ "timeout", "300", "xvfb-run", "-a", "love", game, model }, {
    env = {
      LUA_CPATH = luas.luajit.build .. "/?.so",
      LUA_PATH = false,
      HOME = home.root,
      XDG_DATA_HOME = false,
      XDG_RUNTIME_DIR = home.root,
      PILOT_SCRIPT = script,
      PILOT_PICTURES = pictures,
    },
  })
end

local function assert_prints(expected, result)
  assert(result.status == 0, result.stdout .. result.stderr)
  assert.equal(expected, result.stdout)
end

describe("the game in LÖVE", function()
  it("can be won by its keys, after being caught, rewound, saved and resumed", function()
    assert_prints("won\t5\n", play("playthrough"))
  end)

  it("goes on the same, to the bit, after being resumed or rewound at any moment", function()
    assert_prints("resuming\tcaught\nrewinding\tcaught\n", play("moments"))
  end)

  it("draws textures, skins, morphs, instances and shadows", function()
    assert_prints("drawn\n", play("pictures"))
  end)

  it("frees the textures of closed worlds, and skips one that it cannot decode", function()
    assert_prints("kept\t0\n", play("textures"))
  end)

  it("shows a file that is named on the command line", function()
    assert_prints("drawn\n", play("fox", shared.path("gltf/Fox.glb")))
  end)

  it("says what is wrong with a file that it cannot show", function()
    local result = play("fox", "absent.glb")
    assert.equal(1, result.status)
    assert.contains("absent.glb: cannot open", result.stdout .. result.stderr)
  end)
end)
