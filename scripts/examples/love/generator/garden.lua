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

file:node { name = "Start", translation = { 0, 0.02, 4 } }
local meadow = shape(0x5d9a58):box({ -40, -1, -26 }, { 40, -0.05, 54 })
file:node { name = "Meadow", mesh = file:mesh(meadow, mottled) }

-- The lawn leaves a hole for the lift.
local lawn = shape(0x5d9a58):box({ -13, -1, -2 }, { 4, 0, 28 })
build("Lawn", lawn:box({ 4, -1, -2 }, { 13, 0, 24.5 }), mottled)

local KNOLL = { 8, 0, 2.5 }
local SLOPE = { { 4.4, 0 }, { 3.6, 0.2 }, { 1.4, 1.3 }, { 0.7, 1.45 }, { 0, 1.45 } }
local knoll = shape(0x66a45c):lathe(KNOLL, 16, SLOPE)
for i, point in ipairs(knoll.Positions) do
  knoll.UVs[i] = { point[1] / 2, point[3] / 2 }
end
build("Knoll", knoll, mottled)

---@param x number
---@param z number
---@return number
local function grass_height(x, z)
  local radius = math.sqrt((x - KNOLL[1]) ^ 2 + (z - KNOLL[3]) ^ 2)
  for i = #SLOPE - 1, 1, -1 do
    local outer, inner = SLOPE[i], SLOPE[i + 1]
    if radius < outer[1] then
      return outer[2] + (inner[2] - outer[2]) * (outer[1] - radius) / (outer[1] - inner[1]) - 0.03
    end
  end
  return 0
end

local paving = shape(0xc4bcb4):box({ -2, -0.5, -2 }, { 2, 0.02, 28 })
paving:box({ -13, -0.5, 13 }, { -2, 0.02, 17 }):box({ 2, -0.5, 13 }, { 8, 0.02, 17 })
paving:box({ 8, 0, 14 }, { 13, 1.5, 28 }):box({ 9, -0.1, 8 }, { 13, 1.5, 14 }, 1.5) -- the terrace
paving:box({ -3.5, -0.5, 23 }, { -2, 0.02, 28 }):box({ 2, -0.5, 23 }, { 3.5, 0.02, 28 })
build("Paving", paving, flags)

local stairs = shape(0xd8d0c4)
for step = 1, 6 do
  local x, top = 5 + 0.5 * (step - 1), 1.5 * step / 7
  stairs:paint(0x9c948e):box({ x + 0.03, 0, 14.03 }, { x + 0.53, top - 0.06, 16.97 })
  stairs:paint(0xe0d8cc):box({ x, top - 0.06, 14 }, { x + 0.53, top, 17 })
end
build("Stairs", stairs, flags)

-- The lift is a pillar that rises out of the ground, so that nobody can get under it.
local pillar = shape(0xa87848):box({ -1.9, -6.5, -1.65 }, { 1.9, -0.2, 1.65 })
pillar:paint(0xe0b070):box({ -2, -0.2, -1.75 }, { 2, 0, 1.75 })
for y = -5, -1, 2 do
  pillar:paint(0x4a4654):box({ -1.94, y - 0.2, -1.69 }, { 1.94, y, 1.69 })
end
local lift = file:node {
  name = "Lift",
  mesh = file:mesh(pillar, planks),
  translation = { 6, 1.5, 26.25 },
  extras = { Role = "lift", Stops = { 1.5, 6.5 } },
}

local walls = shape(0xc2ab9c):box({ -14, 0, -3 }, { 14, 4, -2 }):box({ -14, 0, 28 }, { 14, 4, 29 })
walls:box({ -14, 0, -2 }, { -13, 4, 28 }):box({ 13, 0, -2 }, { 14, 4, 28 })
walls:paint(0xdcc6ae):box({ -4, 0, 22 }, { -1.5, 6, 23 }):box({ 1.5, 0, 22 }, { 4, 6, 23 })
walls:box({ -4, 0, 23 }, { -3.5, 6, 28 }):box({ 3.5, 0, 23 }, { 4, 6, 28 })
walls:box({ -1.5, 3, 22 }, { 1.5, 6, 23 }):box({ -4, 4, 28 }, { 4, 6.5, 29 })
walls:box({ -4, 6, 22 }, { 4, 6.5, 28 })
for _, x in ipairs { -4.2, 4.2 } do
  walls:paint(0xdcc6ae):lathe({ x, 0, 22.4 }, 8, { { 1.1, 0 }, { 1.1, 6.6 }, { 1.4, 7 } })
  walls:paint(0xb8484a):lathe({ x, 7, 22.4 }, 8, { { 1.6, 0 }, { 0.6, 1.3 }, { 0, 3 } })
end
build("Walls", walls, bricks)

-- Unseen boxes on top of the walls keep the hero in the garden.
for _, side in ipairs { -1, 1 } do
  for _, box in ipairs {
    { { 13.5 * side, 9, 13 }, { 1, 10, 32 } },
    { { 0, 9, 13 + 15.5 * side }, { 28, 10, 1 } },
  } do
    file:node { name = "Bound", translation = box[1], scale = box[2], extras = { Role = "bound" } }
  end
end

local gate = shape(0x8a5a38):box({ -1.3, 0, -0.1 }, { -0.02, 2.8, 0.06 })
gate:box({ 0.02, 0, -0.1 }, { 1.3, 2.8, 0.06 })
gate:paint(0x4a4654):box({ -1.5, 0, -0.1 }, { 1.5, 3, 0.03 })
file:node {
  name = "Gate",
  mesh = file:mesh(gate, planks),
  translation = { 0, 0, -2 },
  extras = { Role = "gate" },
}

