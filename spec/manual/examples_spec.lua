local dir = require("pl.dir")
local examples = require("spec.manual.examples")
local luacats = require("scenegraph.cli.luacats")
local path = require("pl.path")
local scoped = require("spec.support.scoped")
local shell = require("spec.support.shell")
local utils = require("pl.utils")

local REFERENCE = "docs/reference.md"

local function read(file)
  return assert(utils.readfile(file))
end

local function prose(page)
  return (read(page):gsub("```.-```", ""))
end

-- As GitHub makes them from a page's headings.
local function anchors_of(page)
  local anchors = {}
  for heading in ("\n" .. prose(page)):gmatch("\n#+ ([^\n]*)") do
    anchors[heading:lower():gsub("[^%w _\128-\255-]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

local function block(code)
  return "```lua\n" .. code .. "\n```\n"
end

local folder
lazy_setup(function()
  folder = examples.folder()
end)
lazy_teardown(function()
  folder:remove()
end)

describe("the example runner", function()
  it("carries locals from block to block, and passes over other text", function()
    local page = block("local a = 1") .. "```text\nnot Lua\n```\n" .. block("print(a, 2) --> 1 2")
    assert.has_no_error(function()
      examples.run(folder, "page", page)
    end)
  end)

  it("rejects a page that has no example", function()
    assert.raises("page has no example", examples.run, folder, "page", "```text\nnot Lua\n```")
  end)

  for code, complaint in pairs({
    ["print(1) --> 2"] = "page:3: the block shows [2] but prints [1]",
    ["print(1)"] = "shows [no more] but prints [1]",
    ["--> 1"] = "shows [1] but prints [no more]",
    ["print('a.0') --> a"] = "prints [a.0]",
    ["print(1e-9) --> 0"] = "prints [1e-09]",
    ["print(1.01) --> about 1"] = "prints [1.01]",
    ["print(1, 2) --> about 1"] = "prints [1 2]",
    ["print(0/0) --> about 0"] = "nan",
    ["local _ = 1 --> error: boom"] = "page:2: shows the error [boom] but gives [none]",
    ["error('bang', 0) --> error: boom"] = "gives [bang]",
    ["error('bang')"] = "page:2: bang",
  }) do
    it("rejects " .. code, function()
      assert.raises(complaint, examples.run, folder, "page", block(code))
    end)
  end
end)

describe("the page", function()
  for _, page in ipairs({ "README.md", table.unpack(dir.getfiles("docs", "*.md")) }) do
    if page ~= REFERENCE and examples.has_any(read(page)) then
      it(page .. " prints what it shows", function()
        local own_folder = scoped(examples.folder())
        examples.run(own_folder, page, read(page))
      end)
    end

    it(page .. " links only to files and headings that exist", function()
      for name, anchor in prose(page):gmatch("%]%(([^#):]*)#?([^):]*)%)") do
        local target = name == "" and page or path.join(path.dirname(page), name)
        assert(path.exists(target), "there is no " .. target)
        assert(anchor == "" or anchors_of(target)[anchor], target .. " has no heading " .. anchor)
      end
    end)

    if page ~= "README.md" then
      it(page .. " is listed in the README", function()
        assert.contains("](" .. page .. ")", read("README.md"))
      end)
    end
  end
end)

-- It is fenced with tildes, which keeps it from the example runner, since that has no busted.
describe("the spec that docs/time.md shows:", function()
  local code = assert(read("docs/time.md"):match("~~~lua\n(.-)~~~"))
  local globals = { require = require, describe = describe, it = it, assert = assert, spy = spy }
  assert(load(code, "=docs/time.md", "t", globals))()
end)

describe("the reference", function()
  it("is what `make docs` writes", function()
    local written = shell.output({ shell.lua, "scripts/reference.lua" })
    assert(written == read(REFERENCE), REFERENCE .. " is out of date: run `make docs`")
  end)

  local scene = read(REFERENCE):match("```lua\n(.-)```"):gsub("\n", " ")
  for _, topic in ipairs(luacats.read().topics) do
    for _, definition in ipairs(topic.definitions) do
      if definition.example then
        local title = luacats.title(definition)
        it("has an example of " .. title .. " that prints what it shows", function()
          examples.run(folder, title, block(scene .. definition.example))
        end)
      end
    end
  end
end)
