-- Writes docs/reference.md to standard output, from the definitions in lua/scenegraph/types.

local luacats = require("scenegraph.cli.luacats")

local INTRODUCTION = [[
# Reference

<!-- Written by `make docs` from lua/scenegraph/types. Edit those files, not this one. -->

Every name in the module. Your editor and the prompt's `help(x)` show the same text. A `?` marks
what may be left out or nil, and "about" a result that is rounded. Where there are several
signatures, you may use any. Each example starts afresh from this scene:

```lua
local sg = require "scenegraph"
local world = sg.world()
local e = world:Spawn{ Name = "Ship", Translation = { 10, 0, 0 } }
local child = world:Spawn{ Name = "Gun", Parent = e, Translation = { 0, 1, 0 } }
```]]

local blocks = { INTRODUCTION }

---@param block string
local function add(block)
  blocks[#blocks + 1] = block
end

---A field without an example of its own is a row of a table under its class.
---@param field sg.cli.Definition
local function add_row(field)
  local header = "| Field | Type | |\n|---|---|---|"
  if blocks[#blocks]:sub(1, #header) ~= header then
    add(header)
  end
  local name = field.owner.name == "sg" and luacats.title(field) or field.name
  blocks[#blocks] = string.format(
    "%s\n| `%s%s` | `%s` | %s |",
    blocks[#blocks],
    name,
    field.optional and "?" or "",
    field.type:gsub("|", "\\|"),
    field.description
  )
end

---@param definition sg.cli.Definition
local function add_section(definition)
  add("### " .. luacats.title(definition))
  if definition.members and not definition.parent then
    add(definition.description)
  else
    local declarations = table.concat(luacats.declarations(definition), "`\\\n`")
    add("`" .. declarations .. "`\\\n" .. definition.description)
  end
  local meanings = luacats.meanings(definition)
  if #meanings > 0 then
    add("- " .. table.concat(meanings, "\n- "))
  end
  if definition.example then
    add("```lua\n" .. definition.example .. "\n```")
  end
end

local topics = luacats.read().topics

local contents = {}
for index, topic in ipairs(topics) do
  local anchor = topic.title:lower():gsub("[^%w -]", ""):gsub(" ", "-")
  contents[index] = string.format("- [%s](#%s)", topic.title, anchor)
end
add(table.concat(contents, "\n"))

for _, topic in ipairs(topics) do
  add("## " .. topic.title)
  add(topic.description)
  for _, definition in ipairs(topic.definitions) do
    if definition.kind == "field" and not definition.example then
      add_row(definition)
    else
      add_section(definition)
    end
  end
end

print(table.concat(blocks, "\n\n"))
