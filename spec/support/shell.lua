-- Runs other programs.
local path = require("pl.path")
local utils = require("pl.utils")

local shell = {}

shell.root = path.currentdir()
shell.build = path.abspath(os.getenv("SCENEGRAPH_BUILD") or "build")

function shell.quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

local function join(words)
  local quoted = {}
  for i, word in ipairs(words) do
    quoted[i] = shell.quote(word)
  end
  return table.concat(quoted, " ")
end

local function first_argument()
  local index = 0
  while arg[index - 1] do
    index = index - 1
  end
  return arg[index]
end

-- The interpreter that runs the specs.
shell.lua = first_argument()

-- Its version as folders have it, and the variables that set its search paths.
shell.version = _VERSION:sub(5)
local SUFFIX = shell.version == "5.1" and "" or "_" .. shell.version:gsub("%.", "_")
shell.LUA_PATH, shell.LUA_CPATH = "LUA_PATH" .. SUFFIX, "LUA_CPATH" .. SUFFIX

local ENVIRONMENT = {
  [shell.LUA_PATH] = ("%s/lua/?.lua;%s/lua/?/init.lua;;"):format(shell.root, shell.root),
  [shell.LUA_CPATH] = shell.build .. "/?.so;;",
}

-- Children inherit a preloaded ASan, and the system's tools leak on purpose. The status is printed,
-- since LuaJIT does not give a pipe's.
local SHELL = "exec 2>/dev/null; (exec env ASAN_OPTIONS=detect_leaks=0 sh -c %s <%s 2>%s); echo /$?"

local function setting(name, value)
  return value and ("export %s=%s"):format(name, shell.quote(value)) or "unset " .. name
end

-- Runs a shell command, or a list of words, where Lua finds the module under test. The options are
-- `input`, `cwd`, and `env`, in which false unsets. Returns { status =, stdout =, stderr = }.
function shell.run(command, options)
  options = options or {}
  local lines = {}
  for _, variables in ipairs({ ENVIRONMENT, options.env or {} }) do
    for name, value in pairs(variables) do
      lines[#lines + 1] = setting(name, value)
    end
  end
  lines[#lines + 1] = ("cd %s || exit"):format(shell.quote(options.cwd or "."))
  lines[#lines + 1] = type(command) == "table" and "exec " .. join(command) or command

  local input, errors = os.tmpname(), os.tmpname()
  assert(utils.writefile(input, options.input or "", true))
  local script = shell.quote(table.concat(lines, "\n"))
  local pipe = assert(io.popen(SHELL:format(script, input, errors)))
  local stdout, status = pipe:read("*a"):match("^(.*)/(%d+)\n$")
  pipe:close()
  local stderr = assert(utils.readfile(errors, true))
  os.remove(input)
  os.remove(errors)
  return { status = tonumber(status), stdout = stdout, stderr = stderr }
end

-- As run, but raises unless the command succeeds. Returns its standard output.
function shell.output(command, options)
  local result = shell.run(command, options)
  if result.status ~= 0 then
    local text = type(command) == "table" and join(command) or command
    error(
      ("%s\nexited with %d:\n%s%s"):format(text, result.status, result.stdout, result.stderr),
      2
    )
  end
  return result.stdout
end

return shell
