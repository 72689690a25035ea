-- The scripted side of tests/programs/game: routines, hooks, timers and the maths of scripts.
-- It returns a function that plays it, given the folder of the manual, and returns a transcript.
-- It calls nothing inexact in Lua's `math`, which is the C library's.
local sg = require("scenegraph")

local TICKS = 420

local guard = sg.component:Extend("determinism_guard", { Arrivals = 0 })

function guard:OnBeginSimulation()
  sg.StartRoutine(self, "Patrol")
end

function guard:Patrol()
  return self.Body:GoTo(self.Ground:GetRandomPoint(), { Speed = 6 }), "Look"
end

function guard:Look(arrived)
  self.Arrivals = self.Arrivals + (arrived and 1 or 0)
  local turn = { Axis = { 0, 1, 0 }, Angle = 9 * self.Entity.World:Random() }
  return self.Entity:Tween({ Turn = turn }, 0.4, "ease_out_elastic"), "Patrol"
end

local gate = sg.component:Extend("determinism_gate", { Visits = 0 })

function gate:OnBeginSimulation()
  sg.Every(self, 0.37, "Sway")
end

function gate:OnOverlapBegin()
  self.Visits = self.Visits + 1
end

function gate:Sway()
  local world = self.Entity.World
  local axis = { world:Random(), 1, world:Random() }
  self.Entity:Tween({ Rotation = sg.MakeRotationDegrees(axis, 720 * world:Random()) }, 0.3)
end

local dancer = sg.component:Extend("determinism_dancer")

function dancer:OnPostPhysics()
  local x, y, z = self.Foot:GetGlobalPosition()
  self.Foot:Reach(x, y + 0.3 * self.Entity.World:Random(), z)
  self.Entity:TurnTowards(self.Partner.GlobalPosition, 0.02)
end

local function new_game(read)
  local world, ground = sg.world(), sg.navigation_component({})
  local yard = world:Spawn({ Name = "Yard", Components = { ground } })
  local function block(position, collider, script)
    local components = { sg.collider_component(collider), script }
    world:Spawn({ Translation = position, Components = components }):SetParent(yard)
  end
  block({ 0, -0.5, 0 }, { Size = { 12, 1, 12 } })
  block({ 3, 1, 3 }, { Size = { 1, 2, 1 } })
  block({ -3, 1, -2 }, { Size = { 3, 2, 1 } })
  block({ 0, 1, 0 }, { Size = 3, Trigger = true }, gate({}))
  local last
  for i = 1, 3 do
    local body = sg.character_component({})
    local components = { body, guard({ Body = body, Ground = ground }) }
    last = world:Spawn({ Translation = { 2 * i - 4, 0, 5 }, Components = components })
  end
  local biped = assert(world:Load("biped.gltf", { Translation = { 0, 0, -9 }, Read = read }))
  local holder = biped.Holder
  biped:Play("Walk", { Loop = true, RootMotion = holder:FindDescendant("Hips") })
  holder:AddComponents({ dancer({ Foot = holder:FindDescendant("LeftFoot"), Partner = last }) })
  return world
end

local function resumed(world, read, write)
  assert(world:Save("game.glb", { Resume = true, Write = write }))
  world = sg.world()
  assert(world:Load("game.glb", { Resume = true, Read = read, Classes = { guard, gate, dancer } }))
  return world
end

-- Every bit of a number, as integers, which each C library prints alike.
local function exactly(number)
  local exponent = 0
  while number % 1 ~= 0 do
    number, exponent = number * 2, exponent + 1
  end
  return ("%d:%d/%d"):format(math.floor(number / 0x4000000), number % 0x4000000, exponent)
end

local function describe(entity, lines)
  local numbers = { entity:GetGlobalPosition() }
  for _, angle in ipairs({ entity.GlobalRotation:GetYawPitchRoll() }) do
    table.insert(numbers, angle)
  end
  for i, number in ipairs(numbers) do
    numbers[i] = exactly(number)
  end
  table.insert(lines, table.concat(numbers, " "))
  for child in entity:Children() do
    describe(child, lines)
  end
end

-- With `interrupted` it also rewinds, saves and resumes, which must change nothing.
return function(manual, interrupted)
  local model = assert(io.open(manual .. "/biped.gltf", "rb"))
  local files = { ["biped.gltf"] = model:read("*a") }
  model:close()
  local function read(path)
    return files[path]
  end
  local function write(path, bytes)
    files[path] = bytes
    return true
  end

  local world, lines = new_game(read), {}
  for tick = 1, TICKS do
    if interrupted and tick % 50 == 0 then
      local before = world:Snapshot()
      world:Tick(0.3)
      world:Restore(before)
    elseif interrupted and tick % 130 == 0 then
      world = resumed(world, read, write)
    end
    world:Tick()
    if tick % 60 == 0 then
      describe(world:GetSimulationEntity(), lines)
    end
  end
  return table.concat(lines, "\n")
end
