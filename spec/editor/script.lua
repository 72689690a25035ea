-- A script as a user would write it. The language server must flag the marked lines, and no others.
local sg = require "scenegraph"

local world = sg.world()
local e = world:Spawn { Name = "Ship", Scale = 2, Translation = { 1, 2, 3 } }

e.LocalScale = 2
e.GlobalScale = { 1, 2, 3 }
e.LocalPosition = { 1, 2, 3 }
e.GlobalPosition = { Up = 2 }
e.LocalRotation = { 0, 0, 0, 1 }
e.GlobalTransform = { Translation = { 1, 2, 3 } }
e.PostTransformMatrix = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
print((e.LocalPosition + e.LocalScale * 2):Length(), e.LocalTransform.Translation.Up)
e.LocalPosition = "here" -- flagged
print(e.LocalPosition:Lenght()) -- flagged

local walker = sg.component:Extend("walker", { Speed = 2, Order = 1 })
function walker:Step(dt)
  self.Entity:MoveForward(self.Speed * dt)
  self.Entity:MoveFroward(dt) -- flagged
end
function walker:OnPrePhysics(dt)
  self.Age = (self.Age or 0) + dt
  self:Step(dt)
  self.Entity:Destory() -- flagged
end
walker.OnBeginSimulation = function(self)
  self.Entity:Destory() -- flagged
end

local runner = walker:Extend("runner", {
  Requires = { sg.mesh_component },
  OnPostPhysics = function(self)
    self.Laps = self.Laps + 1
    self.Entity:Destory() -- flagged
  end,
})

e:AddComponents { runner { Speed = 3 } }
local found = assert(e:GetComponent(walker))
found.Speed = found.Speed + 1
found.Entity:Destory() -- flagged
for _, component in ipairs(e:GetComponents()) do
  print(component.Speed, sg.GetClassName(component))
end
local mesh = assert(e:GetComponent(sg.mesh_component))
mesh.Visible = false
e:GetComponent(sg.transform_component).LocalTransform = { Scale = 2 }
