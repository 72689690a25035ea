-- All that public calls show of a world, as lines of text. It must work on every release that has
-- written a file of this folder, so it names the fields that it reads.
local sg = require("scenegraph")

local BUILT_IN_FIELDS = {
  { "camera_component", "Type YFov AspectRatio XMag YMag ZNear ZFar" },
  { "mesh_component", "Mesh Bounds Visible" },
  { "particle_system_component", "Effect Rate Lifetime Emitting" },
  { "light_component", "Color Intensity Range" },
  { "sphere_light_component", "SourceRadius" },
  { "spot_light_component", "InnerConeAngle OuterConeAngle" },
  { "rect_light_component", "Width Height" },
  { "capsule_light_component", "SourceRadius SourceLength" },
  { "keyframed_movement_component", "Mode Keyframes" },
  { "collider_component", "Shape Center Size Radius Height Trigger" },
}

local PROPERTIES = {
  clip = "Name Duration",
  entity_origin = "Entity Rotation Scale",
  model = "Entities Nodes Holder Clips",
  playback = "Clip Time Speed Weight Done",
  subscription = "Done",
  task = "Done",
  timer = "Done",
  tween = "Done",
}

-- What releases before 2.0 lack.
local SINCE_VERSION_3 = {
  character_component = "Velocity VerticalSpeed Gravity StepHeight MaxSlope Ground",
  collider_component = "Continuous",
  navigation_component = "Radius Height StepHeight MaxSlope CellSize",
  routine = "Done Step",
  timer = "Done Remaining Paused",
  tween = "Done Remaining Paused",
  walk = "Done",
}

local function show_number(number)
  return number ~= number and "nan" or ("%.9g"):format(number + 0.0)
end

local function show_string(text)
  return '"'
    .. text:gsub("[^ -~]", function(byte)
      return ("\\x%02x"):format(byte:byte())
    end)
    .. '"'
end

local function show_numbers(...)
  local numbers = { ... }
  for place, number in ipairs(numbers) do
    numbers[place] = show_number(number)
  end
  return "( " .. table.concat(numbers, " ") .. " )"
end

local function show_entity(entity)
  if not entity:IsValid() then
    return "dead entity"
  end
  return entity == entity.World:GetSimulationEntity() and "root" or "@" .. show_string(entity.Name)
end

local show

