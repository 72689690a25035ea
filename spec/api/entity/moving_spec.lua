local poses = require "spec.support.poses"
local random = require "spec.support.random"
local sg = require "scenegraph"

local v3, turn = sg.vector3, sg.MakeRotationRadians
local X, Y, Z = v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1)

describe("moving", function()
  local world
  before_each(function()
    world = sg.world()
  end)
  after_each(function()
    world:Close()
  end)

  it("tells the three spaces apart", function()
    local parent = world:Spawn { Rotation = turn(Y, math.pi / 2), Scale = 2 }
    for space, expected in pairs { object = Y, inertial = Z * -2, world = X } do
      local entity = world:Spawn { Parent = parent, Rotation = turn(Z, math.pi / 2), Scale = 5 }
      entity:Translate(space, 1, 0, 0)
      assert.close(expected, entity.GlobalPosition, 1e-12, space)
    end
  end)

  it("translates in each space under any origin", function()
    poses.for_each_entity(random.new(1), function(entity, rng, context)
      local step, start = poses.vector(rng), entity.GlobalPosition
      entity:Translate("world", step)
      assert.close(start + step, entity.GlobalPosition, 1e-9, context)

      local x, y, z = poses.drawn_axes(entity)
      start = entity.GlobalPosition
      entity:Translate("object", step:Unpack())
      assert.close(
        start + x * step.X + y * step.Y + z * step.Z,
        entity.GlobalPosition,
        1e-9,
        context
      )

      start = entity.GlobalPosition
      entity:MoveForward(3)
      assert.close(start + v3(entity:GetForward()) * 3, entity.GlobalPosition, 1e-9, context)

      local before = entity.LocalTransform
      entity:Translate("inertial", step)
      assert.equal(before:With { Translation = before.Translation + step }, entity.LocalTransform)
    end)
  end)

  it("rotates where it stands, in each space under any origin", function()
    poses.for_each_entity(random.new(2), function(entity, rng, context)
      local r, start = poses.rotation(rng), entity.LocalTransform
      entity:Rotate("object", r)
      assert.close(r * start.Rotation, entity.LocalRotation, 1e-12, context)
      entity:Rotate("inertial", r:Unpack())
      assert.close(r * start.Rotation * r, entity.LocalRotation, 1e-12, context)
      local global = entity.GlobalRotation
      entity:Rotate("world", r)
      assert.close(global * r, entity.GlobalRotation, 1e-12, context)
      assert.equal(start, entity.LocalTransform:With { Rotation = start.Rotation })
    end)
  end)

  it("rotates about one axis", function()
    for method, axis in pairs { RotateX = X, RotateY = Y, RotateZ = Z } do
      local start = turn({ 1, 2, 3 }, 1)
      local entity = world:Spawn { Rotation = start }
      entity[method](entity, "object", 0.5)
      entity[method](entity, "world", 0.25)
      assert.close(turn(axis, 0.5) * start * turn(axis, 0.25), entity.LocalRotation)
    end
  end)

  it("does not drift off unit length", function()
    local entity, worst = world:Spawn { Parent = world:Spawn { Rotation = { 1, 2, 3, 4 } } }, 0
    for _ = 1, 30000 do
      entity:RotateX("object", 0.01)
      entity:RotateY("inertial", 0.02)
      entity:RotateZ("world", 0.03)
      local x, y, z, w = entity:GetLocalRotation()
      worst = math.max(worst, math.abs(x * x + y * y + z * z + w * w - 1))
    end
    assert.close(0, worst, 1.1e-14)
  end)

  it("goes round a point and turns with it", function()
    poses.for_each_entity(random.new(3), function(entity, rng, context)
      local pivot, axis, before = poses.vector(rng), poses.vector(rng), entity.GlobalTransform
      entity:RotateAround(pivot, axis, 0.7)
      local r = turn(axis, 0.7)
      local after = before:With {
        Translation = (before.Translation - pivot) * r + pivot,
        Rotation = before.Rotation * r,
      }
      assert.close(after, entity.GlobalTransform, 1e-9, context)
    end)
    local moon = world:Spawn { Translation = { 3 } }
    moon:RotateAround(world:Spawn { Translation = { 1 } }, 0, 0, 1, math.pi / 2)
    assert.close({ 1, 2, 0 }, moon.GlobalPosition)
  end)

  it("moves towards a target, says what remains, and stops on it", function()
    poses.for_each_entity(random.new(4), function(entity, rng, context)
      local start, direction = entity.GlobalPosition, poses.direction(rng)
      local target = start + direction * 10
      assert.close(6, entity:MoveTowards(target, 4), 1e-9, context)
      assert.close(start + direction * 4, entity.GlobalPosition, 1e-9, context)
      assert.close(6, entity:DistanceTo(target), 1e-9, context)
      assert.equal(0, entity:MoveTowards(target, 100))
      assert.close(target, entity.GlobalPosition, 1e-9, context)
    end)
    local entity, goal =
      world:Spawn { Translation = { 1e9 } }, world:Spawn { Translation = { 0.1 } }
    entity:MoveTowards(goal, 2e9)
    assert.equal(goal.GlobalPosition, entity.GlobalPosition)
    assert.equal(0, entity:MoveTowards(goal, 0))
  end)

  it("damps the same at any frame rate", function()
    poses.for_each_entity(random.new(5), function(entity, rng, context)
      local start, position, rotation =
        entity.GlobalTransform, poses.vector(rng), poses.rotation(rng)
      local frames, share = rng:pick { 1, 30, 144 }, 1 - math.exp(-2)
      for _ = 1, frames do
        entity:Damp(position, 2, 1 / frames)
        entity:DampRotation(rotation, 2, 1 / frames)
      end
      assert.close(
        sg.Lerp(start.Translation, position, share),
        entity.GlobalPosition,
        1e-9,
        context
      )
      assert.close(sg.Slerp(start.Rotation, rotation, share), entity.GlobalRotation, 1e-9, context)
    end)
  end)

  it("damps nothing in no time, and everything in a long one", function()
    local entity = world:Spawn { Translation = { 1e9 } }
    entity:Damp(0.1, 0, 0, 5, 0)
    assert.equal(v3(1e9, 0, 0), entity.LocalPosition)
    entity:Damp(0.1, 0, 0, 1e200, 1e200)
    assert.equal(v3(0.1, 0, 0), entity.LocalPosition)
  end)

  it("keeps a small step under a far origin", function()
    local entity = world:Spawn { Parent = world:Spawn { Translation = { 1e15, 1e15, 1e15 } } }
    entity:Translate("world", 1e-3, 0, 0)
    entity:Translate("object", 0, 1e-3, 0)
    entity:MoveForward(1e-3)
    assert.equal(v3(1e-3, 1e-3, 1e-3), entity.LocalPosition)
    entity.LocalPosition = {}
    entity:MoveTowards(1e15 + 8, 1e15, 1e15, 1e-3)
    assert.equal(v3(1e-3, 0, 0), entity.LocalPosition)
  end)
end)
