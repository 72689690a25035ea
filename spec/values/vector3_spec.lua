local sg = require "scenegraph"
local v3 = sg.vector3

local function exactly(expected, actual)
  assert.close(expected, actual, 0)
end

describe("vector3", function()
  it("is made from names, positions or numbers, with 0 for the rest", function()
    exactly({ 1, 2, 3 }, v3 { Left = 1, Up = 2, Forward = 3 })
    exactly({ 1, 2, 3 }, v3 { X = 1, Y = 2, Z = 3 })
    exactly({ 1, 2, 3 }, v3 { 1, 2, 3 })
    exactly({ 1, 2, 3 }, v3(1, 2, 3))
    exactly({ 1, 2, 3 }, v3(v3(1, 2, 3)))
    exactly({ 1, 0, 3 }, v3 { 1, Forward = 3 })
    exactly({ 1, 2, 0 }, v3 { 1, 2 })
    exactly({ 1, 2, 0 }, v3(1, 2))
    exactly({ 0, 0, 0 }, v3())
    exactly({ 0, 0, 0 }, v3 {})
  end)

  it("has each field under two names", function()
    local v = v3(1, 2, 3)
    assert.same({ 1, 2, 3, 1, 2, 3 }, { v.Left, v.Up, v.Forward, v.X, v.Y, v.Z })
  end)

  it("names what is wrong with its input", function()
    assert.raises({ "vector3.Y", "nil" }, v3, 1, nil, 3)
    assert.raises({ "vector3.Z", "finite" }, v3, 1, 2, math.huge)
    assert.raises({ "vector3.X", "nan" }, v3, 0 / 0, 2, 3)
    assert.raises({ "vector3.Up", "string" }, v3, { Up = "2" })
    assert.raises("vector3[2]", v3, { 1, true, 3 })
    assert.raises({ "'Foward'", "'Forward'" }, v3, { Foward = 1 })
    assert.raises("X axis twice", v3, { Left = 1, X = 2 })
    assert.raises("Y axis twice", v3, { 1, 2, Up = 2 })
    assert.raises("index 4", v3, { 1, 2, 3, 4 })
    assert.raises("index 0", v3, { [0] = 1 })
    assert.raises("key", v3, { [1.5] = 1 })
    assert.raises("key", v3, { ["X\0"] = 1 })
    assert.raises("nil", v3, nil)
    assert.raises("rotation", v3, sg.rotation())
    assert.raises("three numbers or a vector3", v3, io.stdout)
  end)

  it("reads a table without running its metamethods", function()
    exactly(
      { 1, 0, 0 },
      v3(setmetatable({ 1 }, { __index = error, __len = error, __pairs = error }))
    )
  end)

  it("suggests the member that was meant", function()
    assert.raises({ "Lenght", "'Length'" }, function()
      return v3():Lenght()
    end)
    assert.raises({ "Lef", "'Left'" }, function()
      return v3().Lef
    end)
    assert.raises("self", v3().Length, {})
  end)

  it("does arithmetic by a number or per axis", function()
    local a, b = v3(2, 4, 6), v3(1, 2, -3)
    exactly({ 3, 6, 3 }, a + b)
    exactly({ 1, 2, 9 }, a - b)
    exactly({ 2, 8, -18 }, a * b)
    exactly({ 2, 2, -2 }, a / b)
    exactly({ 4, 8, 12 }, a * 2)
    exactly({ 4, 8, 12 }, 2 * a)
    exactly({ 1, 2, 3 }, a / 2)
    exactly({ 6, 3, 2 }, 12 / a)
    exactly({ -2, -4, -6 }, -a)
  end)

  it("takes a table as an operand, and a factor's missing axes as 1", function()
    local a = v3(2, 4, 6)
    exactly({ 2, 5, 6 }, a + { Up = 1 })
    exactly({ -1, -4, -6 }, { 1 } - a)
    exactly({ 2, 8, 6 }, a * { Up = 2 })
    exactly({ 2, 8, 6 }, { Up = 2 } * a)
    exactly({ 2, 2, 6 }, a / { Up = 2 })
    exactly({ 2, 5, 6 }, a * { Translation = { Up = 1 } })
    exactly({ -2, 4, -6 }, a * { 0, 1, 0, 0 })
  end)

  it("refuses other operands", function()
    assert.raises("right side of +", function()
      return v3() + 1
    end)
    assert.raises("right side of *", function()
      return v3() * "2"
    end)
    assert.raises("left side of *", function()
      return true * v3()
    end)
    assert.raises("finite", function()
      return v3() * math.huge
    end)
  end)

  it("raises rather than make what is not finite", function()
    local huge = v3(1e308, 0, 0)
    assert.raises("not finite", function()
      return huge + huge
    end)
    assert.raises("not finite", function()
      return huge * 10
    end)
    assert.raises("not finite", function()
      return v3(1, 1, 1) / 0
    end)
    assert.raises("not finite", huge.LengthSquared, huge)
    assert.raises("not finite", sg.DotProduct, huge, huge)
    assert.raises("not finite", sg.Distance, huge, -huge)
  end)

  it("measures and normalises at any size", function()
    assert.equal(25, v3(3, 0, 4):LengthSquared())
    for _, size in ipairs { 1, 2 ^ 700, 2 ^ -700, 2 ^ -1070 } do
      local v = v3(3, 0, 4) * size
      assert.equal(5 * size, v:Length())
      assert.close({ 0.6, 0, 0.8 }, v:MakeUnitVector(), 1e-15)
    end
    assert.close({ 0.6, 0, 0.8 }, v3(1.2e308, 0, 1.6e308):MakeUnitVector(), 1e-15)
    exactly({ 0, 0, 0 }, v3():MakeUnitVector())
  end)

  it("has products, distances and reflection", function()
    assert.equal(32, sg.DotProduct({ 1, 2, 3 }, { 4, 5, 6 }))
    exactly({ -3, 6, -3 }, sg.CrossProduct({ 1, 2, 3 }, { 4, 5, 6 }))
    assert.equal(5, sg.Distance({ 1, 1, 1 }, { 4, 5, 1 }))
    assert.equal(25, sg.DistanceSquared({ 1, 1, 1 }, { 4, 5, 1 }))
    exactly({ 1, 2, 3 }, sg.ReflectVector({ 1, -2, 3 }, { Up = 5 }))
    assert.raises({ "normal", "zero length" }, sg.ReflectVector, { 1 }, {})
  end)
end)
