return {
  calls = [[
model:Play("Open", { Layer = 2, Weight = 0.5, Mask = node, Additive = true, Restart = false })
model:Play(clip, { Loop = true, Restart = false }); model:Blend({ Open = 1 }, { Fade = 1 })
model:Stop({ Layer = 1, Fade = 1 }); model:GetPlayback(1); model:AddClips(files.model)
model:Instantiate({ Translation = v, Rotation = r, Scale = 2 }); node:GetModel(); node:Clone()
world:Load(files.model, { Translation = v }); clip:AddEvent(0.5, "step"); playback:Cancel()
get(model, "Nodes"); get(model, "Holder"); get(playback, "Clip"); set(playback, "Time", 0.5)
set(playback, "Speed", 2); set(playback, "Weight", 0.5)]],
  objects = "playback",
  extend = function(names)
    names.node = names.model.Entities[1]
    names.playback = names.model:Play(names.clip, { Loop = true })
  end,
}
