-- The level: a walled garden with a tower. A node's extras tell the game what it is.
local file, shape = require("glb")(), require "shape"

local random = love.math.newRandomGenerator(7)
file.Document.extensionsUsed = { "EXT_mesh_gpu_instancing" }

---A material of staggered stones, of this many pixels each.
---@param width integer
---@param height integer
---@return integer
local function masonry(width, height)
  return file:material(function(x, y)
    local row = math.floor(y / height)
    x = (x + row % 2 * width / 2) % 64
    local tone = 0.84 + 0.1 * math.sin(math.floor(x / width) * 2.4 + row * 4.1)
    return (x % width == 0 or y % height == 0) and 0.52 or tone + 0.05 * random:random()
  end)
end

local plain, bricks, flags = file:material(), masonry(32, 16), masonry(32, 32)
local planks = masonry(64, 8)
local mottled = file:material(function()
  return 0.78 + 0.2 * random:random()
end)

---@param name string
---@param mesh integer
---@param places number[][] An x, y, z and scale for each copy.
---@param extras? table
local function scatter(name, mesh, places, extras)
  local turns, scales = {}, {}
  for i, place in ipairs(places) do
    local half = place[4] and random:random() * math.pi or 0
    turns[i] = { 0, math.sin(half), 0, math.cos(half) }
    scales[i] = { place[4] or 1, place[4] or 1, place[4] or 1 }
  end
  local attributes = {
    TRANSLATION = file:accessor("VEC3", places),
    ROTATION = file:accessor("VEC4", turns),
    SCALE = file:accessor("VEC3", scales),
  }
  local extensions = { EXT_mesh_gpu_instancing = { attributes = attributes } }
  file:node { name = name, mesh = mesh, extras = extras, extensions = extensions }
end

local SOLID = { Role = "solid" }

---@param name string
---@param solid generator.Shape
---@param material integer
local function build(name, solid, material)
  file:node { name = name, mesh = file:mesh(solid, material), extras = SOLID }
end

file:node { name = "Start", translation = { 0, 0.45, 4 } }
build("Lawn", shape(0x5d9a58):box({ -40, -1, -26 }, { 40, 0, 54 }), mottled)

local paving = shape(0xc4bcb4):box({ -2, -0.5, -2 }, { 2, 0.02, 28 })
paving:box({ -13, -0.5, 13 }, { -2, 0.02, 17 }):box({ 2, -0.5, 13 }, { 8, 0.02, 17 })
paving:box({ 8, 0, 14 }, { 13, 1.5, 28 }):box({ 9, -0.1, 8 }, { 13, 1.5, 14 }, 1.5) -- the terrace
build("Paving", paving, flags)

local walls = shape(0xc2ab9c):box({ -14, 0, -3 }, { 14, 4, -2 }):box({ -14, 0, 28 }, { 14, 4, 29 })
walls:box({ -14, 0, -2 }, { -13, 4, 28 }):box({ 13, 0, -2 }, { 14, 4, 28 })
walls:paint(0xdcc6ae):box({ -4, 0, 22 }, { -1.5, 3, 23 }):box({ 1.5, 0, 22 }, { 4, 3, 23 })
walls:box({ -4, 0, 23 }, { -3, 3, 28 }):box({ 3, 0, 23 }, { 4, 3, 28 })
walls:box({ -4, 3, 22 }, { 4, 6.5, 28 })
for _, x in ipairs { -4.2, 4.2 } do
  walls:paint(0xdcc6ae):lathe({ x, 0, 22.4 }, 8, { { 1.1, 0 }, { 1.1, 6.6 }, { 1.4, 7 } })
  walls:paint(0xb8484a):lathe({ x, 7, 22.4 }, 8, { { 1.6, 0 }, { 0.6, 1.3 }, { 0, 3 } })
end
build("Walls", walls, bricks)

local merlons = {}
for i = 0, 13 do
  for _, side in ipairs { -1, 1 } do
    table.insert(merlons, { 13.5 * side, 4, 2 * i })
    table.insert(merlons, { 2 * i - 13, 4, 13 + 15.5 * side })
  end
end
for x = -2, 2, 2 do
  table.insert(merlons, { x, 6.5, 22.5 })
