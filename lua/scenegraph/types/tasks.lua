---@meta _
-- # Routines, tasks and timers
-- A routine runs a component's methods as steps, and can be saved and rewound. A task is a coroutine
-- that may wait, as `OnSimulate` does. Each routine, task, timer and subscription has an owner, a
-- simulating component, and is cancelled when that component's simulation ends. A world can own any
-- of them except a routine. `Clone` copies none. An error in one goes to `OnError`, as a hook's
-- does.

---@class sg
local sg = {}

---Starts a routine, and runs its first step at once. A step returns what to wait for, and the name
---of the next step. Without a name, the routine ends after the wait. A step can wait for seconds (0
---is the next tick), or for any of this library's objects that has
---`Await`. The next step gets what `Await` would return. Steps run at the same point of a tick as
---tasks, and a loop of timed steps does not drift.
---```lua
---local lamp = sg.component:Extend("lamp")
---function lamp:OnBeginSimulation() sg.StartRoutine(self, "Light", "red") end
---function lamp:Light(colour) print(colour) return 1, "Dim" end
---function lamp:Dim() print("dark") end
---e:AddComponents{ lamp{} } --> red
---world:Tick(1) --> dark
---```
---@param component sg.Component Its owner, whose methods are the steps.
---@param method string The name of the first step.
---@param ... any Arguments for that step.
---@return sg.Routine
function sg.StartRoutine(component, method, ...) end

---Starts a task, and runs it up to its first wait. A task resumes at most once a tick. Tasks resume
---in the order of their components' hooks, then oldest first; the world's own come last.
---```lua
---sg.Start(world, function(word) sg.Sleep(1) print(word) end, "boom")
---world:Tick(1) --> boom
---```
---@param owner sg.Component|sg.World The task is cancelled when this component stops simulating, or
---this world closes.
---@param fn function
---@param ... any Arguments for `fn`.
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
---@return integer place Which function ended first, from 1.
---@return any ... What that function returned.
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

---Makes one call, once that much of the world's time has passed. Timers fire just before tasks
---resume, earliest first, and oldest first if they tie. A timer that is set during a tick fires in
---a later tick.
---```lua
---sg.After(world, 1, function(owner, word) print(owner.Time, word) end, "boom")
---for _ = 1, 4 do world:Tick(0.5) end --> 1.0 boom
---```
---@param owner sg.Component|sg.World The timer is cancelled when this component stops simulating,
---or this world closes.
---@param seconds number
---@param what function|string A function, or the name of one of the owner's methods. It gets the
---owner first.
---@param ... any More arguments for `what`.
---@return sg.Timer
function sg.After(owner, seconds, what, ...) end

---As `After`, but repeats. It does not drift, and fires several times in one tick if need be.
---```lua
---local count = 0
---sg.Every(world, 0.25, function() count = count + 1 end)
---world:Tick(1)
---print(count) --> 4
---```
---@param owner sg.Component|sg.World The timer is cancelled when this component stops simulating,
---or this world closes.
---@param seconds number The time between calls: at least a microsecond.
---@param what function|string A function, or the name of one of the owner's methods. It gets the
---owner first.
---@param ... any More arguments for `what`.
---@return sg.Timer
function sg.Every(owner, seconds, what, ...) end

---Makes an event. It belongs to no world.
---```lua
---print(sg.event()) --> event
---```
---@return sg.Event
function sg.event() end

---What `sg.StartRoutine` returns.
---```lua
---local guard = sg.component:Extend("guard")
---function guard:Idle() return 5 end
---e:AddComponents{ guard{} }
---local routine = sg.StartRoutine(e:GetComponent(guard), "Idle")
---print(routine.Step, routine.Done) --> Idle false
---```
---@class sg.Routine
---@field Done boolean Whether it has ended or been cancelled. Read only.
---@field Step string The name of the last step that ran. Read only.
local Routine = {}

---Drops the wait, and runs that step now with those arguments. It does not cancel what was awaited.
---If the routine is done, this starts it again.
---```lua
---local guard = sg.component:Extend("guard")
---function guard:Idle() return 5 end
---e:AddComponents{ guard{} }
---local routine = sg.StartRoutine(e:GetComponent(guard), "Idle")
---function guard:Chase(name) print("after " .. name) end
---routine:Go("Chase", "Orc") --> after Orc
---```
---@param method string
---@param ... any
function Routine:Go(method, ...) end

---Ends it. It does not cancel what was awaited.
---```lua
---local guard = sg.component:Extend("guard")
---function guard:Idle() return 5 end
---e:AddComponents{ guard{} }
---local routine = sg.StartRoutine(e:GetComponent(guard), "Idle")
---routine:Cancel()
---print(routine.Done) --> true
---```
function Routine:Cancel() end

---In a task: waits until it is done. Gives false if it was cancelled or raised.
---```lua
---local guard = sg.component:Extend("guard")
---function guard:Idle() return 5 end
---e:AddComponents{ guard{} }
---local routine = sg.StartRoutine(e:GetComponent(guard), "Idle")
---sg.Start(world, function() print(routine:Await()) end)
---world:Tick(5) --> true
---```
---@return boolean finished
function Routine:Await() end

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
---timer.Paused = true
---world:Tick(5)
---print(timer.Done, timer.Remaining) --> false 1.0
---```
---@class sg.Timer
---@field Done boolean Whether it has ended or been cancelled. Read only.
---@field Remaining number The seconds until it next fires, or 0 if it is done. Read only.
---@field Paused boolean While this is true, its time stands still.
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

---A signal that tasks and routines can wait for, and that components and worlds can subscribe to.
---```lua
---local died = sg.event()
---died:Subscribe(world, function(_, name) print(name) end)
---died:Signal("Orc") --> Orc
---```
---@class sg.Event
local Event = {}

---Calls the subscribers with their owner and these values, oldest first, and wakes the tasks and
---routines that await it. An error in a subscriber does not stop the others.
---```lua
---local hit = sg.event()
---hit:Subscribe(world, function(_, damage) print(damage) end)
---hit:Signal(5) --> 5
---```
---@param ... any
function Event:Signal(...) end

---In a task: waits for the next signal, and returns its values. Signals that come before the task
---resumes are queued, and awaiting the event again returns the next at once. Any other wait
---discards them.
---```lua
---local opened = sg.event()
---sg.Start(world, function() print(opened:Await()) end)
---opened:Signal("gate")
---world:Tick() --> gate
---```
---@return any ...
function Event:Await() end

---Makes a call at each signal, until the subscription is cancelled.
---```lua
---local alarm, guard = sg.event(), sg.component:Extend("guard")
---function guard:OnBeginSimulation() alarm:Subscribe(self, "Wake") end
---function guard:Wake() print(self.Entity.Name) end
---e:AddComponents{ guard{} }
---alarm:Signal() --> Ship
---```
---@param owner sg.Component|sg.World The subscription is cancelled when this component stops
---simulating, or this world closes.
---@param what function|string A function, or the name of one of the owner's methods. It gets the
---owner, and then the signal's values.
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

---In a task: waits until the subscription is cancelled. It always gives false.
---```lua
---local subscription = sg.event():Subscribe(world, print)
---sg.Start(world, function() print(subscription:Await()) end)
---subscription:Cancel()
---world:Tick() --> false
---```
---@return boolean finished
function Subscription:Await() end
