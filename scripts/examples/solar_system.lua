-- The solar system in metres, seen from beside a probe near Neptune. Out there float32 counts in
-- steps of hundreds of kilometres, so the render matrices are made relative to the camera.
local sg = require "scenegraph"

local world = sg.world()
local DAYS_PER_SECOND = 10

-- Each circles its Centre in so many Days. Triton goes backwards.
local BODIES = {
  { Name = "Mercury", Centre = "Sun", Distance = 5.791e10, Radius = 2.440e6, Days = 87.97 },
  { Name = "Venus", Centre = "Sun", Distance = 1.082e11, Radius = 6.052e6, Days = 224.7 },
  { Name = "Earth", Centre = "Sun", Distance = 1.496e11, Radius = 6.371e6, Days = 365.26 },
  { Name = "Moon", Centre = "Earth", Distance = 3.844e8, Radius = 1.737e6, Days = 27.32 },
  { Name = "Mars", Centre = "Sun", Distance = 2.279e11, Radius = 3.390e6, Days = 687.0 },
  { Name = "Jupiter", Centre = "Sun", Distance = 7.785e11, Radius = 6.991e7, Days = 4333 },
  { Name = "Saturn", Centre = "Sun", Distance = 1.434e12, Radius = 5.823e7, Days = 10759 },
  { Name = "Uranus", Centre = "Sun", Distance = 2.871e12, Radius = 2.536e7, Days = 30687 },
  { Name = "Neptune", Centre = "Sun", Distance = 4.495e12, Radius = 2.462e7, Days = 60190 },
  { Name = "Triton", Centre = "Neptune", Distance = 3.548e8, Radius = 1.353e6, Days = -5.877 },
}

local function ball(radius)
  local corner = sg.vector3(radius, radius, radius)
  return sg.mesh_component { Bounds = { Min = -corner, Max = corner } }
end

local orbit = sg.component:Extend("orbit")

function orbit:OnPrePhysics(dt)
  self.Entity:RotateY("object", 2 * math.pi * dt * DAYS_PER_SECOND / self.Days)
end

local bodies = {
  Sun = world:Spawn { Name = "Sun", Components = { ball(6.957e8), sg.sphere_light_component {} } },
}

for place, body in ipairs(BODIES) do
  local centre = bodies[body.Centre]
  -- Each body sits at the end of an arm that turns, and that ignores how its centre has turned.
  local arm = world:Spawn {
    Name = body.Name .. "Orbit",
    Rotation = sg.MakeRotationDegrees({ Up = 1 }, 137 * place),
    Parent = centre,
    Components = { orbit { Days = body.Days } },
  }
  arm:SetOrigin(sg.entity_origin { Entity = centre, Rotation = false })
  bodies[body.Name] = world:Spawn {
    Name = body.Name,
    Parent = arm,
    Translation = { Left = body.Distance },
    Components = { ball(body.Radius) },
  }
end

-- A renderer would do this once a frame, and then draw `world:GetVisible(camera)`.
local renderer = sg.component:Extend("renderer")

function renderer:OnPostPhysics()
  world:UpdateLocalToWorld { Center = self.Entity }
end

world:Spawn {
  Name = "Probe",
  Parent = bodies.Neptune,
  Translation = { Forward = 1e8 },
  Components = { ball(2) },
  Children = {
    {
      Name = "Camera",
      Facing = "-Z",
      Translation = { Forward = 20 },
      Components = { sg.camera_component {}, renderer {} },
    },
  },
}

return world
