-- Draws a scenegraph world in LÖVE: textures, skins, morphs, instances, lights and one shadow.
-- It needs nothing else of this game, so copy it. The window needs `depth = 24` in conf.lua.
--
--   world:UpdateLocalToWorld()
--   draw.world(world, camera, { Sun = sun, Sky = ..., Horizon = ..., Ambient = ... })
--
-- A mesh whose entity has `Data.Glow` shines by itself, that brightly.
local ffi = require "ffi"
local sg = require "scenegraph"

local graphics = love.graphics
local unpack = unpack ---@diagnostic disable-line: deprecated

local MAX_LIGHTS, SHADOW_SIZE, MATRICES_A_ROW = 16, 2048, 256

---Colours are linear red, green and blue.
---@class draw.Look
---@field Sun sg.Entity Has a directional light, and an orthographic camera around what is shadowed.
---@field Sky number[] Overhead.
---@field Horizon number[] Also the fog's.
---@field Ambient number[] The light in the shade.
---@field Fog? number How much of the light a unit of distance takes. Default 0.

local HEADER = ([[
#pragma language glsl3
#define MAX_LIGHTS %d
#define MATRICES_A_ROW %d
varying vec3 place, normal;
varying float handedness;
]]):format(MAX_LIGHTS, MATRICES_A_ROW)

local VERTEX = [[
attribute vec3 VertexNormal;
attribute vec4 VertexJoints, VertexWeights;
uniform mat4 projection, view, model;
uniform bool skinned, instanced;
uniform Image matrices; // the joints or the instances, a column to a pixel

mat4 matrix(int i) {
  ivec2 at = ivec2(i % MATRICES_A_ROW * 4, i / MATRICES_A_ROW);
  mat4 m;
  for (int c = 0; c < 4; c++) m[c] = texelFetch(matrices, at + ivec2(c, 0), 0);
  return m;
}

vec4 position(mat4 unused, vec4 vertex) {
  mat4 m = model;
  if (skinned) {
    ivec4 joints = ivec4(VertexJoints * 65535.0 + 0.5); // LÖVE scales a uint16 to 0..1
    m = mat4(0.0);
    for (int i = 0; i < 4; i++) m += VertexWeights[i] * matrix(joints[i]);
  } else if (instanced) {
    m *= matrix(love_InstanceID);
  }
  // Normals go by the inverse transpose, which these cross products give up to a factor.
  vec3 x = m[0].xyz, y = m[1].xyz, z = m[2].xyz;
  handedness = dot(cross(x, y), z) < 0.0 ? -1.0 : 1.0;
  normal = mat3(cross(y, z), cross(z, x), cross(x, y)) * VertexNormal * handedness;
  place = (m * vertex).xyz;
  return projection * view * vec4(place, 1.0);
}
]]

