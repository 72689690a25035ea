-- Classes by the names that files know them by.
--
-- A class that the script did not pass gets a stand-in: a class of that name with no methods, under
-- the same built-in class. Its instances are ordinary components, so they are cloned and saved.

local check = require "scenegraph.runtime.check"
local classes = require "scenegraph.runtime.classes"
local native = require "scenegraph.native"
local refusal = require "scenegraph.files.refusal"
local text = require "scenegraph.files.text"

local catalogue = {}

---Taken now, before a script can change the module.
---@type table<string, sg.Class>
local BUILT_IN = {}
for name, value in next, native.module do
  BUILT_IN[name] = classes.find(value)
end

---@type table<string, sg.Class>
local stand_ins = setmetatable({}, { __mode = "v" })

---@type table<sg.Class, true>
local is_stand_in = setmetatable({}, { __mode = "k" })

---@param name string
---@return sg.Class
function catalogue.built_in(name)
  return BUILT_IN[name]
end

---@param class sg.Class
---@return boolean
function catalogue.is_stand_in(class)
  return is_stand_in[class] == true
end

---The script's list, with the classes that those extend or require.
---@param list any
---@return table<string, sg.Class>
function catalogue.by_name(list)
  local by_name, pending = {}, check.list(nil, list == nil and {} or list, "Classes")
  for place, value in ipairs(pending) do
    local class = classes.check(nil, value, string.format("Classes[%d]", place))
    if (by_name[class.name] or class) ~= class then
      native.raise(nil, string.format("Classes has two classes named '%s'", class.name))
    end
    pending[place], by_name[class.name] = class, not class.built_in and class or nil
  end
  local seen = {}
  for _, class in ipairs(pending) do
    if not seen[class] and not class.built_in then
      seen[class], by_name[class.name] = true, by_name[class.name] or class
      pending[#pending + 1] = class.parent
      table.move(class.requires, 1, #class.requires, #pending + 1, pending)
    end
  end
  return by_name
end

---How a file names a class.
---@param class sg.Class
---@return table
function catalogue.entry(class)
  local base = class
  while not base.built_in do
    base = base.parent --[[@as sg.Class]]
  end
  return { class = text.encode(class.name), extends = base ~= class and base.name or nil }
end

---@param name string
---@param base sg.Class
---@return sg.Class
local function stand_in(name, base)
  local key = base.name .. " " .. name
  local class = stand_ins[key] or classes.check(nil, base.object:Extend(name), "class")
  stand_ins[key], is_stand_in[class] = class, true
  return class
end

---The class that `entry` names.
---@param known table<string, sg.Class>
---@param entry any
---@return sg.Class
function catalogue.find(known, entry)
  local name = text.decode(refusal.expect(entry, "table", "a class's entry").class, "class")
  local base = BUILT_IN[entry.extends == nil and name or entry.extends]
  if not base then
    refusal.throw("%q is not a built-in class", tostring(entry.extends or name))
  elseif entry.extends == nil then
    return base
  end
  return known[name] or stand_in(name, base)
end

---The entity's component that leaves no room for one of `class`.
---@param state sg.State
---@param entity sg.Entity
---@param class sg.Class
---@return sg.Record?
function catalogue.rival(state, entity, class)
  local node = state.nodes[entity]
  return node and node[class.family]
end

return catalogue
