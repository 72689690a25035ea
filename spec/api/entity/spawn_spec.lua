local probe = require "spec.support.probe"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("Spawn with contents", function()
  it("builds the whole tree before a hook runs", function()
    local world = scoped(sg.world())
    local class, data, seen = probe.new(), { Health = 3 }, nil
    local function look(self)
      seen = probe.names(self.Entity:FindDescendantEntitiesWithTag("part"))
    end
    local e = world:Spawn {
      Name = "A",
      Data = data,
      Tags = { "b", "a", "b" },
      Components = { class { added = look } },
      Children = {
        { Name = "B", Children = { { Name = "C", Tags = { "part" } } } },
        { Name = "D", Tags = { "part" } },
      },
    }
    assert.equal(data, e.Data)
    assert.same({ { "a", "b" }, "C D" }, { e:GetTags(), seen })
  end)

  it("gives children a transform, even under an entity without one", function()
    local world = scoped(sg.world())
    local twice = { Name = "Twin" }
    local e = world:entity { Children = { twice, twice } }
    assert.equal("Twin Twin", probe.names(e:FindDescendantComponents(sg.transform_component)))
    assert.equal(3, world:Stats().Detached)
  end)

  it("leaves nothing behind when a grandchild is refused", function()
    local world = scoped(sg.world { MaxEntities = 5 })
    local class, log = probe.new()
    local instance, loop = class {}, {}
    loop.Children = { loop }
    for text, bad in pairs {
      ["Nmae"] = { Nmae = "C" },
      ["Data must be a table"] = { Data = 1 },
      ["Tags[1] must be a string"] = { Tags = { 1 } },
      ["Tags must be a list"] = { Tags = "enemy" },
      ["Components[1]"] = { Components = { instance } },
      ["Children must be a list"] = { Children = { Name = "D" } },
      ["Children[1] must be a table"] = "C",
      ["cannot have a Parent"] = { Parent = world:GetSimulationEntity() },
      ["contains itself"] = loop,
      ["MaxEntities"] = { Children = { {}, {}, {} } },
    } do
      assert.raises({ text, "spawn_spec.lua" }, function()
        world:Spawn {
          Tags = { "a" },
          Components = { instance },
          Children = { { Children = { bad } } },
        }
      end)
      assert.same({ 0, "" }, { world:Stats().Entities, log() })
    end
    assert.same({}, world:GetSimulationEntity():FindDescendantEntitiesWithTag("a"))
    assert.equal(world:Spawn { Components = { instance } }, instance.Entity)
  end)

  it("runs no metamethod of its tables", function()
    local world = scoped(sg.world())
    local function trap(contents)
      return setmetatable(contents, { __index = error, __len = error, __pairs = error })
    end
    local e = world:Spawn(trap { Tags = trap { "a" }, Children = trap { trap {} } })
    assert.same({ { "a" }, 1 }, { e:GetTags(), #e.ChildEntities })
  end)
end)

describe("Data", function()
  it("is made on first use, can be replaced, and does not outlive its entity", function()
    local world = scoped(sg.world())
    local e, other = world:Spawn {}, {}
    e.Data.Health = 3
    assert.same({ Health = 3 }, e.Data)
    e.Data = other
    assert.equal(other, e.Data)
    assert.raises("Data must be a table", function()
      e.Data = 3
    end)
    e:Destroy()
    assert.same({}, world:Spawn({}).Data)
    assert.raises("destroyed", function()
      return e.Data
    end)
  end)
end)
