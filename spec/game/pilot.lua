-- Takes over LÖVE's main loop and keyboard, so that a script can play the game as a person would.
-- Time goes a tick at a time, and a frame is drawn only when the script asks for a picture.
local pilot = {}

local held = {}

function love.keyboard.isDown(key, other)
  return held[key] or held[other] or false
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

function love.run()
  love.load(love.arg.parseGameArguments(arg))
  require(os.getenv("PILOT_SCRIPT"))
  return function()
    return 0
  end
end

-- Holds the keys, such as "w lshift", for that long. If pilot.after_tick is set, it gets them too.
function pilot.hold(keys, seconds)
  held = {}
  for key in keys:gmatch("%S+") do
    held[key] = true
  end
  for _ = 1, math.floor(seconds * 60 + 0.5) do
    love.update(1 / 60)
    if pilot.after_tick then
      pilot.after_tick(keys)
    end
  end
end

function pilot.press(key)
  love.keypressed(key)
end

-- Draws a frame and returns its pixels. It is also kept as NAME.png in the folder PILOT_PICTURES.
function pilot.picture(name)
  local pixels
  love.graphics.clear()
  love.draw()
  love.graphics.captureScreenshot(function(captured)
    pixels = captured
  end)
  love.graphics.present()
  local file = assert(io.open(("%s/%s.png"):format(os.getenv("PILOT_PICTURES"), name), "wb"))
  file:write(pixels:encode("png"):getString())
  file:close()
  return pixels
end

-- The part of a picture's pixels for which test(r, g, b, x, y) holds. A box of left, top, right and
-- bottom, from 0 to 1, narrows it.
function pilot.share(pixels, test, box)
  box = box or { 0, 0, 1, 1 }
  local width, height = pixels:getDimensions()
  local found, all = 0, 0
  for y = math.floor(box[2] * height), box[4] * height - 1 do
    for x = math.floor(box[1] * width), box[3] * width - 1 do
      local r, g, b = pixels:getPixel(x, y)
      found, all = found + (test(r, g, b, x, y) and 1 or 0), all + 1
    end
  end
  return found / all
end

-- The part of the pixels in which two pictures differ visibly.
function pilot.difference(first, second, box)
  return pilot.share(first, function(r, g, b, x, y)
    local r2, g2, b2 = second:getPixel(x, y)
    return math.abs(r - r2) + math.abs(g - g2) + math.abs(b - b2) > 0.06
  end, box)
end

function pilot.expect(what, value, least, most)
  if not (value >= least and value <= (most or least)) then
    error(("%s is %s, not from %s to %s"):format(what, value, least, most or least), 2)
  end
end

return pilot
