-- Reports which lines of Lua files ran, from what tests/programs/line_marks.c wrote.
-- Usage: cat MARKS... | lua_coverage.lua LUAC LEAST_PERCENT FILE...

local luac, least = arg[1], tonumber(arg[2])

---The name that `require` knows a file by, from its path or from that name.
---@param name string
---@return string
local function module_of(name)
  return (name:gsub("^lua/", ""):gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", "."))
end

---The lines that have instructions, in order. A function's closing return is left out, since
---it cannot be reached after a `return` or an `error`.
---@param path string
---@return integer[]
local function lines_with_code(path)
  local listing, seen, lines = assert(io.popen(luac .. " -p -l " .. path)), {}, {}
  for line, operation in listing:read("*a"):gmatch("\n%s+%d+%s+%[(%d+)%]%s+(%w+)") do
    if not seen[line] and not operation:find("^RETURN") and operation ~= "VARARGPREP" then
      seen[line], lines[#lines + 1] = true, tonumber(line)
    end
  end
  assert(listing:close())
  table.sort(lines)
  return lines
end

local ran = {}
for mark in io.lines() do
  local name, line = mark:match("^(.*) (%d+)$")
  ran[module_of(name) .. ":" .. line] = true
end

local total, total_missed = 0, 0
for i = 3, #arg do
  local lines, missed = lines_with_code(arg[i]), {}
  for _, line in ipairs(lines) do
    missed[#missed + 1] = not ran[module_of(arg[i]) .. ":" .. line] and line or nil
  end
  total, total_missed = total + #lines, total_missed + #missed
  print(("%-50s %5d %5d  %s"):format(arg[i], #lines, #lines - #missed, table.concat(missed, ",")))
end

local percent = 100 * (total - total_missed) / total
print(("Lua lines: %.1f%% (%d out of %d)"):format(percent, total - total_missed, total))
if percent < least then
  io.stderr:write(("Lua's coverage is under %d%%\n"):format(least))
  os.exit(1)
end
