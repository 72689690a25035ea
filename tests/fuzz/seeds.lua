-- Writes a target's first inputs, from the specs' own.
-- Usage: lua5.4 tests/fuzz/seeds.lua TARGET FOLDER
local builder = require("spec.api.meshes.builder")
local game = require("spec.persist.files.game")
local gltf = require("spec.persist.files.gltf")
local json = require("dkjson")
local random = require("spec.support.random")
local scenes = require("spec.persist.files.scenes")
local utils = require("pl.utils")

local target, folder = ...

local function saved(world, name)
  assert(world:Save(folder .. "/" .. name))
  return assert(utils.readfile(folder .. "/" .. name, true))
end

local seeds = {}

function seeds.paths()
  return {
    "Car.Wheel[2]",
    "[parent].[parent].Car",
    ".Cube\\.001",
    "[this].[1]",
    "a\\\\b.\\[parent]",
  }
end

-- A channel of morph weights, and pointers to weights and to a scale.
local function morphing()
  local keys = { 0, "scale", { 0, 1 }, { 0, 1, 0, 1, 0, 1 } }
  local document = gltf.animated(
    { { name = "Face", mesh = 0 } },
    { { keys, keys }, { keys, keys } }
  )
  local vertices = { POSITION = 3 }
  local primitive = { attributes = vertices, targets = { vertices, vertices, vertices } }
  document.meshes = { { primitives = { primitive } } }
  document.accessors[4].min, document.accessors[4].max = { 0, 0, 0 }, { 1, 1, 1 }
  for accessor, count in pairs { [2] = 6, [6] = 2, [8] = 6 } do
    document.accessors[accessor].type, document.accessors[accessor].count = "SCALAR", count
  end
  local function pointer(text)
    return { path = "pointer", extensions = { KHR_animation_pointer = { pointer = text } } }
  end
  local first, second = document.animations[1].channels, document.animations[2].channels
  first[1].target.path, first[2].target = "weights", pointer("/nodes/0/scale")
  second[1].target, second[2].target = pointer("/nodes/0/weights/1"), pointer("/meshes/0/weights")
  return gltf.text(document)
end

-- Pointers to a node's visibility, a lens and a light, in a scene whose root has a parent.
local function properties()
  local keys = { 0, "scale", { 0, 1 }, { 0, 1, 0, 1, 0, 1 } }
  local lit = { KHR_lights_punctual = { light = 0 }, KHR_node_visibility = { visible = false } }
  local nodes = {
    { children = { 1 } },
    { name = "Lamp", children = { 2 } },
    { name = "Eye", camera = 0, extensions = lit },
  }
  local document = gltf.animated(nodes, { { keys, keys, keys, keys } })
  document.scenes = { { nodes = { 1 } } }
  document.cameras = { { type = "perspective", perspective = { yfov = 1, znear = 1, zfar = 2 } } }
  document.extensions = { KHR_lights_punctual = { lights = { { type = "spot" } } } }
  for place, pointer in ipairs {
    "/extensions/KHR_lights_punctual/lights/0/color",
    "/extensions/KHR_lights_punctual/lights/0/spot/innerConeAngle",
    "/nodes/2/extensions/KHR_node_visibility/visible",
    "/cameras/0/perspective/zfar",
  } do
    document.accessors[2 * place].type = place == 1 and "VEC3" or "SCALAR"
    document.animations[1].channels[place].target =
      { path = "pointer", extensions = { KHR_animation_pointer = { pointer = pointer } } }
  end
  return gltf.text(document)
end

function seeds.glb()
  local nodes = {
    { name = "A", children = { 1 }, scale = { 2, 1, 1 }, mesh = 0, extras = { hp = { 1, 2.5 } } },
    { matrix = { 1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1 }, camera = 0 },
  }
  local turn = { 1, "rotation", { 0, 1 }, { 0, 0, 0, 1, 0, 1, 0, 0 } }
  local grow = { 0, "scale", { 0 }, { 0, 0, 0, 1, 2, 3, 0, 0, 0 }, "CUBICSPLINE" }
  local document, bytes = gltf.animated(nodes, { { turn, name = "Turn" }, { grow, turn } })
  document.scenes = { { nodes = { 0 } } }
  document.meshes = { { primitives = { { attributes = { POSITION = 1 } } } } }
  document.accessors[2].min, document.accessors[2].max = { 0, 0, 0 }, { 1, 1, 1 }
  document.cameras = { { type = "perspective", perspective = { yfov = 1, znear = 1 } } }
  local text = gltf.text(document)
  document.buffers[1].uri = "./in%70ut"
  local external = gltf.text(document)
  document.buffers[1].uri = nil
  local scene = saved(scenes.random(random.new(1), 4), "scene.glb")
  return { text, external, gltf.glb(gltf.text(document), bytes), scene, morphing(), properties() }
