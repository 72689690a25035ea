local function squared(t)
  return t * t
end

return {
  calls = [[
e:Tween({ Translation = v, Scale = 2 }, 1, "ease"); other:Tween(t, 1, squared); tween:Cancel()
e:Tween({ Turn = { Axis = v, Angle = 9 } }, 1, { Easing = "ease", Repeat = 3, PingPong = true })
e:Tween({ X = 1, Y = 2 }, 0); get(tween, "Remaining"); get(tween, "Paused")
set(tween, "Paused", true)
sg.TweenFields(component, { Speed = 5 }, 1, squared); sg.TweenFields(component, { Speed = 5 }, 0)
sg.TweenFields(lamp, { Intensity = 2, Color = { 1, 0, 0 } }, 1)
cancelled:Await(); get(tween, "Done"); sg.Ease("ease_in", 0.5); sg.Ease(squared, 0.5)]],
  objects = "tween",
  extend = function(names)
    names.squared = squared
    names.cancelled = names.loose:Tween({ Scale = 2 }, 9)
    names.tween = names.loose:Tween({ Scale = 3 }, 9)
    names.lamp = names.sg.light_component {}
    names.other:AddComponents { names.lamp }
  end,
}
