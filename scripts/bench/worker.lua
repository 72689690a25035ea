-- Runs one job for one contender, in a process of its own, and prints a "name value" line for each
-- figure. Usage: worker.lua CONTENDER FILE.JOB SCENE SIZE INPUT

local contender, job, shape, size, input = arg[1], arg[2], arg[3], tonumber(arg[4]), arg[5]

local function load_library()
  if contender == "tables" or contender == "luajit" then
    return require("peers.tables")
  elseif contender == "scalar" or contender == "cglm" or contender == "copy" then
    return require("peers.loops")(contender)
  end
  return require("scenegraph")
end

local library = load_library()
if (contender == "avx2" or contender == "portable") and not pcall(library.world) then
  print("skipped this processor lacks it")
  return
end

local file, name = job:match("^(.-)%.(.*)$")
for figure, value in pairs(require("jobs." .. file)[name](library, shape, size, input)) do
  print(string.format(type(value) == "number" and "%s %.17g" or "%s %s", figure, value))
end
