-- What holds for every method that moves, aims or converts.
local memory = require "spec.support.memory"
local sg = require "scenegraph"

local RING = { Axis = { Up = 1 }, Min = -1, Max = 1 }

-- Each call is a method's name and its arguments.
local LOCAL_WRITES = {
  { "Translate", "inertial", 1, 2, 3 },
  { "Rotate", "object", 0, 1, 0, 1 },
  { "RotateX", "inertial", 1 },
  { "RotateY", "object", 1 },
  { "SetEuler", 1, 1, 1 },
  { "SetLocalTransform2D", 1, 2, 3, 4, 5 },
}
local WORLD_WRITES = {
  { "Translate", "world", 1, 2, 3 },
  { "Translate", "object", 1, 2, 3 },
  { "Rotate", "world", 0, 1, 0, 1 },
  { "RotateZ", "world", 1 },
  { "RotateAround", 1, 2, 3, 0, 1, 0, 1 },
  { "MoveForward", 1 },
  { "MoveTowards", 1, 2, 3, 1 },
  { "Damp", 1, 2, 3, 1, 1 },
  { "DampRotation", 0, 1, 0, 1, 1, 1 },
  { "LookAt", 1, 2, 3, 0, 1, 0 },
  { "TurnTowards", 1, 2, 3, 1 },
  { "TurnTowards", 1, 2, 3, 1, RING },
  { "SetGlobalTransform2D", 1, 2, 3, 4, 5 },
}
local READS = {
  { "GetAxes", "object" },
  { "GetAxes", "inertial" },
  { "GetAxes", "world" },
  { "GetForward" },
  { "GetRight" },
  { "GetUp" },
  { "GetEuler" },
  { "GetYaw" },
  { "GetPitch" },
  { "GetRoll" },
  { "DistanceTo", 1, 2, 3 },
  { "TransformPoint", 1, 2, 3 },
  { "TransformVector", 1, 2, 3 },
  { "TransformDirection", 1, 2, 3 },
  { "GetLocalTransform2D" },
  { "GetGlobalTransform2D" },
}
local INVERSES = {
  { "InverseTransformPoint", 1, 2, 3 },
  { "InverseTransformVector", 1, 2, 3 },
  { "InverseTransformDirection", 1, 2, 3 },
}