local function show_properties(state, value, names)
  local parts = {}
  for name in names:gmatch("%S+") do
    local shown = value[name]
    if name == "Bounds" and shown then
      shown = { shown.Min, shown.Max }
    elseif name == "Color" then
      shown = { shown[1], shown[2], shown[3] }
    elseif name == "Trigger" and type(shown) ~= "boolean" then
      shown = { shown.Tag, shown.Component, shown.Ignore, shown.Triggers or nil }
      shown[5] = state.version == 3 and value.Trigger.Without or nil
    elseif name == "Keyframes" then
      local keys = {}
      for place = 1, #shown do
        keys[place] =
          { shown[place].Transform, shown[place].Duration, shown[place].Easing or "linear" }
      end
      shown = keys
    end
    -- These lists may or may not be shared with others, which no program can rely on.
    parts[#parts + 1] = name .. " = " .. show({ seen = {}, outside = state.outside }, shown)
  end
  return table.concat(parts, " , ")
end

local function show_fields(state, fields)
  local keys, labels, parts = {}, {}, {}
  for key in pairs(fields) do
    keys[#keys + 1], labels[key] = key, show({ seen = {}, outside = {} }, key)
  end
  table.sort(keys, function(a, b)
    return labels[a] < labels[b]
  end)
  for place, key in ipairs(keys) do
    parts[place] = show(state, key) .. " = " .. show(state, fields[key])
  end
  return "{ " .. table.concat(parts, " , ") .. " }"
end

local function show_contents(state, value, kind)
  if kind == "group" then
    local members = {}
    for place = 1, #value do
      members[place] = value[place] and show(state, value[place]) or "hole"
    end
    return table.concat(members, " ")
  elseif kind == "component" then
    local owner = value.Entity and show(state, value.Entity) or "nothing"
    local is_apart = not (value.Entity and value.Entity:IsValid())
    local fields = is_apart and " " .. show_fields(state, value) or ""
    return show_string(sg.GetClassName(value)) .. " on " .. owner .. fields
  end
  local properties = state.version == 3 and SINCE_VERSION_3[kind] or PROPERTIES[kind]
  return properties and show_properties(state, value, properties)
    or type(value) == "table" and show_fields(state, value)
    or ""
end

-- What has an identity gets a number, so that sharing and cycles show.
function show(state, value)
  local kind = type(value) == "string" and "string" or getmetatable(value) or type(value)
  kind = type(kind) == "table" and (kind.__name or "weak " .. kind.__mode) or kind
  if kind == "number" then
    return show_number(value)
  elseif kind == "string" then
    return show_string(value)
  elseif kind == "nil" or kind == "boolean" then
    return tostring(value)
  elseif kind == "vector3" or kind == "rotation" or kind == "transform" or kind == "matrix" then
    return kind .. show_numbers(value:Unpack())
  elseif kind == "component class" then
    return "class " .. show_string(sg.GetClassName(value))
  elseif kind == "entity" then
    if value:IsValid() and not value:GetSimulationEntity() then
      state.outside[#state.outside + 1] = value
    end
    return show_entity(value)
  elseif kind == "entity_origin" then
    return "origin " .. show_properties(state, value, PROPERTIES[kind])
  elseif state.seen[value] then
    return kind .. state.seen[value]
  end
  state.count = (state.count or 0) + 1
  state.seen[value] = "#" .. state.count
  return kind .. state.seen[value] .. " " .. show_contents(state, value, kind)
end

local function describe_mesh(add, state, mesh)
  local geometry, counts = mesh:GetGeometry(), {}
  for place, primitive in ipairs(geometry or {}) do
    counts[place] = primitive.Count
  end
  add("vertices", show_numbers(table.unpack(counts)))
  add("weights", show_numbers(table.unpack(mesh:GetMorphWeights())))
  if state.is_game or state.version > 2 then -- earlier levels have no skins or instances
    add("joints", show(state, mesh:GetJoints()))
    add("instances", tostring(math.floor(#(mesh:GetInstances() or "") / 64)))
  end
end

local function describe_components(add, state, entity)
  local is_built_in = {}
  for _, row in ipairs(BUILT_IN_FIELDS) do
    local has_class, class = pcall(function()
      return sg[row[1]]
    end)
    local component = has_class and class and entity:GetComponent(class)
    if component then
      is_built_in[component] = true
      add(row[1], show_properties(state, component, row[2]))
    end
  end
  for _, component in ipairs(entity:GetComponents()) do
    local name = sg.GetClassName(component)
    local has_plain_fields = not (is_built_in[component] or SINCE_VERSION_3[name])
      and component ~= entity:GetComponent(sg.transform_component)
    add("has " .. show_string(name), has_plain_fields and show_fields(state, component) or "")
    if state.version == 3 and SINCE_VERSION_3[name] then
      add("also", show_properties(state, component, SINCE_VERSION_3[name]))
    elseif name == "torch" or name == "beacon" or name == "pivot" then
      add("Fuel", show(state, component.Fuel))
    elseif name == "keyframed_movement_component" then
      add("playing", tostring(component:IsPlaying()))
    elseif name == "mesh_component" and state.version > 1 then
      describe_mesh(add, state, component)
    end
  end
end

local function describe_entity(lines, state, entity)
  local function add(what, text)
    lines[#lines + 1] = ("  %s %s"):format(what, text):gsub(" +$", "")
  end
  local parent = entity:GetParent()
  lines[#lines + 1] = show_string(entity.Name)
    .. " under "
    .. (parent and show_entity(parent) or "nothing")
  add("options", show_properties(state, entity, "Enabled Affine Facing PostTransformMatrix"))
  add("local", show_numbers(entity:GetLocalTransform():Unpack()))
  add("global", show_numbers(entity:GetGlobalTransform():Unpack()))
  add("origin", show(state, entity:GetOrigin()))
  add("tags", show({ seen = {} }, entity:GetTags()))
  if state.version > 1 then
    add("interpolated", tostring(entity.Interpolate))
  end
  if state.is_game then
    add("id", ("#%.0f"):format(entity.Id))
    add(
      "model",
      show({ seen = {}, outside = {} }, entity:GetModel() and entity:GetModel().Entities)
    )
  end
  local model = state.version > 2 and entity:GetModel()
  if model and model.Entities[1] == entity then
    add("clips", show({ seen = {} }, model.Clips))
  end
  local data = entity.Data
  local log = data.log
  data.log = nil
  add("data", show(state, data))
  data.log = log
  describe_components(add, state, entity)
end

return function(world, version, is_game)
  local state = { seen = {}, outside = {}, version = version, is_game = is_game }
  local root, lines, described = world:GetSimulationEntity(), {}, {}
  local function describe_tree(top)
    while top:GetParent() do
      top = top:GetParent()
    end
    if not described[top] then
      described[top] = true
      describe_entity(lines, state, top)
      for entity in top:Descendants() do
        describe_entity(lines, state, entity)
      end
    end
  end
  describe_tree(root)
  for _, entity in ipairs(state.outside) do
    describe_tree(entity)
  end
  lines[#lines + 1] = "time " .. show_number(world.Time)
  for place = 1, version > 1 and 6 or 0 do
    local hit, distance = world:Raycast({ 100 + 10 * place + 0.1, 0.2, 30 }, { 0, 0, -1 })
    lines[#lines + 1] = ("ray %s %s"):format(show(state, hit), show(state, hit and distance))
  end
  for _, line in ipairs(root.Data.log or {}) do
    lines[#lines + 1] = "log " .. line
  end
  return lines
end
