-- Ticks a scene from LÖVE's own loop, draws it, and prints what happened.
-- luacheck: globals love
function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

local sg = require("scenegraph")

local world, ticks, bells = sg.world { FixedStep = 1 / 32 }, 0, 0

local walker = sg.component:Extend("walker", { Speed = 16 })
function walker:OnPrePhysics(dt)
  self.Entity:Translate("world", self.Speed * dt, 0, 0)
end
function walker.OnSimulate()
  while true do
    sg.Sleep(0.25)
    bells = bells + 1
  end
end

local ship = world:Spawn { Name = "Ship", Components = { walker {} } }
local gun = world:Spawn { Name = "Gun", Parent = ship, Translation = { 4, 8, 0 } }

function love.update()
  world:Tick()
  ticks = ticks + 1
end

function love.draw()
  if ticks < 32 then
    return
  end
  local x, y = gun:GetGlobalPosition()
  local canvas = love.graphics.newCanvas(64, 64)
  canvas:renderTo(function()
    love.graphics.rectangle("fill", x - 1, y - 1, 2, 2)
  end)
  local image = canvas:newImageData()
  print(jit.version:match("^%a+"), x, y, bells, (image:getPixel(20, 8)), (image:getPixel(4, 8)))
  love.event.quit()
end
