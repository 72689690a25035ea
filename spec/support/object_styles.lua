-- Small imitations of how three popular libraries lay out classes and objects. Each function makes
-- a class with a subclass, registers both as a program would, and returns the subclass's
-- constructor. An object has `Gold`, and the inherited method `Add`.
local sg = require("scenegraph")

local styles = {}

local function add(self, amount)
  self.Gold = self.Gold + amount
  return self.Gold
end

-- An object's metatable is a table inside its class, and its field `class` holds the class.
function styles.middleclass(name)
  local function new_class(super)
    local methods = { Add = super and super.__instanceDict.Add }
    methods.__index = methods
    local class = { super = super, static = {}, __instanceDict = methods }
    class.subclasses = setmetatable({}, { __mode = "k" })
    return setmetatable(class, { __index = class.static, __newindex = methods })
  end
  local base = new_class()
  base.Add = add
  local class = sg.Register(name, new_class(base))
  sg.Register(name .. " objects", class.__instanceDict)
  return function(gold)
    return setmetatable({ class = class, Gold = gold }, class.__instanceDict)
  end
end

-- A class is the metatable of its objects, and of its subclasses.
function styles.classic(name)
  local base = sg.Register(name .. " base", { Add = add })
  base.__index = base
  local class = sg.Register(name, setmetatable({ super = base }, base))
  class.__index = class
  return function(gold)
    return setmetatable({ Gold = gold }, class)
  end
end

-- A class is the metatable of its objects, has copies of what it inherits, and can be called.
function styles.hump(name)
  local class = { Add = add }
  class.__index = class
  return sg.Register(
    name,
    setmetatable(class, {
      __call = function(_, gold)
        return setmetatable({ Gold = gold }, class)
      end,
    })
  )
end

return styles
