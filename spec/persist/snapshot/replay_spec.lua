local arena = require("spec.persist.snapshot.arena")
local random = require("spec.support.random")
local sg = require("scenegraph")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

local FRAMES = 120
local SEEDS = tonumber(os.getenv("REPLAY_SEEDS")) or 3

describe("a game that uses everything", function()
  it("matches the straight run, however it is rewound", function()
    for seed = 1, SEEDS do
      local rewinds = 0
      local frames = arena.rewind_at_random(seed, FRAMES, random.new(seed), function(world)
        rewinds = rewinds + 1
        world:UpdateLocalToWorld { Alpha = 0.5 }
      end)
      assert.is_true(rewinds > 8)
      assert.contains("FighterFighter", table.concat(frames))
    end
  end)

  it("matches it when it is saved and resumed again and again", function()
    local files = { ["docs/door.gltf"] = assert(utils.readfile("docs/door.gltf")) }
    local function read(path)
      return files[path:match("docs/.*") or path]
    end
    local function write(path, bytes)
      files[path] = bytes
    end
    for seed = 1, SEEDS do
      local straight, world = arena.new(seed, "docs/door.gltf"), arena.new(seed, "docs/door.gltf")
      for frame = 1, 2 * FRAMES do
        assert.equal(arena.frame(straight), arena.frame(world))
        if frame % 7 == 0 then
          assert(world:Save("game.glb", { Resume = true, Write = write }))
          world = sg.world { Interpolate = true }
          assert(world:Load("game.glb", { Resume = true, Classes = arena.classes, Read = read }))
        end
      end
    end
  end)

  it("matches it when it is saved and resumed in another process", function()
    local folder = temp.folder()
    finally(function()
      folder:remove()
    end)
    local door = folder:write("door.gltf", assert(utils.readfile("docs/door.gltf")))
    for seed = 1, SEEDS do
      local world, file = arena.new(seed, door), folder:path(seed .. ".glb")
      for _ = 1, random.new(seed):integer(30, FRAMES) do
        arena.frame(world)
      end
      assert(world:Save(file, { Resume = true }))
      local straight = {}
      for frame = 1, FRAMES do
        straight[frame] = arena.frame(world)
      end
      local script = ([[
        local arena, world = require("spec.persist.snapshot.arena"), require("scenegraph").world()
        assert(world:Load(%q, { Resume = true, Classes = arena.classes }))
        for _ = 1, %d do io.write(arena.frame(world)) end]]):format(file, FRAMES)
      assert.equal(table.concat(straight), shell.output { shell.lua, "-e", script })
    end
  end)
end)
