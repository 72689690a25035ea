local locales = require "spec.support.locales"
local poses = require "spec.support.poses"
local random = require "spec.support.random"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"
local shell = require "spec.support.shell"
local temp = require "spec.support.temp"

local v3 = sg.vector3

local function bits(value)
  local numbers = { value:Unpack() }
  return string.pack(("d"):rep(#numbers), table.unpack(numbers))
end

local function evaluate(text)
  return assert(load("return " .. text, text, "t", sg))()
end

describe("every value", function()
  it("is immutable, and says what to write", function()
    local t = sg.transform()
    assert.raises({ "immutable", "sg.vector3(v.X, value, v.Z)" }, function()
      t.Translation.Up = 1
    end)
    assert.raises({ "immutable", "sg.rotation(" }, function()
      t.Rotation.W = 1
    end)
    assert.raises({ "immutable", ":With{Scale = " }, function()
      t.Scale = 2
    end)
    assert.raises({ "immutable", "sg.matrix(" }, function()
      t:ToMatrix()[13] = 2
    end)
    local entity = sg.world():Spawn {}
    assert.raises("e.LocalPosition = sg.vector3(value,", function()
      entity.LocalPosition.X = 9
    end)
    assert.equal(v3(), entity.LocalPosition)
  end)

  it("equals only the same value of its own type", function()
    local makers = {
      function(n)
        return v3(1, 2, n)
      end,
      function(n)
        return sg.rotation(1, 2, 3, n)
      end,
      function(n)
        return sg.transform { Translation = { Z = n } }
      end,
      function(n)
        return sg.transform { Rotation = { 1, 2, 3, n } }
      end,
      function(n)
        return sg.transform { Scale = { Z = n } }
      end,
      function(n)
        return sg.transform { Translation = { Z = n } }:ToMatrix()
      end,
    }
    for i, make in ipairs(makers) do
      for j, other in ipairs(makers) do
        assert.equal(i == j, make(5) == other(5))
      end
      assert.is_false(make(5) == make(5 + 1e-9))
      assert.is_false(make(5) == io.stdout)
      assert.is_true(sg.IsAlmostEqual(make(5), make(5 + 1e-7)))
      assert.is_false(sg.IsAlmostEqual(make(5), make(5.001)))
      assert.is_true(sg.IsAlmostEqual(make(5), make(5.001), 0.01))
    end
  end)

  it("is almost equal to a table, and q to -q", function()
    assert.is_true(sg.IsAlmostEqual(v3(1, 2, 3), { 1, 2, 3 }, 0))
    assert.is_true(sg.IsAlmostEqual({ Scale = 2 }, sg.transform { Scale = 2 }))
    assert.is_true(sg.IsAlmostEqual({ 0, 1, 0, 1e-9 }, { 0, -1, 0, 0 }))
    assert.is_true(sg.IsAlmostEqual({ Rotation = { W = -1 } }, {}))
    assert.is_true(sg.IsAlmostEqual(0.1 + 0.2, 0.3))
    assert.raises("b must be a vector3", sg.IsAlmostEqual, v3(), sg.rotation())
    assert.raises("a must be", sg.IsAlmostEqual, "1", 1)
    assert.raises("tolerance", sg.IsAlmostEqual, 1, 1, -1)
  end)
end)

describe("tostring", function()
  it("uses the fewest digits", function()
    assert.equal("vector3{Left=500, Up=200, Forward=0}", tostring(v3(500, 200, 0)))
    assert.equal("vector3{Left=0.1, Up=1e+100, Forward=5e-324}", tostring(v3(0.1, 1e100, 5e-324)))
    assert.equal("rotation{X=0, Y=0, Z=0, W=1}", tostring(sg.rotation()))
  end)

  it("shows no negative zero that the script did not ask for", function()
    local x = v3(1, 0, 0)
    for _, value in ipairs {
      -x,
      x * -1,
      sg.FromXYZ(x),
      sg.rotation():Invert(),
      sg.matrix():Invert(),
      sg.MakeRotationDegrees(x, -180),
    } do
      assert.not_contains("-0.0", tostring(value))
    end
  end)

  it("gives every value back bit for bit", function()
    local rng = random.new(5)
    local values = { v3(-0.0, 2 ^ 63, -2 ^ 63), v3(2 ^ 53 + 2, 1.7976931348623157e308, 1e16 + 2) }
    for _ = 1, 100 do
      table.insert(values, poses.vector(rng) * 10.0 ^ rng:integer(-320, 300))
      table.insert(values, poses.rotation(rng) * poses.rotation(rng))
      table.insert(values, poses.transform(rng) * poses.transform(rng))
      table.insert(values, poses.matrix(rng))
    end
    for _, value in ipairs(values) do
      assert.equal(bits(value), bits(evaluate(tostring(value))), tostring(value))
    end
  end)

  it("writes a point in a locale that writes a comma", function()
    local folder = scoped(temp.folder())
    local env = locales.environment(folder, "de_DE")
    local script = [[
      local sg = require "scenegraph"
      assert(os.setlocale("", "numeric"))
      io.write(tostring(sg.vector3(0.5, -1.25e-7, 1 / 3)))]]
    assert.equal(
      "vector3{Left=0.5, Up=-1.25e-07, Forward=0.3333333333333333}",
      shell.output({ shell.lua, "-e", script }, { env = env })
    )
  end)
end)

describe("Lerp", function()
  it("is not clamped, and is exact at both ends", function()
    assert.equal(v3(3, 6, 0), sg.Lerp({ 1, 2 }, v3(2, 4, 0), 2))
    assert.equal(v3(0.1, 0, 0), sg.Lerp({ 1e9 }, { 0.1 }, 1))
    assert.equal(v3(0.1, 0, 0), sg.Lerp({ 0.1 }, { 1e9 }, 0))
    assert.equal(15, sg.Lerp(10, 20, 0.5))
  end)

  it("blends transforms, and sends rotations to Slerp", function()
    local function pose(amount)
      return sg.transform {
        Translation = { amount },
        Rotation = sg.MakeRotationDegrees({ Up = 1 }, amount),
        Scale = 1 + amount,
      }
    end
    assert.close(pose(20), sg.Lerp({}, pose(80), 0.25))
    assert.raises("Slerp", sg.Lerp, sg.rotation(), sg.rotation(), 0.5)
    assert.raises("t must be", sg.Lerp, v3(), v3())
  end)
end)

describe("Unreal's XYZ", function()
  it("maps positions, scales and quaternions", function()
    assert.equal(v3(-2, 3, 1), sg.FromXYZ { 1, 2, 3 })
    assert.equal(sg.rotation(2, -3, -1, 4), sg.FromXYZ(sg.rotation(1, 2, 3, 4)))
    assert.equal(v3(2, 3, 1), sg.FromXYZ { Scale = { 1, 2, 3 } }.Scale)
    assert.raises("vector3, rotation or transform", sg.ToXYZ, sg.matrix())
  end)

  it("goes there and back exactly, and moves points alike on both sides", function()
    local rng = random.new(6)
    for round = 1, 50 do
      local p, t = poses.vector(rng), poses.transform(rng)
      for _, value in ipairs { p, t, t.Rotation } do
        assert.equal(value, sg.ToXYZ(sg.FromXYZ(value)))
      end
      assert.close(sg.FromXYZ(p * t), sg.FromXYZ(p) * sg.FromXYZ(t), 1e-12, round)
    end
  end)
end)
