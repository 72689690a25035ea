-- Components that write down their hooks, as "hook:EntityName".
local sg = require "scenegraph"

local probe = {}

probe.LIFECYCLE = {
  added = "OnAddedToScene",
  begin = "OnBeginSimulation",
  simulate = "OnSimulate",
  ["end"] = "OnEndSimulation",
  removing = "OnRemovingFromScene",
}

-- A class, and a function that gives the log as one string and empties it. After logging, an
-- instance calls its own field of the hook's short name: `class{ begin = function(self) ... end }`.
function probe.new(name)
  local class, log = sg.component:Extend(name or "probe"), {}
  for short, hook in pairs(probe.LIFECYCLE) do
    class[hook] = function(self)
      log[#log + 1] = short .. ":" .. self.Entity.Name
      if self[short] then
        self[short](self)
      end
    end
  end
  return class,
    function()
      local text = table.concat(log, " ")
      log = {}
      return text
    end
end

-- The names of entities, or of the entities of components, as one string.
function probe.names(list)
  local names = {}
  for place, item in ipairs(list) do
    names[place] = (type(item) == "table" and item.Entity or item).Name
  end
  return table.concat(names, " ")
end

return probe
