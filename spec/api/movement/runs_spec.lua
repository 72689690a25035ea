local gltf = require "spec.persist.files.gltf"
local sg = require "scenegraph"
local temp = require "spec.support.temp"

local ROUTE = { { Transform = { Translation = { 8, 0, 0 } }, Duration = 1 } }

describe("a keyframed movement's run", function()
  local folder, world, movement

  local function after(dt, entity)
    entity.World:Tick(dt)
    return entity.LocalPosition.X
  end

  before_each(function()
    folder, world = temp.folder(), sg.world()
    movement = sg.keyframed_movement_component { Keyframes = ROUTE }
  end)

  after_each(function()
    folder:remove()
  end)

  it("can start on no entity, and goes with the component to another", function()
    movement:Play()
    movement:Pause()
    assert.is_false(movement:IsPlaying())
    movement:Play()
    local first, second = world:Spawn { Components = { movement } }, world:Spawn {}
    assert.close(2, after(0.25, first))
    movement:RemoveFromEntity()
    assert.is_true(movement:IsPlaying())
    second:AddComponents { movement }
    assert.close(4, after(0.25, second))
    assert.close(2, first.LocalPosition.X)
  end)

  it("takes a new Mode at once, from its class too", function()
    local class = sg.keyframed_movement_component:Extend("patrol", { Keyframes = ROUTE })
    local patrol = class {}
    local e = world:Spawn { Components = { patrol } }
    patrol:Play()
    class.Mode = "pingpong"
    assert.close(6, after(1.25, e))
    patrol.Mode = "loop"
    assert.close(4, after(0.25, e))
  end)

  it("goes on with its keys when its class is reloaded, and the next takes the new", function()
    local function define(key)
      return sg.keyframed_movement_component:Extend("lift", { Keyframes = { key } })
    end
    local lift = define { Transform = ROUTE[1].Transform, Duration = 1, Easing = math.abs } {}
    local e = world:Spawn { Components = { lift } }
    lift:Play()
    assert.close(2, after(0.25, e))
    assert(sg.Reload(function()
      define { Transform = { Translation = { 80, 0, 0 } }, Duration = 1 }
    end))
    assert.close(4, after(0.25, e))
    lift:Stop()
    lift:Play()
    assert.close(20, after(0.25, e))
  end)

  it("calls each easing once, whatever an earlier one destroys", function()
    local calls, all = {}, {}
    for place = 1, 4 do
      local function easing(progress)
        calls[#calls + 1] = place
        if place == 1 then
          all[2].Entity:Destroy()
        end
        return progress
      end
      local key = { Transform = ROUTE[1].Transform, Duration = 1, Easing = easing }
      all[place] = sg.keyframed_movement_component { Keyframes = { key } }
      world:Spawn { Components = { all[place] } }
      all[place]:Play()
    end
    assert.close(2, after(0.25, all[4].Entity))
    assert.same({ 1, 3, 4 }, calls)
  end)

  it("gives way to a tween of the same part, even if a function eases it", function()
    local pose = { Translation = { 8, 8, 0 } }
    movement.Keyframes = { { Transform = pose, Duration = 1, Easing = math.sqrt } }
    local e = world:Spawn { Components = { movement } }
    movement:Play()
    e:Tween({ X = -4 }, 1)
    world:Tick(0.25)
    assert.same({ -1, 4, 0 }, { e:GetLocalPosition() })
  end)

  it("is over with its entity", function()
    local e = world:Spawn { Components = { movement } }
    movement:Play()
    e:Destroy()
    assert.is_false(movement:IsPlaying())
    assert.raises("destroyed", movement.Play, movement)
  end)

  it("wins over a clip, whichever began first", function()
    local hold = { name = "Hold", { 0, "translation", { 0, 9 }, { -1, 0, 0, -1, 0, 0 } } }
    local model = assert(gltf.load(world, folder, (gltf.animated({ { name = "Body" } }, { hold }))))
    local body = model.Nodes[1]
    model:Play("Hold")
    body:AddComponents { movement }
    movement:Play()
    assert.close(3.5, after(0.5, body))
    model:Stop()
    world:Tick(0)
    model:Play("Hold")
    assert.close(5.75, after(0.25, body))
  end)

  it("is stored in a level, with the parts that its keys leave out", function()
    local path = folder:path("level.gltf")
    world:Spawn { Name = "Lift", Scale = 3, Components = { movement } }
    movement:Play()
    world:Tick(0.25)
    assert(world:Save(path))
    local loaded = sg.world()
    assert(loaded:Load(path))
    local lift = loaded:Find("Lift")
    local same = lift:GetComponent(sg.keyframed_movement_component)
    assert.same({ 4, 3 }, { after(0.25, lift), lift.LocalScale.X })
    assert.is_nil(same.Keyframes[1].Transform.Scale)
    same:Stop()
    assert.equal(0, lift.LocalPosition.X)
  end)

  it("is saved with a registered easing, as a tween is, and while on no entity", function()
    local path = folder:path("game.glb")
    local squared = sg.Register("runs_spec.squared", function(t)
      return t * t
    end)
    movement.Keyframes = { { Transform = ROUTE[1].Transform, Duration = 1, Easing = squared } }
    local spare = sg.keyframed_movement_component { Keyframes = ROUTE }
    world:Spawn { Name = "Lift", Components = { movement } }
    world
      :Spawn({ Name = "Door", Components = { spare }, Data = { spare } })
      :Tween({ Y = 4 }, 1, squared)
    movement:Play()
    spare:Play()
    world:Tick(0.25)
    spare:RemoveFromEntity()
    assert(world:Save(path, { Resume = true }))

    local resumed = sg.world()
    assert(resumed:Load(path, { Resume = true }))
    local door = resumed:Find("Door")
    door:AddComponents { door.Data[1] }
    assert.close(2, after(0.25, resumed:Find("Lift")))
    assert.same({ 4, 1, 0 }, { door:GetLocalPosition() })

    movement.Keyframes = { { Transform = {}, Duration = 1, Easing = math.sqrt } }
    assert.is_nil((world:Save(folder:path("level.glb"))))
  end)

  it("carries on in a saved game, as tweens do", function()
    local path = folder:path("game.gltf")
    world:Spawn { Name = "Lift", Components = { movement } }
    movement:Play()
    local door = world:Spawn { Name = "Door" }
    door.Data.Opening = door:Tween({ Translation = { 4, 0, 0 } }, 1, "ease_in_quad")
    world:Tick(0.25)
    assert(world:Save(path, { Resume = true }))

    local resumed = sg.world()
    assert(resumed:Load(path, { Resume = true }))
    assert.close(4, after(0.25, resumed:Find("Lift")))
    local same_door = resumed:Find("Door")
    assert.close(1, same_door.LocalPosition.X)
    assert.is_false(same_door.Data.Opening.Done)
    same_door.Data.Opening:Cancel()
    assert.close(1, after(0.25, same_door))

    door:Tween({ Scale = 2 }, 1, math.sqrt)
    local _, saved, message = pcall(world.Save, world, path, { Resume = true, Overwrite = true })
    assert.matches("a tween of 'Door' is eased by a function", message or saved, 1, true)
  end)
end)
