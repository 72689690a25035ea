local sg = require("scenegraph")

return {
  calls = [[
walker:GetGroundNormal(); walker:GetActualVelocity(); world:ShapeCast(body, 0, 0, 0)
world:ShapeCast(body, v, 99, { Tag = "solid", Triggers = true })
sg.character_component({ Velocity = v, VerticalSpeed = 1, Gravity = 9 })
sg.character_component({ StepHeight = 1, MaxSlope = 1 })
world:Spawn({ Components = { sg.character_component({ Filter = { Tag = "solid" } }) } })
]],
  objects = "",
  extend = function(names)
    names.walker = sg.character_component { Velocity = { 0.1, 0, 0 } }
    names.body = names.world:Spawn { Components = { names.walker } }
    names.world:Spawn { Tags = { "solid" }, Components = { sg.collider_component {} } }
  end,
}
