-- Plays the game to its end by its keys alone: caught once, rewound, saved and resumed on the way.
local level = require("level")
local pilot = require("pilot")
local play = require("play")

local expect, hold = pilot.expect, pilot.hold

local function cast()
  return level.cast(play.World)
end

local function position()
  return cast().Hero.Entity.GlobalPosition
end

local function gait()
  return cast().Hero.Model:GetPlayback().Clip.Name
end

local function door_height()
  return play.World:Find("Door.Bars").LocalPosition.Y
end

local function wait_until(what, condition, keys)
  for _ = 1, 30 * 60 do
    if condition() then
      return
    end
    assert(not cast().Score.Outcome, ("the game ended at %s before %s"):format(position(), what))
    hold(keys and keys() or "", 1 / 60)
  end
  error(("at %s, still waiting until %s"):format(position(), what))
end

-- The camera looks along +Z throughout, so W is +Z and A is +X.
local function go(x, z, also)
  local function key(gap, more, less)
    return gap > 0.15 and more or gap < -0.15 and less or ""
  end
  local function keys()
    return key(x - position().X, "a ", "d ") .. key(z - position().Z, "w ", "s ")
  end
  wait_until(("it reaches %s, %s"):format(x, z), function()
    return keys() == ""
  end, function()
    return keys() .. (also or "lshift")
  end)
end

local function wait_for_sentry(number, x, z)
  wait_until("a sentry passes", function()
    local at = cast().Sentries[number].Entity.GlobalPosition
    return math.abs(at.X - x) + math.abs(at.Z - z) < 0.1
  end)
end

-- Everything's place, and the score, to the last bit.
local function state()
  local lines = { ("%a %d"):format(play.World.Time, cast().Score.Taken) }
  for _, entity in ipairs(play.World:GetSimulationEntity():FindDescendantEntities()) do
    lines[#lines + 1] = ("%a %a %a"):format(entity:GetGlobalPosition())
  end
  return table.concat(lines, "\n")
end

-- It stands, walks and runs, and a wall stops both it and the camera.
hold("", 0.5)
assert(gait() == "Idle")
expect("the hero's height", position().Y, 0.419, 0.421)
hold("s", 0.5)
assert(gait() == "Walk")
hold("s lshift", 0.5)
assert(gait() == "Run")
hold("s lshift", 1)
expect("the hero's Z at the wall", position().Z, -1.601, -1.599)
expect("the camera's Z at the wall", cast().Camera.Entity.GlobalPosition.Z, -1.701, -1.6)

-- A hedge hides it from a lamp that would otherwise reach it.
go(0, 8)
go(-5, 9.5, "")
local sentry = cast().Sentries[1]
local hidden = play.World:Snapshot()
sentry.Entity:SetLocalPosition(-5, 2.3, 15)
sentry.Entity:LookAt(-5, 2.3, 9.5)
assert(not sentry:Sees(cast().Hero.Entity), "seen through a hedge")
play.World:Find("Hedges").Enabled = false
assert(sentry:Sees(cast().Hero.Entity), "not seen in the open")
play.World:Restore(hidden)

-- In the open it is caught, and rewinding takes that back.
go(0, 9)
wait_for_sentry(1, 6, 15)
local safe = play.World.Time
go(0, 15)
wait_until("it is caught", function()
  return cast().Score.Outcome == "caught"
end)
hold("r", (play.World.Time - safe) / 2)
expect("the time after rewinding", play.World.Time, safe - 0.1, safe + 0.1)
expect("the hero's Z after rewinding", position().Z, 8.5, 9.8)
assert(not cast().Score.Outcome)

-- A game that is saved while a gem flies off goes on the same when it is resumed.
go(2, 8.3)
go(4, 8)
expect("gems", cast().Score.Taken, 1)
pilot.press("f5")
hold("s a space", 1)
local first_time, first_world = state(), play.World
pilot.press("f9")
assert(play.World ~= first_world and state() ~= first_time, "it did not resume")
hold("s a space", 1)
assert(state() == first_time, "the resumed game went differently")

-- Up the crates.
go(-6.5, 6)
go(-9.9, 6, "space")
hold("", 1)
expect("the hero's height on the crates", position().Y, 2.399, 2.401)
expect("gems", cast().Score.Taken, 2)

-- The door stays shut for two gems.
go(-3, 6)
go(0, 9)
wait_for_sentry(1, -6, 15)
go(0, 21)
hold("w", 1)
assert(cast().Door.Refusing)
expect("the door's height", door_height(), 0)
expect("the hero's Z at the door", position().Z, 22, 22.2)

-- Behind the hedge.
go(0, 19.6)
go(-4.2, 19.6)
wait_for_sentry(2, -11.8, 20)
go(-5.8, 21)
go(-10, 25)
expect("gems", cast().Score.Taken, 3)
go(-5.8, 21)
go(-4.2, 19.6)
go(0, 19.6)

-- Up the ramp.
go(0, 8.3)
go(8, 8.3)
go(8, 6)
wait_for_sentry(3, 11.8, 16)
hold("", 1)
go(9.6, 7)
go(9.6, 14)
go(9.8, 24.8, "")
expect("the hero's height on the terrace", position().Y, 1.899, 1.901)
expect("gems", cast().Score.Taken, 4)

-- The door opens for four, and the last gem wins.
go(6, 23)
go(6, 20.2)
go(0, 19.8)
hold("", 0.8)
expect("the door's height", door_height(), 2.8)
go(0, 24)
for _ = 1, 45 do
  hold("space", 1 / 60)
  local eye = cast().Camera.Entity
  assert(not play.World:OverlapSphere(eye, 0.29, { Tag = "solid" })[1], "the camera is in a wall")
end
go(0, 25.5)
hold("", 1)
print(cast().Score.Outcome, cast().Score.Taken)
