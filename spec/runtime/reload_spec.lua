local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("Reload", function()
  local world, base, enemy, orc, log

  local function redefine(members)
    return sg.Reload(function()
      assert.equal(enemy, base:Extend("enemy", members))
    end)
  end

  local function logger(word)
    return function()
      log[#log + 1] = word
    end
  end

  before_each(function()
    world, base, log = scoped(sg.world()), sg.component:Extend("base"), {}
    base:Extend("enemy") -- an older one, which is left alone
    enemy = base:Extend("enemy", { Speed = 1, Gone = true, OnPrePhysics = logger("old") })
    orc = enemy:Extend("orc") { Health = 3 }
    world:Spawn { Components = { orc } }
  end)

  it("gives instances the new members, keeps their fields, and runs no hook", function()
    assert.is_true(redefine {
      Speed = 2,
      Health = 9,
      Path = { 1 },
      OnBeginSimulation = logger("begin"),
      OnPostPhysics = logger("new"),
    })
    world:Tick()
    assert.same({ 2, 3, { 1 }, { "new" } }, { orc.Speed, orc.Health, orc.Path, log })
    assert.is_nil(orc.Gone)
    assert.is_true(orc.Path ~= enemy.Path)
    assert.is_true(base:Extend("enemy") ~= enemy)
  end)

  it("leaves a task in its old code, and has a timer call the new method", function()
    enemy.Act = logger("old method")
    sg.Every(orc, 1, "Act")
    sg.Start(orc, function()
      sg.NextTick()
      logger("old task")()
    end)
    redefine { Act = logger("new method") }
    world:Tick(1)
    assert.same({ "new method", "old task" }, log)
  end)

  it("leaves every class as it was if the function raises", function()
    local made
    local done, message = sg.Reload(function()
      base:Extend("enemy", { Speed = 5, Order = 3 }).Added = 1
      base.Inherited = 1
      made = base:Extend("fresh")
      assert(sg.Reload(function()
        base:Extend("enemy", { Speed = 6 })
      end))
      error("syntax", 0)
    end)
    world:Tick()
    assert.same({ nil, "syntax" }, { done, message })
    assert.same({ 1, true, 0, { "old" } }, { orc.Speed, orc.Gone, orc.Order, log })
    assert.is_nil(orc.Added or orc.Inherited)
    sg.Reload(function()
      assert.is_true(base:Extend("fresh") ~= made)
    end)
  end)

  it("hands a built-in class's new defaults to the core", function()
    local box = { Min = { -1, -1, 4 }, Max = { 1, 1, 6 } }
    local rock = sg.mesh_component:Extend("rock", { Bounds = box })
    local camera = world:Spawn { Components = { sg.camera_component {} } }
    world:Spawn { Components = { rock {} } }
    assert.equal(1, #world:GetVisible(camera))
    assert(sg.Reload(function()
      sg.mesh_component:Extend("rock", { Bounds = box, Visible = false })
    end))
    assert.equal(0, #world:GetVisible(camera))
  end)
end)
