-- Plays the game by its keys alone: caught once, rewound, saved and resumed, and then to its end.
local pilot = require("pilot")
local play = require("play")
local route = require("route")

local expect, hold, go = pilot.expect, pilot.hold, route.go
local cast, position = route.cast, route.position

local function gait()
  return cast().Hero.Entity:GetModel():GetPlayback().Clip.Name
end

-- It stands, walks, runs and jumps, and a wall stops both it and the camera.
hold("", 0.5)
assert(gait() == "Idle")
expect("the hero's height", position().Y, 0.019, 0.021)
hold("s", 0.5)
assert(gait() == "Walk")
hold("s lshift", 0.5)
assert(gait() == "Run")
hold("s lshift", 1)
expect("the hero's Z at the gate", position().Z, -1.651, -1.649)
expect("the camera's Z at the gate", cast().Camera.Entity.GlobalPosition.Z, -1.701, -1.6)
hold("space", 0.35)
assert(gait() == "Jump")
expect("the height of a jump", position().Y, 1.4, 1.45)

-- In the open it is caught, and rewinding takes that back.
go(0, 8)
local safe = play.World.Time
go(-3, 15)
route.wait_until("it is caught", function()
  return cast().Score.Outcome == "caught"
end)
hold("r", (play.World.Time - safe) / 2)
expect("the time after rewinding", play.World.Time, safe - 0.1, safe + 0.1)
expect("the hero's Z after rewinding", position().Z, 7, 8.5)
assert(not cast().Score.Outcome)

-- A game that is resumed is where it was saved.
local saved_world, saved_position = play.World, position()
pilot.press("f5")
hold("s", 1)
pilot.press("f9")
assert(play.World ~= saved_world and position() == saved_position, "it did not resume")

pilot.press("n")
route.open_the_tower()
route.rob_the_tower(route.escape)
print(cast().Score.Outcome, cast().Score.Taken)
