-- What is drawn over the world: halos, the score, the guards' suspicion, and messages.
local sg = require "scenegraph"

local graphics = love.graphics

local KEYS = "WASD move    Shift run    Space jump    Arrows or drag look    "
  .. "R rewind    F5 save    F9 resume    N new"
local GOALS = { [0] = "The alarm! Run for the gate, where you came in.", "The tower is open." }
local HEIGHT = 540 -- the layout is scaled from a window this tall

local small, large = graphics.newFont(13, "normal", 2), graphics.newFont(24, "normal", 2)
local message, message_seconds = "", 0

local halo_pixels = love.image.newImageData(64, 64)
halo_pixels:mapPixel(function(x, y)
  return 1, 1, 1, math.max(1 - math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2) / 32, 0) ^ 3
end)
local halo = graphics.newImage(halo_pixels)

local hud = {}

---@param text string?
function hud.say(text)
  message, message_seconds = text or "", 4
end

---@param dt number
function hud.update(dt)
  message_seconds = message_seconds - dt
end

---@param text string
---@param font love.Font
---@param y number
---@param width number
---@param align? love.AlignMode
local function write(text, font, y, width, align)
  graphics.setFont(font)
  graphics.setColor(0, 0, 0, 0.8)
  graphics.printf(text, 21, y + 1, width - 40, align or "center")
  graphics.setColor(1, 0.97, 0.9)
  graphics.printf(text, 20, y, width - 40, align or "center")
end

---A glow around each lamp that the camera has a clear line to.
---@param camera sg.Entity
---@param width number
local function draw_halos(camera, width)
  local world, lens = camera.World, assert(camera:GetComponent(sg.camera_component))
  graphics.setBlendMode("add")
  local root = world:GetSimulationEntity()
  for _, light in ipairs(root:FindDescendantComponents(sg.light_component)) do
    local lamp = light.Entity
    local x, y, depth = lens:WorldToScreen(lamp, true)
    local line = lamp.GlobalPosition - camera.GlobalPosition
    if light.Range and depth > 0.5 and not world:Raycast(camera, line, line:Length()) then
      graphics.setColor(light.Color)
      graphics.draw(halo, x * width, y * HEIGHT, 0, 15 / depth, nil, 32, 32)
    end
  end
  graphics.setBlendMode("alpha")
end

---@param cast moonlight.Cast
---@param width number
local function draw_suspicion(cast, width)
  local lens = assert(cast.Camera.Entity:GetComponent(sg.camera_component))
  for _, guard in ipairs(cast.Guards) do
    if guard.Chasing then
      graphics.setColor(1, 0.1, 0.05, 0.025 * guard.Suspicion)
      graphics.rectangle("fill", 0, 0, width, HEIGHT)
    end
    local x, y, depth = lens:WorldToScreen(guard.Head, true)
    if guard.Suspicion > 0 and depth > 0.5 then
      x, y = x * width - 20, y * HEIGHT - 400 / depth - 8
      graphics.setColor(0, 0, 0, 0.6)
      graphics.rectangle("fill", x - 2, y - 2, 44, 9)
      graphics.setColor(guard.Light.Color)
      graphics.rectangle("fill", x, y, 40 * guard.Suspicion, 5)
      graphics.printf(guard.Chasing and "!" or "?", large, x, y - 30, 40, "center")
    end
  end
end

---@param world sg.World
---@param cast moonlight.Cast
---@param rewinding boolean
function hud.draw(world, cast, rewinding)
  local scale, score = graphics.getHeight() / HEIGHT, cast.Score
  local width = graphics.getWidth() / scale
  graphics.push("all")
  graphics.scale(scale)
  draw_halos(cast.Camera.Entity, width)
  draw_suspicion(cast, width)

  graphics.setColor(0.35, 0.95, 1)
  for i = 1, score.Taken + score.Left do
    local x = 4 + 26 * i
    graphics.polygon(i <= score.Taken and "fill" or "line", x, 16, x + 9, 30, x, 44, x - 9, 30)
  end
  write(("%.1f"):format(world.Time), large, 16, width, "right")
  write(GOALS[score.Left] or "Four gems open the tower.", small, 22, width)
  write(KEYS, small, HEIGHT - 26, width)

  if rewinding then
    graphics.setColor(0.3, 0.6, 1, 0.2)
    graphics.rectangle("fill", 0, 0, width, HEIGHT)
    write("« Rewinding", large, 110, width)
  elseif score.Outcome == "caught" then
    write("Caught! Hold R to rewind.", large, 110, width)
  elseif score.Outcome == "won" then
    write(("All yours, in %.1f seconds. N to go again."):format(world.Time), large, 110, width)
  end
  if message_seconds > 0 then
    write(message, small, HEIGHT - 56, width)
  end
  graphics.pop()
end

return hud
