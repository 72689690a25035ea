local WEAK = { __mode = "v" }

return {
  calls = [[world:Snapshot(); world:Snapshot(spare); world:Restore(snapshot)
sg.Register("Bag", {}); sg.Transient(door, "Sound", "OnSimulate"); sg.SetWarningHandler(nil)
world:Random(); world:Random(6); world:Random(-2, 2); sg.world({ Seed = 5 })]],
  objects = "snapshot",
  extend = function(names)
    local world, Bag = names.world, names.sg.Register("Bag", {})
    local doomed = world:Spawn {
      Name = "Doomed to be destroyed",
      Data = { A = 1, B = setmetatable({ 2 }, Bag), Weak = setmetatable({ Bag }, WEAK) },
      Tags = { "doomed" },
      Components = { names.door {} },
    }
    doomed.PostTransformMatrix = names.m
    names.snapshot, names.spare = world:Snapshot(), world:Snapshot()
    doomed.Data.A, doomed.Data.B = nil, nil
    doomed:Destroy()
    world:Spawn { Name = "Latecomer", Components = { names.door {} } }
  end,
}
