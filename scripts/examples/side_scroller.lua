-- A 2D scene: a cart rolls to and fro and collects coins, under an orthographic camera.
local sg = require "scenegraph"

local world = sg.world()
local WHEEL_RADIUS = 0.4

local function sprite(width, height)
  local corner = sg.vector3(width / 2, height / 2, 0)
  return sg.mesh_component { Bounds = { Min = -corner, Max = corner } }
end

world:Spawn { Name = "Ground", Translation = { 0, -0.5, 0 }, Components = { sprite(24, 1) } }

local coins = world:Group {}
for _, x in ipairs { -6, -3, 3, 6 } do
  coins:Add(world:Spawn {
    Name = "Coin",
    Translation = { x, 1, 0 },
    Tags = { "coin" },
    Components = { sprite(0.5, 0.5) },
  })
end

local cart = sg.component:Extend("cart", { Speed = 4, Heading = 1, Limit = 8, Score = 0 })

function cart:OnBeginSimulation()
  self.Wheels = self.Entity:FindDescendantEntitiesWithTag("wheel")
end

function cart:OnPrePhysics(dt)
  local x, y = self.Entity:GetLocalTransform2D()
  if x * self.Heading >= self.Limit then
    self.Heading = -self.Heading
  end
  -- A negative scale flips the cart, and with it the way that its wheels turn.
  self.Entity:SetLocalTransform2D(x + self.Heading * self.Speed * dt, y, 0, self.Heading, 1)
  for _, wheel in ipairs(self.Wheels) do
    wheel:RotateZ("object", -self.Speed * dt / WHEEL_RADIUS)
  end
end

function cart:OnPostPhysics()
  local coin, distance = coins:Nearest(self.Entity)
  if coin and distance < 0.75 then
    coin:Destroy()
    self.Score = self.Score + 1
  end
end

local function wheel(name, x)
  return {
    Name = name,
    Translation = { x, -0.5, 0.1 },
    Tags = { "wheel" },
    Components = { sprite(2 * WHEEL_RADIUS, 2 * WHEEL_RADIUS) },
  }
end

local player = world:Spawn {
  Name = "Cart",
  Translation = { 0, 0.9, 0 },
  Components = { cart {}, sprite(2, 0.8) },
  Children = { wheel("FrontWheel", 0.7), wheel("BackWheel", -0.7) },
}

local camera = world:Spawn {
  Name = "Camera",
  Facing = "-Z",
  Translation = { 0, 1, 10 },
  Components = { sg.camera_component { Type = "orthographic", XMag = 4, YMag = 2.25, ZFar = 20 } },
}
camera:SetOrigin(sg.entity_origin { Entity = player, Rotation = false, Scale = false })

return world
