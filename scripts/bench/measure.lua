-- Timing, and the one number that stands for a job's answer. peers/three.mjs has the same two.

local measure = { LAST_PASS = -1 }

-- LuaJIT cannot load the native module; its passes are long enough for os.clock.
---@type fun(): number
measure.now = _VERSION == "Lua 5.4" and require("bench_native").processor_time or os.clock

-- QUICK=1 makes two passes of everything, which checks the answers but gives rough times.
local QUICK = (os.getenv("QUICK") or "") ~= ""
local SECONDS, PASSES, SLOW_SECONDS = QUICK and 0 or 0.3, QUICK and 2 or 3, 1

---Repeats `pass`, and returns the least of each time that it returns. Each pass gets a different
---number, and the last gets LAST_PASS, so an answer does not depend on how many there were.
---@param pass fun(number: integer): number, number?
---@return number, number
function measure.best(pass)
  local first, second = math.huge, math.huge
  local function run(number)
    local a, b = pass(number)
    first, second = math.min(first, a), math.min(second, b or a)
  end
  collectgarbage()
  local start, passes = measure.now(), 1
  while measure.now() - start < (passes < PASSES and SLOW_SECONDS or SECONDS) do
    run(passes)
    passes = passes + 1
  end
  run(measure.LAST_PASS)
  return first, second
end

---@param work function
---@return number seconds
---@return any result
function measure.time(work, ...)
  local start = measure.now()
  local result = work(...)
  return measure.now() - start, result
end

local function probe(entity)
  return entity:TransformPoint(1, 2, 3)
end

---A sum over where every entity puts its point (1, 2, 3), so over its whole global transform.
---@param entities any[]
---@param point_of? fun(entity: any): number, number, number
---@return number
function measure.digest(entities, point_of)
  local sum = 0
  for _, entity in ipairs(entities) do
    local x, y, z = (point_of or probe)(entity)
    sum = sum + math.abs(x + 2 * y + 3 * z + 1)
  end
  return sum
end

return measure
