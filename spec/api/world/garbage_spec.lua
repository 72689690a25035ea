local memory = require("spec.support.memory")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

describe("no garbage comes from", function()
  local world, entities
  before_each(function()
    world, entities = sg.world { Interpolate = true }, {}
    for i = 1, 1000 do
      entities[i] = world:Spawn { Parent = entities[math.floor(i / 4)], Translation = { 1, 0, 0 } }
    end
  end)

  local function assert_free(work)
    work()
    local native = world:Stats().Bytes
    assert.equal(0, memory.allocated(work, 60))
    assert.equal(native, world:Stats().Bytes)
  end

  it("the number methods, over 60 ticks", function()
    assert_free(function()
      for _, entity in ipairs(entities) do
        local x, y, z = entity:GetLocalPosition()
        entity:SetLocalPosition(x, y + 1, z)
        entity:SetLocalRotation(entity:GetLocalRotation())
        entity:SetLocalScale(entity:GetLocalScale())
        entity:SetGlobalPosition(entity:GetGlobalPosition())
        entity:SetGlobalRotation(entity:GetGlobalRotation())
        entity:SetGlobalScale(entity:GetGlobalScale())
      end
      world:Tick()
    end)
  end)

  it("the columns and Update", function()
    assert_free(function()
      for _, entity in ipairs(entities) do
        world.Columns.OffsetY[entity] = world.Columns.WorldX[entity] + 2
        world.Columns.RotationY[entity] = 0.5
      end
      world:Update()
    end)
  end)

  it("groups and render matrices", function()
    local group, positions, near = world:Group(entities), {}, {}
    local target, turn, options = sg.vector3(5, 5, 5), scenes.turn_y(1), { Alpha = 0.5 }
    assert_free(function()
      group:Translate("world", 0, 1, 0)
      group:Rotate("object", turn)
      group:MoveForward(1)
      group:MoveTowards(target, 1)
      group:LookAt(target)
      group:Nearest(target)
      group:Within(target, 1e12, near)
      group:GetGlobalPositions(positions)
      for i = 1, #positions do
        positions[i] = 1
      end
      group:SetLocalPositions(positions)
      world:Tick()
      world:UpdateLocalToWorld(options)
    end)
  end)

  it("entities that no script has asked for", function()
    local top = entities[1]
    assert.is_true(memory.allocated(function()
      top:Clone()
    end, 10) < 10 * 2000)
    assert.is_true(world:Stats().Entities > 1000 + 10 * 300)
  end)
end)