local SURFACE = [[
uniform vec4 baseColor;
uniform float cutoff, glow, fog;
uniform bool doubleSided, blended, hasNormals;
uniform vec3 eye, ambient, horizon, sunColor, sunForward;
uniform mat4 sunProjection, sunView;
uniform DepthImage shadows;
uniform int lightCount;
uniform mat4 lights[MAX_LIGHTS]; // position and range, forward, colour, the cone's two cosines

float sunlight(vec3 n) {
  float pixel = 1.0 / float(textureSize(shadows, 0).x);
  vec3 lifted = place + n * 4.0 * pixel / sunProjection[0][0]; // so that it does not shade itself
  vec3 at = (sunProjection * sunView * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
  if (at != clamp(at, 0.0, 1.0)) return 1.0;
  float lit = 0.0;
  for (float x = -0.6; x < 1.0; x += 1.2) {
    for (float y = -0.6; y < 1.0; y += 1.2) lit += Texel(shadows, at + vec3(x, y, 0.0) * pixel);
  }
  return lit / 4.0;
}

vec3 lamplight(mat4 light, vec3 n) {
  vec3 to = light[0].xyz - place;
  float far = length(to);
  to /= far;
  float reach = clamp(1.0 - pow(far / light[0].w, 4.0), 0.0, 1.0) / (1.0 + far * far);
  float cone = smoothstep(light[3].x, light[3].y, dot(-to, light[1].xyz));
  return light[2].rgb * reach * cone * max(dot(n, to), 0.0);
}

vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  vec4 texel = Texel(image, uv);
  vec4 base = color * baseColor * vec4(pow(texel.rgb, vec3(2.2)), texel.a);
  vec3 face = cross(dFdx(place), dFdy(place));
  bool front = gl_FrontFacing == (handedness > 0.0);
  if (base.a < cutoff || !(front || doubleSided)) discard;

  vec3 n = normalize(hasNormals ? (front ? normal : -normal) : face);
  float rim = pow(1.0 - abs(dot(n, normalize(eye - place))), 3.0);
  vec3 light = ambient * (0.8 + 0.3 * n.y + 0.6 * rim) + glow;
  light += sunColor * max(dot(n, -sunForward), 0.0) * sunlight(n);
  for (int i = 0; i < lightCount; i++) light += lamplight(lights[i], n);

  vec3 seen = 1.0 - exp(-1.4 * base.rgb * light); // bright light levels off
  seen = mix(horizon, seen, exp(-fog * distance(eye, place)));
  return vec4(pow(seen, vec3(1.0 / 2.2)), blended ? base.a : 1.0);
}
]]

local SHADOW = [[
uniform vec4 baseColor;
uniform float cutoff;

vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  if ((color * baseColor * Texel(image, uv)).a < cutoff) discard;
  return color;
}
]]

local SKY = [[
uniform mat4 projection, view;
uniform vec3 sky, horizon;

vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  vec2 at = (pixel / love_ScreenSize.xy * 2.0 - 1.0) / vec2(projection[0][0], -projection[1][1]);
  float height = normalize(vec3(at, -1.0) * mat3(view)).y;
  return vec4(pow(mix(sky, horizon, exp(-7.0 * max(height, 0.0))), vec3(1.0 / 2.2)), 1.0);
}
]]

local surface_shader = graphics.newShader(HEADER .. SURFACE, HEADER .. VERTEX)
local shadow_shader = graphics.newShader(HEADER .. SHADOW, HEADER .. VERTEX)
local sky_shader = graphics.newShader("#pragma language glsl3\n" .. SKY)

local shadows =
  graphics.newCanvas(SHADOW_SIZE, SHADOW_SIZE, { format = "depth24", readable = true })
shadows:setDepthSampleMode("greater")

---Sets a uniform of the current shader, if it has it.
---@param name string
---@param ... any
local function send(name, ...)
  local shader = graphics.getShader()
  if shader:hasUniform(name) then
    shader:send(name, ...)
  end
end

---Remembers what `make` gives for a key, for as long as the key lives.
---@param make fun(key: any): any
---@return table
local function cache(make)
  return setmetatable({}, {
    __mode = "k",
    __index = function(self, key)
      self[key] = make(key)
      return self[key]
    end,
  })
end

-- Uploading ------------------------------------------------------------------------------------

local ATTRIBUTES = {
  Positions = { "VertexPosition", "float", 3 },
  Normals = { "VertexNormal", "float", 3 },
  UVs = { "VertexTexCoord", "float", 2 },
  Colors = { "VertexColor", "float", 4 },
  Joints = { "VertexJoints", "unorm16", 4 },
  Weights = { "VertexWeights", "float", 4 },
}

-- Images by their bytes. Lua never collects a weak key that is a string, so here the values are
-- weak: an image lasts as long as the upload of some primitive holds it.
local images = setmetatable({}, { __mode = "v" })

---@param bytes string
---@return love.Image? image Nil if LÖVE cannot decode it, as it cannot WebP.
local function image_of(bytes)
  local image = images[bytes]
  if image then
    return image
  end
  local file = love.filesystem.newFileData(bytes, "image")
  local decoded, made = pcall(graphics.newImage, file, { mipmaps = true })
  if not decoded then
    return nil
  end
  made:setWrap("repeat")
  made:setFilter("linear", "linear", 8)
  images[bytes] = made
  return made
