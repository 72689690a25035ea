-- A tank whose turret tracks a circling drone on its ring, and fires shells from a pool.
local sg = require "scenegraph"

local world = sg.world()

local function box(x, y, z)
  return sg.mesh_component {
    Bounds = { Min = { -x / 2, -y / 2, -z / 2 }, Max = { x / 2, y / 2, z / 2 } },
  }
end

local drone = sg.component:Extend("drone", { Hits = 0 })

function drone:OnPrePhysics(dt)
  self.Entity:RotateAround(sg.vector3(), sg.vector3 { Up = 1 }, 0.15 * dt)
end

function drone:OnReceive(event)
  if event == "hit" then
    self.Hits = self.Hits + 1
    print(("%5.2f s  the drone takes hit %d"):format(world.Time, self.Hits))
    return true
  end
end

-- A shell is parked while it is in the pool. Enabling it starts OnSimulate afresh.
local shell = sg.component:Extend("shell", { Speed = 40, Lifetime = 1.5 })

function shell:OnPrePhysics(dt)
  self.Entity:MoveForward(self.Speed * dt)
  if self.Entity:DistanceTo(self.Target) < 2 then
    self.Target:SendUp("hit")
    self.Entity.Enabled = false
  end
end

function shell:OnSimulate()
  sg.Sleep(self.Lifetime)
  self.Entity.Enabled = false
end

function shell:OnEndSimulation()
  table.insert(self.Pool.Data, self.Entity)
end

local turret = sg.component:Extend("turret", { TurnRate = math.rad(90), Reload = 0.5, Shots = 0 })
local RING = { Axis = sg.vector3 { Up = 1 } }

function turret:OnPrePhysics(dt)
  local remaining = self.Entity:TurnTowards(self.Target, self.TurnRate * dt, RING)
  self.OnTarget = remaining < math.rad(1)
end

function turret:OnSimulate()
  local muzzle = assert(self.Entity:Find(".Barrel.Muzzle"))
  while true do
    local spare = self.OnTarget and table.remove(self.Pool.Data)
    if spare then
      spare.GlobalTransform = muzzle.GlobalTransform
      spare.Enabled = true
      self.Shots = self.Shots + 1
      print(("%5.2f s  the tank fires shot %d"):format(world.Time, self.Shots))
      sg.Sleep(self.Reload)
    else
      sg.NextTick()
    end
  end
end

local driver = sg.component:Extend("driver", { Speed = 1.5, TurnRate = -0.5 })

function driver:OnPrePhysics(dt)
  self.Entity:RotateY("object", self.TurnRate * dt)
  self.Entity:MoveForward(self.Speed * dt)
end

local target = world:Spawn {
  Name = "Drone",
  Translation = { Left = 15, Up = 1.5 },
  Components = { drone {}, box(2, 0.5, 2) },
}

local pool = world:Spawn { Name = "Shells" }
for place = 1, 4 do
  pool.Data[place] = world:Spawn {
    Name = "Shell",
    Parent = pool,
    Enabled = false,
    Components = { shell { Target = target, Pool = pool }, box(0.2, 0.2, 0.6) },
  }
end

world:Spawn {
  Name = "Tank",
  Translation = { Up = 0.5 },
  Components = { driver {}, box(3, 1, 5) },
  Children = {
    {
      Name = "Turret",
      Translation = { Up = 1 },
      Components = { turret { Target = target, Pool = pool }, box(2, 1, 2) },
      Children = {
        {
          Name = "Barrel",
          Translation = { Forward = 2.5 },
          Components = { box(0.3, 0.3, 3) },
          Children = { { Name = "Muzzle", Translation = { Forward = 1.5 } } },
        },
      },
    },
  },
}

return world
