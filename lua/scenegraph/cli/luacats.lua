-- Reads the LuaCATS files in scenegraph/types, the one source of `help` and of the reference.
-- It knows only the annotations that those files use, and raises on a line it cannot place.

---@class sg.cli.Definition
---@field kind "class"|"table"|"alias"|"field"|"method"|"function" A table is an `(exact)` class.
---@field name string
---@field description string
---@field example? string
---@field owner? sg.cli.Definition The class of a member.
---@field parent? string The class that a class extends.
---@field members? sg.cli.Definition[]
---@field type? string Of a field or an alias.
---@field optional? boolean
---@field signatures? string[] Such as "(a: number) -> number", one for each way to call it.
---@field arguments? sg.cli.Term[] Those of the first signature.
---@field results? sg.cli.Term[]

---An argument or a result.
---@class sg.cli.Term
---@field name? string A result need not have one.
---@field type string
---@field optional? boolean
---@field description string May be empty.

---@class sg.cli.Topic
---@field title string
---@field description string
---@field definitions sg.cli.Definition[]

---@class sg.cli.Definitions
---@field topics sg.cli.Topic[]
---@field types table<string, sg.cli.Definition> Classes, tables and aliases.

local luacats = {}

luacats.TOPICS = {
  "module",
  "worlds",
  "entities",
  "poses",
  "origins",
  "motion",
  "groups",
  "rendering",
  "components",
  "builtins",
  "ticks",
  "tasks",
  "tweens",
  "queries",
  "space",
  "characters",
  "navigation",
  "cameras",
  "meshes",
  "animation",
  "files",
  "snapshots",
  "watchers",
  "vectors",
  "rotations",
  "matrices",
}

