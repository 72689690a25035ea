-- Words for whatever a script raised.

local failure = {}

local MOST_CALLERS = 8
local SEARCHED_LEVELS = 200
local OWN_FOLDER = debug.getinfo(1, "S").source:match("^.*/")

---The library blames the line that called it, which is no help when that line is the command's.
---@param message string
---@return string
local function without_own_place(message)
  return message:match("^[^\n:]-scenegraph/cli/[%w_/]+%.lua:%d+: (.*)$") or message
end

---@param problem any
---@return string
function failure.message(problem)
  local ok, message = pcall(tostring, problem)
  if type(problem) == "table" and ok and message:find("^table: ") then
    return "an error that is a table: " .. require("scenegraph.cli.inspect")(problem)
  end
  return ok and without_own_place(message) or "an error that cannot be shown"
end

---A message handler that adds the lines of the user's files which led to the error.
---@param problem any
---@return any
function failure.add_callers(problem)
  if type(problem) ~= "string" then
    return problem
  end
  local lines, seen = { problem }, {}
  for level = 2, SEARCHED_LEVELS do
    local frame = debug.getinfo(level, "Slf")
    if not frame or frame.func == xpcall or #lines > MOST_CALLERS then
      break
    end
    local place = ("%s:%d"):format(frame.short_src, frame.currentline)
    local is_script = frame.source:find("^@") and frame.source:find(OWN_FOLDER, 1, true) ~= 1
    if is_script and not seen[place] and not problem:find(place .. ":", 1, true) then
      seen[place] = true
      lines[#lines + 1] = "  from " .. place
    end
  end
  return table.concat(lines, "\n")
end

return failure
