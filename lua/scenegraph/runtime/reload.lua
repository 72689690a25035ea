-- `sg.Reload`: while its function runs, `Extend` redefines classes in place, and every change to a
-- class is noted so that it can be undone.

local classes = require "scenegraph.runtime.classes"
local native = require "scenegraph.native"

---@class sg.ClassAsItWas
---@field class sg.Class
---@field own table
---@field requires sg.Class[]
---@field transient table<string, true>

local class_changes = 0

---For `scenegraph view --watch`, which must know whether a module has any classes.
---@return integer
function native.inspect.class_changes()
  return class_changes
end

---@param was sg.ClassAsItWas
local function put_back(was)
  local changes = {}
  for key in next, was.class.own do
    changes[key] = classes.REMOVED
  end
  for key, value in next, was.own do
    changes[key] = value
  end
  classes.set_transient(was.class, was.transient)
  classes.change(was.class, changes, was.requires)
end

---@param fn function
---@return true? done
---@return string? message
function native.module.Reload(fn)
  if not native.is_callable(fn) then
    native.raise_type(nil, fn, "fn", "a function")
  end
  local outer, noted, changed, made = classes.reloader, {}, {}, {}
  local reloader = {}
  function reloader.note(class)
    class_changes = class_changes + 1
    if outer then
      outer.note(class)
    end
    if not noted[class] then
      local own = {}
      for key, value in next, class.own do
        own[key] = value
      end
      changed[#changed + 1] =
        { class = class, own = own, requires = class.requires, transient = class.own_transient }
      noted[class] = true
    end
  end
  function reloader.note_new(class)
    if outer then
      outer.note_new(class)
    end
    made[#made + 1] = class
  end

  classes.reloader = reloader
  local done, raised = native.pcall(fn)
  classes.reloader = outer
  if done then
    return true
  end
  for place = #changed, 1, -1 do
    pcall(put_back, changed[place]) -- an instance's fields may be at odds with it by now
  end
  for _, class in ipairs(made) do
    class.parent.newest[class.name] = nil
  end
  local shown, message = pcall(tostring, raised)
  return nil, shown and message or "an error that cannot be shown"
end
