local arena = require("spec.persist.snapshot.arena")
local random = require("spec.support.random")
local sg = require("scenegraph")
local town = require("spec.persist.snapshot.town")

local FRAMES = 75
local SEEDS = tonumber(os.getenv("REPLAY_SEEDS")) or 1

local describe = town.is_available and describe or pending

describe("a game with doors, lifts and fifty walkers", function()
  it("matches the straight run, however it is rewound and whatever tiles are built", function()
    for seed = 1, SEEDS do
      local rng = random.new(seed)
      local frames = arena.rewind_at_random(seed, FRAMES, rng, function(world)
        local navigation = world:Find("Town"):GetComponent(sg.navigation_component)
        if rng:chance(0.3) then
          navigation:Prepare()
        elseif rng:chance(0.5) then -- a question about another cell size drops every tile
          navigation.CellSize = 1
          navigation:GetNearest({ 0, 0, 0 })
          navigation.CellSize = nil
        end
      end, town)
      assert.contains({ "2 arrivals", "1 failures" }, frames[FRAMES])
    end
  end)

  it("matches it when it is saved and resumed again and again", function()
    local bytes
    local function read()
      return bytes
    end
    local function write(_, written)
      bytes = written
    end
    for seed = 1, SEEDS do
      local straight, world = town.new(seed), town.new(seed)
      for frame = 1, FRAMES do
        assert.equal(town.frame(straight), town.frame(world))
        if frame % 16 == 0 then
          assert(world:Save("town.glb", { Resume = true, Write = write }))
          world = sg.world()
          assert(world:Load("town.glb", { Resume = true, Classes = town.classes, Read = read }))
        end
      end
    end
  end)
end)
