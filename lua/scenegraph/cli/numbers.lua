-- Numbers as text. The decimal point is a full stop, whatever locale a scene has chosen.

local numbers = {}

---@param format string For one number, with no text around it.
---@param number number
---@return string
function numbers.format(format, number)
  return (format:format(number):gsub("(%d)[^%de+-]+", "%1.", 1))
end

---As `format`, without trailing zeros or the sign of a zero. A huge number gets an exponent.
---@param format string Such as "%.4f".
---@param number number
---@return string
function numbers.rounded(format, number)
  if math.abs(number) >= 1e15 then
    return numbers.format("%.6g", number)
  end
  local digits = numbers.format(format, number):gsub("%.?0+$", "", 1)
  return digits == "-0" and "0" or digits
end

---The smaller of the two sets of Euler angles that fit: (0, 120, 0), not (180, 60, 180).
---@param rotation sg.Rotation
---@return number, number, number
function numbers.plainest_angles(rotation)
  local left, up, forward = rotation:GetEulerDegrees()
  if math.abs(left) + math.abs(forward) <= 270 - math.abs(up) then
    return left, up, forward
  end
  return left % 360 - 180, (up < 0 and -180 or 180) - up, forward % 360 - 180
end

return numbers
