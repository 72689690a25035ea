-- Routines, timers and signals in a saved game. Each test plays on in the original and in the
-- resumed copy, and compares what happens to the last bit.
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

local actor = sg.component:Extend("actor", { Log = {} })

function actor:Note(...)
  local words = table.pack(...)
  for place = 1, words.n do
    local word = words[place]
    words[place] = type(word) == "table" and word.Label or tostring(word)
  end
  local line = ("%a %s"):format(self.Entity.World.Time, table.concat(words, ","))
  self.Log[#self.Log + 1] = line
end

function actor.Wait(_, ...)
  return ...
end

function actor:Beat()
  self:Note("beat")
  return 0.07, "Beat"
end

function actor:Hear(...)
  self:Note(...)
  return self.Hit, "Hear"
end

describe("a resumed game", function()
  local world, own

  before_each(function()
    world, own = scoped(sg.world()), actor { Hit = sg.event() }
    world:Spawn { Name = "Actor", Components = { own } }
  end)

  local function resume()
    local files = {}
    local function write(path, bytes)
      files[path] = bytes
    end
    local function read(path)
      return files[path]
    end
    assert(world:Save("game.glb", { Resume = true, Write = write }))
    local copy = scoped(sg.world())
    assert(copy:Load("game.glb", { Resume = true, Classes = { actor }, Read = read }))
    return copy:Find("Actor"):GetComponent(actor)
  end

  -- Returns the log that both have, after `act` and two seconds.
  local function play_both(act)
    local logs = {}
    for place, component in ipairs { own, resume() } do
      if act then
        act(component)
      end
      for _ = 1, 120 do
        component.Entity.World:Tick()
      end
      logs[place] = table.concat(component.Log, "\n") .. "\n"
    end
    assert.equal(logs[1], logs[2])
    return (logs[1]:gsub("0x%S+ ", ""))
  end

  it("keeps a routine's overshoot", function()
    sg.StartRoutine(own, "Beat")
    world:Tick(0.1)
    assert.equal(31, select(2, play_both():gsub("beat", "")))
  end)

  it("keeps whatever a routine waits for, though no field holds it", function()
    local function waiting(wait, step)
      return sg.StartRoutine(own, "Wait", wait, step)
    end
    local cancelled, task = sg.After(own, 9, "Note"), sg.Start(world, math.max, 3, 4)
    waiting(own.Entity:Tween({ Scale = 2 }, 0.5), "Note")
    waiting(cancelled, "Note")
    waiting(task, "Note")
    waiting(waiting(waiting(1)), "Note")
    waiting(sg.After(own, 1.5, "Note", "timer"), "Note")
    cancelled:Cancel()
    assert.equal("false\ntrue,4\ntrue\ntrue\ntimer\ntrue\n", play_both())
  end)

  it("keeps a routine that waits for a younger one", function()
    local older = sg.StartRoutine(own, "Wait", 9)
    older:Go("Wait", sg.StartRoutine(own, "Wait", 0), "Note")
    assert.equal("true\n", play_both())
  end)

  it("keeps queued signals, and goes on listening", function()
    own.Bag = { Label = "bag" }
    sg.StartRoutine(own, "Wait", own.Hit, "Hear")
    own.Hit:Signal(1, nil, own.Bag)
    own.Hit:Signal()
    local log = play_both(function(component)
      component.Bag.Label = "same bag"
      component.Hit:Signal("later")
    end)
    assert.equal("1,nil,same bag\n\nlater\n", log)
  end)

  it("keeps a routine that has ended, which Go can start", function()
    own.Ended, own.Cancelled = sg.StartRoutine(own, "Wait"), sg.StartRoutine(own, "Beat")
    own.Cancelled:Cancel()
    local log = play_both(function(component)
      local ended, cancelled = component.Ended, component.Cancelled
      component:Note(ended.Step, ended:Await(), cancelled.Step, cancelled:Await())
      ended:Go("Wait", 1, "Note")
    end)
    assert.equal("beat\nWait,true,Beat,false\n\n", log)
  end)

  it("keeps a timer's arguments, and its pause", function()
    own.Bag = { Label = "bag" }
    own.Timer = sg.Every(own, 0.9, "Note", own.Bag, nil, false)
    world:Tick(1)
    own.Timer.Paused = true
    world:Tick(100)
    local log = play_both(function(component)
      component:Note(component.Timer.Paused, ("%.3f"):format(component.Timer.Remaining))
      component.Bag.Label = "same bag"
      component.Timer.Paused = false
    end)
    assert.equal("bag,nil,false\ntrue,0.800\n" .. ("same bag,nil,false\n"):rep(2), log)
  end)
end)
