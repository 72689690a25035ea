-- Work that turns quadratic in a careless scene graph. Each case prepares a new world and returns
-- the work to time, which checks its own result.

local measure = require("measure")
local scenes = require("scenes")

local STEP = { 1, 0, 0 }

local cases = {}

local function expect_at(entity, x)
  assert(entity:GetGlobalPosition() == x, "an entity is in the wrong place")
end

local function expect_population(world, count)
  local stats = world:Stats()
  assert(stats.Entities - stats.Detached == count, "the scene has the wrong number of entities")
end

local function link(world, parent)
  return world:Spawn { Name = "Link", Parent = parent, Translation = STEP }
end

local function chain(world, size)
  local top = link(world)
  local leaf = top
  for _ = 2, size do
    leaf = link(world, leaf)
  end
  world:Update()
  return top, leaf
end

function cases.chain_down(world, size)
  return function()
    expect_at(select(2, chain(world, size)), size)
  end
end

-- Joins top-level entities by `method`, adding each at the leaf or above the top.
local function joined(method, upwards)
  return function(world, size)
    return function()
      local first = link(world)
      local last = first
      for _ = 2, size do
        local new = link(world)
        first[method](upwards and last or new, upwards and new or last)
        last = new
      end
      world:Update()
      expect_at(upwards and first or last, size)
    end
  end
end

cases.chain_up = joined("SetParent", true)
cases.origins_down = joined("SetOrigin", false)
cases.origins_up = joined("SetOrigin", true)

function cases.chain_read(world, size)
  local top, leaf = chain(world, size)
  return function()
    top:SetLocalPosition(2, 0, 0)
    expect_at(leaf, size + 1)
    local x = 2
    for entity in top:Descendants() do
      x = x + 1
      expect_at(entity, x)
    end
  end
end

function cases.chain_path(world, size)
  local _, leaf = chain(world, size)
  return function()
    assert(world:Find(leaf.EntityPath) == leaf, "the path finds another entity")
  end
end

function cases.chain_clone(world, size)
  local top = chain(world, size)
  return function()
    top:Clone()
    expect_population(world, 2 * size)
  end
end

function cases.chain_save(world, size, path)
  chain(world, size)
  os.remove(path)
  return function()
    assert(world:Save(path))
  end
end

function cases.chain_load(world, size, path)
  cases.chain_save(world, size, path)()
  world:Find("Link"):Destroy()
  return function()
    assert(world:Load(path))
    expect_population(world, size)
  end
end

function cases.chain_destroy(world, size)
  local top = chain(world, size)
  return function()
    top:Destroy()
    expect_population(world, 0)
  end
end

-- Gives one parent its children, then removes them first to last.
local function wide(name_of, by_name)
  return function(world, size)
    return function()
      local parent, children = link(world), {}
      for i = 1, size do
        children[i] = world:Spawn { Name = name_of(i), Parent = parent }
      end
      world:Update()
      for i, child in ipairs(children) do
        assert(parent:RemoveChild(by_name and name_of(i) or child) == child, "the wrong child left")
      end
      expect_population(world, 1)
    end
  end
end

local function own_name(i)
  return "Child" .. i
end

cases.wide_by_entity = wide(own_name, false)
cases.wide_by_name = wide(own_name, true)
cases.namesakes = wide(function()
  return "Child"
end, true)

function cases.self_destroy(world, size)
  local shell = require("scenegraph").component:Extend("shell")
  function shell:OnPrePhysics()
    self.Entity:Destroy()
  end
  for i = 1, size do
    world:Spawn { Name = "Shell", Components = i % 10 == 0 and { shell {} } or nil }
  end
  return function()
    world:Tick()
    expect_population(world, size - math.floor(size / 10))
  end
end

function cases.past_crowd(world, size)
  local root, crowd = world:GetSimulationEntity(), link(world)
  world:Spawn { Tags = { "enemy" } }
  for _ = 1, size do
    world:Spawn { Parent = crowd, Tags = { "enemy" } }
  end
  crowd:Destroy()
  return function()
    for _ = 1, size do
      assert(#root:FindDescendantEntitiesWithTag("enemy") == 1, "the query finds the dead")
    end
  end
end

-- A saved deep tree, in which another tool has moved a twig at every level.
function cases.edited_load(world, size, path)
  local levels, file = math.floor(size / 3), assert(io.open(path, "w"))
  local twig = '"translation":[2,0,0],"extras":{"scenegraph":{"local":{},"baked":{}}}'
  file:write('{"asset":{"version":"2.0"},"extras":{"scenegraph":{"version":1}},"nodes":[')
  for i = 0, 3 * levels - 1, 3 do
    file:write(('{"children":[%d,%d]},{"children":[%d],%s},{},'):format(i + 3, i + 1, i + 2, twig))
  end
  file:write("{}]}"):close()
  return function()
    assert(world:Load(path))
    expect_population(world, 3 * levels + 1)
  end
end

function cases.edit_and_update(world, size)
  local entities, random = scenes.build(world, scenes.make("forest", size)), scenes.random(6)
  local last = link(world)
  world:Update()
  return function()
    for _ = 1, size do
      last:Destroy()
      last = link(world, entities[random(size)])
      world:Update()
    end
    expect_population(world, size + 1)
  end
end

local jobs = {}

for name, case in pairs(cases) do
  jobs[name] = function(sg, _, size, path)
    local bytes = 0
    local time = measure.best(function()
      local world = sg.world()
      local work = case(world, size, path)
      collectgarbage()
      local before = world:Stats().Bytes
      local seconds = measure.time(work)
      bytes = math.max(before, world:Stats().Bytes)
      world:Close()
      return seconds
    end)
    return { time = time, bytes = bytes }
  end
end

return jobs