end
local merlon = shape(0xc2ab9c):box({ -0.5, 0, -0.5 }, { 0.5, 0.7, 0.5 })
scatter("Merlons", file:mesh(merlon, bricks), merlons, SOLID)

local hedges = shape(0x3f8450):box({ 3.5, 0, 10 }, { 7, 1.6, 11 })
hedges:box({ -7, 0, 10 }, { -3.5, 1.6, 11 }):box({ -10.5, 0, 19 }, { -5, 1.6, 20 })
hedges:box({ 3.5, 0, 18.5 }, { 6.5, 1.6, 19.5 })
build("Hedges", hedges, mottled)

local crate = shape(0xc98f52):box({ -0.6, 0, -0.6 }, { 0.6, 1, 0.6 })
local crates = { { -8.6, 0, 6 }, { -9.9, 0, 6 }, { -9.9, 1, 6 }, { 6, 0, 4, 1 }, { 7.2, 0, 21 } }
scatter("Crates", file:mesh(crate, planks), crates, SOLID)

local tree = shape(0x6a4a38):lathe({ 0, 0, 0 }, 6, { { 0.25, 0 }, { 0.18, 1.8 } })
for tier = 0, 2 do
  local skirt = { { 0, 0.2 }, { 1.4 - 0.35 * tier, 0 }, { 0, 1.9 - 0.2 * tier } }
  tree:paint(0x2c6e58 + tier * 0x061004):lathe({ 0, 1.7 + 0.9 * tier, 0 }, 7, skirt)
end
local trees = { { 10, 0, 2, 1 }, { -10.5, 0, 1, 1.1 }, { -11.3, 0, 11, 1 }, { -6.8, 0, 26, 1.2 } }
for i = 1, 44 do
  local angle, far = i * math.pi / 22, 25 + 7 * random:random()
  table.insert(
    trees,
    { far * math.sin(angle), 0, 13 + far * math.cos(angle), 1.5 + random:random() }
  )
end
scatter("Trees", file:mesh(tree, plain), trees, SOLID)

local tuft, flower = shape(0x7cc068), shape(0x5d9a58)
for blade = 1, 3 do
  local base = { 0.08 * math.sin(2 * blade), 0, 0.08 * math.cos(2 * blade) }
  tuft:lathe(base, 3, { { 0.04, 0 }, { 0, 0.12 + 0.06 * blade } })
end
flower:lathe({ 0, 0, 0 }, 3, { { 0.015, 0 }, { 0.01, 0.25 } })
flower:paint(0xff9ad0):lathe({ 0, 0.22, 0 }, 5, { { 0, 0 }, { 0.07, 0.07 }, { 0, 0.05 } })
local tufts, flowers = {}, {}
while #tufts < 320 do
  local x, z = 26 * random:random() - 13, 30 * random:random() - 2
  if math.abs(x) > 2.2 and math.abs(z - 15) > 2.2 and (x < 8 or z < 8) then
    table.insert(random:random() < 0.25 and flowers or tufts, { x, 0, z, 0.7 + random:random() })
  end
end
scatter("Grass", file:mesh(tuft, plain), tufts)
scatter("Flowers", file:mesh(flower, plain), flowers, { Glow = 0.4 })

local stars = {}
for i = 1, 160 do
  local around, up = 2 * math.pi * random:random(), 0.1 + 1.2 * random:random() ^ 2
  local far = 120 * math.cos(up)
  stars[i] = { far * math.sin(around), 120 * math.sin(up), far * math.cos(around), 0.3 + i % 4 / 5 }
end
local star = shape(0xffffff):lathe({ 0, 0, 0 }, 4, { { 0, -0.3 }, { 0.3, 0 }, { 0, 0.3 } })
scatter("Stars", file:mesh(star, plain), stars, { Glow = 9 })

local posts = { { 2.6, 0, 7 }, { -2.6, 0, 12.4 }, { 2.6, 0, 20.6 }, { -2.6, 0, 20.6 } }
local post = shape(0x3a3644):lathe({ 0, 0, 0 }, 6, { { 0.16, 0 }, { 0.06, 0.4 }, { 0.05, 2 } })
post:lathe({ 0, 2.4, 0 }, 6, { { 0, 0 }, { 0.27, 0 }, { 0, 0.22 } })
scatter("Posts", file:mesh(post, plain), posts, SOLID)
local glass = shape(0xffb050):lathe({ 0, 0, 0 }, 6, { { 0, -0.2 }, { 0.11, -0.2 }, { 0.18, 0.2 } })
local lantern = { Mesh = file:mesh(glass, plain), Extras = { Role = "lantern", Glow = 3 } }
for _, at in ipairs(posts) do
  local top = { at[1], 2.2, at[3] }
  file:node { name = "Lantern", mesh = lantern.Mesh, translation = top, extras = lantern.Extras }
