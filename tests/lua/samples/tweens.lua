local function squared(t)
  return t * t
end

return {
  calls = [[
e:Tween({ Translation = v, Scale = 2 }, 1, "ease"); other:Tween(t, 1, squared); tween:Cancel()
cancelled:Await(); get(tween, "Done"); sg.Ease("ease_in", 0.5); sg.Ease(squared, 0.5)]],
  objects = "tween",
  extend = function(names)
    names.squared = squared
    names.cancelled = names.loose:Tween({ Scale = 2 }, 9)
    names.tween = names.loose:Tween({ Scale = 3 }, 9)
  end,
}
