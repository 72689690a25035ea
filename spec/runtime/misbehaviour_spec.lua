-- Hooks that do anything at all, at random, in every phase.
local host = require "spec.support.host"
local random = require "spec.support.random"
local sg = require "scenegraph"

-- The errors that a call may fairly raise here. Any other is a fault in the library.
local EXPECTED = {
  "on purpose",
  "destroyed",
  "closed",
  "cycle",
  "already has",
  "yield",
  "only the coroutine",
  "cannot be nested",
}

local function is_expected(message)
  for _, text in ipairs(EXPECTED) do
    if message:find(text, 1, true) and not message:find("^scenegraph%.") then
      return true
    end
  end
  return false
end

local function is_active(entity)
  for _, ancestor in ipairs(entity:FindAncestorEntities()) do
    if not ancestor.Enabled then
      return false
    end
  end
  return entity.Enabled
end

local function play(seed)
  local rng, world = random.new(seed), sg.world()
  local root = world:GetSimulationEntity()
  local entities, classes, stage, faults = {}, {}, {}, {}
  local budget, hooks_run = 0, 0

  local function any_entity()
    for _ = 1, 5 do
      local entity = entities[1] and rng:pick(entities)
      if entity and entity:IsValid() then
        return entity
      end
    end
    entities[#entities + 1] = world:Spawn {}
    return entities[#entities]
  end

  local function new_component()
    return rng:pick(classes) {}
  end

  local function keep(top)
    for _, entity in ipairs(top:IsValid() and top:FindDescendantEntities() or {}) do
      entities[#entities + 1] = entity
    end
  end

  local function spawn(e)
    local child = { Components = { new_component() } }
    local parent = rng:chance(0.5) and e or root
    keep(world:Spawn { Parent = parent, Components = { new_component() }, Children = { child } })
  end

  -- stylua: ignore
  local actions = {
    spawn, spawn, spawn,
    function(e) e:Destroy() end,
    function(e) e:RemoveFromParent() end,
    function(e) e.Parent = root end,
    function(e) e.Parent = any_entity() end,
    function(e) e:AddEntities { any_entity(), any_entity() } end,
    function(e) e.Enabled = not e.Enabled end,
    function(e) e.Enabled = true end,
    function(e) e:AddComponents { new_component() } end,
    function(e) (e:GetComponent(rng:pick(classes)) or new_component()):RemoveFromEntity() end,
    function(e) return #e:FindDescendantEntities() < 8 and keep(e:Clone()) end,
    function(e) e:SendDown(1) end,
    function(e) e:SendUp(1) end,
    function() world:Tick() end,
    function() error("on purpose") end,
    function() sg.NextTick() end,
    function() return rng:chance(0.02) and world:Close() end,
  }

  local function misbehave(self)
    hooks_run = hooks_run + 1
    while budget > 0 and rng:chance(0.35) do
      budget = budget - 1
      local own = self.Entity
        and rng:chance(0.5)
        and (rng:chance(0.7) and self.Entity or self.Entity.Parent)
      rng:pick(actions)(own and own ~= root and own or any_entity())
    end
  end

  local function expect(self, name, from, to)
    if (stage[self] or "outside") ~= from then
      faults[#faults + 1] = ("%s ran while %s"):format(name, stage[self])
    elseif not (self.Entity:IsValid() and self.Entity:GetSimulationEntity()) then
      faults[#faults + 1] = name .. " ran outside the scene"
    end
    stage[self] = to
  end

  local members = {}
  for name, step in pairs {
    OnAddedToScene = { "outside", "added" },
    OnBeginSimulation = { "added", "simulating" },
    OnPrePhysics = { "simulating", "simulating" },
    OnPostPhysics = { "simulating", "simulating" },
    OnEndSimulation = { "simulating", "added" },
    OnRemovingFromScene = { "added", "outside" },
  } do
    members[name] = function(self)
      expect(self, name, step[1], step[2])
      misbehave(self)
    end
  end
  members.OnReceive = misbehave
  function members:OnSimulate()
    host.closing(function()
      misbehave(self)
    end, function()
      while true do
        expect(self, "OnSimulate", "simulating", "simulating")
        misbehave(self)
        sg.Sleep(rng:number(0, 0.03))
      end
    end)
  end
  for order = 1, 3 do
    members.Order = order
    classes[order] = sg.component:Extend("imp" .. order, members)
  end

  local function judge(message)
    faults[#faults + 1] = not is_expected(message) and message or nil
  end
  world.OnError = seed % 2 == 0 and judge or nil

  local function check_stages()
    for component, actual in pairs(stage) do
      local e, expected = component.Entity, "outside"
      if e and e:IsValid() and e:GetSimulationEntity() then
        expected = is_active(e) and "simulating" or "added"
      end
      faults[#faults + 1] = actual ~= expected and actual .. " in place of " .. expected or nil
      stage[component] = actual ~= "outside" and actual or nil
    end
    for _, class in ipairs(root:IsValid() and classes or {}) do
      for _, component in ipairs(root:FindDescendantComponents(class)) do
        faults[#faults + 1] = not stage[component] and "a component was never added" or nil
      end
    end
  end

  for step = 1, 80 do
    budget = 12
    local action = step == 80 and world.Close or rng:pick(actions)
    local ok, message = coroutine.wrap(pcall)(action, step == 80 and world or any_entity())
    if not ok then
      judge(message)
    end
    check_stages()
    assert.same({}, faults, ("seed %d, step %d"):format(seed, step))
    if not root:IsValid() then
      break
    end
  end
  assert.is_nil(next(stage))
  return hooks_run
end

describe("hooks that misbehave", function()
  it("leave the world sound, and every begin hook with one end hook", function()
    local hooks_run = 0
    for seed = 1, tonumber(os.getenv("HOOK_SEEDS")) or 25 do
      hooks_run = hooks_run + play(seed)
    end
    assert.is_true(hooks_run > 5000)
  end)
end)
