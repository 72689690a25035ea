-- Tab completion of globals, members and entity paths.

local definitions = require "scenegraph.cli.definitions"
local entities = require "scenegraph.cli.entities"
local text = require "scenegraph.cli.text"

local MOST_LISTED = 120
local DEEPEST_INHERITANCE = 32
local INDENT = "  "
local KEYWORDS = [[and break do else elseif end false for function goto if in local nil not or
  repeat return then true until while]]

---Blanks the insides of string literals, so that patterns see code alone.
---@param line string
---@return string code Of the same length.
---@return integer? open_quote Where a string that is still open begins.
local function blank_strings(line)
  local parts, from = {}, 1
  while true do
    local start, _, quote = line:find("([\"'])", from)
    parts[#parts + 1] = line:sub(from, start)
    if not start then
      return table.concat(parts)
    end
    local stop = start + 1
    while stop <= #line and line:sub(stop, stop) ~= quote do
      stop = stop + (line:sub(stop, stop) == "\\" and 2 or 1)
    end
    if stop > #line then
      return table.concat(parts) .. (" "):rep(#line - start), start
    end
    parts[#parts + 1] = (" "):rep(stop - start - 1) .. quote
    from = stop + 1
  end
end

---The value of the expression that ends at `stop`, such as `world:Find("Car").Parent`. Tab must
---change nothing, so this gives nil if the expression calls anything but `Get` and `Find` methods.
---@param line string
---@param code string The line, after `blank_strings`.
---@param stop integer
---@return any
local function evaluate_chain(line, code, stop)
  -- Step back over names, dots, brackets and strings, to where the expression starts.
  local backwards, at = code:sub(1, stop):reverse(), 1
  repeat
    local after = backwards:match("^[%w_]+()", at)
      or backwards:match("^[.:]()[^.]", at)
      or backwards:match("^%b)(()", at)
      or backwards:match("^%b][()", at)
      or backwards:match("^([\"']) *%1", at) and backwards:match("^. *. ?()", at)
    at = after or at
  until not after
  local start = stop - at + 2
  local unchecked = code:sub(start, stop):gsub(":Get%w*", ":"):gsub(":Find%w*", ":")
  if unchecked:find("[%w_)%]\"']%s*[({]") or unchecked:find("[%w_)%]]%s*[\"']") then
    return nil
  end
  local chunk = load("return " .. line:sub(start, stop), "=completion", "t")
  local ok, value = pcall(chunk or error)
  return ok and value or nil
end

---@param value any
---@param only_functions boolean
---@return string[] names
---@return string[] called_with_colon Methods. After a dot, they are offered only if nothing else
---matches.
local function member_names(value, only_functions)
  local is_function = {}
  local holder = type(value) == "string" and string or value
  for _ = 1, DEEPEST_INHERITANCE do
    if type(holder) ~= "table" then
      break
    end
    for key, item in pairs(holder) do
      is_function[key] = is_function[key] or type(item) == "function"
    end
    local metatable = getmetatable(holder)
    holder = type(metatable) == "table" and rawget(metatable, "__index")
  end
  local methods = {}
  for _, member in ipairs(definitions.members(value)) do
    is_function[member.name] = member.kind ~= "field"
    methods[member.name] = member.kind == "method"
  end

  local names, called_with_colon = {}, {}
  for name, callable in pairs(is_function) do
    if (callable or not only_functions) and text.is_name(name) then
      table.insert(methods[name] and not only_functions and called_with_colon or names, name)
    end
  end
  return names, called_with_colon
end

---@param words string[]
---@param prefix string
---@return string[]
local function starting_with(words, prefix)
  local matches = {}
  for _, word in ipairs(words) do
    matches[#matches + 1] = word:sub(1, #prefix) == prefix and word or nil
  end
  return matches
end

---@param line string
---@param code string
---@return string typed
---@return string[] matches
local function complete_name(line, code)
  local typed = code:reverse():match("^[%w_]*"):reverse()
  local before = code:sub(1, #code - #typed)
  if before:find("[^.][.:]$") then
    local owner = evaluate_chain(line, code, #before - 1)
    local names, methods = member_names(owner, before:sub(-1) == ":")
    local matches = starting_with(names, typed)
    return typed, #matches > 0 and matches or starting_with(methods, typed)
  end
  local names = member_names(_G, false)
  for keyword in KEYWORDS:gmatch("%a+") do
    names[#names + 1] = keyword
  end
  return typed, starting_with(names, typed)
end

---@param owner sg.World|sg.Entity
---@param path string
---@return string typed The last step.
---@return string[] matches
local function complete_path(owner, path)
  local dot = path:gsub("\\.", "__"):match("^.*()%.")
  local typed = path:sub((dot or 0) + 1)
  local world = getmetatable(owner) == "entity" and owner.World or owner
  local parent = world:GetSimulationEntity() --[[@as sg.Entity?]]
  if dot then
    parent = owner:Find(dot == 1 and "[this]" or path:sub(1, dot - 1))
  end
  local steps, name_step = {}, entities.step_namer()
  for index, child in ipairs(parent and parent:GetEntities() or {}) do
    steps[index] = name_step(child.Name)
  end
  if owner ~= world and typed:find("^%[") then
    steps[#steps + 1] = "[parent]"
    steps[#steps + 1] = not dot and "[this]" or nil
  end
  return typed, starting_with(steps, typed)
end

---@param line string
---@param code string
---@param open_quote integer
---@return string typed
---@return string[] matches
local function complete_string(line, code, open_quote)
  local colon = code:sub(1, open_quote - 1):match("():Find%s*%(?%s*$")
  local owner = colon and evaluate_chain(line, code, colon - 1)
  local literal = load("return " .. line:sub(open_quote) .. line:sub(open_quote, open_quote))
  if not literal or (getmetatable(owner) ~= "world" and getmetatable(owner) ~= "entity") then
    return "", {}
  end
  return complete_path(owner, literal())
end

---@param words string[] Sorted.
---@return string prefix Never ends inside a character.
local function common_prefix(words)
  local first, last, length = words[1], words[#words], 0
  while length < #first and first:byte(length + 1) == last:byte(length + 1) do
    length = length + 1
  end
  while length > 0 and first:find("^[\x80-\xBF]", length + 1) do
    length = length - 1
  end
  return first:sub(1, length)
end

---@param words string[]
---@param columns integer
---@return string
local function tabulate(words, columns)
  local shown, width = {}, 0
  for index = 1, math.min(#words, MOST_LISTED) do
    shown[index] = text.escape(words[index])
    width = math.max(width, text.width(shown[index]) + 2)
  end
  local rows, lines = math.ceil(#shown / math.max(1, math.floor(columns / width))), {}
  for index, word in ipairs(shown) do
    local row = (index - 1) % rows + 1
    lines[row] = (lines[row] or "")
      .. word
      .. (shown[index + rows] and text.padding(word, width) or "")
  end
  lines[#lines + 1] = #words > #shown and ("... and %d more"):format(#words - #shown) or nil
  return table.concat(lines, "\n")
end

---@param line string What is before the cursor.
---@param columns integer The terminal's width.
---@return string? insert
---@return string? listing The choices, if there are several and nothing can be inserted.
return function(line, columns)
  if not line:find("%S") then
    return INDENT -- as in pasted code
  end
  local code, open_quote = blank_strings(line)
  local typed, matches
  if open_quote then
    typed, matches = complete_string(line, code, open_quote)
  elseif code:find("%s$") then
    return " "
  else
    typed, matches = complete_name(line, code)
  end
  if #matches == 0 then
    return nil
  end
  table.sort(matches)
  local rest = common_prefix(matches):sub(#typed + 1)
  if rest ~= "" then
    return open_quote and text.literal(rest, line:sub(open_quote, open_quote)) or rest
  end
  return nil, #matches > 1 and tabulate(matches, columns) or nil
end
