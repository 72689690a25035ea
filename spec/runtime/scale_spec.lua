local dialect = require "spec.support.dialect"
local memory = require "spec.support.memory"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

local DEPTH = 100000

-- How many thousands of Lua instructions `work` takes, which unlike its time is the same each run.
-- It has a thread of its own, so as not to replace the hook that measures coverage.
local function instructions(work)
  local count, thread = 0, coroutine.create(dialect.interpreted)
  debug.sethook(thread, function()
    count = count + 1
  end, "", 1000)
  local ok, problem = coroutine.resume(thread, work)
  debug.sethook(thread)
  assert(ok, problem)
  return count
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
    local part = sg.component:Extend("part")
    local function grow(count)
      local world = scoped(sg.world())
      local top = world:Spawn {}
      local bottom = top
      return instructions(function()
        for _ = 1, count do
          bottom = world:Spawn { Parent = bottom, Components = { part {} } }
          top.Parent = world:Spawn { Components = { part {} } }
          top = top.Parent
        end
      end)
    end
    assert.is_true(grow(2000) < 11 * grow(200))
  end)

  it("parks a chain from the top down, and takes it out as a list, in linear work", function()
    local part = sg.component:Extend("part")
    local function dismantle(count)
      local world = scoped(sg.world())
      local chain = {}
      for place = 1, count do
        chain[place] = world:Spawn { Parent = chain[place - 1], Components = { part {} } }
      end
      return instructions(function()
        for _, entity in ipairs(chain) do
          entity.Enabled = false
        end
        world:entity({}):AddEntities(chain)
      end)
    end
    assert.is_true(dismantle(2000) < 11 * dismantle(200))
  end)

  it("spends nothing in a tick on sleepers, or on components without hooks", function()
    local world = scoped(sg.world())
    local function tick_often()
      for _ = 1, 100 do
        world:Tick()
      end
    end
    local empty = instructions(tick_often)
    local sleeper = sg.component:Extend("sleeper", {
      OnSimulate = function()
        sg.Sleep(1000)
      end,
    })
    for _ = 1, 1000 do
      world:Spawn { Tags = { "prop" }, Components = { sleeper {}, sg.mesh_component {} } }
    end
    assert.is_true(instructions(tick_often) <= empty + 2)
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
      return heap_kilobytes()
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
