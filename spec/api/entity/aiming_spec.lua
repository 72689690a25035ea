local poses = require "spec.support.poses"
local random = require "spec.support.random"
local sg = require "scenegraph"

local v3, turn, rad = sg.vector3, sg.MakeRotationDegrees, math.rad
local X, Y, Z = v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1)

local function angle_between(a, b)
  return math.atan(sg.CrossProduct(a, b):Length(), sg.DotProduct(a, b))
end

describe("aiming", function()
  local world
  before_each(function()
    world = sg.world()
  end)
  after_each(function()
    world:Close()
  end)

  describe("by Euler angles", function()
    it("rolls, then pitches, then yaws the local rotation", function()
      local entity = world:Spawn { Parent = world:Spawn { Rotation = turn(X, 50) } }
      entity:SetEuler(rad(10), rad(20), rad(30))
      assert.close(turn(Z, 30) * turn(X, 20) * turn(Y, 10), entity.LocalRotation)
      assert.close({ rad(10), rad(20), rad(30) }, { entity:GetEuler() })
      assert.same({ entity:GetEuler() }, { entity:GetYaw(), entity:GetPitch(), entity:GetRoll() })
    end)

    it("reads no roll at a pole, and a pitch within a quarter turn", function()
      local entity = world:Spawn {}
      entity:SetEuler(rad(30), rad(90), rad(10))
      assert.close({ rad(20), rad(90), 0 }, { entity:GetEuler() })
      entity:SetEuler(rad(30), rad(-90), rad(10))
      assert.close({ rad(40), rad(-90), 0 }, { entity:GetEuler() })
      entity:SetEuler(rad(30), rad(100), rad(10))
      assert.close({ rad(-150), rad(80), rad(-170) }, { entity:GetEuler() })
    end)
  end)

  describe("LookAt", function()
    it("points at the target, upright, under any origin", function()
      poses.for_each_entity(random.new(1), function(entity, rng, context)
        local before, direction = entity.LocalTransform, poses.direction(rng)
        local up = rng:chance(0.5) and poses.vector(rng) or nil
        entity:LookAt(entity.GlobalPosition + direction * 7, up)
        assert.close(direction, { entity:GetForward() }, 1e-9, context)
        local side = sg.CrossProduct(direction, up or Y):MakeUnitVector()
        assert.close(
          side,
          sg.CrossProduct(direction, { entity:GetUp() }):MakeUnitVector(),
          1e-9,
          context
        )
        assert.equal(before, entity.LocalTransform:With { Rotation = before.Rotation })
      end)
    end)

    it("works from under a parent", function()
      local parent = world:Spawn { Translation = { 10 }, Rotation = turn(Y, 90) }
      local child = world:Spawn { Parent = parent, Translation = { Z = -2 }, Scale = 3 }
      child:LookAt(8, 0, -5)
      assert.close(-Z, { child:GetForward() })
      assert.equal(v3(3, 3, 3), child.LocalScale)
      child:LookAt(parent, 0, 0, 1)
      assert.close(X, { child:GetForward() })
      assert.close(Z, { child:GetUp() })
    end)

    it("keeps its heading when it looks straight down or up", function()
      for _, facing in ipairs { "+Z", "-Z" } do
        local entity =
          world:Spawn { Translation = { Up = 10 }, Rotation = turn(Y, 40), Facing = facing }
        local right = { entity:GetRight() }
        entity:LookAt(0, 0, 0)
        assert.close(-Y, { entity:GetForward() })
        entity:LookAt(0, 20, 0)
        assert.close(Y, { entity:GetForward() })
        assert.close(right, { entity:GetRight() })
      end
      local rolled = world:Spawn { Rotation = turn(Z, 90) }
      rolled:LookAt(0, 1, 0)
      assert.close(Y, { rolled:GetForward() })
    end)

    it("changes nothing at its own position", function()
      poses.for_each_entity(random.new(2), function(entity)
        local before = entity.LocalTransform
        entity:LookAt(entity)
        assert.equal(0, entity:TurnTowards(entity, 1))
        assert.equal(0, entity:MoveTowards(entity, 1))
        assert.equal(before, entity.LocalTransform)
      end)
    end)
  end)

  describe("TurnTowards", function()
    it("turns by the angle, says what remains, and stops on the target", function()
      poses.for_each_entity(random.new(3), function(entity, rng, context)
        local start, direction = v3(entity:GetForward()), poses.direction(rng)
        local target, whole = entity.GlobalPosition + direction * 7, angle_between(start, direction)
        assert.close(whole * 0.75, entity:TurnTowards(target, whole / 4), 1e-9, context)
        assert.close(whole / 4, angle_between(start, { entity:GetForward() }), 1e-9, context)
        assert.close(whole * 0.75, angle_between(direction, { entity:GetForward() }), 1e-9, context)
        assert.equal(0, entity:TurnTowards(target, 4))
        assert.close(direction, { entity:GetForward() }, 1e-9, context)
      end)
    end)

    it("stays upright for a target right behind", function()
      for _, step in ipairs { 1, 4 } do
        local entity = world:Spawn {}
        assert.close(math.max(math.pi - step, 0), entity:TurnTowards(0, 0, -5, step))
        assert.close(Y, { entity:GetUp() })
      end
    end)

    it("turns on its ring only, under any origin", function()
      poses.for_each_entity(random.new(4), function(entity, rng, context)
        local axis, start = poses.direction(rng), entity.LocalRotation
        local angle = rng:number(-3, 3)
        local goal = start * sg.MakeRotationRadians(axis, angle)
        entity.LocalRotation = goal
        local target = entity.GlobalPosition + v3(entity:GetForward()) * 5
        entity.LocalRotation = start
        local ring = { Axis = axis }
        assert.close(
          math.abs(angle) / 2,
          entity:TurnTowards(target, math.abs(angle) / 2, ring),
          1e-8,
          context
        )
        assert.equal(0, entity:TurnTowards(target, 4, ring))
        assert.close(goal, entity.LocalRotation, 1e-8, context)
      end)
    end)

    it("ignores a target's height above the ring", function()
      local turret = world:Spawn {}
      assert.equal(0, turret:TurnTowards(5, 9, 0, 2, { Axis = Y }))
      assert.close(turn(Y, 90), turret.LocalRotation)
      assert.equal(0, turret:TurnTowards(0, 9, 0, 2, { Axis = Y }))
      assert.close(turn(Y, 90), turret.LocalRotation)
    end)

    -- In degrees: where a turret ends and what remains, after one step towards a bearing.
    local function swing(from, to, step, min, max, facing)
      local turret = world:Spawn { Rotation = turn(Y, from), Facing = facing }
      local target = (facing == "-Z" and -Z or Z) * turn(Y, to)
      local remaining = turret:TurnTowards(
        target,
        rad(step),
        { Axis = Y, Min = min and rad(min), Max = max and rad(max) }
      )
      return { math.deg(turret:GetYaw()), math.deg(remaining) }
    end

    it("stops at a limit, and counts what it forbids as remaining", function()
      assert.close({ 45, 45 }, swing(0, 90, 180, -30, 45))
      assert.close({ 45, 45 }, swing(0, 90, 180, -30, 45, "-Z"))
      assert.close({ -30, 60 }, swing(0, -90, 180, -30, 45))
      assert.close({ 45, 45 }, swing(0, 90, 180, nil, 45))
      assert.close({ 10, 80 }, swing(0, 90, 10, -30, 45))
    end)

    it("goes the long way rather than through what is forbidden", function()
      assert.close({ 130, 270 }, swing(140, -140, 10, -150, 150))
      assert.close({ 150, 70 }, swing(140, -140, 10))
      assert.close({ -140, 0 }, swing(140, -140, 90, 90, 270))
    end)

    it("comes back within its limits no faster than it may turn", function()
      assert.close({ 80, 80 }, swing(90, 0, 10, -30, 45))
    end)

    it("limits a ring about the facing axis by its twist", function()
      local entity = world:Spawn { Rotation = turn(Y, 90) }
      assert.close(rad(60), entity:TurnTowards(Y, 4, { Axis = Z, Max = rad(30) }))
      assert.close(X * turn(Z, 30), { entity:GetForward() })
    end)

    it("checks its options", function()
      local entity = world:Spawn {}
      assert.raises("Axis", entity.TurnTowards, entity, X, 1, { Min = 0 })
      assert.raises("'Axis'", entity.TurnTowards, entity, X, 1, { Axes = Y })
      assert.raises("zero length", entity.TurnTowards, entity, X, 1, { Axis = {} })
      assert.raises("above Max", entity.TurnTowards, entity, X, 1, { Axis = Y, Min = 1, Max = 0 })
      assert.equal(sg.rotation(), entity.LocalRotation)
    end)
  end)
end)
