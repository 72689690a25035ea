-- The targets that read a file. They write in the current folder, and any error is a finding.
local sg, validate = ...

local targets = {}

local function write(path, bytes)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(bytes))
end

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

local function load_input(world, bytes)
  write("input", bytes)
  local model, message = world:Load("input", { Partial = #bytes % 2 == 0 })
  validate(world)
  if not model then
    assert(world:Stats().Entities == 0, "a failed load left entities")
    -- These words betray an error of Lua's own, unless the message quotes them from the file.
    for _, words in ipairs { "attempt to", "bad argument" } do
      assert(not message:find(words) or bytes:find(words), message)
    end
  end
  return model
end

local function animate(world, model)
  for number = math.max(#model.Clips - 3, 1), #model.Clips do
    local duration = model.Clips[number].Duration
    for _, share in ipairs { -1, 0.3, 0.9, 0.1, 2 } do
      model:Sample(number, duration / 2 * share)
    end
    model:Play(number, { Loop = number % 2 == 0, Fade = 0.5, Speed = 2 - number })
    model.Clips[number]:AddEvent(duration / 2, "half")
    model:Blend({ 1, [number] = 2 }, { Layer = 2, Fade = 0.4, Additive = number % 2 == 1 })
    -- Scales that are finite one by one can overflow together, which is reported.
    local ok, message = pcall(world.Tick, world, 0.3)
    assert(ok or message:find("finite") or message:find("NaN"), message)
  end
  validate(world)
end

local function glb(text, binary)
  local chunks = string.pack("<I4c4", #text, "JSON") .. text .. string.pack("<I4c4", #binary, "BIN")
  return string.pack("<c4I4I4", "glTF", 2, 12 + #chunks + #binary) .. chunks .. binary
end

-- The input is a whole file, binary or text.
function targets.glb(input)
  local world <close> = sg.world()
  local model = load_input(world, input)
  if model then
    model:AddClips("input")
    animate(world, model)
    model:Instantiate()
  end
end

-- Numbers from the input's first bytes make a document that is always well formed, around the rest.
function targets.accessors(input)
  local at = 0
  local function byte()
    at = at + 1
    return input:byte(at) or 0
  end
  local function pick(list)
    return list[byte() % #list + 1]
  end
  local function size()
    local number = byte()
    return number < 248 and number or 1 << (number - 246) * 4
  end
  local function array()
    local component = pick { 5126, 5120, 5121, 5122, 5123, 5125 }
    return ('"bufferView":%d,"byteOffset":%d,"componentType":%d'):format(
      byte() % 3,
      size(),
      component
    )
  end
  local binary, views, accessors = input:sub(65), {}, {}
  for i = 1, 3 do
    local offset = size()
    local view = '{"buffer":0,"byteOffset":%d,"byteLength":%d,"byteStride":%d}'
    views[i] = view:format(offset, #binary - offset - byte(), size())
  end
  local path = pick { "translation", "rotation", "scale" }
  for i, kind in ipairs { "SCALAR", path == "rotation" and "VEC4" or "VEC3" } do
    local flags, dense = byte(), array()
    local sparse = (',"sparse":{"count":%d,"indices":{%s},"values":{%s}}'):format(
      size(),
      array(),
      array()
    )
    accessors[i] = ('{%s,"type":"%s","count":%d,"normalized":%s%s}'):format(
      flags & 1 == 0 and dense or dense:match('"componentType.*'),
      kind,
      size(),
      flags & 2 ~= 0,
      flags & 4 ~= 0 and sparse or ""
    )
  end
  local text = ([[{"asset":{"version":"2.0"},"nodes":[{}],"buffers":[{"byteLength":%d}],
    "bufferViews":[%s],"accessors":[%s],"animations":[{
    "channels":[{"sampler":0,"target":{"node":0,"path":"%s"}}],
    "samplers":[{"input":0,"output":1,"interpolation":"%s"}]}]}]]):format(
    #binary,
    table.concat(views, ","),
    table.concat(accessors, ","),
    path,
    pick { "LINEAR", "STEP", "CUBICSPLINE" }
  )
  targets.glb(glb(text, binary))
end

local function check_primitive(primitive, joint_count)
  local count = primitive.Count
  local widths = { Positions = 12, Normals = 12, UVs = 8, Colors = 16, Weights = 16, Joints = 8 }
  for key, width in pairs(widths) do
    assert(#(primitive[key] or "") == (primitive[key] and count * width or 0), key)
  end
  assert(primitive.Material and #primitive.Indices % 12 == 0)
  for at = 1, math.min(#primitive.Indices, 4000), 4 do
    assert(string.unpack("I4", primitive.Indices, at) < count, "an index is out of range")
  end
  for at = 1, math.min(#primitive.Positions, 4000), 4 do
    assert(
      math.abs(string.unpack("f", primitive.Positions, at)) < math.huge,
      "a vertex is not finite"
    )
  end
  for at = 1, joint_count > 0 and math.min(#(primitive.Joints or ""), 2000) or 0, 2 do
    assert(string.unpack("I2", primitive.Joints, at) < joint_count, "a joint is out of range")
  end
end

-- The input is a whole file. Whatever geometry it gives must be safe to hand to a renderer.
function targets.geometry(input)
  local world <close> = sg.world()
  if not load_input(world, input) then
    return
  end
  local meshes = world:GetSimulationEntity():FindDescendantComponents(sg.mesh_component)
  pcall(world.UpdateLocalToWorld, world)
  for place = 1, math.min(#meshes, 8) do
    local mesh = meshes[place]
    for _, primitive in ipairs(mesh:GetGeometry() or {}) do
      check_primitive(primitive, #mesh:GetJoints())
    end
    mesh:SetMorphWeights(mesh:GetMorphWeights())
    mesh:GetInstances()
    sg.GetExtras(mesh)
    pcall(world.PackSkin, world, mesh.Entity)
    pcall(function()
      mesh.Entity:AddComponents { sg.collider_component { Shape = "mesh" } }
      world:Raycast(0, 0.5, 9, 0, 0, -1)
      mesh.Entity:GetBounds()
    end)
  end
  validate(world)
end

local DRACO_QUAD = [[{"asset":{"version":"2.0"},"nodes":[{"mesh":0,"skin":0},{}],
  "skins":[{"joints":[0,1]}],"meshes":[{"primitives":[{"attributes":@IDS,
    "extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":@IDS}}}]}],
  "accessors":[{"componentType":5126,"type":"VEC3","count":4,"min":[0,0,-2],"max":[2,1,0]},
    {"type":"VEC3"},{"type":"VEC2","normalized":true},{"type":"VEC4"},{"type":"VEC4"}],
  "bufferViews":[{"buffer":0,"byteLength":@SIZE}],"buffers":[{"byteLength":@SIZE}]}]]

-- The input is the compressed stream of a skinned mesh.
function targets.draco(input)
  local ids = '{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"JOINTS_0":3,"WEIGHTS_0":4}'
  targets.geometry(glb(DRACO_QUAD:gsub("@(%u+)", { IDS = ids, SIZE = #input }), input))
end

-- The input is a file of ours. What loads must save, and that must load and save as the same bytes.
function targets.extras(input)
  local world <close> = sg.world()
  if load_input(world, input) then
    assert(world:Save("first.gltf", { Overwrite = true }))
    local copy <close> = sg.world()
    assert(copy:Load("first.gltf"))
    assert(copy:Save("second.gltf", { Overwrite = true }))
    assert(read("first.gltf") == read("second.gltf"), "saving again gave other bytes")
  end
end

local function quoted(text)
  return '"' .. text:gsub('[\\"]', "\\%0"):gsub("%c", " ") .. '"'
end

local CHECKOUT = debug.getinfo(1, "S").source:match("^@(.*)tests/fuzz/")
local DOOR, game =
  read(CHECKOUT .. "docs/door.gltf"), dofile(CHECKOUT .. "spec/persist/files/game.lua")

local function resume(bytes)
  local files = { ["docs/door.gltf"] = DOOR, game = bytes }
  local options = { Resume = true, Classes = game.classes }
  function options.Read(path)
    return files[path]
  end
  local world = sg.world()
  local model = world:Load("game", options)
  validate(world)
  if model then
    for _ = 1, 3 do
      pcall(world.Tick, world, 0.3)
      pcall(world.UpdateLocalToWorld, world)
    end
    world:Save("again.glb", { Resume = true, Partial = true, Write = function() end })
    for _, top in ipairs(world:GetSimulationEntity():GetEntities()) do
      pcall(top.Clone, top, { Playing = true })
      pcall(top.Destroy, top)
    end
    validate(world)
  else
    assert(world:Stats().Entities == 0 and world.Time == 0, "a failed load left something")
  end
  pcall(world.Close, world)
end

local GAME = [[{"asset":{"version":"2.0","generator":"scenegraph"},"buffers":[{"byteLength":@}],
  "scenes":[{"extras":{"scenegraph":{"version":3,"game":{"buffer":0,"byteLength":@}}}}]}]]

-- The input is the packed buffer of a saved game.
function targets.game(input)
  resume(glb(GAME:gsub("@", #input), input))
end

-- The input is a game of format version 2. JSON within strings is beyond a fuzzer's reach, so it
-- comes in three parts, between zero bytes: the scene's record, and the two texts of the core.
function targets.migration(input)
  local scene, entities, records = input:match("^(%Z*)%z(%Z*)%z(.*)$")
  if scene then
    scene = scene:gsub('"@(%a+)"', { entities = quoted(entities), records = quoted(records) })
    resume(
      '{"asset":{"version":"2.0","generator":"scenegraph"},"scenes":[{"extras":{"scenegraph":'
        .. ('{"version":2,"scene":%s}}}]}'):format(quoted(scene))
    )
  end
end

return targets
