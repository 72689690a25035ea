-- The solar system in metres, seen from beside a probe near Neptune. Out there float32 counts in
-- steps of hundreds of kilometres, so the render matrices are made relative to the camera.
local sg = require "scenegraph"

local world = sg.world()
local DAYS_PER_SECOND = 10

-- Name, what it circles, the orbit's radius, its own radius, and the days that an orbit takes.
local BODIES = {
  { "Mercury", "Sun", 5.791e10, 2.440e6, 87.97 },
  { "Venus", "Sun", 1.082e11, 6.052e6, 224.7 },
  { "Earth", "Sun", 1.496e11, 6.371e6, 365.26 },
  { "Moon", "Earth", 3.844e8, 1.737e6, 27.32 },
  { "Mars", "Sun", 2.279e11, 3.390e6, 687.0 },
  { "Jupiter", "Sun", 7.785e11, 6.991e7, 4333 },
  { "Saturn", "Sun", 1.434e12, 5.823e7, 10759 },
  { "Uranus", "Sun", 2.871e12, 2.536e7, 30687 },
  { "Neptune", "Sun", 4.495e12, 2.462e7, 60190 },
  { "Triton", "Neptune", 3.548e8, 1.353e6, -5.877 },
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

for _, row in ipairs(BODIES) do
  local name, centre, distance, radius, days = table.unpack(row)
  -- Each body sits at the end of an arm that turns, and that ignores how its centre has turned.
  local arm = world:Spawn {
    Name = name .. "Orbit",
    Parent = bodies[centre],
    Components = { orbit { Days = days } },
  }
  arm:SetOrigin(sg.entity_origin { Entity = bodies[centre], Rotation = false })
  bodies[name] = world:Spawn {
    Name = name,
    Parent = arm,
    Translation = { Left = distance },
    Components = { ball(radius) },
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
