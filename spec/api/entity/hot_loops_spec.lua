local sg = require("scenegraph")

-- LuaJIT compiles these loops, and must not move a read of one call's result past the next call.
describe("a result in a hot loop", function()
  local world = sg.world()
  local near = world:Spawn { Translation = { 1, 2, 3 }, Components = { sg.collider_component {} } }
  local far = world:Spawn { Translation = { 10, 20, 30 } }

  it("is not changed by the next call", function()
    local get, gaps, sum = near.GetLocalPosition, 0, 0
    for _ = 1, 1000 do
      local from = get(near)
      local to = get(far)
      gaps = gaps + (to - from)
    end
    for _ = 1, 1000 do
      local x = get(near)
      get(far)
      sum = sum + x
    end
    assert.same({ 9000, 1000 }, { gaps, sum })
  end)

  it("is not changed by the next call, if it is a ray's", function()
    local get, sum = far.GetLocalScale, 0
    for _ = 1, 1000 do
      local _, distance = world:Raycast(1, 2, 0, 0, 0, 1)
      far:GetLocalPosition()
      sum = sum + distance * get(far)
    end
    assert.equal(2500, sum)
  end)
end)
