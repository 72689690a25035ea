-- Classes by the names that files know them by: their own, and those of their ancestors.
--
-- A class that the script did not pass gets a stand-in: a class of that name with no members of its
-- own, under the same ancestors. Its instances are ordinary components, so they are cloned and saved.

local check = require "scenegraph.runtime.check"
local native = require "scenegraph.native"
local refusal = require "scenegraph.files.refusal"
local stored = require "scenegraph.runtime.stored"
local text = require "scenegraph.files.text"

local catalogue = {}

---Taken now, before a script can change the module.
---@type table<string, sg.ComponentClass>
local BUILT_IN = {}
for name, value in next, native.module do
  BUILT_IN[name] = stored.facts(value) and value or nil
end

---By their parent's address and their name. A stand-in keeps its parent alive.
---@type table<string, sg.ComponentClass>
local stand_ins = setmetatable({}, { __mode = "v" })

---@param name string
---@return sg.ComponentClass
function catalogue.built_in(name)
  return BUILT_IN[name]
end

---@param class sg.ComponentClass
---@return sg.ClassFacts
function catalogue.facts(class)
  return stored.facts(class) --[[@as sg.ClassFacts]]
end

---@param class sg.ComponentClass?
---@param ancestor sg.ComponentClass
---@return boolean
function catalogue.is_a(class, ancestor)
  while class and class ~= ancestor do
    class = catalogue.facts(class).parent
  end
  return class ~= nil
end

---The script's list, with the classes that those extend or require.
---@param list any
---@return table<string, sg.ComponentClass>
function catalogue.by_name(list)
  local by_name, pending = {}, check.list(nil, list == nil and {} or list, "Classes")
  for place, class in ipairs(pending) do
    local facts = stored.facts(class)
    if not facts then
      native.raise_type(nil, class, string.format("Classes[%d]", place), "a component class")
    elseif (by_name[facts.name] or class) ~= class then
      native.raise(nil, string.format("Classes has two classes named '%s'", facts.name))
    else
      by_name[facts.name] = not facts.built_in and class or nil
    end
  end
  local seen = {}
  for _, class in ipairs(pending) do
    local facts = catalogue.facts(class)
    if not seen[class] and not facts.built_in then
      seen[class], by_name[facts.name] = true, by_name[facts.name] or class
      pending[#pending + 1] = facts.parent
      table.move(facts.requires, 1, #facts.requires, #pending + 1, pending)
    end
  end
  return by_name
end

---How a file names a class.
---@param class sg.ComponentClass
---@return table
function catalogue.entry(class)
  local own = catalogue.facts(class)
  local base = own
  while not base.built_in do
    base = catalogue.facts(base.parent)
  end
  return { class = text.encode(own.name), extends = base ~= own and base.name or nil }
end

---The class that `entry` names.
---@param known table<string, sg.ComponentClass>
---@param entry any
---@return sg.ComponentClass
function catalogue.find(known, entry)
  local name = text.decode(refusal.expect(entry, "table", "a class's entry").class, "class")
  local base = BUILT_IN[entry.extends == nil and name or entry.extends]
  if not base then
    refusal.throw("%q is not a built-in class", tostring(entry.extends or name))
  elseif entry.extends == nil or known[name] then
    return entry.extends == nil and base or known[name]
  end
  local key = entry.extends .. " " .. name
  local class = stand_ins[key] or stored.new_stand_in(base, name)
  stand_ins[key] = class
  return class
end

return catalogue
