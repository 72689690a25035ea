-- The game without LÖVE, for the viewer. The guards patrol, and then they chase the hero
-- round a hedge and into the tower, whose door opens meanwhile.
--   scenegraph view scripts/examples/love/scene.lua --ticks 900 -o moonlight.html
local sg = require "scenegraph"

local level = require "level"

local FOLDER = arg[0]:match("^.*[/\\]") or ""
local ROUTE = { { -8, 0, 8.5 }, { -8.5, 0, 13 }, { 2, 0, 14 }, { 0, 0, 25 }, { -2.5, 0, 27 } }

---@param path string
---@return string
local function read(path)
  local file = assert(io.open(FOLDER .. path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local world = level.new(read)
local cast = level.cast(world)
cast.Hero.OnPrePhysics = function() end -- the task below steers, in place of the keys

sg.Start(world, function()
  sg.Sleep(5)
  for _ = 1, 4 do
    cast.Score:Take()
  end
  cast.Guards[1].Alarmed = true
  for _, place in ipairs(ROUTE) do
    cast.Hero.Body:GoTo(place, { Speed = cast.Hero.RunSpeed, Within = 0.5 }):Await()
  end
end)

return world
