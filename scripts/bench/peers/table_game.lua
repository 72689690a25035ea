-- A game wholly in tables, as a LÖVE user would write it without this module: the scene graph of
-- peers/tables.lua, with vectors, properties and a list of components to call. It checks nothing.

local tables = require("peers.tables")

local Vector = {}
Vector.__index = Vector

local function vector3(x, y, z)
  return setmetatable({ X = x, Y = y, Z = z }, Vector)
end

function Vector.__add(a, b)
  return vector3(a.X + b.X, a.Y + b.Y, a.Z + b.Z)
end

function Vector.__sub(a, b)
  return vector3(a.X - b.X, a.Y - b.Y, a.Z - b.Z)
end

function Vector.__mul(a, factor)
  return vector3(a.X * factor, a.Y * factor, a.Z * factor)
end

function Vector:MakeUnitVector()
  local length = math.sqrt(self.X * self.X + self.Y * self.Y + self.Z * self.Z)
  return vector3(self.X / length, self.Y / length, self.Z / length)
end

local Node = getmetatable(tables.world().root)

function Node.__index(node, key)
  if key == "GlobalPosition" then
    return vector3(Node.GetGlobalPosition(node))
  elseif key == "LocalPosition" then
    return vector3(node.x, node.y, node.z)
  end
  return Node[key]
end

-- LocalPosition is the only key that a node lacks and the jobs assign.
function Node.__newindex(node, _, v)
  Node.SetLocalPosition(node, v.X, v.Y, v.Z)
end

function Node:MoveForward(distance)
  local x, y, z, w = self.qx, self.qy, self.qz, self.qw
  self:SetLocalPosition(
    self.x + 2 * (x * z + w * y) * distance,
    self.y + 2 * (y * z - w * x) * distance,
    self.z + (1 - 2 * (x * x + y * y)) * distance
  )
end

local game = { vector3 = vector3, component = {} }

function game.component.Extend(_, _, members)
  members.__index = members
  return function(fields)
    return setmetatable(fields, members)
  end
end

function game.world()
  local scene, components, world = tables.world(), {}, {}
  function world.Spawn(_, description)
    local entity = scene:Spawn(description)
    for _, component in ipairs(description.Components) do
      components[#components + 1], component.Entity = component, entity
    end
  end
  function world.Tick(_, dt)
    for i = 1, #components do
      components[i]:OnPrePhysics(dt)
    end
    scene:Update()
  end
  return world
end

return game
