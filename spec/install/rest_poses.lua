-- Checks samples against the expected/FILE.txt given as arguments, with whichever scenegraph Lua
-- finds, and prints how many nodes were right.
local sg = require("scenegraph")

local TOLERANCE = 2e-4
-- The files leave out a matrix's last row.
local ENTRIES = { 1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 15 }

local function matches(matrix, line)
  local largest, worst = 1, 0
  local numbers = line:gmatch("%S+")
  for _, entry in ipairs(ENTRIES) do
    local expected = tonumber(numbers())
    largest = math.max(largest, math.abs(expected))
    worst = math.max(worst, math.abs(matrix[entry] - expected))
  end
  return worst <= TOLERANCE * largest
end

local count = 0
for _, poses in ipairs(arg) do
  local world = sg.world()
  local model = assert(world:Load((poses:gsub("expected/([^/]*)%.txt$", "%1"))))
  world:Update()
  for line in io.lines(poses) do
    local node, numbers = line:match("^0 %S+ (%d+) (.*)")
    if node then
      local matrix = model.Nodes[tonumber(node) + 1]:ComputeWorldTransformMatrix()
      assert(matches(matrix, numbers), ("%s: node %s is at %s"):format(poses, node, matrix))
      count = count + 1
    end
  end
end
print(count)
