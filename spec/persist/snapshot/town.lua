-- A game of doors, lifts and fifty walkers, in the form of arena.lua.
local level = require("spec.api.navigation.level")
local sg = require("scenegraph")

local town = { is_available = level.has_recast }

local mayor = sg.component:Extend("mayor")
local citizen = sg.component:Extend("citizen", { Arrivals = 0, Failures = 0 })
town.classes = { mayor, citizen }

function citizen:OnBeginSimulation()
  sg.StartRoutine(self, "Leave")
end

function citizen:Leave()
  local world = self.Entity.World
  local others = self.Entity:GetParent():FindDescendantEntitiesWithComponent(citizen)
  local target = world:Random(4) == 1 and others[world:Random(#others)]
    or self.Navigation:GetRandomPoint(self.Entity, 6)
  local body = self.Entity:GetComponent(sg.character_component)
  self.Walk = body:GoTo(target or { 0, 0, 0 }, { Speed = 3 + 3 * world:Random(), Within = 0.5 })
  return self.Walk, "Stop"
end

function citizen:Stop(arrived)
  local count = arrived and "Arrivals" or "Failures"
  self[count] = self[count] + 1
  return self.Entity.World:Random() / 4, "Leave"
end

function mayor:OnBeginSimulation()
  sg.Every(self, 0.3, "Meddle")
end

function mayor:Meddle()
  local world = self.Entity.World
  local door, lift = self.Doors[world:Random(2)], self.Lifts[world:Random(2)]
  door:Tween({ Y = world:Random(2) == 1 and 1.5 or 4 }, 0.25)
  lift:Tween({ Y = world:Random() - 0.4 }, 1)
end

function town.new(seed)
  local world, navigation = sg.world { Seed = seed }, sg.navigation_component()
  local top = world:Spawn { Name = "Town", Components = { navigation } }
  level.box(top, { -11, -1, -9 }, { 11, 0, 9 })
  for _, wall in ipairs { { -11, -6 }, { -4, 4 }, { 6, 11 } } do
    level.box(top, { wall[1], 0, -0.2 }, { wall[2], 3, 0.2 })
  end
  local boss = mayor { Doors = {}, Lifts = {} }
  for i, x in ipairs { -5, 5 } do
    boss.Doors[i] = level.box(top, { x - 1, 0, -0.2 }, { x + 1, 3, 0.2 })
    boss.Lifts[i] = level.box(top, { x - 1.5, -1, x - 1.5 }, { x + 1.5, 0, x + 1.5 })
  end
  top:AddComponents { boss }
  for i = 0, 49 do
    local place = { i % 10 * 2 - 9, 0, math.floor(i / 10) * 3 - 7 }
    level.walker(world, place, top).Entity:AddComponents { citizen { Navigation = navigation } }
  end
  return world
end

-- Plays one frame, and returns all that a script can then see, exactly.
function town.frame(world)
  world:Tick(1 / 30)
  local lines = {}
  for i, one in ipairs(world:GetSimulationEntity():FindDescendantComponents(citizen)) do
    lines[i] = ("%d arrivals, %d failures, %s "):format(
      one.Arrivals,
      one.Failures,
      tostring(one.Walk.Done)
    ) .. ("%a "):rep(7):format(one.Entity.GlobalTransform:Unpack())
  end
  return table.concat(lines, "\n")
end

return town
