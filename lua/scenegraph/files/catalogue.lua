-- Classes by the names that files know them by: their own, and those of their ancestors.
--
-- A class that the script did not pass gets a stand-in: a class of that name and ancestry, with no
-- members of its own. Its instances are ordinary components, so they are cloned and saved.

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

local MOST_ANCESTORS = 100

---The script's classes for one file.
---@class sg.Catalogue
---@field by_name table<string, sg.ComponentClass[]> Those that it listed come first.
---@field found table<string, sg.ComponentClass> By the signature that the file gave.
---@field missing table<string, true> The names that got a stand-in.

---@type table<sg.ComponentClass, table<string, sg.ComponentClass>>
local stand_ins = setmetatable({}, { __mode = "k" })

---@type table<sg.ComponentClass, sg.ClassFacts>
local recent_facts = setmetatable({}, { __mode = "kv" })

---@param name string
---@return sg.ComponentClass
function catalogue.built_in(name)
  return BUILT_IN[name]
end

---Its `requires` may be out of date.
---@param class sg.ComponentClass
---@return sg.ClassFacts
function catalogue.facts(class)
  local facts = recent_facts[class] or stored.facts(class) --[[@as sg.ClassFacts]]
  recent_facts[class] = facts
  return facts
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

---The names from the built-in class that it extends down to its own.
---@param class sg.ComponentClass
---@return string[]
local function lineage_of(class)
  local facts = catalogue.facts(class)
  local names = { facts.name }
  while not facts.built_in do
    facts = catalogue.facts(facts.parent)
    table.insert(names, 1, facts.name)
  end
  return names
end

---@param lineage string[]
---@param last integer
---@return string
local function sign(lineage, last)
  local parts = {}
  for place = 1, last do
    parts[place] = #lineage[place] .. ":" .. lineage[place]
  end
  return (table.concat(parts))
end

---Two classes that have the same cannot be told apart in a file.
---@param class sg.ComponentClass
---@return string
function catalogue.signature(class)
  local lineage = lineage_of(class)
  return (sign(lineage, #lineage))
end

---Takes the script's list, with the classes that those extend or require.
---@param list any
---@return sg.Catalogue
function catalogue.new(list)
  local pending, listed = check.list(nil, list == nil and {} or list, "Classes"), {}
  for place, class in ipairs(pending) do
    if not stored.facts(class) then
      native.raise_type(nil, class, string.format("Classes[%d]", place), "a component class")
    end
    local signature = catalogue.signature(class)
    if (listed[signature] or class) ~= class then
      local name = catalogue.facts(class).name
      native.raise(nil, string.format("Classes has two classes named '%s'", name))
    end
    listed[signature] = class
  end
  local by_name, seen = {}, {}
  for _, class in ipairs(pending) do
    local facts = stored.facts(class) --[[@as sg.ClassFacts]]
    if not seen[class] and not facts.built_in then
      seen[class], by_name[facts.name] = true, by_name[facts.name] or {}
      table.insert(by_name[facts.name], class)
      pending[#pending + 1] = facts.parent
      table.move(facts.requires, 1, #facts.requires, #pending + 1, pending)
    end
  end
  return { by_name = by_name, found = {}, missing = {} }
end

---How a file names a class.
---@param class sg.ComponentClass
---@return table
function catalogue.entry(class)
  local lineage, ancestors = lineage_of(class), {}
  for place = 2, #lineage - 1 do
    ancestors[place - 1] = text.encode(lineage[place])
  end
  return {
    class = text.encode(lineage[#lineage]),
    extends = lineage[2] and lineage[1],
    ancestors = ancestors[1] and ancestors,
  }
end

---Whether `longer` is `shorter` with some ancestors put in.
---@param shorter string[]
---@param longer string[]
---@return boolean
local function is_within(shorter, longer)
  local place = shorter[1] == "component" and 2 or 1
  for _, name in ipairs(longer) do
    place = name == shorter[place] and place + 1 or place
  end
  return place > #shorter
end

---The script's class of that name and ancestry, or else one that has gained or lost ancestors.
---@param self sg.Catalogue
---@param lineage string[]
---@param match sg.Match
---@return sg.ComponentClass?
local function find_known(self, lineage, match)
  local signature, similar = sign(lineage, #lineage), nil
  for _, class in ipairs(self.by_name[lineage[#lineage]] or {}) do
    local own = lineage_of(class)
    if sign(own, #own) == signature then
      return class
    elseif not similar and match ~= "exact" then
      similar = (match == "name" or is_within(own, lineage) or is_within(lineage, own)) and class
    end
  end
  return similar or nil
end

---@param parent sg.ComponentClass
---@param name string
---@return sg.ComponentClass
local function stand_in(parent, name)
  local by_name = stand_ins[parent] or setmetatable({}, { __mode = "v" })
  local class = by_name[name] or stored.new_stand_in(parent, name)
  stand_ins[parent], by_name[name] = by_name, class
  return class
end

---How much of a class's ancestry must agree with the file's.
---@alias sg.Match "exact"|"similar"|"name"

---It recurses once for each ancestor that is missing.
---@param self sg.Catalogue
---@param lineage string[] Is used up.
---@param match sg.Match
---@return sg.ComponentClass
local function resolve(self, lineage, match)
  local class = #lineage == 1 and BUILT_IN[lineage[1]] or find_known(self, lineage, match)
  if class then
    return class
  end
  local name = table.remove(lineage)
  return (stand_in(resolve(self, lineage, "exact"), name))
end

---The class that `entry` names.
---@param self sg.Catalogue
---@param entry any
---@param version integer The file's. The first has no ancestors.
---@return sg.ComponentClass
function catalogue.find(self, entry, version)
  local name = text.decode(refusal.expect(entry, "table", "a class's entry").class, "class")
  local lineage = { entry.extends == nil and name or entry.extends }
  if not BUILT_IN[lineage[1]] then
    refusal.throw("%q is not a built-in class", tostring(lineage[1]))
  elseif entry.extends == nil then
    return BUILT_IN[name]
  end
  for place, ancestor in ipairs(refusal.expect(entry.ancestors or {}, "table", "ancestors")) do
    if place > MOST_ANCESTORS then
      refusal.throw("ancestors are past the limit of %d", MOST_ANCESTORS)
    end
    lineage[place + 1] = text.decode(ancestor, "an ancestor")
  end
  lineage[#lineage + 1] = name
  local match = entry.namesake and "exact" or version == 1 and "name" or "similar"
  local key = match .. sign(lineage, #lineage)
  if not self.found[key] then
    self.found[key] = resolve(self, lineage, match)
    self.missing[name] = self.missing[name] or catalogue.facts(self.found[key]).stand_in or nil
  end
  return self.found[key]
end

return catalogue
