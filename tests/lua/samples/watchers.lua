return {
  calls = [[
world:Watch(); watcher:Poll(); watcher:Poll({}, {}, {}); watcher:Close()
world:Watch({ Tag = { "a", "b" }, Component = sg.mesh_component }); bodies:Poll({}, {}, {}, {})
set(e, "Interpolate", false)]],
  objects = "watcher",
  extend = function(names)
    names.watcher = names.world:Watch()
    names.bodies = names.world:Watch { Tag = "body", Component = names.sg.transform_component }
    names.top:AddTag("body")
    names.top:Translate("world", 1, 0, 0)
    names.world:Spawn { Name = "Watched" }
  end,
}
