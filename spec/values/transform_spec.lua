local poses = require "spec.support.poses"
local random = require "spec.support.random"
local sg = require "scenegraph"

local v3, turn = sg.vector3, sg.MakeRotationDegrees

describe("transform", function()
  it("is the identity in whatever is left out", function()
    assert.same({ 0, 0, 0, 0, 0, 0, 1, 1, 1, 1 }, { sg.transform():Unpack() })
    assert.equal(sg.transform(), sg.transform {})
    local t = sg.transform { Translation = { 1, 2, 3 }, Rotation = { 0, 2, 0, 0 }, Scale = 4 }
    assert.same({ 1, 2, 3, 0, 1, 0, 0, 4, 4, 4 }, { t:Unpack() })
    assert.equal(
      t,
      sg.transform { Translation = t.Translation, Rotation = t.Rotation, Scale = t.Scale }
    )
  end)

  it("leaves a table's missing scale axes at 1, but not a vector3's", function()
    assert.equal(v3(1, 2, 1), sg.transform { Scale = { Up = 2 } }.Scale)
    assert.equal(v3(2, 3, 1), sg.transform { Scale = { 2, 3 } }.Scale)
    assert.equal(v3(0, 2, 0), sg.transform { Scale = v3 { Up = 2 } }.Scale)
  end)

  it("names the field that is wrong", function()
    assert.raises({ "'Translaton'", "'Translation'" }, sg.transform, { Translaton = {} })
    assert.raises("did you mean 'Translation'", sg.transform, { Position = {} })
    assert.raises("transform.Translation.Up", sg.transform, { Translation = { Up = 0 / 0 } })
    assert.raises("transform.Translation must be a vector3", sg.transform, { Translation = 1 })
    assert.raises({ "transform.Scale", "'Upp'" }, sg.transform, { Scale = { Upp = 1 } })
    assert.raises("transform.Scale", sg.transform, { Scale = math.huge })
    assert.raises("transform.Rotation", sg.transform, { Rotation = v3() })
    assert.raises("key", sg.transform, { 1, 2, 3 })
    assert.raises("must be a transform", sg.transform, v3())
  end)

  it("scales, then turns, then moves", function()
    local t =
      sg.transform { Translation = { 10, 0, 0 }, Rotation = turn({ Up = 1 }, 90), Scale = 2 }
    assert.close({ 10, 2, -2 }, v3(1, 1, 0) * t)
    assert.close({ 2, 0, -20 }, ({ Translation = { 10, 0, -4 } } * t).Translation)
    assert.raises("vector * transform", function()
      return t * v3()
    end)
    assert.raises("ToMatrix", function()
      return t * t:ToMatrix()
    end)
    assert.raises("not finite", function()
      return t * t:With { Scale = 1e308 }
    end)
  end)

  it("mirrors a rotation exactly", function()
    local child = sg.transform { Translation = { 2 }, Rotation = turn({ Z = 1 }, 30) }
    local both = child * { Scale = { -1 } }
    assert.equal(turn({ Z = 1 }, -30), both.Rotation)
    assert.close({ -2.866025, 0.5, 0 }, v3(1, 0, 0) * both, 1e-6)
  end)

  it("is undone by RelativeTo", function()
    local rng = random.new(3)
    for round = 1, 100 do
      local a, b = poses.transform(rng), poses.transform(rng)
      assert.close(a, (a * b):RelativeTo(b), 1e-12, round)
    end
    assert.raises("zero scale", function()
      return sg.transform():RelativeTo { Scale = { 0 } }
    end)
  end)

  it("makes a changed copy", function()
    local t = sg.transform { Translation = { 1, 2, 3 }, Scale = 5 }
    assert.equal(sg.transform { Translation = { 1, 2, 3 }, Scale = 2 }, t:With { Scale = 2 })
    assert.equal(v3(5, 5, 5), t.Scale)
    assert.raises("'Scale'", t.With, t, { Scael = 2 })
    assert.raises("changes", t.With, t)
  end)
end)

describe("matrix", function()
  local numbers = { 1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 10, 0, 11, 12, 13, 1 }

  it("keeps glTF's order", function()
    local m = sg.matrix(numbers)
    assert.same(numbers, { m:Unpack() })
    assert.equal(16, #m)
    for i = 1, 16 do
      assert.equal(numbers[i], m[i])
    end
    assert.equal(v3(12, 14, 16), v3(1, 0, 0) * m)
    assert.equal(sg.transform():ToMatrix(), sg.matrix())
    assert.equal(sg.matrix(), sg.matrix {})
  end)

  it("refuses what is not 16 affine numbers", function()
    local function changed(index, value)
      local copy = table.move(numbers, 1, 16, 1, {})
      copy[index] = value
      return copy
    end
    assert.raises("affine", sg.matrix, changed(4, 1))
    assert.raises("affine", sg.matrix, changed(16, 2))
    assert.raises("matrix[7]", sg.matrix, changed(7, "6"))
    assert.raises("got 17", sg.matrix, changed(17, 0))
    assert.raises("got 3", sg.matrix, { 1, 2, 3 })
    for _, index in ipairs { 0, 17, 1.5, math.mininteger } do
      assert.raises("1 to 16", function()
        return sg.matrix()[index]
      end)
    end
    assert.raises("vector * matrix", function()
      return sg.matrix() * v3()
    end)
  end)

  it("agrees with transforms, applies the left side first, and inverts", function()
    local rng = random.new(4)
    for round = 1, 100 do
      local p, a, b = poses.vector(rng), poses.transform(rng), poses.transform(rng)
      local m = a:ToMatrix() * b:ToMatrix()
      assert.close(p * a * b, p * m, 1e-12, round)
      assert.close(sg.matrix(), m * m:Invert(), 1e-12, round)
    end
    local flat = sg.transform { Scale = { Up = 0 } }:ToMatrix()
    assert.raises("singular", flat.Invert, flat)
  end)

  it("decomposes, and says when shear was lost", function()
    for _, scale in ipairs { { 2, 3, 4 }, { -2, 3, 4 }, { 2, -3, 4 }, { 2, 3, -4 }, { 0, 3, 4 } } do
      local t =
        sg.transform { Translation = { 1, 2, 3 }, Rotation = turn({ 1, 1, 1 }, 20), Scale = scale }
      local found, exact = t:ToMatrix():Decompose()
      assert.close(t, found)
      assert.is_true(exact)
    end
    local found, exact = sg.matrix(numbers):Decompose()
    assert.equal(v3(11, 12, 13), found.Translation)
    assert.is_false(exact)
  end)
end)
