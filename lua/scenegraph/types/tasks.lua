---@meta _
-- # Tasks and timers
-- A task is a coroutine that may wait, as `OnSimulate` does. A task, a timer or a subscription has
-- an owner: a world, or a component that is simulating. It is cancelled when the component's
-- simulation ends, and `Clone` copies none. An error in one goes to `OnError`, as a hook's does.

---@class sg
local sg = {}

---Runs `fn` with those arguments up to its first wait. A task resumes at most once a tick: in the
---order of hooks, then of starting, and a world's last.
---```lua
---sg.Start(world, function(word) sg.Sleep(1) print(word) end, "boom")
---world:Tick(1) --> boom
---```
---@param owner sg.Component|sg.World
---@param fn function
---@param ... any
---@return sg.Task
function sg.Start(owner, fn, ...) end

---In a task: waits for that much of the world's time.
---```lua
---local timer = sg.component:Extend("timer")
---function timer:OnSimulate() sg.Sleep(1) print(world.Time) end
---e:AddComponents{ timer{} }
---for _ = 1, 4 do world:Tick(0.5) end --> 1.0
---```
---@param seconds number
function sg.Sleep(seconds) end

---In a task: waits for the next tick, and returns its length.
---```lua
---local timer = sg.component:Extend("timer")
---function timer:OnSimulate() sg.NextTick() print(world.Time) end
---e:AddComponents{ timer{} }
---world:Tick(0.5) --> 0.5
---```
---@return number dt
function sg.NextTick() end

---In a task: starts each function in order, and waits for the first to end. The rest are cancelled,
---or never started. An error in one reaches the caller, and cancelling the caller cancels them.
---```lua
---sg.Start(world, function()
---  print(sg.Race(function() sg.Sleep(9) end, function() sg.Sleep(1) return "skipped" end))
---end)
---world:Tick(1) --> 2 skipped
---```
---@param ... function
---@return integer place
---@return any ... Its results.
function sg.Race(...) end

---As `Race`, but waits for all, and returns the first result of each.
---```lua
---sg.Start(world, function()
---  print(sg.Sync(function() sg.Sleep(1) return "a" end, function() return "b" end))
---end)
---world:Tick(1) --> a b
---```
---@param ... function
---@return any ...
function sg.Sync(...) end

---Calls `what` with the owner once that much time has passed: a function, or the name of the owner's
---method. Timers fire just before tasks resume, by due time and then age. One that is set during a
---tick fires in a later one.
---```lua
---sg.After(world, 1, function(owner) print(owner.Time) end)
---for _ = 1, 4 do world:Tick(0.5) end --> 1.0
---```
---@param owner sg.Component|sg.World
---@param seconds number
---@param what function|string
---@return sg.Timer
function sg.After(owner, seconds, what) end

---As `After`, once a period, which is at least a microsecond. It keeps its phase at any step, and
---fires twice in a tick if need be.
---```lua
---local count = 0
---sg.Every(world, 0.25, function() count = count + 1 end)
---world:Tick(1)
---print(count) --> 4
---```
---@param owner sg.Component|sg.World
---@param seconds number
---@param what function|string
---@return sg.Timer
function sg.Every(owner, seconds, what) end

---Makes an event. It belongs to no world.
---```lua
---print(sg.event()) --> event
---```
---@return sg.Event
function sg.event() end

---What `sg.Start` returns.
---```lua
---local task = sg.Start(world, function() sg.Sleep(1) return "loot" end)
---print(task.Done) --> false
---```
---@class sg.Task
---@field Done boolean Whether it has ended or been cancelled. Read only.
local Task = {}

---Ends it, and closes its coroutine. A task that cancels itself goes on to its next wait.
---```lua
---local task = sg.Start(world, function() sg.Sleep(1) return "loot" end)
---task:Cancel()
---print(task.Done) --> true
---```
function Task:Cancel() end

---In a task: waits until it is done, or returns at once if it is. Gives true and its results if it
---ran to its end, and false if it was cancelled or raised.
---```lua
---local task = sg.Start(world, function() sg.Sleep(1) return "loot" end)
---sg.Start(world, function() print(task:Await()) end)
---world:Tick(1) --> true loot
---```
---@return boolean finished
---@return any ...
function Task:Await() end

---What `sg.After` and `sg.Every` return.
---```lua
---local timer = sg.After(world, 1, function() end)
---print(timer.Done) --> false
---```
---@class sg.Timer
---@field Done boolean Whether it has ended or been cancelled. Read only.
local Timer = {}

---Ends it, so that it fires no more.
---```lua
---local timer = sg.After(world, 1, function() end)
---timer:Cancel()
---print(timer.Done) --> true
---```
function Timer:Cancel() end

---In a task: waits until it is done. Gives false if it was cancelled.
---```lua
---local timer = sg.After(world, 1, function() end)
---sg.Start(world, function() print(timer:Await()) end)
---world:Tick(1) --> true
---```
---@return boolean finished
function Timer:Await() end

---Something that happens, which tasks can wait for and owners can subscribe to.
---```lua
---local died = sg.event()
---died:Subscribe(world, function(_, name) print(name) end)
---died:Signal("Orc") --> Orc
---```
---@class sg.Event
local Event = {}

---Calls the subscribers with their owner and these values, oldest first, and wakes the tasks that
---await it. An error in a subscriber does not stop the others.
---```lua
---local hit = sg.event()
---hit:Subscribe(world, function(_, damage) print(damage) end)
---hit:Signal(5) --> 5
---```
---@param ... any
function Event:Signal(...) end

---In a task: waits for the next signal, and returns its values.
---```lua
---local opened = sg.event()
---sg.Start(world, function() print(opened:Await()) end)
---opened:Signal("gate")
---world:Tick() --> gate
---```
---@return any ...
function Event:Await() end

---Has each signal call `what`: a function, or the name of the owner's method.
---```lua
---local alarm, guard = sg.event(), sg.component:Extend("guard")
---function guard:OnBeginSimulation() alarm:Subscribe(self, "Wake") end
---function guard:Wake() print(self.Entity.Name) end
---e:AddComponents{ guard{} }
---alarm:Signal() --> Ship
---```
---@param owner sg.Component|sg.World
---@param what function|string
---@return sg.Subscription
function Event:Subscribe(owner, what) end

---What `Subscribe` returns.
---```lua
---local subscription = sg.event():Subscribe(world, print)
---print(subscription.Done) --> false
---```
---@class sg.Subscription
---@field Done boolean Whether it has ended or been cancelled. Read only.
local Subscription = {}

---Ends it, even in the middle of a signal.
---```lua
---local subscription = sg.event():Subscribe(world, print)
---subscription:Cancel()
---print(subscription.Done) --> true
---```
function Subscription:Cancel() end

---In a task: waits until it is cancelled, and so gives false.
---```lua
---local subscription = sg.event():Subscribe(world, print)
---sg.Start(world, function() print(subscription:Await()) end)
---subscription:Cancel()
---world:Tick() --> false
---```
---@return boolean finished
function Subscription:Await() end
