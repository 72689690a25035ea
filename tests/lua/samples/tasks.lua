-- The calls that wait are in tests/lua/waits.lua.
local sg = require("scenegraph")

local function nothing() end

local stepper = sg.component:Extend("stepper")

function stepper:Listen()
  return self.Event, "Listen"
end

return {
  calls = [[
sg.Start(world, nothing, 1); sg.Start(component, nothing)
sg.After(component, 1, "RemoveFromEntity", 1, "two")
sg.StartRoutine(stepper, "Listen", 1); routine:Go("Listen", 1); routine:Cancel()
get(routine, "Step"); get(timer, "Remaining"); get(timer, "Paused"); set(timer, "Paused", true)
sg.Every(world, 1, nothing); sg.event(); sg.Reload(nothing); e:IsSimulating()
event:Subscribe(component, nothing); event:Signal(1); task:Cancel(); timer:Cancel()
subscription:Cancel(); task:Await(); get(timer, "Done"); get(world, "FixedStep")]],
  objects = "task routine timer subscription event",
  extend = function(names)
    names.nothing, names.event = nothing, sg.event()
    names.task = sg.Start(names.world, nothing)
    names.timer = sg.Every(names.component, 9, "RemoveFromEntity")
    names.stepper = stepper { Event = names.event }
    names.world:Spawn { Components = { names.stepper } }
    names.routine = sg.StartRoutine(names.stepper, "Listen")
    names.subscription = names.event:Subscribe(names.component, "RemoveFromEntity")
    names.subscription:Cancel()
  end,
}
