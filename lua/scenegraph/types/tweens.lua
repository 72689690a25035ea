---@meta _
-- # Tweens
-- A tween takes parts of a local transform, or fields of a component, to given values over time.
-- Each tick moves it after clips and keyframes, and before `OnPrePhysics`.

---@class sg.Entity
local Entity = {}

---Moves parts of the local transform from their present values to the given ones, and ends on those
---exactly. It cancels each earlier tween of the entity that shares a part, and pauses while the
---entity is not simulating. `Clone` copies no tween.
---```lua
---child:Tween({ Y = 5 }, 2, "smoothstep")
---child:Tween({ Turn = { Axis = { Up = 1 }, Angle = 4 * math.pi } }, 1, { Repeat = math.huge })
---world:Tick(1)
---print(child.LocalPosition.Up) --> 3.0
---```
---@param parts sg.TweenParts|sg.Transform The values to end on. A `sg.Transform` moves all three
---parts.
---@param seconds number The length of one pass. With 0, the tween takes effect at once.
---@param how? sg.Easing|sg.TweenOptions An easing, or a table of options. Default `"linear"`.
---@return sg.Tween
function Entity:Tween(parts, seconds, how) end

---What a tween moves. Whatever is left out stays free for scripts and for other tweens.
---@class (exact) sg.TweenParts
---@field Translation? sg.Vector3Like The local position, on all three axes.
---@field X? number One axis of the local translation, in place of `Translation`.
---@field Y? number One axis of the local translation, as `X` is.
---@field Z? number One axis of the local translation, as `X` is.
---@field Rotation? sg.RotationLike The local rotation, reached the short way round.
---@field Turn? sg.TweenTurn In place of `Rotation`: a turn from the present rotation.
---@field Scale? sg.Vector3Like|number The local scale. One number scales all three axes.

---A turn by any angle, even several whole turns.
---@class (exact) sg.TweenTurn
---@field Axis sg.Vector3Like In the entity's own space.
---@field Angle number In radians.

---How a tween runs.
---@class (exact) sg.TweenOptions
---@field Easing? sg.Easing Default `"linear"`.
---@field Repeat? number The number of passes, or `math.huge`. Default 1, or 2 with `PingPong`.
---@field PingPong? boolean Every second pass runs backwards. Otherwise each jumps back to the start.

---What `Tween` and `TweenFields` return. The tween goes on whether or not a script keeps this. One
---whose easing raises, or whose entity is destroyed, counts as cancelled.
---```lua
---local grow = e:Tween({ Scale = 2 }, 1)
---world:Tick(0.25)
---grow.Paused = true
---world:Tick(1)
---print(grow.Done, grow.Remaining) --> false 0.75
---```
---@class sg.Tween
---@field Done boolean It has ended, or was cancelled.
---@field Remaining number The seconds left in all its passes; 0 once it is done. Read only.
---@field Paused boolean While it is true, the tween stands still, and sets no value.
local Tween = {}

---Stops it, and leaves the values as they are.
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

---Takes up to 32 fields of a component from their values now to the given ones. Each field holds a
---number, a `vector3`, or a list of up to four numbers, such as a colour. The component must be
---simulating, and the tween is cancelled when it stops. A new tween cancels each earlier one of the
---component that shares a field. An easing that overshoots cannot take a built-in field outside its
---range.
---```lua
---local light = sg.light_component{ Intensity = 8 }
---e:AddComponents{ light }
---sg.TweenFields(light, { Intensity = 0, Color = { 1, 0, 0 } }, 2)
---world:Tick(1)
---print(light.Intensity, light.Color[2]) --> 4.0 0.5
---```
---@param component sg.Component
---@param fields table<string, number|sg.Vector3Like> The values to end on, by name.
---@param seconds number The length of one pass. With 0, the tween takes effect at once.
---@param how? sg.Easing|sg.TweenOptions An easing, or a table of options. Default `"linear"`.
---@return sg.Tween
function sg.TweenFields(component, fields, seconds, how) end

---The share of the way that an easing has covered.
---```lua
---print(sg.Ease("ease_in_quad", 0.5)) --> 0.25
---```
---@param easing sg.Easing
---@param t number The share of the time. It is clamped between 0 and 1.
---@return number
function sg.Ease(easing, t) end
