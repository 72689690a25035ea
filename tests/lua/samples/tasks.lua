-- The calls that wait are in tests/lua/waits.lua.
local sg = require("scenegraph")

local function nothing() end

return {
  calls = [[
sg.Start(world, nothing, 1); sg.Start(component, nothing)
sg.After(component, 1, "RemoveFromEntity")
sg.Every(world, 1, nothing); sg.event(); sg.Reload(nothing); e:IsSimulating()
event:Subscribe(component, nothing); event:Signal(1); task:Cancel(); timer:Cancel()
subscription:Cancel(); task:Await(); get(timer, "Done"); get(world, "FixedStep")]],
  objects = "task timer subscription event",
  extend = function(names)
    names.nothing, names.event = nothing, sg.event()
    names.task = sg.Start(names.world, nothing)
    names.timer = sg.Every(names.component, 9, "RemoveFromEntity")
    names.subscription = names.event:Subscribe(names.component, "RemoveFromEntity")
    names.subscription:Cancel()
  end,
}
