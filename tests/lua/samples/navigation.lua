local sg = require("scenegraph")

return {
  calls = [[
navigation:Prepare(); navigation:FindPath({ 0, -50, 0 }, { 1, -50, 1 }, {})
navigation:FindPath(0, -50, 0, e); navigation:GetNearest(v, 99); navigation:GetNearest(e)
navigation:GetRandomPoint(); navigation:GetRandomPoint({ 0, -50, 0 }, 1)
sg.navigation_component({ Radius = 1, Height = 3, StepHeight = 1, MaxSlope = 1, CellSize = 0.5 })
walker:GoTo({ 1, -50, 1 }, { Speed = 2, Within = 1, Navigation = navigation }); walker:GoTo(e)
set(navigation, "Radius", 1); walk:Cancel(); get(walk, "Done")]],
  objects = "walk",
  extend = function(names)
    names.navigation, names.walker = sg.navigation_component(), sg.character_component()
    names.world:Spawn {
      Name = "Ground",
      Translation = { 2, -51, 2 },
      Components = { names.navigation, sg.collider_component { Size = { 3.6, 2, 3.6 } } },
    }
    names.world:Spawn { Translation = { 2, -50, 2 }, Components = { names.walker } }
    names.walk = names.walker:GoTo({ 3, -50, 3 })
  end,
}
