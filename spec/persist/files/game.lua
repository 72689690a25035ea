-- A small game that holds some of everything that a saved game stores.
local sg = require("scenegraph")

local game = {}

local gate = sg.component:Extend("gate", { Waves = 0 })
local grunt = sg.component:Extend("grunt", { Hits = 0 })
game.gate, game.grunt, game.classes = gate, grunt, { gate, grunt }

local function note(component, ...)
  local log = component.Entity.World:GetSimulationEntity().Data.log
  log[#log + 1] = table.concat({ ... }, " ")
end

function gate:OnBeginSimulation()
  self.Timer, self.Alarm = sg.Every(self, 0.25, "Wave"), sg.event()
end

function gate:Wave()
  local entity = self.Prefab:Clone { Parent = self.Entity, Name = "Grunt " .. self.Waves }
  local own = entity:GetComponent(grunt)
  own.Hearing = self.Alarm:Subscribe(own, "OnAlarm")
  own.Lunge = entity:Tween({ Translation = { self.Waves, 0.1, 3 } }, 0.7, "ease_in")
  own.Fuse = sg.After(own, 0.9, "Die")
  self.Waves, self.First = self.Waves + 1, self.First or own
  self.Pack:Add(entity)
  self.Alarm:Signal(self.Waves)
  if self.Waves % 3 == 0 then
    self.Door:Blend({ Open = 0.7, Close = 0.3 }, { Fade = 0.1 })
  else
    self.Door:Play(self.Waves % 3, { Fade = 0.3 })
  end
  note(self, "wave", entity.Id, #self.Pack, tostring(self.First.Entity:IsValid()))
end

function gate:OnClipEvent(name)
  note(self, name)
end

function gate:OnOverlapBegin(other)
  note(self, "begin", other.Id)
end

function gate:OnOverlapEnd(other)
  note(self, "end", other.Id)
end

function grunt:OnAlarm(wave)
  self.Hits = self.Hits + wave
end

function grunt:OnPrePhysics(dt)
  self.Entity:Rotate("object", sg.rotation(0, dt, 0, 1))
  note(self, self.Entity.Id, self.Hits, tostring(self.Lunge.Done))
end

function grunt:Die()
  self.Entity:Destroy()
end

-- `door` is the path of docs/door.gltf, or of a copy.
function game.new(door, options)
  local world = sg.world()
  world:GetSimulationEntity().Data.log = {}
  local prefab =
    world:Spawn { Tags = { "enemy" }, Components = { grunt {}, sg.collider_component {} } }
  local keeper = gate { Prefab = prefab:RemoveFromParent(), Pack = world:Group {} }
  local zone = sg.collider_component { Size = 3, Trigger = { Component = grunt } }
  local lift = sg.keyframed_movement_component {}
  local top = world:Spawn { Name = "Gate", Components = { keeper, zone, lift } }
  lift:SetKeyframes({ { Transform = { Translation = { 0, 0.3, 0 } }, Duration = 0.7 } }, "pingpong")
  lift:Play()
  options = options or {}
  options.Parent = top
  keeper.Door = assert(world:Load(door, options))
  keeper.Door.Clips[1]:AddEvent(0.2, "creak")
  world
    :Spawn({ Name = "Eye", Components = { sg.camera_component {} } })
    :SetOrigin(keeper.Door.Nodes[3])
  return world
end

-- All that a script can see of it, exactly.
function game.describe(world)
  local root = world:GetSimulationEntity()
  local lines = { ("%a"):format(world.Time), table.concat(root.Data.log, "\n") }
  for entity in root:Descendants() do
    local pose = ("%a "):rep(10):format(entity.GlobalTransform:Unpack())
    lines[#lines + 1] = ("%d %s %s"):format(entity.Id, entity.EntityPath, pose)
  end
  return table.concat(lines, "\n")
end

return game
