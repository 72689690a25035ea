-- Random values, and random entities under every kind of origin.
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

local poses = {}

function poses.vector(rng, size)
  return sg.vector3(rng:numbers(3, -(size or 10), size or 10))
end

function poses.direction(rng)
  return poses.vector(rng):MakeUnitVector()
end

function poses.rotation(rng)
  return sg.rotation(rng:numbers(4, -1, 1))
end

-- Its scale is non-uniform, and often mirrored.
function poses.transform(rng)
  local scale = rng:numbers(3, 0.5, 2)
  for axis = 1, 3 do
    scale[axis] = rng:chance(0.3) and -scale[axis] or scale[axis]
  end
  return sg.transform {
    Translation = poses.vector(rng),
    Rotation = poses.rotation(rng),
    Scale = scale,
  }
end

-- A transform's matrix with shear.
function poses.matrix(rng)
  return poses.transform(rng):ToMatrix() * poses.transform(rng):ToMatrix()
end

local function spawn(world, rng, parent)
  local entity = world:Spawn { Parent = parent, Facing = rng:pick { "+Z", "-Z" } }
  entity.LocalTransform = poses.transform(rng)
  return entity
end

-- Each puts `entity` under an origin of its kind, given two nested entities.
local ARRANGEMENTS = {
  { "no parent", function() end },
  {
    "a parent",
    function(entity, _, inner)
      entity.Parent = inner
    end,
  },
  {
    "an affine grandparent",
    function(entity, outer, inner)
      entity.Parent, outer.Affine = inner, true
    end,
  },
  {
    "a post matrix",
    function(entity, _, inner, rng)
      entity.Parent, inner.PostTransformMatrix = inner, poses.matrix(rng)
    end,
  },
  {
    "an entity origin",
    function(entity, outer, inner)
      entity.Parent = outer
      entity:SetOrigin(inner)
    end,
  },
  {
    "a Lua origin",
    function(entity, _, inner)
      entity:SetOrigin {
        GetTransform = function()
          return inner.GlobalTransform
        end,
      }
    end,
  },
}

-- Calls `check(entity, rng, context)` on many random entities under each kind of origin.
function poses.for_each_entity(rng, check)
  for _, arrangement in ipairs(ARRANGEMENTS) do
    local name, arrange = table.unpack(arrangement)
    local world = scoped(sg.world())
    for round = 1, 25 do
      local outer = spawn(world, rng)
      local inner, entity = spawn(world, rng, outer), spawn(world, rng)
      arrange(entity, outer, inner, rng)
      check(entity, rng, ("under %s, round %d"):format(name, round))
    end
  end
end

-- The unit X, Y and Z of the matrix that a renderer would draw the entity with.
function poses.drawn_axes(entity)
  local m = entity:ComputeWorldTransformMatrix()
  local function axis(first)
    return sg.vector3(m[first], m[first + 1], m[first + 2]):MakeUnitVector()
  end
  return axis(1), axis(5), axis(9)
end

return poses
