-- The gems and the door. Each is a trigger that notices only the player.
local sg = require "scenegraph"

local PLAYER = { Tag = "player" }

local gem = sg.component:Extend("gem", { Taken = false })

function gem:OnBeginSimulation()
  self.Score.Left = self.Score.Left + 1
  self.Entity:AddComponents {
    sg.collider_component { Shape = "sphere", Radius = 0.6, Trigger = PLAYER },
    sg.sphere_light_component { Color = { 0.1, 0.9, 1 }, Intensity = 4, Range = 4 },
  }
end

---@param dt number
function gem:OnPrePhysics(dt)
  self.Entity:RotateY("world", (self.Taken and 20 or 2) * dt)
end

function gem:OnOverlapBegin()
  if self.Taken then
    return
  end
  local score, above = self.Score, self.Entity.LocalPosition + sg.vector3(0, 2, 0)
  self.Taken, score.Taken, score.Left = true, score.Taken + 1, score.Left - 1
  self.Entity:Tween({ Translation = above, Scale = 0.1 }, 0.5, "smoothstep")
  sg.After(self, 0.5, "Vanish") -- a timer that names a method can be saved
end

function gem:Vanish()
  if self.Score.Left == 0 then
    self.Score.Outcome = self.Score.Outcome or "won"
  end
  self.Entity:Destroy()
end

local door = sg.component:Extend("door", { Refusing = false })

function door:OnBeginSimulation()
  self.Entity:AddComponents { sg.collider_component { Size = { 4, 6, 6 }, Trigger = PLAYER } }
end

---@param height number
function door:Lift(height)
  self.Entity:FindChild("Bars"):Tween({ Y = height }, 0.7, "smoothstep")
end

function door:OnOverlapBegin()
  self.Refusing = self.Score.Left > 1 -- the last gem is behind it
  if not self.Refusing then
    self:Lift(2.8)
  end
end

function door:OnOverlapEnd()
  self.Refusing = false
  self:Lift(0)
end

return { gem = gem, door = door }
