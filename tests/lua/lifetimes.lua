-- Memory comes back.
local dialect = require("spec.support.dialect")
local fixture = require("tests.lua.fixture")
local host = require("host")
local sg = require("scenegraph")

local tests = {}

local function settled_bytes()
  collectgarbage()
  collectgarbage()
  return host.bytes()
end

local sleeper = sg.component:Extend("sleeper", {})

function sleeper.OnSimulate()
  dialect.closing(os.clock, function()
    sg.Sleep(1e6)
  end)
end

function sleeper.OnPrePhysics() end

local function spawn_something(world, tick, neighbour)
  if tick % 4 > 0 then
    return world:Spawn { Name = "Plain" .. tick }
  end
  local entity = world:Spawn {
    Name = "Rich" .. tick,
    Data = { Tick = tick },
    Tags = { "tag" .. tick },
    Components = { sleeper {}, sg.mesh_component { Bounds = { Min = {}, Max = {} } } },
    Children = { { Name = "Child" } },
  }
  entity:SetOrigin(tick % 8 == 0 and neighbour or {
    GetTransform = function()
      return {}
    end,
  })
  entity.PostTransformMatrix = sg.matrix {}
  return entity
end

function tests.churn_holds_memory_flat()
  local world = sg.world { Interpolate = true }
  local group, living, tick = world:Group(), {}, 0
  local function churn(ticks)
    for _ = 1, ticks do
      tick = tick + 1
      local place = tick % 16
      if living[place] then
        living[place]:Destroy()
      end
      living[place] = spawn_something(world, tick, living[(place + 3) % 16])
      group:Add(living[place])
      group:Compact()
      world:Tick()
      world:UpdateLocalToWorld()
    end
    host.validate(world)
    return settled_bytes()
  end
  local early = churn(4000)
  local late = churn(host.length(100000, 400000))
  assert(late - early < 16384, ("memory grew from %d to %d bytes"):format(early, late))
end

local function drop_world(watch)
  local names = fixture.new()
  local world = names.world
  watch[world] = true
  names.e.Data.Names = names
  names.child:AddComponents({ sleeper { World = world, Group = names.group } })
  names.camera:SetOrigin({
    GetTransform = function()
      return names.other.GlobalTransform
    end,
  })
  function world.Physics()
    return world
  end
  names.model:Play("Open", { Loop = true })
  names.mover:Play()
  world:Tick()
end

function tests.dropped_worlds_are_collected()
  local watch = setmetatable({}, { __mode = "k" })
  local function drop_worlds()
    for _ = 1, 100 do
      drop_world(watch)
    end
    settled_bytes()
    assert(next(watch) == nil, "a dropped world lives on")
    return settled_bytes()
  end
  local early = drop_worlds()
  local late = drop_worlds()
  assert(late - early < 16384, ("memory grew from %d to %d bytes"):format(early, late))
end

-- The collector cannot see what the core holds, unless it is told.
function tests.dropped_worlds_do_not_pile_up()
  local ballast = {}
  for i = 1, 20000 do
    ballast[i] = { i }
  end
  collectgarbage()
  local base, peak = host.bytes(), 0
  for _ = 1, 150 do
    local world = sg.world()
    local prefab = world:Spawn {}
    for _ = 1, 10 do
      prefab:Clone { Parent = prefab }
    end
    peak = math.max(peak, host.bytes())
  end
  assert(#ballast > 0 and peak < 5 * base, ("memory rose from %d to %d bytes"):format(base, peak))
end

return tests
