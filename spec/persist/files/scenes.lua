-- Random scenes, and a listing of a scene that shows every bit of what a save must keep.
local sg = require("scenegraph")

local scenes = {}

scenes.door = sg.component:Extend("door", { Speed = 2, Keys = {} })
scenes.torch = sg.spot_light_component:Extend("torch\xff", { Intensity = 5, Color = { 9, 1, 0 } })
scenes.classes = { scenes.door, scenes.torch }

local NAMES =
  { "", "A", "A", "Cube.001", "[parent]", "車", "a\0b", "\xff\xfe", "\xed\xa0\x80", '"\\\n', "$" }
local NUMBERS =
  { 0, -0.0, 1.0, 1, 0.1, 5e-324, 1e308, math.mininteger, math.maxinteger, 2 ^ 53, math.huge }

local function random_scale(rng)
  local kind = rng:integer(1, 12)
  if kind <= 6 then
    return kind <= 4 and 1 or rng:number(0.5, 2)
  end
  local scale = kind <= 8 and { 1, 1, 1 } or rng:numbers(3, 0.5, 2)
  local axis = rng:integer(1, 3)
  scale[axis] = kind == 12 and 0 or kind % 2 == 0 and -scale[axis] or scale[axis]
  return scale
end

local function random_transform(rng)
  return sg.transform {
    Translation = rng:numbers(3, -10, 10),
    Rotation = rng:chance(0.8) and rng:numbers(4, -1, 1) or nil,
    Scale = random_scale(rng),
  }
end

local function random_value(rng, entities, tables)
  local kind = rng:integer(1, 10)
  if kind <= 2 then
    return rng:pick(kind == 1 and NUMBERS or NAMES)
  elseif kind == 3 then
    return rng:chance(0.5)
  elseif kind == 4 then
    return rng:pick(entities)
  elseif kind == 5 then
    local t = random_transform(rng)
    return rng:pick { t, t.Translation, t.Rotation, t:ToMatrix() }
  elseif kind == 6 then
    return rng:pick(entities):GetComponents()[rng:integer(1, 2)] or 0 / 0
  elseif kind == 7 and tables[1] then
    return rng:pick(tables)
  end
  local made = {}
  tables[#tables + 1] = made
  for place = 1, rng:integer(0, 2) do
    local key = kind == 8 and place
      or rng:pick(rng:pick { NAMES, NUMBERS, entities, { true, false } })
    made[key] = random_value(rng, entities, tables)
  end
  return made
end

local MAKERS = {
  function()
    return scenes.door { Speed = 3.0 }
  end,
  function(rng)
    return scenes.torch { Range = rng:number(1, 9), InnerConeAngle = math.pi / 4 }
  end,
  function(rng)
    return sg.rect_light_component { Width = rng:number(1, 2), Color = rng:numbers(3) }
  end,
  function(rng)
    return sg.directional_light_component { Range = rng:number(1, 2) }
  end,
  function(rng)
    return sg.camera_component {
      Type = rng:pick { "perspective", "orthographic" },
      YFov = rng:number(0.1, 3),
    }
  end,
  function(rng)
    return sg.mesh_component {
      Mesh = rng:pick(NAMES),
      Bounds = { Min = { -1, 0, 0 }, Max = rng:numbers(3) },
    }
  end,
}

local function decorate(rng, entity, entities)
  entity.Affine, entity.Enabled = rng:chance(0.2), rng:chance(0.9)
  entity.Facing = rng:pick { "+Z", "-Z" }
  if rng:chance(0.1) then
    entity.PostTransformMatrix = random_transform(rng):ToMatrix()
  end
  if rng:chance(0.3) then
    local origin =
      { Entity = rng:pick(entities), Rotation = rng:chance(0.7), Scale = rng:chance(0.7) }
    pcall(entity.SetOrigin, entity, sg.entity_origin(origin)) -- unless it would close a loop
  end
  if rng:chance(0.3) then
    entity:AddTag(rng:pick(NAMES) .. "!")
    entity:AddTag("enemy")
  end
  if rng:chance(0.4) then
    entity:AddComponents { rng:pick(MAKERS)(rng) }
  end
end

function scenes.random(rng, count)
  local world = sg.world { Facing = rng:pick { "+Z", "-Z" } }
  local entities, tables = { world:GetSimulationEntity() }, {}
  for place = 2, count + 1 do
    local entity = world:entity { Name = rng:pick(NAMES) }
    if rng:chance(0.9) then
      entity.LocalTransform = random_transform(rng)
    end
    entity.Parent, entities[place] = rng:pick(entities), entity
  end
  for place = 2, #entities do
    decorate(rng, entities[place], entities)
  end
  for _, entity in ipairs(entities) do
    local owner = entity:GetComponent(scenes.door) or rng:chance(0.4) and entity.Data
    if owner then
      owner.Value = random_value(rng, entities, tables)
    end
  end
  return world
end

-- `top`, then its descendants.
function scenes.entities(top)
  local list = { top }
  for entity in top:Descendants() do
    list[#list + 1] = entity
  end
  return list
end

local function bits(number)
  if math.type(number) == "integer" then
    return tostring(number)
  end
  return ("%a"):format(number)
end

-- Numbers tables as it meets them, so that sharing shows. Keys must not be tables.
local function show(value, labels)
  if labels[value] then
    return labels[value]
  elseif type(value) == "number" then
    return bits(value)
  elseif getmetatable(value) == "entity_origin" then
    return show({ value.Entity, value.Rotation, value.Scale }, labels)
  elseif type(value) == "userdata" then
    return getmetatable(value) .. show({ value:Unpack() }, labels)
  elseif type(value) ~= "table" then
    return ("%q"):format(value)
  elseif
    getmetatable(value) == "component"
    and value == value.Entity:GetComponent(sg.transform_component)
  then
    return "transform of " .. labels[value.Entity]
  end
  labels.count = labels.count + 1
  labels[value] = getmetatable(value) ~= "view" and "#" .. labels.count or nil
  local keys, parts = {}, {}
  for key in pairs(value) do
    keys[#keys + 1] = { key, show(key, labels) }
  end
  table.sort(keys, function(a, b)
    return a[2] < b[2]
  end)
  for place, key in ipairs(keys) do
    parts[place] = key[2] .. "=" .. show(value[key[1]], labels)
  end
  local class = getmetatable(value) == "component" and sg.GetClassName(value) or ""
  return class .. "{" .. table.concat(parts, " ") .. "}"
end

function scenes.listing(world)
  local entities, labels, lines = scenes.entities(world:GetSimulationEntity()), { count = 0 }, {}
  for place, entity in ipairs(entities) do
    labels[entity] = "@" .. place
  end
  for place, e in ipairs(entities) do
    local facts = { tags = e:GetTags(), data = e.Data, components = e:GetComponents() }
    if place > 1 then
      facts.name, facts.parent, facts.origin = e.Name, e.Parent, e:GetOrigin()
      facts.options = { e.Affine, e.Enabled, e.Facing, e.PostTransformMatrix }
      facts.poses = { e.LocalTransform, e.GlobalTransform, e:ComputeWorldTransformMatrix() }
    end
    lines[place] = show(facts, labels)
  end
  return lines
end

return scenes