end

-- Each of a primitive's strings becomes a buffer as it is. The positions' is the one to draw.
local uploads = cache(function(primitive)
  local buffers = {}
  for field, format in pairs(ATTRIBUTES) do
    if primitive[field] then
      buffers[field] = graphics.newMesh({ format }, primitive.Count, "triangles")
      buffers[field]:setVertices(love.data.newByteData(primitive[field]))
    end
  end
  local mesh = buffers.Positions
  for field, buffer in pairs(buffers) do
    if buffer ~= mesh then
      mesh:attachAttribute(ATTRIBUTES[field][1], buffer)
    end
  end
  mesh:setVertexMap(love.data.newByteData(primitive.Indices), "uint32")
  buffers.Image = primitive.Material.Image and image_of(primitive.Material.Image)
  if buffers.Image then
    mesh:setTexture(buffers.Image)
  end
  return buffers
end)

-- A texture for each number of matrices. Uniforms would hold only a few dozen.
local matrix_textures = cache(function(count)
  local width, height = 4 * math.min(count, MATRICES_A_ROW), math.ceil(count / MATRICES_A_ROW)
  local pixels = love.image.newImageData(width, height, "rgba32f")
  return { Pixels = pixels, Image = graphics.newImage(pixels) }
end)

---@param packed string Sixteen floats for each matrix.
local function send_matrices(packed)
  local texture = matrix_textures[#packed / 64]
  ffi.copy(texture.Pixels:getFFIPointer(), packed, #packed)
  texture.Image:replacePixels(texture.Pixels)
  send("matrices", texture.Image)
end

---Uploads the positions or the normals, with each target added by its weight.
---@param primitive sg.Primitive
---@param field "Positions"|"Normals"
---@param weights number[]
local function morph(primitive, field, weights)
  local data = love.data.newByteData(primitive[field])
  local sum = ffi.cast("float *", data:getFFIPointer())
  for i, target in ipairs(primitive.Targets) do
    if target[field] and weights[i] ~= 0 then
      local offsets = ffi.cast("const float *", target[field])
      for k = 0, 3 * primitive.Count - 1 do
        sum[k] = sum[k] + weights[i] * offsets[k]
      end
    end
  end
  uploads[primitive][field]:setVertices(data)
  data:release()
end

-- Drawing --------------------------------------------------------------------------------------

---@param entity sg.Entity
---@param mesh sg.MeshComponent
---@param primitive sg.Primitive
local function draw_primitive(entity, mesh, primitive)
  local skin = primitive.Joints and #mesh:GetJoints() > 0 and entity.World:PackSkin(entity)
  local instances = not skin and mesh:GetInstances()
  local matrices = skin or instances
  if matrices then
    send_matrices(matrices)
  end
  send("skinned", skin and true or false)
  send("instanced", instances and true or false)
  -- LÖVE 11.4 takes any userdata for one of its own and crashes, so it gets the plain numbers.
  send("model", "column", { entity:GetLocalToWorld():Unpack() })

  if primitive.Targets then
    morph(primitive, "Positions", mesh:GetMorphWeights())
    if primitive.Normals then
      morph(primitive, "Normals", mesh:GetMorphWeights())
    end
  end

  local material = primitive.Material
  send("baseColor", material.Color)
  send("cutoff", material.AlphaMode == "MASK" and material.AlphaCutoff or 0)
  send("blended", material.AlphaMode == "BLEND")
  send("doubleSided", material.DoubleSided)
  send("hasNormals", primitive.Normals ~= nil)
  send("glow", tonumber(entity.Data.Glow) or 0)
  graphics.drawInstanced(uploads[primitive].Positions, instances and #instances / 64 or 1)
end

---Draws either the primitives that can be seen through, or the others.
---@param entities sg.Entity[]
---@param blended boolean
local function draw_meshes(entities, blended)
  graphics.setDepthMode("lequal", not blended)
  for _, entity in ipairs(entities) do
    local mesh = assert(entity:GetComponent(sg.mesh_component))
    for _, primitive in ipairs(mesh:GetGeometry() or {}) do
      if (primitive.Material.AlphaMode == "BLEND") == blended and #primitive.Indices > 0 then
        draw_primitive(entity, mesh, primitive)
      end
    end
  end
end

---@param shader love.Shader
---@param camera sg.Entity
local function look_through(shader, camera)
  local lens = assert(camera:GetComponent(sg.camera_component))
  graphics.setShader(shader)
  send("view", "column", lens:GetView())
  send("projection", "column", lens:GetProjection())
end

---@param light sg.LightComponent
---@return number[]
local function brightness(light)
  local color, intensity = light.Color, light.Intensity
  return { color[1] * intensity, color[2] * intensity, color[3] * intensity }
end

---Sends the point and spot lights that are nearest to the camera.
---@param camera sg.Entity
local function send_lights(camera)
  local lamps = {}
  local root = camera.World:GetSimulationEntity()
  for _, light in ipairs(root:FindDescendantComponents(sg.light_component)) do
    local entity = light.Entity
    if entity:IsSimulating() and not entity:GetComponent(sg.directional_light_component) then
      local outer, inner = -2, -1 -- all round
      local spot = entity:GetComponent(sg.spot_light_component)
      if spot then
        outer, inner = math.cos(spot.OuterConeAngle), math.cos(spot.InnerConeAngle)
      end
      local x, y, z = entity:GetGlobalPosition()
      local dx, dy, dz = entity:GetForward()
      local color = brightness(light)
      lamps[#lamps + 1] = {
        { x, y, z, light.Range or 1e9 },
        { dx, dy, dz, 0 },
        { color[1], color[2], color[3], 0 },
        { outer, inner, 0, 0 },
        Distance = camera:DistanceTo(entity),
      }
    end
  end
  table.sort(lamps, function(a, b)
    return a.Distance < b.Distance
  end)
  local count = math.min(#lamps, MAX_LIGHTS)
  send("lightCount", count)
  if count > 0 then
    send("lights", "column", unpack(lamps, 1, count))
  end
end

local draw = {}

---Fills the window with what the camera sees. Call `UpdateLocalToWorld` first, with no `Center`.
---@param world sg.World
---@param camera sg.Entity
---@param look draw.Look
function draw.world(world, camera, look)
  local width, height = graphics.getDimensions()
  camera:GetComponent(sg.camera_component).AspectRatio = width / height
  graphics.push("all")
  graphics.setColor(1, 1, 1)

  graphics.setCanvas { depthstencil = shadows }
  graphics.clear()
  look_through(shadow_shader, look.Sun)
  draw_meshes(world:GetVisible(look.Sun), false)
  graphics.setCanvas()
  graphics.setDepthMode()

  look_through(sky_shader, camera)
  send("sky", look.Sky)
  send("horizon", look.Horizon)
  graphics.rectangle("fill", 0, 0, width, height)

  look_through(surface_shader, camera)
  local sun_lens = assert(look.Sun:GetComponent(sg.camera_component))
  send("sunView", "column", sun_lens:GetView())
  send("sunProjection", "column", sun_lens:GetProjection())
  send("sunForward", { look.Sun:GetForward() })
  send("sunColor", brightness(assert(look.Sun:GetComponent(sg.light_component))))
  send("shadows", shadows)
  send("eye", { camera:GetGlobalPosition() })
  send("ambient", look.Ambient)
  send("horizon", look.Horizon)
  send("fog", look.Fog or 0)
  send_lights(camera)

  local visible = world:GetVisible(camera)
  table.sort(visible, function(a, b) -- far to near, as blending needs
    return camera:DistanceTo(a) > camera:DistanceTo(b)
  end)
  draw_meshes(visible, false)
  draw_meshes(visible, true)
  graphics.pop()
end

return draw
