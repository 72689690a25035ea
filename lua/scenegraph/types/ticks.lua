---@meta _
-- # Ticks
-- A tick runs clips and keyframes, `OnPrePhysics`, the coroutines that are due, `Physics`,
-- `OnPostPhysics` and `Update`, in that order.

---@class sg.World
---The seconds ticked so far. Read only.
---```lua
---world:Tick(0.25)
---print(world.Time) --> 0.25
---```
---@field Time number
---Your physics step, which each tick calls.
---```lua
---world.Physics = function(dt) print(dt) end
---world:Tick(0.5) --> 0.5
---```
---@field Physics? fun(dt: number)
---Gets the errors of hooks, and with no component those of `Physics` and of clips. Without it, the
---call that ran the hooks finishes and then raises the first.
---```lua
---world.OnError = function(message) io.stderr:write(message, "\n") end
---```
---@field OnError? fun(message: string, component: sg.AnyComponent?)
local World = {}

---Runs one step of `dt` seconds, by default the world's `FixedStep`. A hook cannot call it during a
---tick.
---```lua
---for _ = 1, 60 do world:Tick() end
---print(world.Time) --> about 1
---```
---@param dt? number
function World:Tick(dt) end

---Adds real time and runs the fixed steps that fit, dropping any after the eighth. Returns the
---fraction of a step left over.
---```lua
---print(sg.world{ FixedStep = 0.5 }:Advance(1.25)) --> 0.5
---```
---@param seconds number
---@return number alpha
function World:Advance(seconds) end

---@class sg
local sg = {}

---In `OnSimulate`: waits for that much of the world's time.
---```lua
---local timer = sg.component:Extend("timer")
---function timer:OnSimulate() sg.Sleep(1) print(world.Time) end
---e:AddComponents{ timer{} }
---for _ = 1, 4 do world:Tick(0.5) end --> 1.0
---```
---@param seconds number
function sg.Sleep(seconds) end

---In `OnSimulate`: waits for the next tick, and returns its length.
---```lua
---local timer = sg.component:Extend("timer")
---function timer:OnSimulate() sg.NextTick() print(world.Time) end
---e:AddComponents{ timer{} }
---world:Tick(0.5) --> 0.5
---```
---@return number dt
function sg.NextTick() end
