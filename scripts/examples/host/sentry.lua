-- The example host's gameplay: a tower that tracks the player, whom the host moves from C.
local sg = require("scenegraph")

local world = sg.world()
local player = world:Spawn({ Name = "Player", Translation = { 10, 0, 0 } })

local sentry = sg.component:Extend("sentry", { Range = 5 })

function sentry:OnSimulate()
  while self.Entity:DistanceTo(player) > self.Range do
    sg.NextTick()
  end
  print(("script: the player came in range at x %.1f"):format(player.GlobalPosition.X))
  while true do
    self.Entity:LookAt(player)
    sg.NextTick()
  end
end

world:Spawn({
  Name = "Tower",
  Translation = { 0, 0, 4 },
  Components = { sentry({}) },
  Children = { { Name = "Muzzle", Translation = { Forward = 1 } } },
})

return world
