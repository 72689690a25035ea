-- A second random game, beside arena.lua. Its state is in objects, its code is registered, its dice
-- are the world's, and its actors come from a saved prefab of a skinned, animated model.
local builder = require("spec.api.meshes.builder")
local random = require("spec.support.random")
local rigs = require("spec.persist.snapshot.rigs")
local sg = require("scenegraph")
local styles = require("spec.support.object_styles")

-- `files` stands for the disk: bytes by path.
local market = { files = {} }

function market.read(path)
  return market.files[path], "no such file"
end

function market.write(path, bytes)
  market.files[path] = bytes
end

local MOST_ACTORS = 5
local Purse, Stock, Ledger =
  styles.middleclass("Purse"), styles.classic("Stock"), styles.hump("Ledger")
local PRICES = sg.Register("PRICES", { 3, 5, 8 })
local bell = sg.Register("bell", sg.event())
local ease = sg.Register("ease", function(t)
  return t * t
end)
local MOODS = {
  sg.Register("Calm", { __index = { Temper = 1 } }),
  sg.Register("Cross", { __index = { Temper = 7 } }),
}
local TACTICS = {
  sg.Register("haggle", function(price)
    return price - 1
  end),
  sg.Register("splurge", function(price)
    return price + 2
  end),
}

local manager = sg.component:Extend("manager", { Sum = 0 })
local actor = sg.component:Extend("actor", { Purse = Purse(100), Prices = PRICES, Charm = 0 })
sg.Transient(actor, "Voice")
market.manager, market.actor, market.classes = manager, actor, { manager, actor }

-- A running sum of all that happens, in which the order counts.
local function note(component, number)
  local boss = component.Entity.World:GetSimulationEntity():GetComponent(manager)
  if boss then
    boss.Sum = (boss.Sum * 31 + math.floor(number * 64) % 1000003) % 1000003
  end
end

local tip = sg.Register("tip", function(self, purse, amount)
  note(self, purse:Add(amount) + (purse == self.Purse and 1 or 0))
end)

function actor:OnResume()
  self.Voice = setmetatable({}, {}) -- the host's, which can be neither saved nor rewound
end

function actor:OnBeginSimulation()
  self.Model = self.Entity:GetModel()
  self:OnResume()
  bell:Subscribe(self, "OnBell")
end

function actor:OnBell(item)
  local price = self.Tactic(self.Prices[item]) * self.Mood.Temper
  note(self, self.Purse:Add(-price) + (self.Prices == PRICES and self.Voice and 1 or 0))
end

