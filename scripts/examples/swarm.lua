-- A swarm of 50,000 bees in five flocks, each after its own lure. No bee has a hook: one group call
-- steers ten thousand of them.
local sg = require "scenegraph"

local world = sg.world()
local FLOCKS, BEES_PER_FLOCK = 5, 10000
local UP = sg.vector3 { Up = 1 }

local function cube(size)
  local corner = sg.vector3(size, size, size) / 2
  return sg.mesh_component { Bounds = { Min = -corner, Max = corner } }
end

local lure = sg.component:Extend("lure", { TurnRate = 0.4, BeeSpeed = 12 })

function lure:OnPrePhysics(dt)
  self.Entity:RotateAround(sg.vector3(), UP, self.TurnRate * dt)
  self.Bees:LookAt(self.Entity)
  self.Bees:MoveForward(self.BeeSpeed * dt)
end

math.randomseed(1)
local function scatter()
  return (math.random() - 0.5) * 200
end

local model = world:entity { Name = "Bee", Components = { cube(0.3) } }

for flock = 1, FLOCKS do
  local hive, bees = world:Spawn { Name = "Flock" .. flock }, world:Group {}
  for _ = 1, BEES_PER_FLOCK do
    bees:Add(model:Clone { Parent = hive, Translation = { scatter(), scatter(), scatter() } })
  end
  local heading = sg.MakeRotationDegrees(UP, 360 * flock / FLOCKS)
  world:Spawn {
    Name = "Lure" .. flock,
    Translation = sg.vector3 { Forward = 50 } * heading,
    Components = { lure { Bees = bees }, cube(3) },
  }
end

model:Destroy()

return world
