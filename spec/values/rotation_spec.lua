local poses = require "spec.support.poses"
local random = require "spec.support.random"
local sg = require "scenegraph"

local v3, turn = sg.vector3, sg.MakeRotationDegrees
local X, Y, Z = v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1)

describe("rotation", function()
  it("is the identity by default, and normalised at any size", function()
    assert.close({ 0, 0, 0, 1 }, sg.rotation(), 0)
    assert.equal(sg.IdentityRotation(), sg.rotation {})
    for _, size in ipairs { 1, 1e200, 1e-200 } do
      assert.close({ 0, 0.6, 0, 0.8 }, sg.rotation(0, 3 * size, 0, 4 * size), 1e-15)
    end
    local q = sg.rotation { 1, 2, 2, 4 }
    assert.same({ 0.2, 0.4, 0.4, 0.8 }, { q.X, q.Y, q.Z, q.W })
    assert.equal(q, sg.rotation { X = 1, Y = 2, Z = 2, W = 4 })
  end)

  it("is kept as given within 1e-14 of unit length", function()
    assert.equal(1 + 4e-15, sg.rotation(0, 0, 0, 1 + 4e-15).W)
    assert.equal(1, sg.rotation(0, 0, 0, 1 + 1e-14).W)
  end)

  it("refuses zero, and three numbers that may be angles", function()
    assert.raises("all zero", sg.rotation, 0, 0, 0, 0)
    assert.raises("all zero", sg.rotation, { 0, 0, 0, 0 })
    assert.raises({ "4 numbers", "Euler" }, sg.rotation, { 0, 90, 0 })
    assert.raises("rotation.W", sg.rotation, 0, 90, 0)
    assert.raises({ "axis", "zero length" }, turn, {}, 90)
    assert.raises("angle", turn, Y)
  end)

  it("turns right-handed, and applies the left side of * first", function()
    assert.close(Y, X * turn(Z, 90))
    assert.close(X, Z * sg.MakeRotationRadians({ Up = 7 }, math.pi / 2))
    assert.close(Z, X * (turn(Z, 90) * turn(X, 90)))
    assert.close(Y, { 1, 0, 0 } * turn(Z, 90))
    assert.close(turn(Z, -30), turn(Z, 30):Invert())
    assert.close(turn(Z, 90), turn(Z, 360 * 2 ^ 40 + 90), 1e-15)
    assert.raises("vector * rotation", function()
      return turn(Z, 90) * X
    end)
    assert.raises("vector * rotation", function()
      return turn(Z, 90) * { 1, 0, 0 }
    end)
    assert.raises("must be a rotation", function()
      return turn(Z, 90) * 2
    end)
  end)

  it("gives its axis and angle the short way round", function()
    assert.close(Z, turn(Z, 40):GetAxis())
    assert.close(40, turn(Z, 40):GetAngleDegrees())
    assert.close(-Z, turn(Z, 270):GetAxis())
    assert.close(math.pi / 2, turn(Z, 270):GetAngleRadians())
    assert.close(1e-12, sg.MakeRotationRadians(X, 1e-12):GetAngleRadians(), 1e-26)
    assert.equal(1, sg.rotation():GetAxis():Length())
  end)

  it("gives its three axes", function()
    local q = turn(Y, 90)
    assert.close(-Z, q:GetLeftAxis())
    assert.close(Y, q:GetUpAxis())
    assert.close(X, q:GetForwardAxis())
  end)

  it("takes Euler angles about the fixed axes, in either order", function()
    local q = turn(X, 10) * turn(Y, 20) * turn(Z, 30)
    local radians = { math.rad(10), math.rad(20), math.rad(30) }
    assert.close(q, sg.MakeRotationFromEulerDegrees(10, 20, 30))
    assert.close(q, sg.MakeRotationFromEulerRadians(table.unpack(radians)))
    assert.close({ 10, 20, 30 }, { q:GetEulerDegrees() })
    assert.close(radians, { q:GetEulerRadians() })

    q = turn(Z, 30) * turn(X, 20) * turn(Y, 10)
    assert.close(q, sg.MakeRotationFromYawPitchRoll(table.unpack(radians)))
    assert.close(radians, { q:GetYawPitchRoll() })
  end)

  it("comes back from its Euler angles, however near a pole", function()
    local rng = random.new(1)
    for round = 1, 300 do
      local a, b = rng:number(-3, 3), rng:number(-3, 3)
      local middle = rng:pick { -1, 1 } * (math.pi / 2 - 10 ^ -rng:integer(0, 17))
      local q = sg.MakeRotationFromYawPitchRoll(a, middle, b)
      assert.close(q, sg.MakeRotationFromYawPitchRoll(q:GetYawPitchRoll()), 1e-11, round)
      q = sg.MakeRotationFromEulerRadians(a, middle, b)
      assert.close(q, sg.MakeRotationFromEulerRadians(q:GetEulerRadians()), 1e-11, round)
    end
  end)

  it("finds the shortest arc, even between opposites", function()
    assert.close(turn(Z, 90), sg.MakeShortestRotationBetween(X * 3, Y * 1e-200))
    assert.equal(sg.rotation(), sg.MakeShortestRotationBetween(X, X))
    assert.close(turn(Y, 180), sg.MakeShortestRotationBetween(Z, -Z))
    assert.close(-Y, Y * sg.MakeShortestRotationBetween(Y, -Y))
    assert.raises("zero length", sg.MakeShortestRotationBetween, X, {})
    local rng = random.new(2)
    for round = 1, 300 do
      local from = poses.direction(rng)
      local to = (poses.direction(rng) * 10 ^ -rng:integer(0, 18) - from):MakeUnitVector()
      assert.close(to, from * sg.MakeShortestRotationBetween(from, to), 1e-12, round)
    end
  end)

  it("looks along a direction, upright", function()
    assert.close(turn(Y, 90), sg.MakeLookRotation(X * 5))
    assert.close(turn(Y, 180), sg.MakeLookRotation(-Z))
    assert.close(turn(Z, -90), sg.MakeLookRotation(Z, X + Z))
    assert.close(turn(X, 90), sg.MakeLookRotation(-Y))
    assert.close(turn(X, -90), sg.MakeLookRotation(Y))
    assert.close(X, sg.MakeLookRotation(X, X):GetForwardAxis())
    assert.raises({ "forward", "zero length" }, sg.MakeLookRotation, {})
    assert.raises({ "up", "zero length" }, sg.MakeLookRotation, X, {})
  end)

  it("slerps and measures the short way", function()
    local q = turn({ 1, 2, 3 }, 50)
    local negated = sg.rotation(-q.X, -q.Y, -q.Z, -q.W)
    assert.equal(q, negated)
    assert.close(q, sg.Slerp(q, negated, 0.5))
    assert.close(sg.rotation(), sg.Slerp(turn(Y, 10), turn(Y, 350), 0.5))
    assert.close(turn(Y, 50), sg.Slerp(turn(Y, 10), turn(Y, 30), 2))
    assert.close(20, sg.AngularDistanceDegrees(turn(Y, 10), turn(Y, 350)))
    assert.close(math.pi, sg.AngularDistanceRadians({}, turn(X, 180)))
    assert.equal(0, sg.AngularDistanceRadians(q, negated))
  end)

  it("stays what its constructor would keep through a long product", function()
    local q, step = sg.rotation(), sg.rotation(0, 0.6 + 3e-15, 0, 0.8 + 3e-15)
    for _ = 1, 200 do
      q = q * step
      assert.equal(q, sg.rotation(q:Unpack()))
    end
  end)
end)
