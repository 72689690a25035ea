return {
  calls = [[
model:Play("Open", { Layer = 2, Weight = 0.5, Mask = node, Additive = true, Restart = false })
model:Play(clip, { Loop = true, Restart = false }); model:Blend({ Open = 1 }, { Fade = 1 })
model:Stop({ Layer = 1, Fade = 1 }); model:GetPlayback(1); model:AddClips(files.model)
model:Instantiate({ Translation = v, Rotation = r, Scale = 2 }); node:GetModel(); node:Clone()
world:Load(files.model, { Translation = v }); clip:AddEvent(0.5, "step"); playback:Cancel()
get(model, "Nodes"); get(model, "Holder"); get(playback, "Clip"); set(playback, "Time", 0.5)
strider:Blend({ Open = 1 }, { RootMotion = stride, Free = { Open = true } })
tip:Reach(v, { Pole = e, Weight = 0.5 }); node:Aim(v, { Axis = v, MaxAngle = 1, Weight = 0.5 })
set(playback, "Speed", 2); set(playback, "Weight", 0.5)]],
  objects = "playback",
  extend = function(names)
    names.node = names.model.Entities[1]
    names.strider = names.model:Instantiate { Scale = 1 }
    names.stride = names.strider.Entities[1]
    local elbow = names.world:Spawn { Parent = names.stride, Translation = { 0, 1, 0 } }
    names.tip = names.world:Spawn { Parent = elbow, Translation = { 0, 1, 0 } }
    names.playback = names.model:Play(names.clip, { Loop = true })
  end,
}
