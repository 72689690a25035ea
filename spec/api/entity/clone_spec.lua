local probe = require "spec.support.probe"
local sg = require "scenegraph"

describe("Clone", function()
  local world, class, log, tank, turret

  before_each(function()
    world = sg.world { MaxEntities = 20 }
    class, log = probe.new()
    tank = world:Spawn {
      Name = "Tank",
      Parent = world:Spawn { Name = "Army" },
      Translation = { 1, 2, 3 },
      Tags = { "vehicle" },
      Components = { class { Ammo = { 5 } }, sg.spot_light_component { Intensity = 7 } },
      Children = { { Name = "Turret", Components = { class {} } }, { Name = "Plain" } },
    }
    turret = tank:FindChild("Turret")
    log()
  end)

  it("does not add to a registered Data, which the original shares", function()
    tank.Data = sg.Register("clone_spec.stats", { Armour = 1 })
    assert.raises("is a registered table", tank.Clone, tank, { Data = { Armour = 2 } })
    assert.same({ { Armour = 1 }, 1 }, { tank:Clone().Data, #tank.Parent.ChildEntities - 1 })
  end)

  it("copies tags and components, beside the original", function()
    local copy = tank:Clone()
    assert.equal("Army.Tank[2]", copy.EntityPath)
    assert.same({ "vehicle" }, copy:GetTags())
    assert.equal(7, copy:GetComponent(sg.light_component).Intensity)
    copy:GetComponent(sg.light_component).Intensity = 1
    copy:GetComponent(class).Ammo[1] = 0
    assert.equal(7, tank:GetComponent(sg.light_component).Intensity)
    assert.same({ 5 }, tank:GetComponent(class).Ammo)
    assert.equal(copy, copy:GetComponent(class).Entity)
    assert.is_nil(world:entity({}):Clone().Parent)
  end)

  it("points references inside the subtree into the copy, and keeps the rest", function()
    local object = setmetatable({}, { __pairs = error })
    tank.Data = {
      Plain = tank:FindChild("Plain"),
      Army = tank.Parent,
      Brain = turret:GetComponent(class),
      Transform = turret:GetComponent(sg.transform_component),
      Origin = sg.entity_origin { Entity = turret, Rotation = false },
      ByEntity = { [turret] = false },
      TurretData = turret.Data,
      Object = object,
    }
    tank.Data.Loop = tank.Data
    turret:GetComponent(class).Hull = tank

    local copy = tank:Clone { Rotation = sg.MakeRotationDegrees({ Up = 1 }, 90) }
    local data, new_turret = copy.Data, copy:FindChild("Turret")
    assert.equal(copy:FindChild("Plain"), data.Plain)
    assert.equal(tank.Parent, data.Army)
    assert.equal(new_turret:GetComponent(class), data.Brain)
    assert.equal(new_turret:GetComponent(sg.transform_component), data.Transform)
    assert.equal(new_turret, data.Origin.Entity)
    assert.close(sg.IdentityRotation(), data.Origin:GetTransform().Rotation)
    assert.is_false(data.ByEntity[new_turret])
    assert.is_true(data.TurretData == new_turret.Data and data.TurretData ~= turret.Data)
    assert.is_true(data.Loop == data and data.Object == object)
    assert.equal(copy, data.Brain.Hull)
  end)

  it("applies its keys before any hook runs", function()
    tank.Data = { Health = 9, Team = "red" }
    local seen
    tank:GetComponent(class).added = function(self)
      seen = { self.Entity.EntityPath, self.Entity.Data, self.Entity.LocalPosition }
    end
    local copy = tank:Clone {
      Name = "Copy",
      Parent = world:GetSimulationEntity(),
      Scale = 2,
      Enabled = false,
      Data = { Team = "blue" },
      Tags = { "spare" },
      Children = { { Name = "Flag", Components = { class {} } } },
    }
    assert.same({ "Copy", { Health = 9, Team = "blue" }, sg.vector3(1, 2, 3) }, seen)
    assert.same({ "spare", "vehicle" }, copy:GetTags())
    assert.equal("added:Copy added:Turret added:Flag", log())
  end)

  it("can go under what it copies", function()
    assert.equal("Army.Tank.Turret.Tank", tank:Clone({ Parent = turret }).EntityPath)
    assert.equal(7, world:Stats().Entities)
  end)

  it("changes nothing when it is refused", function()
    local crowd = {}
    for place = 1, 20 do
      crowd[place] = {}
    end
    for text, spec in pairs {
      ["Nmae"] = { Nmae = "x" },
      ["Translation"] = { Translation = "up" },
      ["Parent must be"] = { Parent = false },
      ["options must be a table"] = "Copy",
      ["already has a probe"] = { Components = { class {} } },
      ["MaxEntities"] = { Children = crowd },
    } do
      assert.raises(text, tank.Clone, tank, spec)
      assert.same({ 4, "" }, { world:Stats().Entities, log() })
    end
    assert.same({ tank }, world:GetSimulationEntity():FindDescendantEntitiesWithTag("vehicle"))
  end)
end)
