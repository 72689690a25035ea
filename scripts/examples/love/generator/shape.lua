-- Builds a mesh out of quads, boxes and round things.

---@class generator.Shape
---@field Positions number[][]
---@field UVs number[][]
---@field Colors number[][]
---@field Joints number[][]
---@field Weights number[][]
---@field Indices integer[][]
---@field Color number[] That of the vertices to come.
---@field Smooth? boolean Whether it has normals. Without them, its faces are drawn flat.
---@field Bind? fun(point: number[]): integer, integer, number Two joints, and the second's weight.
local Shape = {}
Shape.__index = Shape

---@param hex integer An sRGB colour, such as 0xff8800.
---@return generator.Shape
function Shape:paint(hex)
  self.Color = {}
  for i = 1, 3 do
    self.Color[i] = (math.floor(hex / 256 ^ (3 - i)) % 256 / 255) ^ 2.2
  end
  return self
end

---Adds a sheet of quads.
---@param columns integer
---@param rows integer
---@param at fun(column: integer, row: integer): number[], number[]? A corner and its UV, from 0, 0.
---@return generator.Shape
function Shape:sheet(columns, rows, at)
  for row = 0, rows do
    for column = 0, columns do
      local index, point, uv = #self.Positions, at(column, row)
      self.Positions[index + 1], self.UVs[index + 1] = point, uv or { 0, 0 }
      self.Colors[index + 1] = self.Color
      if self.Bind then
        local first, second, weight = self.Bind(point)
        self.Joints[index + 1] = { weight < 1 and first or 0, weight > 0 and second or 0, 0, 0 }
        self.Weights[index + 1] = { 1 - weight, weight, 0, 0 }
      end
      if row > 0 and column > 0 then
        local below = index - columns - 1
        for _, corner in ipairs { below - 1, below, index, below - 1, index, index - 1 } do
          table.insert(self.Indices, { corner })
        end
      end
    end
  end
  return self
end

---Adds a box between two corners. A texture repeats every two units.
---@param low number[]
---@param high number[]
---@param drop? number Lowers the top's edge at low Z by this much, which makes a ramp.
---@return generator.Shape
function Shape:box(low, high, drop)
  for axis, across in ipairs { { 3, 2 }, { 1, 3 }, { 1, 2 } } do
    for side, corner in ipairs { low, high } do
      local mirrored = (side == 1) == (axis == 3)
      self:sheet(1, 1, function(column, row)
        local point, u, v = {}, across[1], across[2]
        point[axis] = corner[axis]
        point[u] = ((column == 1) ~= mirrored and high or low)[u]
        point[v] = (row == 1 and high or low)[v]
        if drop and point[2] == high[2] and point[3] == low[3] then
          point[2] = point[2] - drop
        end
        return point, { point[u] / 2, point[v] / 2 }
      end)
    end
  end
  return self
end

---Adds something round, about an upright axis.
---@param base number[]
---@param sides integer
---@param profile number[][] A radius and a height for each ring, from the bottom up.
---@return generator.Shape
function Shape:lathe(base, sides, profile)
  return self:sheet(sides, #profile - 1, function(column, row)
    local angle, radius, height =
      2 * math.pi * column / sides, profile[row + 1][1], profile[row + 1][2]
    local x, z = radius * math.sin(angle), radius * math.cos(angle)
    return { base[1] + x, base[2] + height, base[3] + z }, { column / 2, height / 2 }
  end)
end

---@param middle number[]
---@param radii number[] Along X, Y and Z.
---@return generator.Shape
function Shape:ball(middle, radii)
  local rings = radii[1] > 0.15 and 6 or 4
  return self:sheet(2 * rings, rings, function(column, row)
    local around, up = math.pi * column / rings, math.pi * row / rings
    return {
      middle[1] + radii[1] * math.sin(up) * math.sin(around),
      middle[2] - radii[2] * math.cos(up),
      middle[3] + radii[3] * math.sin(up) * math.cos(around),
    }
  end)
end

---Each vertex's normal: the mean of the faces that meet at its position.
---@return number[][]
function Shape:normals()
  local sums, normals = {}, {}
  for i, p in ipairs(self.Positions) do
    local key = ("%.4f %.4f %.4f"):format(p[1] + 10, p[2] + 10, p[3] + 10)
    sums[key] = sums[key] or { 0, 0, 0 }
    normals[i] = sums[key]
  end
  for first = 1, #self.Indices, 3 do
    local i, j, k = self.Indices[first][1], self.Indices[first + 1][1], self.Indices[first + 2][1]
    local a, b, c = self.Positions[i + 1], self.Positions[j + 1], self.Positions[k + 1]
    for x = 1, 3 do
      local y, z = x % 3 + 1, (x + 1) % 3 + 1
      local cross = (b[y] - a[y]) * (c[z] - a[z]) - (b[z] - a[z]) * (c[y] - a[y])
      for _, corner in ipairs { i, j, k } do
        normals[corner + 1][x] = normals[corner + 1][x] + cross
      end
    end
  end
  for _, n in pairs(sums) do
    local length = math.sqrt(n[1] ^ 2 + n[2] ^ 2 + n[3] ^ 2)
    n[1], n[2], n[3] = n[1] / length, n[2] / length, n[3] / length
  end
  return normals
end

---@param hex integer Its first colour.
---@return generator.Shape
return function(hex)
  local lists = { Positions = {}, UVs = {}, Colors = {}, Joints = {}, Weights = {}, Indices = {} }
  return setmetatable(lists, Shape):paint(hex)
end
