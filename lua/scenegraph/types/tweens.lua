---@meta _
-- # Tweens
-- A tween takes parts of a local transform to given values over time. Each tick moves it after
-- clips and keyframes, and before `OnPrePhysics`.

---@class sg.Entity
local Entity = {}

---Takes the given parts of the local transform from their values now, and ends on them exactly. It
---cancels each earlier tween of the entity that shares a part, and waits while the entity is not
---simulating. `Clone` copies no tween.
---```lua
---child:Tween({ Translation = { Up = 5 } }, 2, "smoothstep")
---world:Tick(1)
---print(child.LocalPosition.Up) --> 3.0
---```
---@param parts sg.TransformLike Any of `Translation`, `Rotation` and `Scale`; a transform has all.
---@param seconds number With 0, it ends in the next tick.
---@param easing? sg.Easing Default `"linear"`.
---@return sg.Tween
function Entity:Tween(parts, seconds, easing) end

---What `Tween` returns. The tween goes on whether or not a script keeps this. One whose easing
---raises, or whose entity is destroyed, counts as cancelled.
---```lua
---local grow = e:Tween({ Scale = 2 }, 1)
---world:Tick(1)
---print(grow.Done) --> true
---```
---@class sg.Tween
---@field Done boolean It has ended, or was cancelled.
local Tween = {}

---Stops it, and leaves the entity where it is.
---```lua
---e:Tween({ Scale = 2 }, 1):Cancel()
---```
function Tween:Cancel() end

---In a task: waits until it is done, and returns whether it reached its end.
---```lua
---sg.Start(world, function() print(e:Tween({ Scale = 2 }, 1):Await()) end)
---world:Tick(1) --> true
---```
---@return boolean
function Tween:Await() end

---@class sg
local sg = {}

---The part of the way that an easing has covered at `t`, which is held between 0 and 1.
---```lua
---print(sg.Ease("ease_in_quad", 0.5)) --> 0.25
---```
---@param easing sg.Easing
---@param t number
---@return number
function sg.Ease(easing, t) end
