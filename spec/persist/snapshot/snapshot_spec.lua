local memory = require "spec.support.memory"
local probe = require "spec.support.probe"
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

describe("a snapshot", function()
  local world, root, class, log

  before_each(function()
    world = scoped(sg.world { FixedStep = 0.25, Interpolate = true })
    root, class, log = world:GetSimulationEntity(), probe.new()
  end)

  it("rewinds over a death, to the same handles, ids, children, fields and hooks", function()
    local turns = ""
    function class:OnPrePhysics()
      turns = turns .. self.Entity.Name
    end
    local parent = world:Spawn {
      Name = "P",
      Tags = { "boss" },
      Data = { Gold = 1 },
      Components = { class { Path = { 1, 2 } } },
      Children = { { Name = "A", Components = { class {} } }, { Name = "A long name" } },
    }
    world:Spawn { Name = "Z", Components = { class {} } }
    local component, data, id = parent:GetComponent(class), parent.Data, parent.Id
    local snapshot = world:Snapshot()
    local first_seen_later = parent:FindChild("A long name")
    table.insert(component.Path, 3)
    component.Extra, data.Gold = true, nil
    parent:Destroy()
    log()

    world:Restore(snapshot)
    world:Tick()
    assert.same({ "", "PAZ", id }, { log(), turns, parent.Id })
    assert.equal("A A long name", probe.names(parent.ChildEntities))
    assert.equal(first_seen_later, parent.ChildEntities[2])
    assert.same({ parent }, root:FindDescendantEntitiesWithTag("boss"))
    assert.is_true(parent:GetComponent(class) == component and parent.Data == data)
    assert.same({ { 1, 2 }, { Gold = 1 } }, { component.Path, data, component.Extra })
    parent:Destroy()
    assert.equal("end:P end:A removing:P removing:A", log())
  end)

  it("rewinds over a birth, and an old handle never names the newcomer", function()
    world:Spawn({}):Destroy()
    local before = world:Snapshot()
    local brief = world:Spawn {}
    local ids = { brief.Id }
    brief:Destroy()
    local a, b = world:Spawn { Name = "A" }, world:Spawn { Name = "B" }
    ids[2], ids[3] = a.Id, b.Id
    local after = world:Snapshot()

    world:Restore(before)
    local again = world:Spawn {}
    assert.same({ ids[1], false }, { again.Id, brief:IsValid() })
    again:Destroy()
    local c, d = world:Spawn { Name = "C" }, world:Spawn { Name = "D" }
    assert.same({ ids[2], ids[3], false }, { c.Id, d.Id, a:IsValid() or b:IsValid() })
    assert.raises("destroyed", a.Destroy, a)

    world:Restore(after)
    assert.same({ "A", "B", false }, { a.Name, b.Name, c:IsValid() or d:IsValid() })
    assert.equal(a, world:GetEntity(ids[2]))
  end)

  it("frees a component that was added since, and puts back one that was removed", function()
    local e = world:Spawn { Components = { class {} } }
    local kept, stored, later =
      e:GetComponent(class), class:Extend("stored") {}, sg.mesh_component {}
    e.Data.Stored = stored
    local snapshot = world:Snapshot()
    kept:RemoveFromEntity()
    e:AddComponents { later }
    world:Spawn { Components = { stored } }
    world:Restore(snapshot)
    assert.same({ e }, { kept.Entity, later.Entity, stored.Entity })
    assert.is_nil(e:GetComponent(sg.mesh_component))
    world:Spawn { Components = { later, stored } }
  end)

  it("leaves a transform component on its entity, though it was first asked for since", function()
    local e = world:Spawn { Translation = { 1, 2, 3 } }
    local earlier = world:Snapshot()
    local transform = e:GetComponent(sg.transform_component)
    local newcomer = world:Spawn { Translation = { 4, 5, 6 } }
    local of_newcomer = newcomer:GetComponent(sg.transform_component)
    e:SetLocalPosition(7, 8, 9)
    local later = world:Snapshot()
    for _, snapshot in ipairs { earlier, later, earlier, earlier } do
      world:Restore(snapshot)
      assert.equal(transform, e:GetComponent(sg.transform_component))
      assert.equal(e, transform.Entity)
      assert.equal(snapshot == later and 7 or 1, transform.LocalTransform.Translation.X)
      assert.equal(snapshot == later, of_newcomer.Entity:IsValid())
    end
    assert.same({ transform }, e:GetComponents())
  end)

  it("brings back such a transform component with its destroyed entity", function()
    local e = world:Spawn { Translation = { 1, 2, 3 } }
    local snapshot = world:Snapshot()
    local transform = e:GetComponent(sg.transform_component)
    for _ = 1, 2 do
      e:Destroy()
      collectgarbage()
      world:Restore(snapshot)
      assert.equal(1, transform.LocalTransform.Translation.X)
      assert.equal(transform, e:GetComponent(sg.transform_component))
    end
  end)

  it("leaves another world's components and routines alone", function()
    local other = scoped(sg.world())
    local foreign = class {
      Path = { 1 },
      First = function()
        return 0, "Second"
      end,
      Second = function()
        return 9
      end,
    }
    other:Spawn { Components = { foreign } }
    local routine = sg.StartRoutine(foreign, "First")
    local own = class { Foreign = foreign, Second = foreign.Second }
    world:Spawn { Data = { foreign, routine }, Components = { own } }
    sg.StartRoutine(own, "Second")
    local snapshot = world:Snapshot()
    other:Tick()
    assert.equal("Second", routine.Step)
    world:Restore(snapshot)
    assert.equal("Second", routine.Step)

    foreign:RemoveFromEntity()
    local home = other:Spawn { Components = { foreign } }
    foreign.Path[1], own.Foreign = 2, nil
    world:Restore(snapshot)
    assert.is_true(own.Foreign == foreign and foreign.Entity == home)
    assert.same({ 2 }, foreign.Path)
  end)

  it("is not restored while a component that it holds is in another world", function()
    local other, attached, loose = scoped(sg.world()), class {}, class {}
    local e = world:Spawn { Data = { Loose = loose }, Components = { attached } }
    local snapshot = world:Snapshot(world:Snapshot())
    attached:RemoveFromEntity()
    e.Data.Loose = nil
    for _, component in ipairs { attached, loose } do
      local home = other:Spawn { Components = { component } }
      assert.raises("has moved to another world", world.Restore, world, snapshot)
      assert.is_true(component.Entity == home and e.Data.Loose == nil)
      component:RemoveFromEntity()
    end
    world:Restore(snapshot)
    assert.is_true(attached.Entity == e and e.Data.Loose == loose)
  end)

  it("brings back a crowd of subscribers in their order, dropped by the event or not", function()
    local COUNT = 10000 -- a quadratic cost would show
    local event, subscriptions, heard = sg.event(), {}, 0
    for place = 1, COUNT do
      subscriptions[place] = event:Subscribe(world, function()
        heard = heard + (heard == place - 1 and 1 or COUNT)
      end)
    end
    local snapshot = world:Snapshot()
    for _, is_dropped in ipairs { false, true } do
      for place = 1, COUNT do
        if place % 10 ~= 5 then
          subscriptions[place]:Cancel()
        end
      end
      if is_dropped then
        event:Signal()
      end
      world:Restore(snapshot)
      heard = 0
      event:Signal()
      assert.equal(COUNT, heard)
    end
  end)

  it("takes back time, timers, subscriptions, tweens and groups, and drops tasks", function()
    local e, event, calls = world:Spawn {}, sg.event(), {}
    local function count(_, word)
      calls[#calls + 1] = word or world.Time
    end
    local timer, subscription = sg.After(world, 0.5, count), event:Subscribe(world, count)
    local tween, group = e:Tween({ Translation = { 8, 0, 0 } }, 1), world:Group { e }
    world:Advance(0.375)
    local snapshot = world:Snapshot()
    local function play()
      calls = {}
      event:Signal("heard")
      world:Advance(0.125)
      local x = e.LocalPosition.X
      world:Advance(1)
      subscription:Cancel()
      for _ = 1, 30 do -- so that the event drops the cancelled one
        event:Subscribe(world, error):Cancel()
      end
      group:Remove(e)
      return { x, calls, timer:Await(), tween:Await() }
    end
    assert.same({ 4, { "heard", 0.5 }, true, true }, play())
    local task, later_group = sg.Start(world, sg.NextTick), world:Group { e, world:Spawn {} }
    world:Restore(snapshot)
    world:Spawn {}
    assert.same({ 0.25, false, false, true }, { world.Time, timer.Done, tween.Done, task.Done })
    assert.same({ e, e, false }, { group[1], later_group[1], later_group[2] })
    assert.same({ 4, { "heard", 0.5 }, true, true }, play())
  end)

  it("is followed by watchers and by what is drawn", function()
    local still, mover, doomed =
      world:Spawn {}, world:Spawn { Name = "Mover" }, world:Spawn { Name = "Doomed" }
    world:Tick()
    local snapshot, watcher = world:Snapshot(), world:Watch()
    local born = world:Spawn {}
    local born_id = born.Id
    mover:SetLocalPosition(10, 0, 0)
    still.Enabled = false
    doomed:Destroy()
    world:Tick()
    world:UpdateLocalToWorld { Alpha = 0.5 }
    watcher:Poll()
    world:Restore(snapshot)
    world:Spawn { Name = "Heir" }
    local moved, entered, left = watcher:Poll()
    assert.same(
      { "Mover Doomed Heir", "Doomed Heir" },
      { probe.names(moved), probe.names(entered) }
    )
    assert.same({ born_id }, left)
    world:UpdateLocalToWorld { Alpha = 0.5 }
    assert.equal(sg.matrix {}, mover:GetLocalToWorld())
  end)

  it("brings back origins, post matrices and what triggers have still to tell", function()
    local heard = 0
    function class.OnOverlapBegin()
      heard = heard + 1
    end
    local function origin()
      return { Translation = { 0, 7, 0 } }
    end
    local e = world:Spawn { Translation = { 9, 0, 0 }, Components = { sg.collider_component {} } }
    local follower = world:Spawn {}
    world:Spawn { Components = { class {}, sg.collider_component { Trigger = true } } }
    follower:SetOrigin { GetTransform = origin }
    follower.PostTransformMatrix = sg.transform({ Scale = 2 }):ToMatrix()
    world:Tick()
    e:SetLocalPosition(0, 0, 0)
    local snapshot = world:Snapshot()
    for round = 1, 2 do
      world:Tick()
      follower:Destroy()
      e:SetLocalPosition(9, 0, 0)
      world:Restore(snapshot)
      assert.same({ round, 7 }, { heard, follower.GlobalPosition.Y })
      assert.close({ 2, 9, 2 }, { follower:TransformPoint(1, 1, 1) })
      assert.equal(e, world:OverlapSphere({ 0, 0, 0 }, 1)[1])
    end
  end)

  it("is refused while a task waits, inside a tick, and in another world", function()
    local snapshot = world:Snapshot()
    assert.raises("of another world", world.Restore, scoped(sg.world()), snapshot)
    function world.Physics()
      world:Restore(snapshot)
    end
    assert.raises("between ticks", world.Tick, world)
    world:Spawn { Name = "Guard", Components = { class { simulate = sg.NextTick } } }
    assert.raises({ "probe on 'Guard'", "sg.StartRoutine" }, world.Snapshot, world, snapshot)
    world:Restore(snapshot)
    assert.equal(0, world:Stats().Entities)
  end)

  it("makes no garbage when it is reused", function()
    local mover = sg.component:Extend("mover", { Path = { 0 } })
    function mover:OnPrePhysics(dt)
      self.Age, self.Path[1] = self.Age + dt, self.Age
      self.Entity:MoveForward(dt)
    end
    for _ = 1, 50 do
      world:Spawn { Data = { 1 }, Components = { mover { Age = 0 }, sg.mesh_component {} } }
    end
    local snapshot = world:Snapshot()
    assert.equal(
      0,
      memory.allocated(function()
        world:Tick()
        world:Snapshot(snapshot)
        world:Tick()
        world:Restore(snapshot)
      end)
    )
    assert.equal(101 / 4, world.Time)
  end)
end)
