-- Short ways to build a level of boxes, and to walk on it.
local sg = require("scenegraph")

local level = {}

function level.box(parent, min, max)
  local low, high = sg.vector3(min), sg.vector3(max)
  return parent.World:Spawn {
    Parent = parent,
    Translation = (low + high) / 2,
    Components = { sg.collider_component { Size = high - low } },
  }
end

-- A floor, and a wall across it at z = 2. The wall has a door at x = 0, and a gap at its left end.
function level.house(options)
  local world, navigation = sg.world(options), sg.navigation_component()
  local top = world:Spawn { Name = "House", Components = { navigation } }
  level.box(top, { -10, -1, -10 }, { 10, 0, 10 })
  level.box(top, { -10, 0, 2 }, { -1, 3, 2.4 })
  level.box(top, { 1, 0, 2 }, { 7, 3, 2.4 })
  return world, navigation, level.box(top, { -1, 0, 2 }, { 1, 3, 2.4 })
end

function level.walker(world, place, parent)
  local body = sg.character_component()
  world:Spawn { Name = "Walker", Parent = parent, Translation = place, Components = { body } }
  return body
end

function level.length(path)
  local length = 0
  for i = 2, #path do
    length = length + sg.Distance(path[i - 1], path[i])
  end
  return length
end

-- Ticks until the walk is done. Returns what Await gave, and the seconds that it took.
function level.finish(world, walk, dt)
  local start, arrived = world.Time, nil
  sg.Start(world, function()
    arrived = walk:Await()
  end)
  while arrived == nil do
    assert(world.Time < start + 100, "the walk does not end")
    world:Tick(dt)
  end
  return arrived, world.Time - start
end

-- Whether this build has Recast.
level.has_recast = pcall(function()
  select(2, level.house()):GetNearest({ 0, 0, 0 })
end)

-- busted's `describe`, or its `pending` in a build without Recast.
function level.describe(describe, pending)
  return level.has_recast and describe or pending
end

return level
