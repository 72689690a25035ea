-- The core stays sound through rewinds. spec/persist/snapshot/replay_spec.lua has the same game.
local arena = require("spec.persist.snapshot.arena")
local host = require("host")
local random = require("spec.support.random")

local tests = {}

function tests.a_rewound_world_is_sound()
  for seed = 101, 100 + host.length(2, 300) do
    arena.rewind_at_random(seed, host.length(80, 400), random.new(seed), host.validate)
  end
end

return tests
