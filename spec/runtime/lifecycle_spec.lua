local host = require "spec.support.host"
local probe = require "spec.support.probe"
local sg = require "scenegraph"

local ENTERING = "added:A added:B begin:A begin:B simulate:A simulate:B"
local LEAVING = "end:A end:B removing:A removing:B"

describe("the lifecycle", function()
  local world, root, class, log

  -- A > B, with the given extra hooks, and an empty log.
  local function pair(a_hooks, b_hooks)
    local a = world:Spawn {
      Name = "A",
      Components = { class(a_hooks) },
      Children = { { Name = "B", Components = { class(b_hooks) } } },
    }
    return a, a:IsValid() and a:FindChild("B"), log()
  end

  before_each(function()
    world = sg.world()
    root = world:GetSimulationEntity()
    class, log = probe.new()
  end)

  it("runs each phase for the whole batch, parents first", function()
    assert.equal(ENTERING, select(3, pair()))
  end)

  for name, leave in pairs {
    Destroy = function(a)
      a:Destroy()
    end,
    RemoveFromParent = function(a)
      a:RemoveFromParent()
    end,
    RemoveChild = function()
      root:RemoveChild("A")
    end,
    ["a parent outside the scene"] = function(a)
      a.Parent = world:entity {}
    end,
    Close = function()
      world:Close()
    end,
  } do
    it("ends once, still in the scene, on " .. name, function()
      local path
      leave((pair({}, {
        removing = function(self)
          path = self.Entity.EntityPath
        end,
      })))
      world:Close()
      assert.same({ LEAVING, "A.B" }, { log(), path })
    end)
  end

  it("ends when a to-be-closed world goes out of scope", function()
    host.needs("close")
    load("local _ <close>, pair = ...; pair()")(world, pair)
    assert.equal(LEAVING, log())
  end)

  it("ends when a dropped world is collected, with its origins still there", function()
    local seen
    local function abandon()
      local a = pair({
        removing = function(self)
          seen = self.Entity:GetGlobalPosition()
          error("and an error changes nothing")
        end,
      })
      a:SetOrigin {
        GetTransform = function()
          return { Translation = { 7, 0, 0 } }
        end,
      }
      world, root = nil, nil
    end
    abandon()
    collectgarbage()
    collectgarbage()
    assert.same({ LEAVING, 7 }, { log(), seen })
  end)

  it("ends parents first, whatever the order of a list that takes them out", function()
    local a, b = pair()
    world:entity({}):AddEntities { b, a }
    assert.equal(LEAVING, log())
  end)

  it("waits for the scene, and treats AddEntities as one batch", function()
    local a = world:entity { Name = "A", Components = { class {} } }
    local b = world:entity { Name = "B", Components = { class {} } }
    assert.equal("", log())
    root:AddEntities { a, b }
    assert.equal(ENTERING, log())
    world:entity({}):AddEntities { a, b }
    assert.equal(LEAVING, log())
  end)

  it("runs nothing for a move inside the scene", function()
    local a, b = pair()
    b.Parent = root
    b:AddChild(a)
    assert.equal("", log())
  end)

  it("ends and begins the simulation of a parked subtree", function()
    local a, b = pair()
    a.Enabled = false
    a.Enabled = false
    assert.same({ "end:A end:B", false, true }, { log(), a.Enabled, b.Enabled })
    b.Parent = root
    assert.equal("begin:B simulate:B", log())
    b.Parent = a
    b.Enabled = false
    a.Enabled = true
    assert.equal("end:B begin:A simulate:A", log())
    a:Destroy()
    assert.equal("end:A removing:A removing:B", log())
    world:Spawn { Name = "C", Enabled = false, Components = { class {} } }
    assert.equal("added:C", log())
  end)

  it("runs for one component as it is added and removed", function()
    local a, instance = world:Spawn { Name = "A" }, class {}
    a:AddComponents { instance }
    instance:RemoveFromEntity()
    assert.equal("added:A begin:A simulate:A end:A removing:A", log())
  end)

  describe("with a hook that", function()
    it("destroys its entity early gives end hooks only to what began", function()
      local _, _, text = pair {
        begin = function(self)
          self.Entity:Destroy()
        end,
      }
      assert.equal("added:A added:B begin:A end:A removing:A removing:B", text)
    end)

    it("spawns under a dying entity never starts the newcomer", function()
      local orphan
      pair({
        ["end"] = function(self)
          orphan = world:Spawn { Name = "C", Parent = self.Entity, Components = { class {} } }
        end,
      }):Destroy()
      assert.same({ LEAVING, false }, { log(), orphan:IsValid() })
    end)

    it("rescues a child from a dying entity keeps it running", function()
      local a, b = pair {
        ["end"] = function(self)
          self.Entity:FindChild("B").Parent = root
        end,
      }
      a:Destroy()
      assert.same({ "end:A removing:A", "B" }, { log(), b.EntityPath })
    end)

    it("moves an entity under a dying one ends it in time", function()
      local c = world:Spawn { Name = "C", Components = { class {} } }
      pair({}, {
        removing = function(self)
          c.Parent = self.Entity
        end,
      }):Destroy()
      assert.equal(LEAVING .. " end:C removing:C", log())
    end)

    it("destroys the parent that is already going does not recurse", function()
      local parent, ended = world:Spawn {}, 0
      local function finish()
        ended = ended + 1
        parent:Destroy()
      end
      for _ = 1, 1000 do
        world:Spawn { Parent = parent, Components = { class { ["end"] = finish } } }
      end
      parent:Destroy()
      assert.equal(1000, ended)
    end)

    it("destroys the new parent leaves the entity where it was, running", function()
      local box = world:entity {}
      local a = pair {
        removing = function()
          box:Destroy()
        end,
      }
      assert.raises("destroyed", a.SetParent, a, box)
      assert.equal(LEAVING .. " " .. ENTERING, log())
    end)

    it("closes the world ends everything once", function()
      local function close()
        world:Close()
      end
      pair({ ["end"] = close }, { removing = close }).Enabled = false
      assert.equal("end:A end:B removing:A removing:B", log())
    end)

    it("spawns itself for ever is stopped, with its hooks paired", function()
      local function again()
        world:Spawn { Name = "N", Components = { class { begin = again } } }
      end
      local _, message = pcall(again)
      assert.contains("nested too deeply", message)
      assert.equal(4, select(2, message:gsub("in OnBeginSimulation", "")))
      world:Close()
      local text = log()
      local _, begun = text:gsub("begin:", "")
      assert.is_true(begun > 30)
      assert.equal(begun, select(2, text:gsub("end:", "")))
    end)

    it("yields gets an error, and does not suspend the call", function()
      local spawn = coroutine.wrap(function()
        return pcall(pair, { added = coroutine.yield })
      end)
      local ok, message = spawn()
      assert.is_false(ok)
      assert.contains("yield", message)
      assert.equal(ENTERING, log())
    end)
  end)

  -- Destroying it must place its follower, which asks an origin that raises.
  local function indestructible_pair()
    local a, broken = pair(), false
    a:SetOrigin {
      GetTransform = function()
        return not broken and sg.transform() or error("no signal")
      end,
    }
    world:Spawn({}):SetOrigin(a)
    broken = true
    return a
  end

  it("begins again when a Lua origin keeps an entity from being destroyed", function()
    local a = indestructible_pair()
    assert.raises("no signal", a.Destroy, a)
    assert.equal(LEAVING .. " " .. ENTERING, log())
  end)

  it("lets compiled code run straight after a call that resumed a task and then raised", function()
    local function sum_to(count)
      local sum = 0
      for i = 1, count do
        sum = sum + i
      end
      return sum
    end
    local a = indestructible_pair()
    sum_to(1000)
    local destroyed = pcall(a.Destroy, a)
    local sum = sum_to(1000)
    assert.same({ false, 500500 }, { destroyed, sum })
  end)

  describe("with a hook that raises", function()
    local function boom(self)
      error("boom " .. self.Entity.Name)
    end
    local place = "lifecycle_spec.lua:" .. debug.getinfo(boom, "S").linedefined + 1

    it("finishes the call, and then raises the first error with its path and line", function()
      local texts = { place .. ": boom B", "OnAddedToScene of probe on 'A.B'" }
      assert.raises(texts, pair, { begin = boom }, { added = boom })
      assert.equal(ENTERING, log())
      assert.truthy(world:Find("A.B"))
    end)

    it("hands every error to OnError instead", function()
      local culprits = {}
      function world.OnError(message, component)
        assert.contains(place, message)
        culprits[#culprits + 1] = component
      end
      local a = pair({ simulate = boom }, { ["end"] = boom })
      a.Enabled = false
      assert.equal("A B", probe.names(culprits))
    end)

    it("still names an entity that the hook destroyed", function()
      assert.raises({ "late", "on 'A.B'" }, pair, {}, {
        begin = function(self)
          self.Entity:Destroy()
          error("late")
        end,
      })
    end)

    it("raises both errors when OnError fails", function()
      function world.OnError()
        error("worse")
      end
      assert.raises({ "worse", "boom A" }, pair, { added = boom })
      assert.equal(ENTERING, log())
    end)

    it("copes with any error value", function()
      assert.raises("cannot be shown", pair, {
        added = function()
          error(setmetatable({}, { __tostring = error }))
        end,
      })
    end)

    it("closes the world all the same", function()
      local a = pair { removing = boom }
      assert.raises("boom A", world.Close, world)
      assert.same({ LEAVING, false }, { log(), a:IsValid() })
    end)
  end)
end)
