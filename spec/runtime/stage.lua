-- What the specs of routines, timers and signals share: a world, a class, and a log.
local scoped = require "spec.support.scoped"
local sg = require "scenegraph"

return function()
  local stage, log = { world = scoped(sg.world { FixedStep = 1 }) }, {}

  function stage.note(...)
    local words = { ... }
    for place = 1, select("#", ...) do
      words[place] = tostring(words[place])
    end
    log[#log + 1] = table.concat(words, ",")
  end

  -- Runs that many ticks, and returns what has been noted since the last call.
  function stage.play(ticks, dt)
    for _ = 1, ticks do
      stage.world:Tick(dt)
    end
    local text = table.concat(log, " ")
    log = {}
    return text
  end

  stage.actor = sg.component:Extend("actor")

  function stage.actor.Note(_, ...)
    stage.note(...)
  end

  -- A step that returns its arguments.
  function stage.actor.Wait(_, ...)
    return ...
  end

  function stage.spawn(class)
    local component = (class or stage.actor) {}
    stage.world:Spawn { Name = "Actor", Components = { component } }
    return component
  end

  return stage
end
