-- Crates on love.physics. A game would call world:Advance in love.update, and draw.
local sg = require "scenegraph"

love.physics.setMeter(1)
local world = sg.world()
require "physics"(world, -10)

local function spawn(height, size, data)
  local box = sg.collider_component { Size = size }
  return world:Spawn { Translation = { Y = height }, Components = { box }, Data = data }, box
end

local function play(seconds, what, crate)
  for _ = 1, seconds * 60 do
    world:Tick()
  end
  print(("%s: %.1f"):format(what, crate.GlobalPosition.Y))
end

spawn(-0.5, { 20, 1, 1 }) -- the floor
local _, shelf = spawn(4.5, { 4, 1, 1 })
local crate = spawn(7, 1, { Motion = {} })
play(2, "on the shelf", crate)

shelf:RemoveFromEntity()
play(0.5, "the shelf's collider removed", crate)

local falling = world:Snapshot()
crate.Enabled = false
play(2, "pooled in mid-air", crate)

world:Restore(falling)
play(0.25, "rewound, and still falling", crate)
play(2, "landed", crate)
love.event.quit()
