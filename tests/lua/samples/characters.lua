local sg = require("scenegraph")

return {
  calls = [[
walker:GetGroundNormal(); walker:GetActualVelocity(); world:ShapeCast(hitbox, 0, 0, 0)
world:ShapeCast(hitbox, v, 99, { Tag = "solid", Triggers = true })
sg.character_component({ Velocity = v, VerticalSpeed = 1, Gravity = 9 })
sg.character_component({ StepHeight = 1, MaxSlope = 1 }); world:Tick()
world:Spawn({ Components = { sg.character_component({ Filter = { Tag = "solid" } }) } })
]],
  objects = "",
  extend = function(names)
    names.walker = sg.character_component { Velocity = { 0.1, 0, 0 } }
    names.world:Spawn { Translation = { 0, 0.5, 9 }, Components = { names.walker } }
  end,
}
