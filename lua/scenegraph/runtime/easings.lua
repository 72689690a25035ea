-- Easings by name. Each maps the share of a key's time that has passed to the share of the way.

---@alias sg.EasingFunction fun(t: number): number

---A cubic Bezier from (0,0) to (1,1), read as y over x. Bisection always converges, as x rises.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return sg.EasingFunction
local function bezier(x1, y1, x2, y2)
  return function(t)
    if t == 0 then
      return 0
    end
    local s, reach = 0.5, 0.25
    for _ = 1, 40 do
      local x = 3 * s * (1 - s) * (x1 + s * (x2 - x1)) + s * s * s
      if x == t then
        break
      end
      s, reach = x < t and s + reach or s - reach, reach / 2
    end
    return 3 * s * (1 - s) * (y1 + s * (y2 - y1)) + s * s * s
  end
end

---@type table<string, sg.EasingFunction>
local easings = {
  linear = function(t)
    return t
  end,
  step = function()
    return 0
  end,
  smoothstep = function(t)
    return t * t * (3 - 2 * t)
  end,
  -- The curves of CSS, which Verse uses too.
  ease = bezier(0.25, 0.1, 0.25, 1),
  ease_in = bezier(0.42, 0, 1, 1),
  ease_out = bezier(0, 0, 0.58, 1),
  ease_in_out = bezier(0.42, 0, 0.58, 1),
}

---Four parabolas, each a quarter as high as the one before.
---@param t number
---@return number
local function bounce(t)
  local x = (1 - t) * 2.75
  local middle, height = 2.625, 1 / 64
  if x < 1 then
    middle, height = 0, 1
  elseif x < 2 then
    middle, height = 1.5, 1 / 4
  elseif x < 2.5 then
    middle, height = 2.25, 1 / 16
  end
  return height - (x - middle) * (x - middle)
end

local BACK_OVERSHOOT = 1.70158 -- goes a tenth of the way backwards

---Each in its "in" form.
---@type table<string, sg.EasingFunction>
local SHAPES = {
  quad = function(t)
    return t * t
  end,
  cubic = function(t)
    return t * t * t
  end,
  sine = function(t)
    return 1 - math.cos(t * math.pi / 2)
  end,
  back = function(t)
    return t * t * (t + BACK_OVERSHOOT * (t - 1))
  end,
  elastic = function(t)
    return t == 0 and 0 or 2 ^ (10 * (t - 1)) * math.cos((t - 1) * 2 * math.pi / 0.3)
  end,
  bounce = bounce,
}

for name, shape in next, SHAPES do
  easings["ease_in_" .. name] = shape
  easings["ease_out_" .. name] = function(t)
    return 1 - shape(1 - t)
  end
  easings["ease_in_out_" .. name] = function(t)
    return t < 0.5 and shape(2 * t) / 2 or 1 - shape(2 - 2 * t) / 2
  end
end

return easings
