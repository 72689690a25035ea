-- Plays the game, and then replays its keys twice: once saving and resuming at many moments, and
-- once straying and rewinding at them. Every tick must end as it did the first time.
local level = require("level")
local pilot = require("pilot")
local play = require("play")
local route = require("route")

local function cast()
  return level.cast(play.World)
end

local function tick_number()
  return math.floor(play.World.Time * 60 + 0.5)
end

-- Every entity's pose, the score and what the guards think, to the last bit.
local function state()
  local parts = { cast().Score.Taken, tostring(cast().Score.Outcome) }
  for _, entity in ipairs(play.World:GetSimulationEntity():FindDescendantEntities()) do
    parts[#parts + 1] = love.data.pack("string", "dddddddddd", entity.GlobalTransform:Unpack())
  end
  for _, guard in ipairs(cast().Guards) do
    parts[#parts + 1] = ("%s %d %a"):format(guard.Brain.Step, guard.Post, guard.Suspicion)
  end
  return table.concat(parts, " ")
end

local function is_between(path, low, high)
  local height = play.World:Find(path).LocalPosition.Y
  return height > low and height < high
end

local function stands_on(name, character)
  return character.Body.Ground and character.Body.Ground.Name == name
end

local function any_guard(test)
  for _, guard in ipairs(cast().Guards) do
    if test(guard, guard.Entity.GlobalPosition) then
      return true
    end
  end
  return false
end

local MOMENTS = {
  ["on the slope"] = function(hero)
    return stands_on("Knoll", hero) and select(2, hero.Body:GetGroundNormal()) < 0.95
  end,
  ["on the stairs"] = function(hero)
    return stands_on("Stairs", hero)
  end,
  ["on the moving lift"] = function(hero)
    return stands_on("Lift", hero) and is_between("Garden.Lift", 2, 6)
  end,
  ["in a jump"] = function(hero)
    return hero.Body.VerticalSpeed > 1
  end,
  ["as a gem flies off"] = function()
    local gem = play.World:Find("Garden.Gem")
    return gem and gem.LocalScale.X < 1
  end,
  ["with the door half open"] = function()
    return is_between("Garden.Door", 1, 2.2)
  end,
  ["as a guard turns its head"] = function()
    return any_guard(function(guard)
      return guard.Brain.Step == "LookRight" and math.abs(guard.Gaze.LocalPosition.X) < 1
    end)
  end,
  ["in a chase"] = function()
    return any_guard(function(guard)
      return guard.Brain.Step == "Chase"
    end)
  end,
  ["as a guard chases through the door"] = function()
    return any_guard(function(guard, at)
      return guard.Chasing and math.abs(at.X) < 1.5 and math.abs(at.Z - 22.5) < 0.5
    end)
  end,
}

-- The route takes back some of its ticks, so each is filed under its number.
local log = {}
function pilot.after_tick(keys)
  local moments = {}
  for name, applies in pairs(MOMENTS) do
    moments[name] = applies(cast().Hero) or nil
  end
  log[tick_number()] = { Keys = keys, State = state(), Moments = moments }
end

local first = tick_number() + 1
route.open_the_tower()
route.rob_the_tower(function()
  route.wait_until("it is caught in the tower", function()
    return cast().Score.Outcome == "caught"
  end)
end)
local last = tick_number()
pilot.after_tick = nil

-- Interrupts once in two seconds, and at the first few of each kind of moment, five ticks apart.
local function replay(how, interrupt)
  pilot.press("n")
  local counts = {}
  for tick = first, last do
    pilot.hold(log[tick].Keys, 1 / 60)
    assert(state() == log[tick].State, ("tick %d differs after %s"):format(tick, how))
    local is_due = tick % 120 == 0
    for name in pairs(log[tick].Moments) do
      counts[name] = (counts[name] or 0) + 1
      is_due = is_due or counts[name] % 5 == 1 and counts[name] < 30
    end
    if is_due and tick < last then
      interrupt()
      assert(state() == log[tick].State, ("%s changes tick %d"):format(how, tick))
    end
  end
  for name in pairs(MOMENTS) do
    assert(counts[name], "the game is never " .. name)
  end
  print(how, cast().Score.Outcome)
end

replay("resuming", function()
  pilot.press("f5")
  pilot.hold("s a lshift space", 0.1)
  pilot.press("f9")
end)

replay("rewinding", function()
  local snapshot = play.World:Snapshot()
  pilot.hold("s a lshift space", 0.7)
  play.World:Restore(snapshot)
end)
