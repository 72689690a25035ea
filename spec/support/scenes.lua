-- Short ways to build scenes and to compare them.
local sg = require("scenegraph")

local scenes = {}

function scenes.turn_y(degrees)
  return sg.MakeRotationDegrees({ 0, 1, 0 }, degrees)
end

function scenes.turn_z(degrees)
  return sg.MakeRotationDegrees({ 0, 0, 1 }, degrees)
end

-- The names in a list, joined by spaces.
function scenes.names(list)
  local names = {}
  for i = 1, #list do
    names[i] = list[i] and list[i].Name or "-"
  end
  return table.concat(names, " ")
end

-- Each name is a child of the one before. Returns the entities.
function scenes.chain(world, ...)
  local chain = {}
  for i, name in ipairs({ ... }) do
    chain[i] = world:Spawn { Name = name, Parent = chain[i - 1], Translation = { 1, 0, 0 } }
  end
  return table.unpack(chain)
end

function scenes.random_transform(random)
  local scale = random:numbers(3, 0.7, 1.4)
  for i = 1, 3 do
    scale[i] = random:chance(0.15) and -scale[i] or scale[i]
  end
  return sg.transform {
    Translation = random:numbers(3, -10, 10),
    Rotation = random:numbers(4, -1, 1),
    Scale = scale,
  }
end

function scenes.random_matrix(random)
  local first, second = scenes.random_transform(random), scenes.random_transform(random)
  return first:ToMatrix() * second:ToMatrix()
end

-- Fills a world with mirrors, shear, post matrices and origins. Returns the entities.
function scenes.tangle(world, random, count)
  local entities = {}
  for i = 1, count do
    local entity = world:Spawn {
      Name = "e" .. i,
      Parent = i > 1 and random:chance(0.7) and random:pick(entities) or nil,
      Affine = random:chance(0.1),
      Facing = random:pick({ "+Z", "-Z" }),
    }
    entity.LocalTransform = scenes.random_transform(random)
    if i > 1 and random:chance(0.2) then
      local turns = random:chance(0.7)
      entity:SetOrigin(sg.entity_origin { Entity = random:pick(entities), Rotation = turns })
    end
    if random:chance(0.05) then
      entity.PostTransformMatrix = scenes.random_matrix(random)
    end
    entities[i] = entity
  end
  return entities
end

local function describe(entity)
  local origin = entity:GetOrigin()
  local followed = origin and sg.entity_origin:Cast(origin)
  local classes = {}
  for i, component in ipairs(entity:GetComponents()) do
    classes[i] = sg.GetClassName(component)
  end
  return ("#%d %q under #%d follows #%d %s %s %s %s %s [%s] [%s]"):format(
    entity.Id,
    entity.Name,
    entity.Parent and entity.Parent.Id or 0,
    followed and followed.Entity.Id or origin and -1 or 0,
    entity.LocalTransform,
    entity.PostTransformMatrix,
    entity.Affine,
    entity.Facing,
    entity.Enabled,
    table.concat(classes, " "),
    table.concat(entity:GetTags(), " ")
  )
end

-- Text that changes with any edit to the scene, or to the detached entities that follow.
function scenes.snapshot(world, ...)
  local stats = world:Stats()
  local lines = { ("%d entities, %d detached"):format(stats.Entities, stats.Detached) }
  for _, top in ipairs({ world:GetSimulationEntity(), ... }) do
    lines[#lines + 1] = describe(top)
    for entity in top:Descendants() do
      lines[#lines + 1] = describe(entity)
    end
  end
  return table.concat(lines, "\n")
end

return scenes
