-- Checks that the renderer skips an image that it cannot decode, and frees those of closed worlds.
local draw = require("draw")
local sg = require("scenegraph")

local function file_with(image)
  local bytes =
    love.data.pack("string", "<fffffffffffffff", 0, 0, 2, 1, 0, 2, 0, 1, 2, 0, 0, 1, 0, 0, 1)
  local text = [[{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],
    "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
    "textures":[{"source":0}],"images":[{"uri":"image"}],"buffers":[{"uri":"data","byteLength":60}],
    "bufferViews":[{"buffer":0,"byteLength":60}],"accessors":[
    {"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,2],"max":[1,1,2]},
    {"bufferView":0,"byteOffset":36,"componentType":5126,"count":3,"type":"VEC2"}]}]]
  local files = { model = text, data = bytes, image = image }
  return function(path)
    return files[path]
  end
end

-- Draws a world that has that image, and gives the number of images while it is open.
local function show(image)
  local world = sg.world()
  assert(world:Load("model", { Read = file_with(image) }))
  local parts = { sg.camera_component { ZFar = 9 }, sg.directional_light_component {} }
  local eye, grey = world:Spawn { Components = parts }, { 0.5, 0.5, 0.5 }
  world:UpdateLocalToWorld()
  draw.world(world, eye, { Sun = eye, Sky = grey, Horizon = grey, Ambient = grey })
  local count = love.graphics.getStats().images
  world:Close()
  return count
end

local function settled_count()
  for _ = 1, 4 do
    collectgarbage()
  end
  return love.graphics.getStats().images
end

show("RIFF, but no image that LÖVE knows")
local before = settled_count()
for size = 1, 20 do
  assert(show(love.image.newImageData(size, size):encode("png"):getString()) > before)
end
print("kept", settled_count() - before)
