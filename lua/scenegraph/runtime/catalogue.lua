-- Finding the script's classes by the names that a file has for them. A lineage lists those names,
-- from the built-in class that a class extends down to its own.
--
-- A class that the script did not pass gets a stand-in: a class of that name and ancestry, with no
-- members of its own. Its instances are ordinary components, so they are cloned and saved.

local check = require "scenegraph.runtime.check"
local classes = require "scenegraph.runtime.classes"
local native = require "scenegraph.native"

---Taken now, before a script can change the module.
---@type table<string, sg.Class>
local BUILT_IN = {}
for name, value in next, native.module do
  BUILT_IN[name] = classes.find(value)
end

---`false` stands for any number of ancestors that are not known.
---@alias sg.Lineage (string|false)[]

---The script's classes for one Load, by name. Those that it listed come first.
---@alias sg.Catalogue table<string, sg.Class[]>

---By their parent and their name.
---@type table<sg.Class, table<string, sg.Class>>
local stand_ins = setmetatable({}, { __mode = "k" })

---@param class sg.Class
---@return sg.Lineage
local function lineage_of(class)
  local names = { class.name }
  while not class.built_in do
    class = class.parent --[[@as sg.Class]]
    table.insert(names, 1, class.name)
  end
  return names
end

---Whether `longer` is `shorter` with some ancestors put in.
---@param shorter sg.Lineage
---@param longer sg.Lineage
---@return boolean
local function is_within(shorter, longer)
  local place = shorter[1] == "component" and 2 or 1
  for _, name in ipairs(longer) do
    place = name == shorter[place] and place + 1 or place
  end
  return place > #shorter
end

---@param a sg.Lineage
---@param b sg.Lineage
---@return boolean
local function are_same(a, b)
  return #a == #b and a[1] == b[1] and is_within(a, b)
end

---Takes the script's list, with the classes that those extend or require.
---@param list any
---@return sg.Catalogue
function native.callbacks.new_catalogue(list)
  local pending = check.list(nil, list == nil and {} or list, "Classes")
  local listed, by_name, seen = #pending, {}, {}
  for place = 1, listed do
    pending[place] = classes.check(nil, pending[place], string.format("Classes[%d]", place))
  end
  for place, class in ipairs(pending) do
    if not seen[class] and not class.built_in then
      local namesakes = by_name[class.name] or {}
      for _, other in ipairs(place <= listed and namesakes or {}) do
        if are_same(lineage_of(other), lineage_of(class)) then
          native.raise(nil, string.format("Classes has two classes named '%s'", class.name))
        end
      end
      seen[class], by_name[class.name], namesakes[#namesakes + 1] = true, namesakes, class
      pending[#pending + 1] = class.parent
      table.move(class.requires, 1, #class.requires, #pending + 1, pending)
    end
  end
  return by_name
end

---The script's class of that lineage, or else one that has gained or lost ancestors.
---@param catalogue sg.Catalogue
---@param lineage sg.Lineage
---@param exact boolean
---@param by_name boolean The file has no ancestors, so any class of that name will do.
---@return sg.Class?
local function find_known(catalogue, lineage, exact, by_name)
  local similar
  for _, class in ipairs(catalogue[lineage[#lineage]] or {}) do
    local own = lineage_of(class)
    if are_same(own, lineage) then
      return class
    elseif not similar and not exact then
      similar = (by_name or is_within(own, lineage) or is_within(lineage, own)) and class
    end
  end
  return similar or nil
end

---It recurses once for each ancestor that is missing.
---@param catalogue sg.Catalogue
---@param lineage sg.Lineage It is used up.
---@param exact boolean
---@param by_name boolean
---@return sg.Class
local function resolve(catalogue, lineage, exact, by_name)
  local class = #lineage == 1 and BUILT_IN[lineage[1]]
    or find_known(catalogue, lineage, exact, by_name)
  if class then
    return class
  end
  local name = table.remove(lineage)
  local parent = resolve(catalogue, lineage, true, false)
  local known = stand_ins[parent] or setmetatable({}, { __mode = "v" })
  class = known[name] or classes.new_stand_in(parent, name)
  stand_ins[parent], known[name] = known, class
  return class
end

---@param catalogue sg.Catalogue? Nil for a model that C loaded.
---@param names sg.Lineage
---@param exact boolean The file has another class of that name, so the ancestors must agree.
---@return table metatable Of the class's instances.
---@return boolean is_stand_in
function native.callbacks.find_class(catalogue, names, exact)
  if not BUILT_IN[names[1]] then
    native.raise(nil, string.format("%q is not a built-in class", names[1]))
  end
  local lineage = {}
  for _, name in ipairs(names) do
    lineage[#lineage + 1] = name or nil
  end
  local class = resolve(catalogue or {}, lineage, exact, #lineage < #names)
  return class.metatable, class.stand_in == true
end