local function joined(...)
  local all = {}
  for _, list in ipairs { ... } do
    table.move(list, 1, #list, #all + 1, all)
  end
  return all
end

local WRITES = joined(LOCAL_WRITES, WORLD_WRITES)
local ALL = joined(WRITES, READS, INVERSES)

local function run(entity, call)
  return entity[call[1]](entity, table.unpack(call, 2))
end

describe("every motion method", function()
  local world
  before_each(function()
    world = sg.world()
  end)
  after_each(function()
    world:Close()
  end)

  it("allocates nothing when given numbers", function()
    local parent = world:Spawn { Affine = true, Scale = { 1, 2, 3 } }
    local entity = world:Spawn { Parent = parent }
    for _, call in ipairs(ALL) do
      assert.equal(
        0,
        memory.allocated(function()
          run(entity, call)
        end),
        call[1]
      )
    end
  end)

  it("refuses a bad number in any place, and changes nothing", function()
    local entity = world:Spawn { Name = "Probe" }
    for _, call in ipairs(ALL) do
      for place = 2, #call do
        for _, bad in ipairs { 0 / 0, math.huge, "1", false } do
          local spoilt = joined(call)
          spoilt[place] = bad
          assert.raises("Probe", run, entity, spoilt)
        end
      end
    end
    assert.equal(sg.transform(), entity.LocalTransform)
  end)

  it("refuses a negative amount, a zero direction and a missing space", function()
    local entity = world:Spawn {}
    assert.raises("maxDistance cannot be negative", run, entity, { "MoveTowards", 1, 2, 3, -1 })
    assert.raises("maxAngle cannot be negative", run, entity, { "TurnTowards", 1, 2, 3, -1 })
    assert.raises("rate cannot be negative", run, entity, { "Damp", 1, 2, 3, -1, 1 })
    assert.raises("dt cannot be negative", run, entity, { "DampRotation", {}, 1, -1 })
    assert.raises("up has zero length", run, entity, { "LookAt", 1, 2, 3, {} })
    assert.raises("axis has zero length", run, entity, { "RotateAround", {}, {}, 1 })
    assert.raises("space", run, entity, { "Translate", 1, 2, 3 })
    assert.raises("offset.Z", run, entity, { "Translate", "world", 1, 2 })
  end)

  it("refuses a destroyed entity, and a target of another world", function()
    local entity, gone, stranger = world:Spawn {}, world:Spawn {}, sg.world():Spawn {}
    local methods = {}
    for i, call in ipairs(ALL) do
      methods[i] = entity[call[1]]
    end
    gone:Destroy()
    for i, call in ipairs(ALL) do
      assert.raises("destroyed", methods[i], gone, table.unpack(call, 2))
    end
    for _, name in ipairs { "LookAt", "DistanceTo", "GetTransformRelativeTo" } do
      assert.raises("destroyed", entity[name], entity, gone)
      assert.raises("world", entity[name], entity, stranger)
    end
  end)

  it("adds the transform component, but cannot move the simulation entity", function()
    local root = world:GetSimulationEntity()
    for _, call in ipairs(WRITES) do
      local entity = world:entity {}
      run(entity, call)
      assert.truthy(entity:GetComponent(sg.transform_component), call[1])
      assert.raises("simulation entity", run, root, call)
    end
    assert.raises("simulation entity", root.LookAt, root, root)
  end)

  it("reads under a zero scale, but cannot go back from the world", function()
    for _, affine in ipairs { false, true } do
      local parent = world:Spawn { Scale = { 0, 1, 0 }, Affine = affine }
      local entity = world:Spawn { Parent = parent, Translation = { 3, 2, 0 } }
      assert.same({ 0, 0, 1 }, { entity:GetForward() })
      assert.same({ 2, 0, 0 }, { entity:TransformDirection(2, 0, 0) })
      for _, call in ipairs(READS) do
        local numbers = { run(entity, call) }
        assert.close(numbers, numbers, 0, call[1] .. " is finite")
      end
      for _, call in ipairs(joined(WORLD_WRITES, INVERSES)) do
        assert.raises("zero scale", run, entity, call)
      end
      assert.raises("zero scale", entity.GetTransformRelativeTo, entity, parent)
      assert.equal(sg.transform { Translation = { 3, 2, 0 } }, entity.LocalTransform)
      for _, call in ipairs(LOCAL_WRITES) do
        run(entity, call)
      end
    end
  end)

  it("moves and aims an entity whose own scale is zero", function()
    local entity = world:Spawn { Parent = world:Spawn { Affine = true }, Scale = 0 }
    entity:LookAt(5, 0, 0)
    entity:MoveForward(2)
    assert.close({ 2, 0, 0 }, entity.GlobalPosition)
  end)

  it("raises rather than give or store what is not finite", function()
    local entity = world:Spawn { Translation = { 1e308 }, Scale = 10 }
    local before = entity.LocalTransform
    for _, call in ipairs {
      { "Translate", "world", 1e308, 0, 0 },
      { "MoveTowards", -1e308, 0, 0, 1 },
      { "LookAt", -1e308, 0, 0 },
      { "Damp", -1e308, 0, 0, 1, 1 },
      { "DistanceTo", -1e308, 0, 0 },
      { "RotateAround", -1e308, 0, 0, 0, 1, 0, 1 },
      { "TransformVector", 1e308, 0, 0 },
    } do
      assert.raises("finite", run, entity, call)
    end
    assert.equal(before, entity.LocalTransform)
  end)

  it("passes a Lua origin's error on", function()
    local entity, broken = world:Spawn {}, false
    entity:SetOrigin {
      GetTransform = function()
        assert(not broken, "the origin broke")
        return sg.transform()
      end,
    }
    broken = true
    for _, call in ipairs(joined(WORLD_WRITES, INVERSES)) do
      assert.raises("the origin broke", run, entity, call)
    end
    assert.equal(sg.transform(), entity.LocalTransform)
  end)
end)
