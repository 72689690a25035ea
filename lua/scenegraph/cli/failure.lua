-- Words for whatever a script raised.

local failure = {}

local MOST_CALLERS = 8
local SEARCHED_LEVELS = 200
local OWN_FOLDER = debug.getinfo(1, "S").source:match("^.*[/\\]")

---The library blames the line that called it, which is no help when that line is the command's.
---@param message string
---@return string
local function without_own_place(message)
  return message:match("^%a?:?[^\n:]-scenegraph[/\\]cli[/\\][%w_/\\]+%.lua:%d+: (.*)$") or message
end

---The frames of the user's own files, as lines to add to a message.
---@param traceback string
---@return string
function failure.own_frames(traceback)
  local lines = {}
  for place, what in traceback:gmatch("\n\t([^\n]-:%d+): ([^\n]*)") do
    if place:find("scenegraph[/\\]cli[/\\]") then
      break -- the command called the scene, so no frame of the user's is further out
    elseif not place:find("^scenegraph%.[%w_.]+:") and not place:find("scenegraph[/\\]compat") then
      lines[#lines + 1] = ("\n  at %s, %s"):format(place, what)
    end
  end
  return table.concat(lines)
end

---Splits a hook's error, whose parts the runtime keeps for the latest one.
---@param problem any
---@return any problem Without the stack.
---@return string stack The user's own frames, as lines to add.
local function split_stack(problem)
  local registry = debug.getregistry()
  if problem == nil or not rawequal(registry["scenegraph.failure"], problem) then
    return problem, ""
  end
  local traceback = tostring(registry["scenegraph.traceback"])
  return registry["scenegraph.message"], failure.own_frames(traceback)
end

---A page is passed around, so it must not tell where a script is on this machine. Lua shortens a
---long path to its end, after three dots.
---@param message string
---@return string
function failure.without_folders(message)
  local lines = ("\n" .. message):gsub("([%s<(])%.%.%.[^\n:]*[/\\]([^\n:/\\]*:%d)", "%1%2")
  return (lines:gsub("([%s<(])%a?:?[/\\][^\n:]-([^\n:/\\]*:%d)", "%1%2"):sub(2))
end

---@param problem any
---@param when string? Goes after the message, in brackets.
---@return string
function failure.message(problem, when)
  local words, stack = split_stack(problem)
  local ok, message = pcall(tostring, words)
  if not ok or type(message) ~= "string" then
    message = "an error that cannot be shown"
  elseif type(problem) == "table" and message:find("^table: ") then
    message = "an error that is a table: " .. require("scenegraph.cli.inspect")(problem)
  end
  return without_own_place(message) .. (when and " (" .. when .. ")" or "") .. stack
end

---Words for the latest error of a hook that no `OnError` took, which is then forgotten.
---@return string?
function failure.take_latest()
  local registry = debug.getregistry()
  local message = registry["scenegraph.failure"] and failure.message(registry["scenegraph.failure"])
  registry["scenegraph.failure"] = nil
  return message
end

---A message handler that adds the lines of the user's files which led to the error.
---@param problem any
---@return any
function failure.add_callers(problem)
  if type(problem) ~= "string" then
    return problem
  end
  problem = table.concat { split_stack(problem) }
  local lines, seen = { problem }, {}
  for level = 2, SEARCHED_LEVELS do
    local frame = debug.getinfo(level, "Slf")
    if not frame or frame.func == xpcall or #lines > MOST_CALLERS then
      break
    end
    local place = ("%s:%d"):format(frame.short_src, frame.currentline)
    local is_script = frame.source:find("^@") and frame.source:find(OWN_FOLDER, 1, true) ~= 1
    if is_script and not seen[place] and not problem:find(place:gsub("%p", "%%%0") .. "[:,]") then
      seen[place] = true
      lines[#lines + 1] = "  from " .. place
    end
  end
  return table.concat(lines, "\n")
end

return failure
