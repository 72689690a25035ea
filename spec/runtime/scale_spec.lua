local memory = require "spec.support.memory"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"
local work = require "spec.support.work"

local DEPTH = 100000

local GROW, DISMANTLE, TICK = 1, 2, 3
local counts

-- Asserts how many times the instructions one of workloads.lua may take at ten times the size.
local function assert_growth(workload, most)
  counts = counts or work.count("spec.runtime.workloads")
  local growth = counts[2 * workload] / counts[2 * workload - 1]
  assert.is_true(growth < most, ("the work grew %.2f times"):format(growth))
end

local function heap_kilobytes()
  collectgarbage()
  collectgarbage()
  return collectgarbage("count")
end

describe("the runtime at scale", function()
  it("builds, clones, queries, signals and destroys a chain 100,000 deep", function()
    local world = scoped(sg.world())
    local heard = 0
    local ear = sg.component:Extend("ear", {
      OnReceive = function()
        heard = heard + 1
      end,
    })
    local spec, data = { Tags = { "leaf" }, Components = { ear {} } }, { "bottom" }
    for level = 2, DEPTH do
      spec = { Children = { spec }, Components = level % 10 == 0 and { ear {} } or nil }
      data = { data }
    end
    spec.Data = data

    local copy = world:Spawn(spec):Clone()
    local leaf = copy:FindDescendantEntitiesWithTag("leaf")[1]
    assert.equal(DEPTH, #leaf:FindAncestorEntities())
    copy:SendDown(1)
    leaf:SendUp(1)
    assert.equal(2 * (math.floor(DEPTH / 10) + 1), heard)
    data = copy.Data
    for _ = 2, DEPTH do
      data = data[1]
    end
    assert.same({ "bottom" }, data)
    copy:Destroy()
    assert.equal(DEPTH, world:Stats().Entities)
  end)

  it("grows a chain with components from either end in linear work", function()
    assert_growth(GROW, 11)
  end)

  it("disables a chain from the top down, and takes it out as a list, in linear work", function()
    assert_growth(DISMANTLE, 11)
  end)

  it("spends nothing in a tick on long waits, or on components without hooks", function()
    assert_growth(TICK, 1.05)
  end)

  it("allocates nothing in a steady tick", function()
    local world = scoped(sg.world())
    local actor = sg.component:Extend("actor", { Count = 0 })
    function actor:OnPrePhysics(dt)
      self.Entity:Translate("world", dt, 0, 0)
    end
    function actor:OnSimulate()
      while true do
        sg.NextTick()
        sg.Sleep(self.Nap)
        self.Count = self.Count + 1
      end
    end
    local key = { Transform = { Rotation = { 0, 1, 0, 1 } }, Duration = 0.3, Easing = "ease" }
    local last
    for place = 1, 50 do
      local movement = sg.keyframed_movement_component { Keyframes = { key }, Mode = "pingpong" }
      last = actor { Nap = place % 7 / 20, Count = 0 }
      world:Spawn { Components = { last, movement } }
      movement:Play()
    end
    local blinker = sg.mesh_component { Bounds = { Min = { 0, 0, 0 }, Max = { 1, 1, 1 } } }
    world:Spawn { Components = { blinker } }
    function world.Physics()
      blinker.Visible = not blinker.Visible
    end
    local function frame()
      world:Tick()
      world:Advance(0.02)
    end
    assert.equal(0, memory.allocated(frame))
    assert.is_true(last.Count > 10)
  end)

  it("holds memory flat while entities come and go", function()
    local world = scoped(sg.world())
    local spark = sg.component:Extend("spark", { OnPrePhysics = function() end })
    function spark:OnSimulate()
      sg.Sleep(self.Entity.Data.Forever and 1e9 or 0.1)
      self.Entity:Destroy()
    end
    local serial = 0
    local function churn(ticks)
      for _ = 1, ticks do
        serial = serial + 1
        world:Spawn { Tags = { "spark" .. serial }, Components = { spark {} } }
        world:Spawn({ Data = { Forever = true }, Components = { spark {} } }):Destroy()
        world:Tick()
      end
      return heap_kilobytes() + world:Stats().Bytes / 1024 -- which Lua's count leaves out
    end
    local before = churn(3000)
    assert.is_true(churn(9000) < before + 256)
  end)

  it("lets a dropped world be collected, though its components refer to it", function()
    local seen = setmetatable({}, { __mode = "k" })
    local keeper = sg.component:Extend("keeper", { OnPrePhysics = function() end })
    function keeper:OnSimulate()
      sg.Sleep(self.World.Time + 1)
    end
    local function abandon()
      local world = sg.world()
      world:Spawn { Data = { world }, Components = { keeper { World = world } } }
      world:Tick()
      seen[world] = true
    end
    abandon()
    heap_kilobytes()
    assert.is_nil(next(seen))
  end)
end)
