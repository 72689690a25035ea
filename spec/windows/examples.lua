-- Runs the examples of one page in the working folder, where there is no busted.

-- The manual is written for Lua 5.4, and LuaJIT has this function under another name.
table.unpack = table.unpack or unpack -- luacheck: ignore 113 122

local checker = require("spec.manual.checker")
local luacats = require("scenegraph.cli.luacats")

local root, page = ...
local file = assert(io.open(root .. "/" .. page))
local text = file:read("*a")
file:close()

if page ~= "docs/reference.md" then
  checker.run(page, text)
else
  local scene, count = text:match("```lua\n(.-)```"):gsub("\n", " "), 0
  for _, topic in ipairs(luacats.read().topics) do
    for _, definition in ipairs(topic.definitions) do
      if definition.example then
        checker.run(luacats.title(definition), "```lua\n" .. scene .. definition.example .. "\n```")
        count = count + 1
      end
    end
  end
  assert(count > 0, "the reference has no examples")
end
print("done")
