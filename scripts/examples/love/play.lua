-- The game's screen: it turns keys into play, and keeps the recent past for rewinding.
local sg = require "scenegraph"

local draw = require "draw"
local hud = require "hud"
local level = require "level"

local SAVED_GAME = "saved.glb"
local SNAPSHOT_PERIOD, SNAPSHOTS, REWIND_SPEED = 1 / 30, 300, 2

---@class moonlight.Play: moonlight.Screen
---@field World sg.World
local play = {}

---@type { Time: number, Snapshot: sg.Snapshot }[]
local past = {} -- oldest first
local rewound_to ---@type number? The time being shown, while the key is held.
local alpha = 1

---@param world sg.World
local function begin(world)
  if play.World then
    play.World:Close()
  end
  play.World, past, rewound_to, alpha = world, {}, nil, 1
end

local function remember()
  local world, last = play.World, past[#past]
  if not last or world.Time - last.Time > SNAPSHOT_PERIOD - 1e-6 then
    local oldest = #past == SNAPSHOTS and table.remove(past, 1).Snapshot or nil
    past[#past + 1] = { Time = world.Time, Snapshot = world:Snapshot(oldest) }
  end
end

---@param dt number
local function rewind(dt)
  rewound_to = (rewound_to or play.World.Time) - REWIND_SPEED * dt
  while #past > 1 and past[#past].Time > rewound_to do
    past[#past] = nil
  end
  play.World:Restore(past[#past].Snapshot)
  alpha = 1
end

---@param more love.KeyConstant
---@param less love.KeyConstant
---@return number
local function axis(more, less)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

---@param cast moonlight.Cast
---@param dt number
local function steer(cast, dt)
  local hero, camera = cast.Hero, cast.Camera
  camera:Turn(2.5 * dt * axis("left", "right"), 1.5 * dt * axis("down", "up"))
  local left, ahead = axis("a", "d"), axis("w", "s")
  local sin, cos = math.sin(camera.Yaw), math.cos(camera.Yaw)
  local wish = sg.vector3(left * cos + ahead * sin, 0, ahead * cos - left * sin)
  hero.Wish = wish / math.max(wish:Length(), 1)
  hero.Running = love.keyboard.isDown("lshift", "rshift")
  hero.Jumping = love.keyboard.isDown("space")
end

---@param dt number
function play.update(dt)
  hud.update(dt)
  if love.keyboard.isDown("r") and past[1] then
    return rewind(dt)
  end
  rewound_to = nil
  local cast = level.cast(play.World)
  if not cast.Score.Outcome then
    remember()
    steer(cast, dt)
    alpha = play.World:Advance(dt)
  end
end

function play.draw()
  local world, cast = play.World, level.cast(play.World)
  world:UpdateLocalToWorld { Alpha = alpha }
  draw.world(world, cast.Camera.Entity, {
    Sun = cast.Moon,
    Sky = { 0.004, 0.006, 0.035 },
    Horizon = { 0.13, 0.07, 0.2 },
    Ambient = { 0.08, 0.1, 0.24 },
    Fog = 0.007,
  })
  hud.draw(world, cast, rewound_to ~= nil)
end

---@param key string
function play.press(key)
  if key == "f5" and not level.cast(play.World).Score.Outcome then
    local options = { Resume = true, Write = love.filesystem.write }
    local saved, message = play.World:Save(SAVED_GAME, options)
    hud.say(saved and "Saved" or tostring(message))
  elseif key == "f9" and not love.filesystem.getInfo(SAVED_GAME) then
    hud.say("Nothing is saved yet")
  elseif key == "f9" then
    local world, message = level.resume(SAVED_GAME, love.filesystem.read)
    if world then
      begin(world)
    end
    hud.say(world and "Resumed" or message)
  elseif key == "n" then
    begin(level.new(love.filesystem.read))
  end
end

---@param dx number
---@param dy number
function play.drag(dx, dy)
  level.cast(play.World).Camera:Turn(-dx, dy)
end

begin(level.new(love.filesystem.read))
hud.say("Keep out of the guards' light. They hear you run, but you are faster.")
return play
