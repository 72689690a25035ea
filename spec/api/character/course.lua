-- A test course for characters. Its blocks are box colliders or triangles, and it may lie far from
-- zero. Positions are given and returned relative to the course.
local assert = require("luassert")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")

local course = { STEP = 1 / 60 }
course.__index = course

-- The twelve triangles of a unit cube.
local CUBE = {}
for axis = 1, 3 do
  for side = -0.5, 0.5 do
    for _, corner in ipairs { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, -1 }, { 1, 1 }, { -1, 1 } } do
      local at = #CUBE
      local point = { [axis] = side }
      point[axis % 3 + 1], point[(axis + 1) % 3 + 1] = corner[1] / 2, corner[2] / 2
      table.move(point, 1, 3, at + 1, CUBE)
    end
  end
end

function course.new(of_triangles, offset)
  local self = setmetatable({ world = sg.world(), offset = offset or 0 }, course)
  if of_triangles then
    self.cube = shapes.triangles(self.world, CUBE)
    self.cube:RemoveFromParent()
  end
  return self
end

-- Calls `body(new_course)` inside a `describe` for each kind of course.
function course.each_kind(describe, title, body)
  for _, kind in ipairs {
    { "boxes", 0 },
    { "triangles", 0 },
    { "triangles", 1e9 },
    { "boxes", -1e9 },
  } do
    describe(("%s, among %s %g from zero,"):format(title, kind[1], kind[2]), function()
      body(function()
        return course.new(kind[1] == "triangles", kind[2])
      end)
    end)
  end
end

function course:point(x, y, z)
  return sg.vector3(x + self.offset, y + self.offset, z + self.offset)
end

-- A block by its centre and size.
function course:block(center, size, rotation)
  local block = self.cube and self.cube:Clone() or shapes.spawn(self.world, {})
  block:SetParent(self.world:GetSimulationEntity())
  block.LocalTransform =
    { Translation = self:point(table.unpack(center)), Scale = size, Rotation = rotation }
  return block
end

-- A block by its lowest and highest X and Y. It is 20 wide along Z.
function course:span(x0, x1, y0, y1)
  return self:block({ (x0 + x1) / 2, (y0 + y1) / 2, 0 }, { x1 - x0, y1 - y0, 20 })
end

function course:floor()
  return self:block({ 0, -0.5, 0 }, { 100, 1, 100 })
end

-- A slab whose top runs from (x, y) for `length`, at that angle above +X.
function course:ramp(x, y, degrees, length, width)
  local c, s = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  local up = c < 0 and -0.1 or 0.1
  local center = { x + c * length / 2 + s * up, y + s * length / 2 - c * up, 0 }
  return self:block(
    center,
    { length, 0.2, width or 20 },
    sg.MakeRotationDegrees({ 0, 0, 1 }, degrees)
  )
end

-- Stairs that rise along +X from `x`, and end in a landing 10 long.
function course:stairs(x, count, rise, tread)
  for i = 1, count do
    self:span(x + (i - 1) * tread, x + i * tread + (i == count and 10 or 0), 0, i * rise)
  end
end

-- Returns the character, which has had a tick to find its ground.
function course:character(x, y, z, fields, collider)
  local character = sg.character_component(fields)
  local components = collider and { sg.collider_component(collider), character } or { character }
  self.world:Spawn { Translation = self:point(x, y, z), Components = components }
  self.world:Tick(course.STEP)
  return character
end

function course:position(character)
  local x, y, z = character.Entity:GetGlobalPosition()
  return { x - self.offset, y - self.offset, z - self.offset }
end

function course:depth(character)
  return select(6, self.world:ShapeCast(character.Entity, 0, 0, 0)) or 0
end

-- Ticks for that long, after calling `before(dt)` each time.
function course:run(seconds, before)
  for _ = 1, seconds / course.STEP + 0.5 do
    if before then
      before(course.STEP)
    end
    self.world:Tick(course.STEP)
  end
end

-- Walks, and returns where it ends and for how many ticks it was in the air. It must never be
-- inside anything.
function course:walk(character, x, z, seconds)
  local airborne = 0
  character.Velocity = sg.vector3(x, 0, z)
  for _ = 1, seconds / course.STEP + 0.5 do
    self.world:Tick(course.STEP)
    airborne = airborne + (character.Ground and 0 or 1)
    if self:depth(character) > 1e-4 then
      error("it is inside something at " .. table.concat(self:position(character), ", "), 2)
    end
  end
  return self:position(character), airborne
end

-- Walks, and checks that it ends at `expected` without having left the ground.
function course:assert_walk(expected, character, x, z, seconds, tolerance)
  local position, airborne = self:walk(character, x, z, seconds)
  assert.close(expected, position, tolerance or 1e-3)
  assert.equal(0, airborne, "ticks in the air")
end

return course
