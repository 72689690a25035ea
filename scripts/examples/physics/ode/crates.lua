-- Gameplay for host.c, which passes in a world that has physics. Nothing here knows of ODE.
local sg = require "scenegraph"
local world = ...

local function spawn(height, size, data)
  local box = sg.collider_component { Size = size }
  return world:Spawn { Translation = { Up = height }, Components = { box }, Data = data }, box
end

local function play(seconds, what, crate)
  for _ = 1, seconds * 60 do
    world:Tick()
  end
  print(("%s: %.1f"):format(what, crate.GlobalPosition.Up))
end

spawn(-0.5, { 20, 1, 20 }) -- the floor
local _, shelf = spawn(4.5, { 4, 1, 4 })
local lower = spawn(6, 1, { Motion = {} })
local upper = spawn(8, 1, { Motion = {} })
play(2, "stacked on the shelf", upper)

lower:Destroy()
play(2, "the lower one destroyed", upper)

shelf:RemoveFromEntity()
play(0.5, "the shelf's collider removed", upper)

local falling = world:Snapshot()
upper.Enabled = false
play(2, "pooled in mid-air", upper)

upper.Enabled, upper.Data.Motion = true, { 0, 10, 0 }
upper:SetGlobalPosition(3, 0.5, 0)
play(1, "thrown from the pool", upper)

upper:Destroy()
world:Tick()
world:Restore(falling)
play(0.25, "rewound, and still falling", upper)
play(2, "landed", upper)