end

-- Two keys, dense and then sparse. files.lua says what each byte means.
function seeds.accessors()
  local function input(flags)
    local times = string.char(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2)
    local values = string.char(flags, 0, 0, 4, 1, 2, 0, 0, 0, 0, 8, 2)
    local head = ("\0"):rep(10) .. times .. values
    return head .. ("\0"):rep(64 - #head) .. gltf.pack("f", { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 })
  end
  return { input(0), input(4), input(5) }
end

-- Nothing here can write meshopt's streams, so those come from the samples, if they are there.
function seeds.geometry()
  local file = builder.new()
  local sparse = {
    count = 1,
    indices = { bufferView = file:view("\2"), componentType = 5121 },
    values = { bufferView = file:view(gltf.pack("f", { 4, 5, 6 })) },
  }
  local transform = { KHR_texture_transform = { scale = { 2, 3 } } }
  file:add("images", { bufferView = file:view("png") })
  file:add("textures", { source = 0 })
  file:mesh({
    attributes = {
      TEXCOORD_0 = file:accessor(2, { 0, 0, 9, 0, 0, 9 }, "I2", true),
      COLOR_0 = file:accessor(3, builder.TRIANGLE, "I1", true),
      JOINTS_0 = file:accessor(4, { 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, "I1"),
      JOINTS_1 = file:accessor(4, { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, "I2"),
      WEIGHTS_1 = file:accessor(4, { 9, 0, 0, 0, 0, 9, 0, 0, 0, 0, 9, 0 }, "I1", true),
      WEIGHTS_0 = file:accessor(4, { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }),
    },
    indices = file:accessor(1, { 0, 1, 2, 1 }, "I1"),
    mode = 6,
    targets = {
      {
        POSITION = file:add(
          "accessors",
          { componentType = 5126, type = "VEC3", count = 3, sparse = sparse }
        ),
      },
    },
    material = file:add("materials", {
      pbrMetallicRoughness = { baseColorTexture = { index = 0, extensions = transform } },
    }),
  }, { skin = file:add("skins", { joints = { 0 } }) })
  local arm = assert(utils.readfile("docs/arm.gltf", true))
  local sample = utils.readfile("../shared/exported/many.optimize.glb", true) -- nil if absent
  return { file:glb(), arm, sample }
end

function seeds.draco()
  local draco = require("spec.gltf.draco")
  return { draco.SEQUENTIAL, draco.EDGEBREAKER }
end

function seeds.extras()
  local list = { assert(utils.readfile("spec/persist/migrate/version1.gltf", true)) }
  for seed = 1, 12 do
    list[seed + 1] = saved(scenes.random(random.new(seed), 3), "scene.gltf")
  end
  for _, name in ipairs { "version1_blender", "version1_requirement", "version2" } do
    list[#list + 1] = assert(utils.readfile(("spec/persist/migrate/%s.gltf"):format(name), true))
  end
  return list
end

function seeds.game()
  local list, world = {}, game.new("docs/door.gltf")
  local function write(_, bytes)
    local text_length = string.unpack("<I4", bytes, 13)
    local buffer = json.decode(bytes:sub(21, 20 + text_length)).buffers[1]
    list[#list + 1] = bytes:sub(29 + text_length, 28 + text_length + buffer.byteLength)
  end
  for _ = 1, 5 do
    assert(world:Save("game.glb", { Resume = true, Write = write }))
    world:Tick(0.35)
    world:GetSimulationEntity().Data.log = {}
  end
  for seed = 1, 6 do
    assert(scenes.random(random.new(seed), 4):Save("game.glb", { Resume = true, Write = write }))
  end
  return list
end

-- The nodes' records join those of the entities outside the scene, which are read the same way.
function seeds.migration()
  local list = {}
  for place, name in ipairs { "version2_game", "version2_scene_game" } do
    local document = json.decode(utils.readfile(("spec/persist/migrate/%s.gltf"):format(name)))
    local record = json.decode(document.scenes[1].extras.scenegraph.scene)
    local state, entities, records = record.resume, record.resume.entities, record.resume.records
    for _, node in ipairs(document.nodes) do
      state.outside[#state.outside + 1] = node.extras and json.decode(node.extras.scenegraph.node)
    end
    state.entities, state.records = "@entities", "@records"
    list[place] = table.concat({ json.encode(record), entities, records }, "\0")
  end
  return list
end

for place, bytes in ipairs(seeds[target]()) do
  assert(utils.writefile(("%s/seed-%d"):format(folder, place), bytes, true))
end
