---@meta _
-- # Animation
-- The examples' `door.gltf` holds Door > Hinge > Panel, with the one-second clips Open and Close,
-- which turn Hinge through 90 degrees.

---One copy of a file's scene, and the player of its clips.
---```lua
---local door = assert(world:Load("door.gltf"))
---print(door.Entities[1].Name, door.Nodes[3].Name, #door.Clips) --> Door Panel 2
---```
---@class sg.Model
---@field Entities sg.Entity[] Its topmost entities.
---The entity of glTF's node `i` is at `i + 1`, if that node is in the scene loaded.
---@field Nodes sg.Entity[]
---@field Clips sg.Clip[] The file's clips, and then any that were added. Its copies share them.
---The parent that was made for its top entities, if you passed `Translation`, `Rotation` or
---`Scale`.
---@field Holder sg.Entity?
---@field Problems string[] What its load left out or repaired. Usually empty.
local Model = {}

---Poses the nodes as they are at one moment of a clip, without playing it.
---```lua
---local door = assert(world:Load("door.gltf"))
---door:Sample("Open", 0.5)
---print(math.deg(door.Nodes[2]:GetYaw())) --> about 45
---```
---@param clip sg.Clip|string|integer The clip, its name, or its index in `Clips`.
---@param time number Seconds into the clip.
function Model:Sample(clip, time) end

---Runs a clip as the world ticks, in place of what its layer is playing.
---```lua
---local door = assert(world:Load("door.gltf"))
---door:Play("Open", { Speed = 0.5 })
---world:Tick(1)
---print(math.deg(door.Nodes[2]:GetYaw())) --> about 45
---```
---@param clip sg.Clip|string|integer The clip, its name, or its index in `Clips`.
---@param options? sg.PlayOptions
---@return sg.Playback
function Model:Play(clip, options) end

---Loops several clips in step, and mixes them in proportion to their weights. A cycle lasts the
---weighted mean of their durations. Calling it again changes the weights, and returns the same
---playback.
---```lua
---local door = assert(world:Load("door.gltf"))
---door:Blend { Open = 3, Close = 1 }
---world:Tick(0.2)
---print(math.deg(door.Nodes[2]:GetYaw())) --> about 31.5
---```
---@param weights table<sg.Clip|string|integer, number> The weight of each clip, keyed by the clip,
---its name or its index. None may be negative, and one must be above 0.
---@param options? sg.PlayOptions Here `Loop` defaults to true, and `Restart` to false.
---@return sg.Playback
function Model:Blend(weights, options) end

---What the layer is playing, if anything.
---```lua
---local door = assert(world:Load("door.gltf"))
---door:Play("Open")
---print(door:GetPlayback().Clip.Name, door:GetPlayback(2)) --> Open nil
---```
---@param layer? integer Default 1.
---@return sg.Playback?
function Model:GetPlayback(layer) end

---Stops playing. By default it stops every layer, and leaves the pose as it is.
---```lua
---local door = assert(world:Load("door.gltf"))
---local playback = door:Play("Open")
---door:Stop { Fade = 0.2 }
---print(playback.Done) --> true
---```
---@param options? sg.StopOptions
function Model:Stop(options) end

---Adds another file's clips, matched to nodes by name, to this model and all its copies, and
---returns them. Adding the same file again gives the same clips. On failure it gives nil and a
---message.
---```lua
---local door = assert(world:Load("door.gltf"))
---local added = assert(door:AddClips("door.gltf"))
---door:Play(added[2])
---print(#added, #door.Clips) --> 2 4
---```
---@param path string
---@return sg.Clip[]?
---@return string? message
function Model:AddClips(path) end

---Makes another copy, which plays on its own. The file is not read again.
---```lua
---local door = assert(world:Load("door.gltf"))
---print(door:Instantiate{ Parent = e }.Entities[1].EntityPath) --> Ship.Door
---print(door:Instantiate{ Translation = { 4, 0, 0 } }.Holder.LocalPosition.X) --> 4.0
---```
---@param options? sg.InstantiateOptions
---@return sg.Model
function Model:Instantiate(options) end

---@class sg.Entity
local Entity = {}

---The model that it belongs to, as a node or as the holder. Cloning a subtree that has all of a
---model's top entities gives the copy a model of its own.
---```lua
---local door = assert(world:Load("door.gltf"))
---local copy = door.Entities[1]:Clone()
---print(door.Nodes[3]:GetModel() == door, copy:GetModel() == door, e:GetModel()) --> true false nil
---```
---@return sg.Model?
function Entity:GetModel() end

---Bends its parent and grandparent so that it reaches the target. If the target is too far, the
---limb points at it. On a model's nodes, this lasts until the next tick begins.
---```lua
---local elbow = world:Spawn{ Parent = world:Spawn{}, Translation = { 0, 0, 1 } }
---local hand = world:Spawn{ Parent = elbow, Translation = { 0, 0, 1 } }
---print(hand:Reach({ 5, 0, 0 }, { Pole = { 0, -1, 0 } })) --> about 3
---```
---@param target sg.Target
---@param options? sg.ReachOptions
---@return number left The distance from it to the target afterwards.
---@overload fun(self: sg.Entity, x: number, y: number, z: number, options?: sg.ReachOptions): number
function Entity:Reach(target, options) end

