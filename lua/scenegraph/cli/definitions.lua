-- What the prompt's `help` and completion know of the library, from its LuaCATS definitions.

local entities = require "scenegraph.cli.entities"
local luacats = require "scenegraph.cli.luacats"
local sg = require "scenegraph"

local definitions = {}

local WIDTH = 80

local OVERVIEW = [[
help(x) explains a name, a function or an object:

  help "LookAt"    help "Entity"    help(sg.Lerp)    help(world)

In the examples, e is an entity named Ship at (10, 0, 0), and child is its Gun,
one unit above it.]]

local cached ---@type sg.cli.Definitions?

---@return sg.cli.Definitions
local function api()
  cached = cached or luacats.read()
  return cached
end

---@param type_name string Such as "entity_origin".
---@return string
local function class_name_of(type_name)
  return "sg." .. ("_" .. type_name):gsub("[_ ](%a)", string.upper)
end

---Whether a class or a component is the built-in class of that name, and not a program's namesake.
---@param value table
---@param name string
---@return boolean
local function is_built_in(value, name)
  local class = rawget(sg, name)
  local made, instance = pcall(class, {})
  return rawequal(value, class)
    or made and debug.getmetatable(value) == debug.getmetatable(instance)
end

---The class that describes one of the library's objects.
---@param value any
---@return sg.cli.Definition?
function definitions.class_of(value)
  local types = api().types
  if rawequal(value, sg) then
    return types.sg
  elseif rawequal(value, sg.entity_origin) then
    return types["sg.EntityOriginClass"]
  end
  local class_name = entities.class_name(value)
  if class_name then
    for _, member in ipairs(types.sg.members) do
      if member.name == class_name and member.type and types[member.type].members then
        return types[is_built_in(value, class_name) and member.type or "sg.Component"]
      end
    end
    return types["sg.Component"]
  end
  local name = getmetatable(value)
  if type(name) == "string" then
    return types[class_name_of(name)]
  end
end

