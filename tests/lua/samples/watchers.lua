return {
  calls = [[
world:Watch(); watcher:Poll(); watcher:Poll({}, {}, {}); watcher:Close()
set(e, "Interpolate", false)]],
  objects = "watcher",
  extend = function(names)
    names.watcher = names.world:Watch()
    names.top:Translate("world", 1, 0, 0)
    names.world:Spawn { Name = "Watched" }
  end,
}