end

-- Two morph targets, a quarter of a wave apart, make a ripple that runs down the cloth.
local cloth = shape(0xd83a48):sheet(2, 8, function(column, row)
  return { 0.55 * (column - 1), -row * (column == 1 and 0.34 or 0.3), 0 }
end)
local ripples = { {}, {} }
for i, point in ipairs(cloth.Positions) do
  local y = point[2]
  ripples[1][i] = { 0.04 * y, 0, 0.09 * y * math.sin(3 * y + point[1]) }
  ripples[2][i] = { 0, 0, 0.09 * y * math.cos(3 * y + point[1]) }
end
local banner, wind = file:mesh(cloth, plain, ripples), {}
for i, x in ipairs { -2.2, 2.2 } do
  wind[i] = {
    Node = file:node { name = "Banner", mesh = banner, translation = { x, 6, 21.7 } },
    Path = "weights",
    At = function(phase)
      return { math.sin(phase + i), math.cos(phase + i) }
    end,
  }
end
file:clip("Wind", 1.8, wind)

local bars = shape(0x8a7a58)
for i = -4, 4 do
  bars:box({ i / 3 - 0.05, 0, -0.05 }, { i / 3 + 0.05, 3, 0.05 })
end
for y = 0.5, 2.5 do
  bars:box({ -1.5, y, -0.07 }, { 1.5, y + 0.1, 0.07 })
end
local door = file:node { name = "Door", translation = { 0, 0, 22.5 }, extras = { Role = "door" } }
file:node({ name = "Bars", mesh = file:mesh(bars, plain), extras = SOLID }, door)

local cut = { { 0, -0.36 }, { 0.27, 0.08 }, { 0.16, 0.26 }, { 0, 0.26 } }
local gem = file:mesh(shape(0x40e8ff):lathe({ 0, 0, 0 }, 6, cut), plain)
local gems =
  { { 4.5, 0.9, 8 }, { 10.5, 2.4, 25 }, { -10, 0.9, 25 }, { -9.9, 2.9, 6 }, { 0, 1, 26 } }
for _, at in ipairs(gems) do
  file:node { name = "Gem", mesh = gem, translation = at, extras = { Role = "gem", Glow = 0.9 } }
end

local hull = shape(0xd8b070):ball({ 0, 0, 0 }, { 0.38, 0.34, 0.38 })
hull:paint(0x44404e):lathe({ 0, 0.1, 0 }, 12, { { 0.3, -0.03 }, { 0.6, 0 }, { 0.3, 0.1 } })
hull:lathe({ 0, 0.3, 0 }, 6, { { 0.1, 0 }, { 0, 0.35 } })
hull:lathe({ 0, -0.65, 0 }, 6, { { 0, 0 }, { 0.2, 0.4 } })
hull.Smooth = true
local hull_mesh = file:mesh(hull, plain)
local eye_mesh = file:mesh(shape(0xffe0a0):ball({ 0, 0, -0.08 }, { 0.15, 0.15, 0.1 }), plain)
for _, route in ipairs {
  { { 6, 2.3, 15 }, { -9, 2.3, 15 } },
  { { -8, 2.3, 22.5 }, { -11.8, 2.3, 22.5 }, { -11.8, 2.3, 17.5 }, { -11.8, 2.3, 22.5 } },
  { { 11.8, 3.8, 26 }, { 11.8, 3.8, 16 } },
} do
  local sentry = file:node {
    name = "Sentry",
    mesh = hull_mesh,
    translation = route[#route],
    extras = { Role = "sentry", Route = route },
  }
  file:node({
    name = "Lamp",
    mesh = eye_mesh,
    translation = { 0, -0.12, 0.4 },
    rotation = { math.sin(0.27), 0, 0, math.cos(0.27) },
    extras = { Glow = 4 },
  }, sentry)
end

return file
