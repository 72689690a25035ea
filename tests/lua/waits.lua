-- The calls that work only inside a task, with bad arguments and with a failing allocator.
local host = require("host")
local sg = require("scenegraph")

local tests = {}

local BAD = { false, "1", -1, 0 / 0, math.huge, {}, sg.component, sg.vector3(1, 2, 3), io.stdout }

function tests.waits_refuse_bad_arguments()
  local world = sg.world()
  local waits = { sg.Sleep, sg.Race, sg.Sync, sg.event().Await, sg.Start(world, os.clock).Await }
  for _, wait in ipairs(waits) do
    for _, value in ipairs(BAD) do
      local task = sg.Start(world, pcall, wait, value)
      local finished, succeeded, message = task:Await()
      assert(finished and not succeeded and message:find("must be"), message)
    end
  end
  world:Close()
end

local actor = sg.component:Extend("actor")

function actor:Listen()
  return self.Event, "Hear"
end

function actor:Hear()
  local timer = sg.After(self, 0.25, "Listen", 1, 2)
  timer.Paused = true
  timer.Paused = false
  return timer, "Listen"
end

function actor:OnSimulate()
  sg.StartRoutine(self, "Listen"):Go("Listen")
  sg.Race(function()
    sg.Sync(sg.NextTick, function()
      return self.Event:Await()
    end)
  end, function()
    sg.Every(self, 1, os.clock):Await()
  end)
  self.Entity:Tween({ Scale = 2 }, 0.5):Await()
  self.Finished = sg.Start(self, sg.NextTick):Await()
end

local function play(world, component)
  world:Spawn { Components = { component } }
  component.Event:Subscribe(world, os.clock)
  component.Event:Signal("go")
  component.Event:Signal("go", "on")
  for _ = 1, 6 do
    world:Tick(0.25)
  end
end

function tests.waits_may_run_out_of_memory()
  for _, drought in ipairs({ 2, 1e9 }) do
    local grants = 0
    repeat
      local world, starved, fed =
        sg.world(), actor { Event = sg.event() }, actor { Event = sg.event() }
      local refused = host.starve(grants, drought, play, world, starved)
      assert(refused or starved.Finished, "the script does not finish")
      pcall(play, world, fed)
      assert(fed.Finished, ("after %d allocations, tasks have stopped"):format(grants))
      host.validate(world)
      world:Close()
      grants = grants + 1
    until not refused
  end
end

function tests.destroying_and_closing_need_no_memory()
  local ended = 0
  local part = sg.component:Extend("part", {
    OnEndSimulation = function()
      ended = ended + 1
    end,
  })
  local world = sg.world()
  local function spawn()
    local spec = { Tags = { "part" }, Data = {}, Components = { part {}, sg.mesh_component {} } }
    spec.Children = { { Components = { actor { Event = sg.event() }, part {} } } }
    return world:Spawn(spec)
  end
  spawn():Destroy() -- Lua's own stack is as deep now as the calls need
  local doomed = spawn()
  spawn():SetOrigin(doomed)
  collectgarbage("stop")
  for _, call in ipairs({ { doomed.Destroy, doomed }, { world.Close, world } }) do
    local before = host.bytes()
    host.starve(0, 1e9, call[1], call[2])
    assert(not doomed:IsValid() and host.bytes() <= before, "nothing was freed")
  end
  collectgarbage("restart")
  assert(tostring(world) == "world (closed)")
end

return tests
