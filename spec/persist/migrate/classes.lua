-- The program that the files of this folder were saved by. Each hook writes to the game's log.
local sg = require("scenegraph")

local classes = {}

local function note(component, ...)
  local entity, words = component.Entity, { ... }
  local log = entity.World:GetSimulationEntity().Data.log
  if log then
    log[#log + 1] = ("%.3f %s %s"):format(entity.World.Time, entity.Name, table.concat(words, " "))
  end
end

local function add(name, class)
  classes[name], classes[#classes + 1] = class, class
  return class
end

local weapon, armour = sg.component:Extend("weapon"), sg.component:Extend("armour")
add("iron_weapon", weapon:Extend("iron", { Damage = 1 }))
add("iron_armour", armour:Extend("iron", { Defence = 1 }))
add("health", sg.component:Extend("health", { Points = 10, Wounds = {} }))
add("knight", sg.component:Extend("knight", { Requires = { classes.health } }))
add("torch", sg.sphere_light_component:Extend("torch", { Intensity = 7, Fuel = 1 }))
add("pivot", sg.transform_component:Extend("pivot"))
add("bytes", sg.component:Extend("caf\xe9"))
local probe = add("probe", sg.component:Extend("probe"))
local early = add("early", probe:Extend("early", { Order = -1 }))
local clock = add("clock", sg.component:Extend("clock", { Beats = 0 }))
local sleeper = add("sleeper", sg.component:Extend("sleeper", { Naps = 0 }))
local listener = add("listener", sg.component:Extend("listener"))
local guard = add("guard", sg.component:Extend("guard"))

-- No spec gives these to `Load`, which makes stand-ins for them.
classes.lost = sg.component:Extend("relic"):Extend("amulet")
classes.lost_light = sg.spot_light_component:Extend("beacon", { Intensity = 9 })

function probe:OnBeginSimulation()
  note(self, "begins")
end

function probe:OnResume()
  note(self, "resumes")
end

function probe:OnPrePhysics()
  note(self, "ticks")
end

function early:OnPostPhysics()
  note(self, "ticks late")
end

function clock:Beat()
  self.Beats = self.Beats + 1
  note(self, "beat", self.Beats)
  self.Bell:Signal(self.Beats)
end

function clock:Ring()
  note(self, "rings")
end

if rawget(sg, "Transient") then -- releases before 2.0 lack it
  sg.Transient(sleeper, "OnSimulate")
  classes.Bag = sg.Register("fixtures.Bag", { __name = "Bag" })
  classes.RULES = sg.Register("fixtures.RULES", { Lives = 3 })
  classes.square = sg.Register("fixtures.square", function(t)
    return t * t
  end)
end

function sleeper:OnSimulate()
  note(self, "starts its task")
  if self.Sleeps then
    sg.Sleep(0.5)
    self.Naps = self.Naps + 1
  end
end

function listener:OnBell(beats)
  note(self, "hears", beats)
end

function listener:OnClipEvent(name, playback)
  note(self, "event", (name:gsub("[\128-\255]", "?")), playback.Clip.Name)
end

function listener:OnOverlapBegin(other)
  note(self, "meets", other.Name)
end

function listener:OnOverlapEnd(other)
  note(self, "parts from", other.Name)
end

function guard:Walk()
  self.Trip = self.Entity:GetComponent(sg.character_component):GoTo(self.Post, { Speed = 2 })
  return self.Trip, "Look"
end

function guard:Look(arrived)
  note(self, "looks", tostring(arrived), self.Entity.World:Random(1000))
  return 0.2, "Look"
end

function guard:Listen(word)
  note(self, "hears", tostring(word))
  return self.Bell, "Listen"
end

return classes
