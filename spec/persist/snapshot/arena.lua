-- A game that uses everything, at random. Its dice are part of its state, so it replays.
local sg = require("scenegraph")

local arena = {}

local director = sg.component:Extend("director")
local fighter = sg.component:Extend("fighter", { Score = 0, Stamina = 0, Trail = {} })
local charm = sg.component:Extend("charm", { Order = -1 })
arena.classes = { director, fighter, charm }

local function state_of(component)
  return component.Entity.World:GetSimulationEntity().Data
end

local function roll(state, sides)
  state.Dice = state.Dice * 16807 % 2147483647
  return math.floor(state.Dice % sides) + 1
end

-- A running sum of all that happens, in which the order counts.
local function note(component, number)
  local state = state_of(component)
  state.Sum = (state.Sum * 31 + number % 1000003) % 1000003
end

function fighter:OnBeginSimulation()
  self.Hearing = state_of(self).Horn:Subscribe(self, "OnHorn")
  self.Fuse = sg.After(self, roll(state_of(self), 30) / 10, "Retire", 2)
  self.Brain = sg.StartRoutine(self, "Think", 1)
end

-- The steps of a routine that waits for one of everything.
function fighter:Think(number)
  local state = state_of(self)
  local waits = { 0, roll(state, 9) / 50, 0.7, state.Horn, state.Horn, self.Fuse, self.Dash }
  local wait = waits[roll(state, #waits)]
  note(self, self.Entity.Id + (tonumber(number) or number and 5 or 9))
  return wait, wait == state.Horn and "Hear" or roll(state, 8) > 1 and "Think" or nil
end

function fighter:Hear(loudness)
  note(self, 13 * loudness)
  return state_of(self).Horn, loudness > 2 and "Hear" or "Think"
end

function fighter:OnEndSimulation()
  note(self, self.Entity.Id)
end

function fighter:OnPrePhysics(dt)
  self.Entity:RotateY("object", dt * 3)
  self.Entity:MoveForward(dt)
  self.Trail[#self.Trail % 4 + 1] = self.Entity.LocalPosition
  note(self, self.Entity.Id + (self.Dash and self.Dash.Done and 1 or 0))
end

function fighter:OnHorn(loudness)
  self.Score = self.Score + loudness
  note(self, self.Score)
end

function fighter:OnOverlapBegin(other)
  self.Foe = other
  note(self, other.Id)
end

function fighter:OnOverlapEnd(other)
  note(self, 7 * other.Id + (self.Foe and self.Foe:IsValid() and 1 or 0))
end

function fighter:OnReceive(amount)
  note(self, amount + self.Entity.Id)
  return self.Score % 5 == 0
end

function fighter:Retire(odds)
  local state = state_of(self)
  if roll(state, odds) == 1 then
    self.Entity:Destroy()
  else
    self.Entity.Enabled = false
    table.insert(state.Pool, self.Entity)
  end
end

function charm:OnPostPhysics()
  note(self, 3 * self.Entity.Id)
end

function director:OnBeginSimulation()
  sg.Every(self, 0.03, "Act")
end

function director:OnClipEvent()
  note(self, 11)
end

local function place(state)
  return { roll(state, 7) - 4, 0, roll(state, 7) - 4 }
end

local function spawn(self, state)
  local e = self.Prefab:Clone {
    Parent = self.Entity,
    Name = ("Fighter"):rep(roll(state, 2)),
    Translation = place(state),
  }
  self.Pack:Add(e)
end

-- Each gets the director, the state, and two fighters that may be the same.
-- stylua: ignore
local ACTS = {
  spawn, spawn, spawn,
  function(_, _, a) a:Destroy() end,
  function(self, state)
    local walkers = self.Yard.ChildEntities
    local walker = walkers[roll(state, #walkers)]
    local character = walker:GetComponent(sg.character_component)
    character.Velocity = sg.vector3(place(state)) - walker.LocalPosition
    character.VerticalSpeed = character.Ground and roll(state, 4) - 1 or character.VerticalSpeed
    if roll(state, 3) == 1 then -- this reorders the characters
      walker:Clone { Parent = self.Yard }
      walker:Destroy()
    end
  end,
  function(_, state)
    local pooled = table.remove(state.Pool)
    if pooled and pooled:IsValid() then pooled.Enabled = true end
  end,
  function(_, _, a, b) pcall(a.SetParent, a, b, { KeepGlobal = true }) end,
  function(_, _, a, b) pcall(a.SetOrigin, a, b, { KeepGlobal = true }) end,
  function(self) self.Pack:Compact() self.Pack:MoveTowards(self.Entity, 0.3) end,
  function(_, state) state.Horn:Signal(roll(state, 9)) end,
  function(_, state, a)
    if a:IsSimulating() then a:GetComponent(fighter).Brain:Go("Think", roll(state, 9)) end
  end,
  function(_, _, a)
    local fuse = a:GetComponent(fighter).Fuse
    if fuse then fuse.Paused = not fuse.Paused end
  end,
  function(self, state) self.Entity:SendDown(roll(state, 9)) end,
  function(_, state, a)
    a:GetComponent(fighter).Dash = a:Tween({ Translation = place(state) }, 0.2, "ease_out")
  end,
  function(_, state, a)
    local turn = { Axis = { Up = 1 }, Angle = roll(state, 20) }
    a:Tween({ Turn = turn }, 0.1, { Repeat = roll(state, 4), PingPong = roll(state, 2) == 1 })
    a:Tween({ Y = roll(state, 3) / 4 }, (roll(state, 3) - 1) / 5).Paused = roll(state, 4) == 1
  end,
  function(_, state, a)
    local ball = a:GetComponent(sg.collider_component)
    if not a:IsSimulating() then return end
    sg.TweenFields(a:GetComponent(fighter), { Stamina = roll(state, 9) }, 0.3, "ease_in")
    local shape = { Radius = roll(state, 3) / 2, Center = place(state) }
    if ball then sg.TweenFields(ball, shape, 0.4) end
  end,
  function(_, state, a)
    local patrol = a:GetComponent(sg.keyframed_movement_component)
    if patrol then return patrol[patrol:IsPlaying() and "Pause" or "Play"](patrol) end
    patrol = sg.keyframed_movement_component { Mode = "pingpong", Keyframes = {
      { Transform = { Translation = place(state) }, Duration = 0.15, Easing = "ease" },
      { Transform = { Scale = 1.5 }, Duration = 0.1 },
    } }
    a:AddComponents { patrol }
    patrol:Play()
  end,
  function(self, state) self.Door:Blend({ Open = roll(state, 4), Close = 2 }, { Fade = 0.1 }) end,
  function(self, state) self.Door:Play(roll(state, 2), { Fade = 0.2 }) end,
  function(_, _, a)
    local worn = a:GetComponent(charm)
    if worn then worn:RemoveFromEntity() else a:AddComponents { charm {} } end
  end,
  function(_, state, a) a[roll(state, 2) == 1 and "AddTag" or "RemoveTag"](a, "marked") end,
  function(_, state, a)
    local ball, radius = a:GetComponent(sg.collider_component), roll(state, 4) / 2
    if not ball then a:AddComponents { sg.collider_component { Shape = "sphere" } }
    elseif radius == 2 then ball:RemoveFromEntity()
    else ball.Radius = radius end
  end,
  function(_, state, a, b) a.Data[roll(state, 3)] = roll(state, 3) > 1 and { b } or nil end,
  function(self, state)
    local hit, distance = self.Entity.World:Raycast({ -9, 0, 0 }, { 9, 0, roll(state, 5) - 3 })
    local near = self.Pack:Nearest(place(state))
    note(self, (hit and hit.Id + math.floor(distance * 1000) or 0) + (near and near.Id or 0))
  end,
}

function director:Act()
  local state = state_of(self)
  local all = self.Entity:FindDescendantEntitiesWithComponent(fighter)
  local act = #all < 3 and spawn or ACTS[roll(state, #ACTS)]
  act(
    self,
    state,
    all[roll(state, #all + 1) - 1] or all[1],
    all[roll(state, #all + 1) - 1] or all[1]
  )
end

-- Characters that jostle on a floor and a platform that rises and turns, high above the fighters.
local function add_yard(world)
  local function block(size)
    local collider = sg.collider_component { Size = size }
    return world:Spawn { Translation = { 0, 20, 0 }, Components = { collider } }
  end
  block({ 99, 0.2, 99 })
  block({ 3, 0.4, 3 }):Tween({ Y = 20.5, Turn = { Axis = { 0, 1, 0 }, Angle = 9 } }, 9)
  local yard = world:Spawn { Name = "Yard", Translation = { 0, 20.2, 0 } }
  for i = -2, 2 do
    local character = sg.character_component { Velocity = { -i, 0, 0.1 } }
    world:Spawn { Parent = yard, Translation = { i, 0, i % 2 / 4 }, Components = { character } }
  end
  return yard
end

function arena.new(seed, door)
  local world = sg.world { Interpolate = true }
  world:GetSimulationEntity().Data = { Dice = seed * 7919.0, Sum = 0, Pool = {}, Horn = sg.event() }
  local ball = sg.collider_component { Shape = "sphere", Trigger = { Triggers = true } }
  local boss = director { Pack = world:Group {}, Yard = add_yard(world) }
  boss.Prefab = world:entity { Components = { fighter {}, ball }, Children = { { Name = "Hat" } } }
  local top = world:Spawn { Name = "Arena", Components = { boss } }
  boss.Door = assert(world:Load(door, { Parent = top }))
  boss.Door.Clips[1]:AddEvent(0.1, "creak")
  return world
end

-- Plays one frame, and returns all that a script can then see, exactly.
function arena.frame(world)
  local alpha, root = world:Advance(0.023), world:GetSimulationEntity()
  for _ = 1, roll(root.Data, 8) - 6 do -- these stay queued until the next frame
    root.Data.Horn:Signal(roll(root.Data, 9))
  end
  local lines = { ("%a %a %a %a"):format(world.Time, alpha, root.Data.Dice, root.Data.Sum) }
  for e in root:Descendants() do
    local own = e:GetComponent(fighter)
    lines[#lines + 1] = ("%d %s %s %s %d %d %d "):format(
      e.Id,
      e.EntityPath,
      tostring(e:IsSimulating()),
      table.concat(e:GetTags()),
      #e:GetComponents(),
      own and own.Score + #own.Trail or 0,
      own and (e.Data[1] and 1 or 0) + (e.Data[3] and 2 or 0) or 0
    ) .. ("%a "):rep(10):format(e.GlobalTransform:Unpack())
    if own and own.Brain then
      local brain, fuse = own.Brain, own.Fuse
      lines[#lines + 1] = ("%s %s %a"):format(brain.Step, tostring(brain.Done), fuse.Remaining)
      lines[#lines + 1] = ("%a"):format(own.Stamina)
    end
  end
  return table.concat(lines, "\n")
end

-- Rewinds to a random snapshot now and then, forwards too, and checks each frame against a straight
-- run. `after_restore` gets the world. Returns the straight run's frames. `game` is another
-- module with `new` and `frame`, to play in place of this one.
function arena.rewind_at_random(seed, frames, rng, after_restore, game)
  game = game or arena
  local straight, world = {}, game.new(seed, "docs/door.gltf")
  for frame = 1, frames do
    straight[frame] = game.frame(world)
  end
  world:Close()

  world = game.new(seed, "docs/door.gltf")
  local snapshots, taken_at, frame = { world:Snapshot() }, { 0 }, 0
  for _ = 1, 3 * frames do
    if frame == frames or rng:chance(0.06) then
      local which = rng:integer(1, #snapshots)
      world:Restore(snapshots[which])
      frame = taken_at[which]
      after_restore(world)
    elseif rng:chance(0.3) then
      local which = math.min(rng:integer(1, 4), #snapshots + 1)
      snapshots[which], taken_at[which] = world:Snapshot(snapshots[which]), frame
    end
    if frame < frames then
      frame = frame + 1
      local seen = game.frame(world)
      if seen ~= straight[frame] then
        error(
          ("seed %d, frame %d:\n%s\nin place of\n%s"):format(seed, frame, seen, straight[frame])
        )
      end
    end
  end
  world:Close()
  return straight
end

return arena
