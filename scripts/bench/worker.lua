-- Runs one job for one contender, in a process of its own, and prints a "name value" line for each
-- figure. Usage: worker.lua CONTENDER FILE.JOB SCENE SIZE INPUT

local contender, job, shape, size, input = arg[1], arg[2], arg[3], tonumber(arg[4]), arg[5]

package.path = "scripts/bench/?.lua;lua/?.lua;" .. package.path
package.cpath = ("%s/?.so;%s/bench/?.so"):format(
  os.getenv("BENCH_MODULES"),
  os.getenv("BENCH_BUILD")
)

-- A module that serves several contenders is a function of which.
local library = require((assert(os.getenv("BENCH_LIBRARY"))))
if type(library) == "function" then
  library = library(contender)
end
if (contender == "avx2" or contender == "portable") and not pcall(library.world) then
  print("skipped this processor lacks it")
  return
end

local file, name = job:match("^(.-)%.(.*)$")
local figures = require("jobs." .. file)[name](library, shape, size, input, contender)
for figure, value in pairs(figures) do
  print(string.format(type(value) == "number" and "%s %.17g" or "%s %s", figure, value))
end
