-- Moonlight: take five gems from under the guards' noses, and get back to the gate.
--   love scripts/examples/love             plays it
--   love scripts/examples/love model.glb   shows a file
-- LÖVE must find the module, built for LuaJIT. `make play` sees to that.

---@class moonlight.Screen
---@field update fun(dt: number)
---@field draw fun()
---@field press fun(key: string)
---@field drag fun(dx: number, dy: number)
local screen

---@param arguments string[]
function love.load(arguments)
  screen = arguments[1] and require("showroom")(arguments[1]) or require("play")
end

---@param dt number
function love.update(dt)
  screen.update(math.min(dt, 0.1))
end

function love.draw()
  screen.draw()
end

---@param key string
function love.keypressed(key)
  if key == "escape" then
    love.event.quit()
  else
    screen.press(key)
  end
end

---@param dx number
---@param dy number
function love.mousemoved(_, _, dx, dy)
  if love.mouse.isDown(1, 2) then
    screen.drag(dx / 200, dy / 200)
  end
end