---A class's named members with those that it inherits, sorted.
---@param class sg.cli.Definition?
---@return sg.cli.Definition[]
local function members_of(class)
  local members, seen = {}, {}
  while class do
    for _, member in ipairs(class.members) do
      if not seen[member.name] and not member.name:find("^%[") then
        seen[member.name] = true
        members[#members + 1] = member
      end
    end
    class = api().types[class.parent]
  end
  table.sort(members, function(a, b)
    return a.name < b.name
  end)
  return members
end

definitions.members_of = members_of

---The members of one of the library's objects, sorted. Any other value has none.
---@param value any
---@return sg.cli.Definition[]
function definitions.members(value)
  return members_of(definitions.class_of(value))
end

---The members of each of the library's userdata types, by the name of its class. Many have no
---constructor, so this looks where the module keeps their metatables.
---@return table<string, table>
function definitions.userdata_members()
  local found = {}
  for _, metatable in pairs(debug.getregistry()) do
    local members = type(metatable) == "table" and rawget(metatable, "members")
    if type(members) == "table" and next(members) and rawget(metatable, "__name") then
      found[class_name_of(metatable.__name)] = members
    end
  end
  return found
end

---Several types may share one function, as they do `Cancel`.
---@param wanted function
---@return sg.cli.Definition[]
local function find_function(wanted)
  local holders = {}
  for name, members in pairs(definitions.userdata_members()) do
    holders[members] = api().types[name]
  end
  for _, value in pairs(sg) do
    holders[value] = type(value) == "table" and definitions.class_of(value) or nil
  end
  holders[sg] = api().types.sg
  local found, seen = {}, {}
  for holder, class in pairs(holders) do
    for _, member in ipairs(members_of(class)) do
      if member.signatures and not seen[member] and holder[member.name] == wanted then
        found[#found + 1], seen[member] = member, true
      end
    end
  end
  table.sort(found, function(a, b)
    return luacats.title(a) < luacats.title(b)
  end)
  return found
end

---Finds "LookAt", "Entity:LookAt", "entity.lookat", "sg.Entity" and the like. Case is ignored only
---if nothing matches exactly. A type comes with the calls of its name, but not the fields: "Tween"
---finds `Entity:Tween` too, and "Entity" does not find `Component.Entity`.
---@param query string
---@return sg.cli.Definition[]
local function find_name(query)
  local wanted = query:gsub(":", "."):gsub("^sg%.", "")
  local exact, loose = {}, {}
  for _, topic in ipairs(api().topics) do
    for _, definition in ipairs(topic.definitions) do
      local title = luacats.title(definition):gsub(":", "."):gsub("^sg%.", "")
      if title == wanted or definition.name == wanted then
        local is_hidden = definition.kind == "field" and api().types["sg." .. wanted]
        exact[#exact + 1] = not is_hidden and definition or nil
      elseif title:lower() == wanted:lower() or definition.name:lower() == wanted:lower() then
        loose[#loose + 1] = definition
      end
    end
  end
  return #exact > 0 and exact or loose
end

---@param query string
---@return string
local function no_help_for(query)
  local similar = {}
  for _, topic in ipairs(api().topics) do
    for _, definition in ipairs(topic.definitions) do
      if #similar < 8 and definition.name:lower():find(query:lower(), 1, true) then
        similar[#similar + 1] = luacats.title(definition)
      end
    end
  end
  local hint = #similar > 0 and "; try " .. table.concat(similar, ", ") or ""
  return string.format("no help for %q%s", query, hint)
end

---@param text string
---@param hanging string? Indents the lines after the first further.
---@return string
local function wrap(text, hanging)
  local lines = { " " }
  for word in text:gmatch("%S+") do
    if #lines[#lines] + 1 + #word > WIDTH then
      lines[#lines + 1] = " " .. (hanging or "")
    end
    lines[#lines] = lines[#lines] .. " " .. word
  end
  return table.concat(lines, "\n")
end

---What each argument of a call means, or each key of a table of options.
---@param definition sg.cli.Definition
---@return string[]
local function meanings_of(definition)
  if definition.kind ~= "table" then
    return luacats.meanings(definition)
  end
  local lines = {}
  for index, key in ipairs(members_of(definition)) do
    lines[index] = ("`%s` (%s): %s"):format(key.name, key.type, key.description)
  end
  return lines
end

---@param definition sg.cli.Definition
---@return string
local function explain(definition)
  local lines = luacats.declarations(definition)
  lines[#lines + 1] = wrap(definition.description)
  for index, meaning in ipairs(meanings_of(definition)) do
    lines[#lines + 1] = (index == 1 and "\n" or "") .. wrap(meaning, "  ")
  end
  local example = definition.example or definition.owner and definition.owner.example
  if example then
    lines[#lines + 1] = "\n    " .. example:gsub("\n", "\n    ")
  end
  if definition.kind == "class" and definition.members[1] then
    local names = {}
    for index, member in ipairs(members_of(definition)) do
      names[index] = member.name
    end
    lines[#lines + 1] = "\n" .. wrap("Members: " .. table.concat(names, ", "))
  end
  return table.concat(lines, "\n")
end

---@return string
local function overview()
  local names = {}
  for name, definition in pairs(api().types) do
    if definition.kind == "class" then
      names[#names + 1] = name:gsub("^sg%.", "")
    end
  end
  table.sort(names)
  return OVERVIEW .. "\n\nTypes:\n" .. wrap(table.concat(names, ", "))
end

---The signature, description and example of a name, a function or an object.
---@param subject any Nil gives the overview.
---@return string? text
---@return string? message
function definitions.help(subject)
  if subject == nil then
    return overview()
  end
  local found
  if type(subject) == "string" then
    found = find_name(subject)
  elseif type(subject) == "function" then
    found = find_function(subject)
  else
    found = { definitions.class_of(subject) }
  end
  if #found == 0 then
    return nil,
      type(subject) == "string" and no_help_for(subject) or string.format(
        "no help for this %s: it is not part of scenegraph",
        type(subject)
      )
  end
  local texts = {}
  for index, definition in ipairs(found) do
    texts[index] = explain(definition)
  end
  -- A built-in component's fields are described under its class.
  local class = found[1].owner == api().types.sg and api().types[found[1].type]
  texts[#texts + 1] = class and explain(class) or nil
  return table.concat(texts, "\n\n")
end

return definitions