function actor:OnClipEvent(name, playback)
  note(self, #name + playback.Time)
end

function manager:OnBeginSimulation()
  sg.Every(self, 0.03, "Act")
end

local function pick(world, list)
  return list[world:Random(#list)]
end

local function clip_name(world)
  return "Clip" .. world:Random(3)
end

local function bone(own, number)
  return own.Entity:FindDescendant("Bone" .. number)
end

local function hire(self, world)
  local options = { Parent = self.Stage, Classes = market.classes, Read = market.read }
  local top = assert(world:Load("prefabs/actor.glb", options)).Entities[1]
  top:SetLocalPosition(world:Random(-4, 4), 0, world:Random())
  for _, clip in ipairs(top:GetModel().Clips) do
    if clip.Name == "Clip1" then
      clip:AddEvent(0.25, "step")
    end
  end
end

-- Each gets the manager, the world, and two actors that may be the same.
-- stylua: ignore
local ACTS = {
  hire,
  function(_, _, a) a.Entity:Destroy() end,
  function(_, _, a) a.Entity:Clone { Playing = true } end,
  function(_, world) bell:Signal(world:Random(3)) end,
  function(_, world, a) a.Tactic = pick(world, TACTICS) end,
  function(_, world, a) setmetatable(a.Mood, pick(world, MOODS)) end,
  function(_, _, a, b) a.Purse, b.Purse.Lender = b.Purse, a.Purse end,
  function(self, world, a) self.Ledger[world:Random(3)] = Stock(a.Purse.Gold) end,
  function(self, world, a) self.Debts[a.Entity] = world:Random(9) end,
  function(_, world, a) sg.After(a, world:Random(), tip, a.Purse, world:Random(9)) end,
  function(_, world, a) a.Entity:Tween({ Y = world:Random() }, 0.3, ease) end,
  function(self, world, a)
    self.Watched = a.Model:Play(clip_name(world), { Fade = 0.2, Loop = world:Random(2) == 1 })
  end,
  function(self, world, a)
    self.Watched = a.Model:Blend { Clip1 = world:Random(3), Clip3 = 1.5 }
  end,
  function(_, world, a)
    a.Model:Play(clip_name(world), { Layer = 2, Mask = bone(a, 2), Weight = 0.5, Fade = 0.1 })
  end,
  function(_, world, a) a.Model:Stop { Layer = world:Random(2), Fade = 0.1 } end,
  function(self, world, a)
    local added = assert(a.Model:AddClips("models/moves.gltf"))
    self.Watched = a.Model:Play(added[1], { Layer = world:Random(2), Fade = 0.1 })
  end,
  function(_, _, a, b)
    local prop = a.Entity:FindDescendant("Prop1")
    if prop and a == b then prop:Destroy() elseif prop then prop:SetParent(b.Entity) end
  end,
  function(self, _, a)
    if self.Extra then self.Extra.Holder:Destroy() end
    self.Extra = a.Model:Instantiate { Parent = self.Stage, Scale = 2 }
    self.Extra:Play("Clip1", { Loop = true })
  end,
  function(_, world, a) sg.TweenFields(a, { Charm = world:Random(9) }, 0.3, { Easing = ease }) end,
  function(self, world) self.Porter:GoTo({ world:Random(-5, 5), 0, world:Random(-5, 5) }) end,
  function(self, world)
    local stop = { Translation = { world:Random(4), 0, 3 } }
    self.Cart:SetKeyframes({ { Transform = stop, Duration = 0.4, Easing = ease } }, "pingpong")
    self.Cart:Play()
  end,
  function(_, world, a)
    a.Model:Play(clip_name(world), { RootMotion = bone(a, 1), Loop = true, Fade = 0.1 })
  end,
  function(self, world, a)
    local weights = { Clip2 = world:Random(3), Clip3 = 1.5 }
    self.Watched = a.Model:Blend(weights, { Free = { Clip2 = true } })
  end,
  function(_, world, a) bone(a, 2):Aim({ world:Random(-5, 5), 9, 0 }, { Weight = 0.5 }) end,
  function(self) note(self, self.Watched and self.Watched.Time + #self.Watched.Clip.Name or 0) end,
  function(self, world, a)
    local hit, distance = world:Raycast(a.Entity, { world:Random() - 0.5, 1, 0.3 })
    note(self, hit and #hit.Name + distance or 0)
  end,
}

function manager:Act()
  local world, all = self.Entity.World, self.Stage:FindDescendantComponents(actor)
  local act = #all < 2 and hire or #all > MOST_ACTORS and ACTS[2] or pick(world, ACTS)
  act(self, world, all[1] and pick(world, all), all[1] and pick(world, all))
end

-- Writes the model, and a prefab of it with an actor on its holder.
local function make_files(seed)
  market.design = rigs.design(random.new(seed))
  market.files = { ["models/rig.gltf"] = rigs.export(market.design) }
  local wave = { name = "Wave", seconds = 0.5, moves = { false, { 0, 0, 0, 0, 1, 0 } } }
  market.files["models/moves.gltf"] =
    rigs.export(setmetatable({ clips = { wave } }, { __index = market.design }))
  local workshop = sg.world()
  local model =
    assert(workshop:Load("models/rig.gltf", { Read = market.read, Scale = 1, Colliders = true }))
  local mood = setmetatable({}, MOODS[1])
  model.Holder:AddComponents { actor { Tactic = TACTICS[1], Mood = mood } }
  model.Holder:GetComponent(actor).Model = nil -- only a saved game can hold one
  assert(model.Holder:Save("prefabs/actor.glb", { Write = market.write }))
  workshop:Close()
end

-- Only one such world may be open at a time, since all would hear the bell.
function market.new(seed)
  make_files(seed)
  local world = sg.world { Seed = seed }
  local debts = setmetatable({}, { __mode = "k" })
  local boss = manager { Stage = world:Spawn { Name = "Stage" }, Ledger = Ledger(0), Debts = debts }
  local floor = sg.collider_component { Size = { 12, 1, 12 }, Center = { 0, -0.5, 0 } }
  local ways = sg.navigation_component { CellSize = 0.4 }
  world:Spawn { Name = "Square", Components = { floor, ways } }
  boss.Porter, boss.Cart = sg.character_component {}, sg.keyframed_movement_component {}
  world:Spawn { Name = "Porter", Translation = { 0, 0, -3 }, Components = { boss.Porter } }
  world:Spawn { Name = "Cart", Components = { boss.Cart, sg.collider_component {} } }
  world:GetSimulationEntity():AddComponents { boss }
  return world
end

-- Where a renderer would draw each mesh's vertices, as lines of text.
function market.drawn(world, format)
  local lines = {}
  world:UpdateLocalToWorld()
  for _, mesh in ipairs(world:GetSimulationEntity():FindDescendantComponents(sg.mesh_component)) do
    local parts = { mesh.Entity.Name }
    for _, point in ipairs(builder.drawn(world, mesh.Entity)) do
      parts[#parts + 1] = format:rep(3):format(point[1], point[2], point[3])
    end
    lines[#lines + 1] = table.concat(parts)
  end
  table.sort(lines)
  return table.concat(lines, "\n")
end

-- Plays one frame, and returns all that a script can then see, with numbers in that format.
function market.frame(world, format)
  format = format or " %a"
  world:Advance(0.023)
  local boss = world:GetSimulationEntity():GetComponent(manager)
  local lines = { ("%d %d"):format(boss.Sum, world:Random(1000)) }
  for place = 1, 3 do
    lines[#lines + 1] = boss.Ledger[place] and ("%d"):format(boss.Ledger[place]:Add(1)) or "-"
  end
  for _, own in ipairs(boss.Stage:FindDescendantComponents(actor)) do
    local lender, debt = own.Purse.Lender, boss.Debts[own.Entity] or 0
    lines[#lines + 1] = ("%d %d %d %d"):format(
      own.Entity.Id,
      own.Purse.Gold,
      lender and lender.Gold or 0,
      debt
    )
    lines[#lines + 1] = format:format(own.Charm)
    local body = own.Entity:FindDescendant("Body"):GetComponent(sg.mesh_component)
    lines[#lines + 1] = format:format(body:GetMorphWeights()[1])
  end
  local places = {}
  for e in world:GetSimulationEntity():Descendants() do
    places[#places + 1] = e.Name .. format:rep(3):format(e:GetGlobalPosition())
  end
  table.sort(places) -- a model's file decides the order of the children that it makes
  return table.concat(lines, "\n") .. "\n" .. table.concat(places, "\n")
end

return market
