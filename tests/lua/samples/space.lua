local sg = require("scenegraph")

return {
  calls = [[
group:NearestWithin(v, 99); world:GetVisible(eye, {}); top:GetBounds(); hitbox:GetOverlaps()
world:Raycast({ 0, 0, 0 }, { 0, 0, 1 }, 99, { Tag = "solid", Ignore = e, Triggers = true })
world:SphereCast(0, 0, 0, 0.5, 0, 0, 1, 99, { Component = door }); world:Raycast(e, v)
world:OverlapSphere(v, 99, { Triggers = true }, {}); hitbox:GetOverlaps({ Triggers = true }, {})
world:RaycastAll(0, 0, 0, 0, 0, 1, 99, { Tag = { "solid", "x" }, Ignore = { e, top } }, {}, {})
world:RaycastAll(e, v); world:OverlapSphere(v, 99, { Without = { "solid", "x" } })
top:AddComponents({ sg.collider_component({ Continuous = true, Trigger = { Tag = { "a" } } }) })
eye:GetView(); eye:GetView({}); eye:GetProjection({}); eye:ScreenToRay(0.5, 0.5)
eye:WorldToScreen(v); eye:WorldToScreen(e, true)
sg.collider_component({ Shape = "capsule", Center = v, Size = 2, Radius = 1, Height = 3 })
other:AddComponents({ sg.collider_component({ Center = v, Trigger = { Component = door } }) })
]],
  objects = "",
  extend = function(names)
    local function put(name, fields)
      local components = { sg.collider_component(fields) }
      return names.world:Spawn {
        Name = name,
        Translation = { 0, 0, 9 },
        Tags = { "solid" },
        Components = components,
      }
    end
    names.eye = names.camera:GetComponent(sg.camera_component)
    names.hitbox = put("Hitbox", {})
    put("Trigger", { Shape = "sphere", Trigger = true })
  end,
}
