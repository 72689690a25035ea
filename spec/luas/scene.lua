-- One scene, for each Lua to run. Usage: scene.lua [save FILE | load FILE]
-- Prints every transform's bits, and the values that were saved.
local random = require("spec.support.random")
local sg = require("scenegraph")

local action, path = arg[1], arg[2]
local world, rng = sg.world(), random.new(5)

local spinner = sg.component:Extend("spinner", { Speed = 1 })
function spinner:OnPrePhysics(dt)
  self.Entity:Rotate("object", sg.MakeRotationFromEulerDegrees(0, self.Speed * dt, 0))
end
function spinner:OnSimulate()
  while true do
    sg.Sleep(0.05)
    self.Entity:MoveForward(self.Speed / 7)
  end
end

local function vector(low, high)
  return rng:numbers(3, low, high)
end

if action == "load" then
  assert(world:Load(path, { Classes = { spinner } }))
else
  local entities = {}
  for i = 1, 60 do
    entities[i] = world:Spawn {
      Name = "E" .. i,
      Parent = entities[rng:integer(0, i - 1)],
      Translation = vector(-10, 10),
      Rotation = sg.MakeRotationDegrees(vector(0.1, 1), rng:number(0, 360)),
      Scale = vector(0.5, 1.5),
      Components = { spinner { Speed = rng:number(1, 90) } },
    }
    local numbers = { 3, 0.1, -1 / math.huge, 2 ^ 53 - 1, 2 ^ 70, 5e-324, math.huge, -math.huge }
    entities[i].Data.Value = { numbers[i % #numbers + 1], "\0\xff é", entities[1] }
  end
  for _ = 1, 30 do
    world:Tick()
  end
  if action == "save" then
    assert(world:Save(path))
  end
end

local pending = { world:GetSimulationEntity() }
for _, parent in ipairs(pending) do
  for _, entity in ipairs(parent.ChildEntities) do
    pending[#pending + 1] = entity
    local value = entity.Data.Value
    -- A value's text has the fewest digits that give its bits back.
    print(
      entity.EntityPath,
      entity.GlobalTransform,
      sg.vector3(entity:GetComponent(spinner).Speed, 0, 0)
    )
    print(("%.17g"):format(value[1]), value[2], value[3].Name)
  end
end
