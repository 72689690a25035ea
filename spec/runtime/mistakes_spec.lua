local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("a hook's error, without OnError,", function()
  local world, faulty

  before_each(function()
    world, faulty = scoped(sg.world()), sg.component:Extend("faulty")
  end)

  local function burn_fuel()
    error("out of fuel")
  end

  local function run_engine()
    burn_fuel()
  end

  it("shows the stack that it was raised on", function()
    for _, hook in ipairs { "OnBeginSimulation", "OnSimulate", "OnPrePhysics" } do
      local _, message = pcall(function()
        local component = faulty {}
        component[hook] = function()
          run_engine()
        end
        world:Spawn { Components = { component } }
        world:Tick()
      end)
      assert.matches(
        "^[^\n]*out of fuel %(in " .. hook .. " of faulty[^\n]*\nstack traceback:",
        message
      )
      assert.matches("burn_fuel.*run_engine", message)
    end
  end)

  it("shows it once, through any hooks that it passes", function()
    function faulty.OnReceive()
      run_engine()
    end
    function faulty:OnPrePhysics()
      self.Entity:SendUp(1)
    end
    world:Spawn { Components = { faulty {} } }
    local _, message = pcall(world.Tick, world)
    assert.matches("^[^\n]*in OnReceive[^\n]*in OnPrePhysics[^\n]*\nstack traceback:", message)
    assert.equal(1, select(2, message:gsub("run_engine", "")))
  end)
end)

describe("a class with another engine's hook", function()
  local world, warnings

  before_each(function()
    world, warnings = scoped(sg.world()), {}
    sg.SetWarningHandler(function(message)
      warnings[#warnings + 1] = message
    end)
  end)

  after_each(function()
    sg.SetWarningHandler(function() end)
  end)

  local function spawn_twice(class)
    world:Spawn { Components = { class {} } }
    world:Spawn { Components = { class {} } }
  end

  it("gets one warning, which names ours", function()
    for theirs, ours in pairs {
      Update = "OnPrePhysics",
      OnUpdate = "OnPrePhysics",
      OnTick = "OnPrePhysics",
      _physics_process = "OnPrePhysics",
      LateUpdate = "OnPostPhysics",
      OnDestroy = "OnRemovingFromScene",
      BeginPlay = "OnBeginSimulation",
    } do
      warnings = {}
      spawn_twice(sg.component:Extend("base", { [theirs] = print }):Extend("mover"))
      assert.equal(1, #warnings)
      assert.contains({ "mover." .. theirs, ours }, warnings[1])
    end
  end)

  it("gets it when the method comes later", function()
    local mover = sg.component:Extend("mover")
    spawn_twice(mover)
    mover.Update = print
    spawn_twice(mover)
    assert.equal(1, #warnings)
  end)

  it("gets none if it has a hook, in whatever order they were written", function()
    for _, hook in ipairs { "OnBeginSimulation", "OnOverlapBegin" } do
      local mover = sg.component:Extend("mover", { Update = print })
      mover[hook] = function() end
      spawn_twice(mover)
    end
    spawn_twice(sg.component:Extend("clock", { Tick = 3, Update = true }))
    assert.same({}, warnings)
  end)
end)