---Splits "type and some words" after the type, which has blanks only in brackets or after a colon.
---@param text string
---@return string type
---@return string rest
local function split_type(text)
  local function hide(part)
    return string.rep("_", #part)
  end
  local blank = text:gsub("%b()", hide):gsub("%b{}", hide):gsub("%b<>", hide):find("[^:] ")
  return text:sub(1, blank), blank and text:sub(blank + 2) or ""
end

---The comment lines seen since the last definition.
---@class sg.cli.Comment
---@field words string[]
---@field example? string[]
---@field in_example? boolean
---@field arguments sg.cli.Term[]
---@field results sg.cli.Term[]
---@field last_term? sg.cli.Term A plain line after its tag continues its description.
---@field overloads string[]

---@return sg.cli.Comment
local function new_comment()
  return { words = {}, arguments = {}, results = {}, overloads = {} }
end

---@param terms sg.cli.Term[]
---@return string
local function declare(terms)
  local parts = {}
  for index, term in ipairs(terms) do
    parts[index] = (term.name and term.name .. (term.optional and "?: " or ": ") or "") .. term.type
  end
  return table.concat(parts, ", ")
end

---@param comment sg.cli.Comment
---@return string[]
local function signatures_of(comment)
  local results = #comment.results > 0 and " -> " .. declare(comment.results) or ""
  local first = "(" .. declare(comment.arguments) .. ")" .. results
  return table.move(comment.overloads, 1, #comment.overloads, 2, { first })
end

---@param path string
---@param types table<string, sg.cli.Definition> Gains this file's types and their members.
---@return sg.cli.Topic
local function read_topic(path, types)
  local topic = { title = "", description = "", definitions = {} }
  local comment = new_comment()
  local class ---@type sg.cli.Definition

  ---@return sg.cli.Definition
  local function define(kind, name, owner)
    local definition = {
      kind = kind,
      name = name,
      owner = owner,
      description = table.concat(comment.words, " "),
      example = comment.example and table.concat(comment.example, "\n"),
    }
    table.insert(topic.definitions, definition)
    if owner then
      table.insert(owner.members, definition)
    end
    comment = new_comment()
    return definition
  end

  local tags = {}

  function tags.class(text)
    local declaration, exact = text:gsub("^%(partial%) ", ""):gsub("^%(exact%) ", "")
    local name, parent = declaration:match("^([%w.]+):? ?(.*)$")
    if not types[name] then
      types[name] = define(exact > 0 and "table" or "class", name)
      types[name].parent = parent ~= "" and parent or nil
      types[name].members = {}
    end
    class = types[name]
  end

  function tags.alias(text)
    local name, type = text:match("^(%S+) (.*)$")
    types[name] = define("alias", name)
    types[name].type = type
  end

  function tags.field(text)
    local name, optional, rest = text:match("^([^%s?]+)(%??) (.*)$")
    local type, description = split_type(rest)
    comment.words[#comment.words + 1] = description ~= "" and description or nil
    local field = define("field", name, class)
    field.type, field.optional = type, optional ~= ""
  end

  function tags.param(text)
    local name, optional, rest = text:match("^([^%s?]+)(%??) (.*)$")
    local type, description = split_type(rest)
    comment.last_term =
      { name = name, type = type, optional = optional ~= "", description = description }
    table.insert(comment.arguments, comment.last_term)
  end

  tags["return"] = function(text)
    local type, rest = split_type(text)
    local name, description = rest:match("^(%S+) ?(.*)$")
    comment.last_term =
      { name = name, type = type:match("^%((.*)%)$") or type, description = description or "" }
    table.insert(comment.results, comment.last_term)
  end

  function tags.overload(text)
    local signature = text:gsub("^fun", ""):gsub("^%(self: [%w.]+,? ?", "(")
    table.insert(comment.overloads, (signature:gsub("^(%b()): ", "%1 -> ")))
  end

  ---@param line string
  local function read_line(line)
    local tag, text = line:match("^%-%-%-@(%a+) ?(.*)$")
    local separator, name = line:match("^function %w+([.:])(%w+)")
    if tag then
      if tags[tag] then
        tags[tag](text)
      end
    elseif line:find("^%-%-%-```") then
      comment.in_example = not comment.in_example
      comment.example = comment.example or {}
    elseif line:find("^%-%-%-") and comment.last_term then
      comment.last_term.description = comment.last_term.description .. " " .. line:sub(4)
    elseif line:find("^%-%-%-") then
      table.insert(comment.in_example and comment.example or comment.words, line:sub(4))
    elseif line:find("^%-%- # ") then
      topic.title = line:sub(6)
    elseif line:find("^%-%- ") then
      topic.description = topic.description
        .. (topic.description == "" and "" or " ")
        .. line:sub(4)
    elseif name then
      local signatures, arguments, results =
        signatures_of(comment), comment.arguments, comment.results
      local call = define(separator == ":" and "method" or "function", name, class)
      call.signatures, call.arguments, call.results = signatures, arguments, results
    elseif line == "" or line:find("^local %w+ = {}$") or line == "return sg" then
      comment = new_comment()
    else
      error(string.format("%s: cannot read the line '%s'", path, line))
    end
  end

  for line in io.lines(path) do
    read_line((line:gsub("\r$", "")))
  end
  return topic
end

---Reads the definitions that are installed beside this file.
---@return sg.cli.Definitions
function luacats.read()
  local definitions = { topics = {}, types = {} }
  for index, name in ipairs(luacats.TOPICS) do
    local path = assert(package.searchpath("scenegraph.types." .. name, package.path))
    definitions.topics[index] = read_topic(path, definitions.types)
  end
  return definitions
end

---A definition's name as the manual writes it: "Entity:LookAt", "World.Time", "sg.Lerp".
---@param definition sg.cli.Definition
---@return string
function luacats.title(definition)
  local owner = definition.owner
  if not owner then
    return definition.name
  end
  local separator = definition.kind == "method" and ":" or definition.name:find("^%[") and "" or "."
  return owner.name:gsub("^sg%.", "") .. separator .. definition.name
end

---The lines that declare a definition, one for each way to call it.
---@param definition sg.cli.Definition
---@return string[]
function luacats.declarations(definition)
  local title, lines = luacats.title(definition), {}
  for index, signature in ipairs(definition.signatures or {}) do
    lines[index] = title .. signature
  end
  if definition.kind == "alias" then
    lines[1] = title .. " = " .. definition.type
  elseif definition.kind == "field" then
    lines[1] = title .. (definition.optional and "?: " or ": ") .. definition.type
  elseif definition.members then
    lines[1] = definition.parent and title .. ": " .. definition.parent or title
  end
  return lines
end

---What a call's arguments and results mean: a line for each that has a description.
---@param definition sg.cli.Definition
---@return string[]
function luacats.meanings(definition)
  local lines = {}
  local function add(format, terms)
    for _, term in ipairs(terms or {}) do
      if term.description ~= "" then
        lines[#lines + 1] = format:format(term.name, term.description)
      end
    end
  end
  add("`%s`: %s", definition.arguments)
  add("Returns `%s`: %s", definition.results)
  return lines
end

return luacats
