-- Runs the manual's Lua examples, and checks what they print against what they show.
--
--   print(1 + 1) --> 2            the next line printed; a run of blanks counts as one
--   print(math.pi) --> about 3.142    the same, but each number may be off by 0.001
--   error("no") --> error: no     this one-line statement raises a message with that text
--
-- It needs nothing but Lua, so that it runs on Windows too.
local sg = require("scenegraph")
local standard = require("spec.support.standard")

local checker = {}

local function squeeze(text)
  return (text:gsub("%s+", " "):match("^ ?(.-) ?$"))
end

local function split_numbers(text)
  local numbers = {}
  local rest = text:gsub("%-?%d[%d.]*e?[-+]?%d*", function(number)
    numbers[#numbers + 1] = tonumber(number)
    return "#"
  end)
  return rest, numbers
end

-- The manual shows what Lua 5.4 prints. LuaJIT prints 2.0 as 2, and Lua 5.5 prints more digits.
local function as_in_any_lua(text)
  if _VERSION == "Lua 5.4" then
    return text
  end
  return (
    text:gsub("%-?%d+%.%d+e?[-+]?%d*", function(number)
      return tonumber(number) and ("%.14g"):format(tonumber(number) + 0.0)
    end)
  )
end

local function agrees(shown, printed)
  shown, printed = as_in_any_lua(shown), as_in_any_lua(printed)
  local rounded = shown:match("^about (.*)")
  if shown == printed or not rounded then
    return shown == printed
  end
  local shown_words, shown_numbers = split_numbers(rounded)
  local printed_words, printed_numbers = split_numbers(printed)
  for i, number in ipairs(shown_numbers) do
    if not printed_numbers[i] or math.abs(number - printed_numbers[i]) > 0.001 then
      return false
    end
  end
  return shown_words == printed_words
end

-- Makes one chunk of a page's Lua blocks, line for line, so that errors give the page's own line.
-- Also returns what each block shows, by the line that ends it.
local function translate(page)
  local code, shown_by_line, shown = {}, {}, nil
  for line in (page .. "\n"):gmatch("(.-)\r?\n") do
    local number = #code + 1
    local statement, output = line:match("^(.-)%-%->(.*)$")
    code[number] = ""
    if not shown then
      shown = line:find("^%s*```lua") and {} or nil
    elseif line:find("^%s*```") then
      code[number], shown_by_line[number], shown =
        ("do END_BLOCK(%d) end"):format(number), shown, nil
    elseif output and output:find("^ error: ") then
      code[number] = ("do RAISES(%q, function() %s end) end"):format(output:sub(9), statement)
    else
      code[number] = line:gsub("^return ", "_ = ") -- A scene script ends by returning its world.
      shown[#shown + 1] = output and squeeze(output)
    end
  end
  assert(not shown, "the last block has no end")
  return table.concat(code, "\n"), shown_by_line
end

local function new_environment(name, shown_by_line)
  local environment = setmetatable({ sg = sg, world = sg.world() }, { __index = standard.original })
  local printed = {}

  function environment.print(...)
    local values = table.pack(...)
    for i = 1, values.n do
      values[i] = tostring(values[i])
    end
    for line in (table.concat(values, " "):gsub("\n$", "") .. "\n"):gmatch("(.-)\n") do
      printed[#printed + 1] = squeeze(line)
    end
  end

  function environment.END_BLOCK(line)
    local shown = shown_by_line[line]
    for i = 1, math.max(#shown, #printed) do
      if not (shown[i] and printed[i] and agrees(shown[i], printed[i])) then
        local complaint = "%s:%d: the block shows [%s] but prints [%s]"
        error(complaint:format(name, line, shown[i] or "no more", printed[i] or "no more"), 0)
      end
    end
    printed = {}
  end

  function environment.RAISES(text, statement)
    local succeeded, message = pcall(statement)
    if succeeded or not tostring(message):find(text, 1, true) then
      error(("shows the error [%s] but gives [%s]"):format(text, message or "none"), 2)
    end
  end

  return environment
end

-- Runs the ```lua blocks of a Markdown text in order, with `sg` and `world` set. Raises at the
-- first that does not do what it shows.
function checker.run(name, page)
  local code, shown_by_line = translate(page)
  assert(load(code, "=" .. name, "t", new_environment(name, shown_by_line)))()
end

return checker
