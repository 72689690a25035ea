-- A way through the game, by its keys alone. The camera looks along +Z, so W is +Z and A is +X.
local level = require("level")
local pilot = require("pilot")
local play = require("play")

local expect, hold = pilot.expect, pilot.hold
local CAUGHT = {}

local function cast()
  return level.cast(play.World)
end

local function position()
  return cast().Hero.Entity.GlobalPosition
end

local route = { cast = cast, position = position }

local function height_of(path)
  return play.World:Find(path).LocalPosition.Y
end

function route.wait_until(what, condition, keys)
  for _ = 1, 30 * 60 do
    if condition() then
      return
    elseif cast().Score.Outcome then
      error(CAUGHT)
    end
    hold(keys and keys() or "", 1 / 60)
  end
  error(("at %s, still waiting until %s"):format(position(), what))
end

function route.go(x, z, also)
  local function key(gap, more, less)
    return gap > 0.2 and more or gap < -0.2 and less or ""
  end
  local function keys()
    return key(x - position().X, "a ", "d ") .. key(z - position().Z, "w ", "s ")
  end
  route.wait_until(("it reaches %s, %s"):format(x, z), function()
    return keys() == ""
  end, function()
    return keys() .. (also or "lshift")
  end)
end

local go, wait_until = route.go, route.wait_until

-- Plays a stretch, setting off later each time, until the hero gets through it and no guard is
-- left chasing. So the route does not depend on exactly where the guards are.
local function persist(stretch)
  local start = play.World:Snapshot()
  for delay = 0, 60, 2 do
    play.World:Restore(start)
    hold("", delay)
    local ok, problem = pcall(stretch)
    assert(ok or problem == CAUGHT, problem)
    for _, guard in ipairs(cast().Guards) do
      ok = ok and (cast().Score.Outcome or not guard.Chasing)
    end
    if ok then
      return
    end
  end
  error(("always caught, last at %s"):format(position()))
end

-- Takes four gems, and ends on the tower's roof as its door starts to open.
function route.open_the_tower()
  persist(function() -- over the knoll, and up the crates
    go(8, 2.5)
    expect("the hero's height on the knoll", position().Y, 1.44, 1.46)
    go(-6.5, 6)
    go(-9.9, 6, "space")
    hold("", 1)
    expect("the hero's height on the crates", position().Y, 1.999, 2.001)
    expect("gems", cast().Score.Taken, 2)
  end)
  persist(function() -- behind the hedges, and back
    go(-9.5, 9)
    go(-12, 14)
    go(-11.5, 17)
    go(-11.5, 21)
    go(-10, 25)
    expect("gems", cast().Score.Taken, 3)
    go(-11.5, 21)
    go(-11.5, 17)
    go(-8.5, 8.5)
    go(0, 4)
    hold("", 1)
  end)
  persist(function() -- up the stairs, and on to the lift
    go(0, 9)
    go(3, 15)
    go(11.3, 15)
    expect("the hero's height on the terrace", position().Y, 1.499, 1.501)
    go(11.5, 24.6)
    go(9.3, 24.8)
    wait_until("the lift is down", function()
      return height_of("Garden.Lift") == 1.5
    end)
    go(6.5, 25.6, "")
    wait_until("the lift is up", function()
      return height_of("Garden.Lift") == 6.5
    end)
    expect("the hero's height on the lift", position().Y, 6.499, 6.501)
    go(1, 25.5)
    hold("", 4)
  end)
  expect("the door's height for three gems", height_of("Garden.Door"), 0)
  go(-2, 25.5)
  expect("gems", cast().Score.Taken, 4)
end

-- Jumps off the roof and takes the last gem, which sounds the alarm. Then it plays `ending`.
function route.rob_the_tower(ending)
  persist(function()
    go(-1, 24, "")
    go(-1, 21, "")
    wait_until("the door is open", function()
      return height_of("Garden.Door") == 2.8
    end)
    go(0, 23)
    go(0, 26)
    expect("gems", cast().Score.Taken, 5)
    ending()
  end)
end

-- Runs for the gate, and swerves from the nearest guard that is ahead.
function route.escape()
  go(0, 21)
  wait_until("it is at the gate", function()
    return cast().Score.Outcome == "won"
  end, function()
    local aside, nearest = -position().X, 4
    for _, guard in ipairs(cast().Guards) do
      local away = position() - guard.Entity.GlobalPosition
      if away.Z > -0.5 and away:Length() < nearest then
        aside, nearest = 100 * away.X, away:Length()
      end
    end
    return "lshift s " .. (aside > 0.5 and "a" or aside < -0.5 and "d" or "")
  end)
end

return route
