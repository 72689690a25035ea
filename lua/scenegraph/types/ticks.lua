---@meta _
-- # Ticks
-- A tick runs clips, keyframes and tweens, `OnPrePhysics`, the timers, routines and tasks that are
-- due, characters, `Physics`, `OnPostPhysics`, triggers and `Update`, in that order.

---@class sg.World
---The seconds ticked so far. Read only.
---```lua
---world:Tick(0.25)
---print(world.Time) --> 0.25
---```
---@field Time number
---The length of a step of `Advance`, and of `Tick` by default. Read only.
---```lua
---print(sg.world{ FixedStep = 0.5 }.FixedStep) --> 0.5
---```
---@field FixedStep number
---Your physics step, which each tick calls.
---```lua
---world.Physics = function(dt) print(dt) end
---world:Tick(0.5) --> 0.5
---```
---@field Physics? fun(dt: number)
---Gets the errors of hooks, routines, tasks, timers and subscribers. `component` is nil if the
---world is the owner, and `value` is what was passed to `error`. If this is not set, the call that
---ran them finishes, and then raises the first error.
---```lua
---world.OnError = function(message, _, traceback) io.stderr:write(message, "\n", traceback) end
---```
---@field OnError? fun(message: string, component: sg.Component?, traceback: string, value: any)
local World = {}

---Runs one tick. It raises if a tick is already running.
---```lua
---for _ = 1, 60 do world:Tick() end
---print(world.Time) --> about 1
---```
---@param dt? number Its length in seconds. Default the world's `FixedStep`.
function World:Tick(dt) end

---Runs as many ticks of `FixedStep` as are due, and keeps the remainder for the next call. It runs
---eight at most, and drops any more.
---```lua
---print(sg.world{ FixedStep = 0.5 }:Advance(1.25)) --> 0.5
---```
---@param seconds number The real time that has passed since the last call.
---@return number alpha The remainder as a fraction of a step, for `UpdateLocalToWorld`.
function World:Advance(seconds) end

---@class sg.Entity
local Entity = {}

---Whether it is in the scene, and it and all above it are enabled. False if it is destroyed.
---```lua
---e.Enabled = false
---print(child.Enabled, child:IsSimulating()) --> true false
---```
---@return boolean
function Entity:IsSimulating() end

---@class sg
local sg = {}

---Runs `fn`. While it runs, calling `Extend` with the base and name of an existing class redefines
---that class in place (the newest, if there are several). Instances keep their own fields and get
---the new methods and defaults. Members that the new definition lacks are removed. No hook runs,
---and a task goes on in its old code. If `fn` raises, every class stays as it was, and the results
---are nil and the message.
---```lua
---local enemy = sg.component:Extend("enemy", { Speed = 1 })
---local orc = enemy{}
---sg.Reload(function() sg.component:Extend("enemy", { Speed = 5 }) end)
---print(orc.Speed) --> 5
---```
---@param fn function
---@return true? done
---@return string? message
function sg.Reload(fn) end
