local random = require("spec.support.random")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do
    list[#list + 1] = word
  end
  return list
end

local LOCAL = words([[OffsetX OffsetY OffsetZ RotationX RotationY RotationZ RotationW
  ScaleX ScaleY ScaleZ]])
local GLOBAL = words([[WorldX WorldY WorldZ WorldRotationX WorldRotationY WorldRotationZ
  WorldRotationW WorldScaleX WorldScaleY WorldScaleZ]])

describe("columns", function()
  local world, parent, entity, child
  before_each(function()
    world = sg.world()
    parent, entity, child = scenes.chain(world, "Parent", "Entity", "Child")
  end)

  local function read(names, first, last)
    local numbers = {}
    for i = first or 1, last or #names do
      numbers[#numbers + 1] = world.Columns[names[i]][entity]
    end
    return numbers
  end

  local function write_rotation(...)
    for i, number in ipairs({ ... }) do
      world.Columns[LOCAL[3 + i]][entity] = number
      assert.close(1, sg.vector3(entity:GetForward()):Length())
      child:GetGlobalPosition()
      world:Update()
    end
  end

  it("move an entity, and what depends on it", function()
    world:Update()
    world.Columns.OffsetY[entity] = world.Columns.OffsetY[entity] + 2
    assert.same({ 1, 2, 0 }, { entity:GetLocalPosition() })
    assert.equal(2, world.Columns.WorldY[child])
  end)

  it("are the ten numbers of the local and the global transform", function()
    local rng = random.new(1)
    local value = scenes.random_transform(rng)
    for i, number in ipairs({ value:Unpack() }) do
      world.Columns[LOCAL[i]][entity] = number
    end
    parent.LocalTransform = scenes.random_transform(rng)
    assert.equal(value, entity.LocalTransform)
    assert.same({ value:Unpack() }, read(LOCAL))
    assert.same(read(GLOBAL), { entity.GlobalTransform:Unpack() })
  end)

  it("keep the rotation numbers as written, while the pose uses them normalised", function()
    write_rotation(0, 3, 0, 3)
    assert.same({ 0, 3, 0, 3 }, read(LOCAL, 4, 7))
    assert.close(scenes.turn_y(90), { entity:GetLocalRotation() })
    assert.close({ 2, 0, -1 }, child.GlobalPosition)
    entity:SetLocalPosition(0, 0, 0)
    assert.same({ 0, 3, 0, 3 }, read(LOCAL, 4, 7))
    entity:SetLocalRotation(1, 0, 0, 0)
    assert.same({ 1, 0, 0, 0 }, read(LOCAL, 4, 7))
  end)

  it("take an all-zero rotation as the identity, and one of any size", function()
    write_rotation(0, 0, 0, 0)
    assert.same({ 0, 0, 0, 0 }, read(LOCAL, 4, 7))
    assert.equal(sg.IdentityRotation(), entity.GlobalRotation)
    for _, size in ipairs({ 1e-320, 1e308 }) do
      write_rotation(0, size, 0, size)
      assert.close(scenes.turn_y(90), entity.LocalRotation)
    end
  end)

  it("add the transform component when written, not when read", function()
    entity = world:entity {}
    assert.same({ sg.transform {}:Unpack() }, read(LOCAL))
    assert.is_nil(entity:GetComponent(sg.transform_component))
    world.Columns.ScaleX[entity] = 2
    assert.not_nil(entity:GetComponent(sg.transform_component))
  end)

  it("refuse bad writes", function()
    local function write(name, key, value)
      world.Columns[name][key] = value
    end
    local before = scenes.snapshot(world)
    for _, name in ipairs(GLOBAL) do
      assert.raises({ name, "read" }, write, name, entity, 1)
    end
    assert.raises("finite", write, "OffsetX", entity, 0 / 0)
    assert.raises("number", write, "RotationX", entity, nil)
    assert.raises("entity", write, "OffsetX", 1, 1)
    assert.raises("another world", write, "OffsetX", sg.world():Spawn {}, 1)
    assert.raises({ "OfsetX", "OffsetX" }, write, "OfsetX", entity, 1)
    assert.raises("OffsetX", function()
      world.Columns.OffsetX = {}
    end)
    assert.equal(before, scenes.snapshot(world))
  end)

  it("raise for a dead entity and a closed world", function()
    local column = world.Columns.OffsetX
    local function get(key)
      return column[key]
    end
    child:Destroy()
    assert.raises("destroyed", get, child)
    world:Close()
    assert.raises("closed", get, entity)
  end)
end)
