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
end)
