local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shapes = require("spec.api.space.shapes")
local temp = require("spec.support.temp")

describe("A continuous collider", function()
  local world, log, gate
  local ear = sg.component:Extend("ear")
  function ear.OnOverlapBegin()
    log = log .. "("
  end
  function ear.OnOverlapEnd()
    log = log .. ")"
  end

  before_each(function()
    world, log = scoped(sg.world()), ""
    local fields = { Size = { 0.1, 9, 9 }, Trigger = { Without = "ghost" } }
    gate = shapes.spawn(world, fields, { Components = { ear {} } })
  end)

  local function spawn_ball(x, shape)
    local fields = { Shape = shape or "sphere", Radius = 0.1, Size = 0.2, Continuous = true }
    return shapes.spawn(world, fields, { Name = "Ball", Translation = { x, 0, 0 } })
  end

  -- One tick for each place, and a dot in the log after each.
  local function visit(entity, ...)
    for _, x in ipairs { ... } do
      entity:SetLocalPosition(x, 0, 0)
      world:Tick()
      log = log .. "."
    end
    return log
  end

  it("is noticed by a thin trigger every time, from its first tick", function()
    local flying = sg.component:Extend("flying")
    function flying:OnPrePhysics(dt)
      self.Entity:Translate("world", 60 * dt, 0, 0)
    end
    for i = 1, 100 do
      local shape = ({ "sphere", "box", "capsule" })[i % 3 + 1]
      spawn_ball(-0.2 - i / 100, shape):AddComponents { flying {} }
    end
    for _ = 1, 4 do
      world:Tick(1 / 60)
    end
    assert.same({ 100, 200 }, { #log:gsub("%)", ""), #log })
  end)

  it("begins in the tick that it passes, and ends in the next", function()
    assert.equal(".(.)..", visit(spawn_ball(-1), -1, 1, 1, 1))
  end)

  it("leaves a trigger that it was in without delay", function()
    assert.equal(".(..)..", visit(spawn_ball(-1), -1, 0, 0.01, 1, 2))
  end)

  it("is noticed even if it appeared between the end of one trigger and the next", function()
    visit(spawn_ball(0), 0)
    gate:Destroy()
    local ball = spawn_ball(-1)
    world:Tick()
    shapes
      .spawn(world, { Size = { 0.1, 9, 9 }, Trigger = true }, { Components = { ear {} } })
      :SetLocalPosition(5, 0, 0)
    log = ""
    assert.equal(".(.).", visit(ball, 4, 6, 6))
  end)

  it("must pass the trigger's filter, and be continuous", function()
    local ghost, plain = spawn_ball(-1), spawn_ball(-1)
    ghost:AddTag("ghost")
    visit(ghost, -1, 1)
    plain:GetComponent(sg.collider_component).Continuous = false
    assert.equal("....", visit(plain, 1, -1))
  end)

  it("is not swept along a teleport, or to where it appears", function()
    local ball = spawn_ball(-1)
    visit(ball, 1)
    ball:SetLocalPosition(-1, 0, 0)
    ball:ResetInterpolation()
    visit(ball, -1)
    ball:ResetInterpolation()
    visit(ball, 1)
    ball.Enabled = false
    ball.Enabled = true
    assert.equal("....", visit(ball, -1))
    ball:SetLocalPosition(5, 0, 0)
    ball:ResetInterpolation()
    assert.equal("....(.", visit(ball, -1))
  end)

  it("notices what it passes if it is a trigger, also head on", function()
    gate:Destroy()
    local shot, other = spawn_ball(-1), spawn_ball(20)
    shot:GetComponent(sg.collider_component).Trigger = true
    shot:AddComponents { ear {} }
    shapes.triangles(world, { 0, -1, -1, 0, -1, 1, 0, 1, 0 })
    assert.equal(".(.).", visit(shot, -1, 1, 19))
    other:SetLocalPosition(18, 0, 0)
    assert.equal(".(.).(.", visit(shot, 21))
  end)

  it("keeps where its move began in a snapshot and a saved game", function()
    local ball, path = spawn_ball(-1), scoped(temp.folder()):path("game.gltf")
    visit(ball, -1)
    ball:SetLocalPosition(1, 0, 0)
    local snapshot = world:Snapshot()
    assert(world:Save(path, { Resume = true }))
    visit(ball, 1, 1)
    world:Restore(snapshot)
    visit(ball, 1, 1)
    world = scoped(sg.world())
    assert(world:Load(path, { Resume = true, Classes = { ear } }))
    assert.equal(".(.).(.).(.).", visit(world:GetSimulationEntity():FindDescendant("Ball"), 1, 1))
  end)
end)