---Turns one of its axes towards the target, by the shortest way. On a model's node, this lasts
---until the next tick begins.
---```lua
---local head = world:Spawn{}
---head:Aim({ 9, 0, 0 }, { MaxAngle = math.rad(30) })
---print(head:GetForward()) --> about 0.5 0 0.866
---```
---@param target sg.Target
---@param options? sg.AimOptions
---@overload fun(self: sg.Entity, x: number, y: number, z: number, options?: sg.AimOptions)
function Entity:Aim(target, options) end

---An animation.
---```lua
---local clip = assert(world:Load("door.gltf")).Clips[1]
---print(clip.Name, clip.Duration) --> Open 1.0
---```
---@class sg.Clip
---@field Name string As in the file.
---@field Duration number In seconds.
local Clip = {}

---Marks a moment of the clip, in every copy of the model. Whenever a playback passes it,
---`OnClipEvent(name, playback)` runs on the components of `model.Entities[1]` and of each entity
---above that. Adding the same event again has no effect.
---```lua
---local door = assert(world:Load("door.gltf", { Parent = e }))
---door.Clips[1]:AddEvent(0.25, "creak")
---```
---@param time number From 0 to `Duration`.
---@param name string
function Clip:AddEvent(time, name) end

---One run of a clip or a blend. Once it is done, writing to it changes nothing.
---```lua
---local door = assert(world:Load("door.gltf"))
---local playback = door:Play("Open")
---world:Tick(0.5)
---playback.Speed = -1
---world:Tick(0.25)
---print(playback.Time, playback.Done) --> 0.25 false
---```
---@class sg.Playback
---@field Clip sg.Clip In a blend, the clip with the greatest weight.
---@field Time number Seconds into `Clip`. Writing it sends no event, and shows in the next tick.
---@field Speed number Below 0 it plays backwards.
---@field Weight number From 0 to 1: how much it overrides the layers below.
---@field Done boolean It has ended, or was stopped or replaced. It may still be fading out.
local Playback = {}

---Stops its layer, unless it is done.
---```lua
---local playback = assert(world:Load("door.gltf")):Play("Open")
---playback:Cancel()
---print(playback.Done) --> true
---```
function Playback:Cancel() end

---In a task: waits until it is done, and returns whether it reached its end.
---```lua
---local door = assert(world:Load("door.gltf"))
---sg.Start(world, function() print(door:Play("Open"):Await()) end)
---world:Tick(1) --> true
---```
---@return boolean
function Playback:Await() end

---@class sg.Component
---Runs when a playback passes a clip's event, if the model's `Entities[1]` is this component's
---entity or is under it.
---```lua
---local ear = sg.component:Extend("ear")
---function ear:OnClipEvent(name, playback) print(name, playback.Clip.Name) end
---e:AddComponents{ ear{} }
---local door = assert(world:Load("door.gltf", { Parent = e }))
---door.Clips[1]:AddEvent(0.25, "creak")
---door:Play("Open")
---world:Tick(0.5) --> creak Open
---```
---@field OnClipEvent? fun(self: sg.AnyComponent, name: string, playback: sg.Playback)

---How to play.
---@class (exact) sg.PlayOptions
---@field Loop? boolean Starts again at the end. By default it stops there.
---@field Speed? number Default 1. Below 0 it plays backwards from the end.
---The seconds over which to blend in and, above layer 1, to blend out at the end. Default 0.
---@field Fade? number
---With `false`, a clip that is already playing continues, and takes the options given, except
---`Fade`.
---@field Restart? boolean
---@field Layer? integer From 1. A higher layer plays over the lower ones. Default 1.
---@field Weight? number How much it overrides the layers below, from 0 to 1. Default 1.
---@field Mask? sg.Entity The layer moves only that node and those under it.
---@field Additive? boolean Adds the clip's difference from its own first frame.
---A node whose horizontal travel and turn about the vertical are taken out of the pose, and move
---the model's `Holder` instead.
---@field RootMotion? sg.Entity|false
---For `Blend` only: the clips that run on their own clocks, as in `{ Idle = true }`.
---@field Free? table<string|integer|sg.Clip, boolean>

---How to reach.
---@class (exact) sg.ReachOptions
---What the middle joint bends towards. By default it bends the way that it is bent already.
---@field Pole? sg.Target
---@field Weight? number The strength of the effect, from 0 to 1. Default 1.

---How to aim.
---@class (exact) sg.AimOptions
---@field Axis? sg.Vector3Like The axis to aim, in the bone's own space. Default its forward.
---@field MaxAngle? number The most that it turns, in radians. Default no limit.
---@field Weight? number The strength of the effect, from 0 to 1. Default 1.

---What to stop.
---@class (exact) sg.StopOptions
---@field Layer? integer The layer to stop. Default all.
---@field Fade? number The seconds over which it gives way to the layers below, or the rest pose.

---Where the copy goes. With `Translation`, `Rotation` or `Scale`, it goes under a new `Holder` that
---has that transform.
---@class (exact) sg.InstantiateOptions
---@field Parent? sg.Entity Default the simulation entity.
---@field Translation? sg.Vector3Like The holder's local position.
---@field Rotation? sg.RotationLike The holder's local rotation.
---@field Scale? sg.ScaleLike The holder's local scale.