local merlons = {}
for i = 0, 13 do
  for _, side in ipairs { -1, 1 } do
    table.insert(merlons, { 13.5 * side, 4, 2 * i })
    table.insert(merlons, { 2 * i - 13, 4, 13 + 15.5 * side })
  end
end
for x = -2, 2, 2 do
  table.insert(merlons, { x, 6.5, 22.5 })
  table.insert(merlons, { x, 6.5, 28.5 })
end
local merlon = shape(0xc2ab9c):box({ -0.5, 0, -0.5 }, { 0.5, 0.7, 0.5 })
scatter("Merlons", file:mesh(merlon, bricks), merlons, SOLID)

local hedges = shape(0x3f8450):box({ 3.5, 0, 10 }, { 7, 1.6, 11 })
hedges:box({ -7, 0, 10 }, { -3.5, 1.6, 11 }):box({ -10.5, 0, 19 }, { -5, 1.6, 20 })
hedges:box({ 3.5, 0, 18.5 }, { 6.5, 1.6, 19.5 }):box({ -8.5, 0, 22.5 }, { -7.5, 1.6, 26 })
build("Hedges", hedges, mottled)

local crate = shape(0xc98f52):box({ -0.6, 0, -0.6 }, { 0.6, 1, 0.6 })
local crates = { { -8.6, 0, 6 }, { -9.9, 0, 6 }, { -9.9, 1, 6 }, { -5, 0, 1, 1 }, { 7.2, 0, 21 } }
for _, place in ipairs { { 8.8, 1.5, 23.2 }, { 10.05, 1.5, 23.2 }, { 9.4, 2.5, 23.2 } } do
  table.insert(crates, place) -- cover, for the wait at the lift
end
scatter("Crates", file:mesh(crate, planks), crates, SOLID)

local tree = shape(0x6a4a38):lathe({ 0, 0, 0 }, 6, { { 0.25, 0 }, { 0.18, 1.8 } })
for tier = 0, 2 do
  local skirt = { { 0, 0.2 }, { 1.4 - 0.35 * tier, 0 }, { 0, 1.9 - 0.2 * tier } }
  tree:paint(0x2c6e58 + tier * 0x061004):lathe({ 0, 1.7 + 0.9 * tier, 0 }, 7, skirt)
end
local tree_mesh, forest = file:mesh(tree, plain), {}
local trees = { { -10.5, 0, 1, 1.1 }, { -11.3, 0, 11, 1 }, { -5.6, 0, 26.6, 1.1 } }
for i = 1, 44 do
  local angle, far = i * math.pi / 22, 25 + 7 * random:random()
  table.insert(
    forest,
    { far * math.sin(angle), 0, 13 + far * math.cos(angle), 1.5 + random:random() }
  )
end
scatter("Trees", tree_mesh, trees, SOLID)
scatter("Forest", tree_mesh, forest)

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
  if math.abs(x) > 2.2 and math.abs(z - 15) > 2.2 and (x < 8 or z < 8) and (x < -4 or z < 22) then
    local place = { x, grass_height(x, z), z, 0.7 + random:random() }
    table.insert(random:random() < 0.25 and flowers or tufts, place)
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
table.insert(posts, { 8.4, 1.5, 17.5 })
table.insert(posts, { -2.6, 0, -1.2 })
local post = shape(0x3a3644):lathe({ 0, 0, 0 }, 6, { { 0.16, 0 }, { 0.06, 0.4 }, { 0.05, 2 } })
post:lathe({ 0, 2.4, 0 }, 6, { { 0, 0 }, { 0.27, 0 }, { 0, 0.22 } })
local post_mesh = file:mesh(post, plain)
scatter("Posts", post_mesh, posts, SOLID)
local glass = shape(0xffb050):lathe({ 0, 0, 0 }, 6, { { 0, -0.2 }, { 0.11, -0.2 }, { 0.18, 0.2 } })
local lantern = { Mesh = file:mesh(glass, plain), Extras = { Role = "lantern", Glow = 3 } }
for _, at in ipairs(posts) do
  local top = { at[1], at[2] + 2.2, at[3] }
  file:node { name = "Lantern", mesh = lantern.Mesh, translation = top, extras = lantern.Extras }
end
file:node({ name = "Post", mesh = post_mesh, translation = { 0, 0, 1.5 }, extras = SOLID }, lift)
file:node(
  { name = "Lantern", mesh = lantern.Mesh, translation = { 0, 2.2, 1.5 }, extras = lantern.Extras },
  lift
)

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
file:node {
  name = "Door",
  mesh = file:mesh(bars, plain),
  translation = { 0, 0, 22.5 },
  extras = { Role = "door" },
}

local cut = { { 0, -0.36 }, { 0.27, 0.08 }, { 0.16, 0.26 }, { 0, 0.26 } }
local gem = file:mesh(shape(0x40e8ff):lathe({ 0, 0, 0 }, 6, cut), plain)
local gems =
  { { 8, 2.3, 2.5 }, { -2, 7.4, 25.5 }, { -10, 0.9, 25 }, { -9.9, 2.9, 6 }, { 0, 1, 26.5 } }
for _, at in ipairs(gems) do
  file:node { name = "Gem", mesh = gem, translation = at, extras = { Role = "gem", Glow = 0.9 } }
end

-- A guard starts at its last post. The first guard has one in the tower, for when that opens.
for _, route in ipairs {
  { { -6, 0, 15 }, { 0, 0, 19 }, { 0, 0, 24.5 }, { 0, 0, 14 } },
  { { -6, 0, 24 }, { -3, 0, 18 }, { -11, 0, 22 } },
  { { 4, 0, 16 }, { 10.5, 0, 7.5 }, { 12, 0, -1 }, { 11.5, 1.5, 19 } },
} do
  file:node { name = "Route", extras = { Role = "guard", Posts = route } }
end

return file
