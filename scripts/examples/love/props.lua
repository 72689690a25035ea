-- The gems, the tower's door, the lift and the gate. Guards and the hero need no code for any of
-- them: a character rides the lift, and paths go through the door when it is open.
local sg = require "scenegraph"

local PLAYER = { Tag = "player" }

local gem = sg.component:Extend("gem")

function gem:OnBeginSimulation()
  local entity = self.Entity
  self.Score.Left = self.Score.Left + 1
  self.Trigger = sg.collider_component { Shape = "sphere", Radius = 0.6, Trigger = PLAYER }
  local light = sg.sphere_light_component { Color = { 0.1, 0.9, 1 }, Intensity = 4, Range = 4 }
  entity:AddComponents { self.Trigger, light }
  entity:Tween({ Turn = { Axis = { Up = 1 }, Angle = 2 * math.pi } }, 3, { Repeat = math.huge })
  local bob = { Easing = "smoothstep", Repeat = math.huge, PingPong = true }
  entity:Tween({ Y = entity.LocalPosition.Y + 0.2 }, 1, bob)
end

function gem:OnOverlapBegin()
  self.Trigger:RemoveFromEntity()
  self.Score:Take()
  self.Entity:Tween({ Y = self.Entity.LocalPosition.Y + 2, Scale = 0.1 }, 0.5, "smoothstep")
  sg.TweenFields(assert(self.Entity:GetComponent(sg.light_component)), { Intensity = 0 }, 0.5)
  sg.After(self, 0.5, "Vanish") -- a timer that names a method can be saved
end

function gem:Vanish()
  self.Entity:Destroy()
end

local door = sg.component:Extend("door")

function door:OnBeginSimulation()
  self.Score.Changed:Subscribe(self, "OnScore")
end

function door:OnScore()
  if self.Score.Left == 1 then -- the last gem is behind it
    self.Entity:Tween({ Y = 2.8 }, 3, "smoothstep")
  end
end

local lift = sg.component:Extend("lift", { Stop = 1, Pause = 2 })

function lift:OnBeginSimulation()
  sg.StartRoutine(self, "Rest")
end

function lift:Rest()
  return self.Pause, "Travel"
end

function lift:Travel()
  self.Stop = self.Stop % #self.Stops + 1
  return self.Entity:Tween({ Y = self.Stops[self.Stop] }, 2.5, "smoothstep"), "Rest"
end

local gate = sg.component:Extend("gate")

function gate:OnBeginSimulation()
  self.Entity:AddComponents { sg.collider_component { Size = { 3, 6, 2 }, Trigger = PLAYER } }
end

function gate:OnOverlapBegin()
  if self.Score.Left == 0 then
    self.Score:End("won")
  end
end

return { gem = gem, door = door, lift = lift, gate = gate }
