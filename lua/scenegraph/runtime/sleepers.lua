-- A binary heap of sleeping coroutines, the first to wake on top. Each knows its place, so that a
-- cancelled one can be taken out at once.

local sleepers = {}

---Puts `task` where it belongs, starting from the vacant `place`.
---@param heap sg.Task[]
---@param task sg.Task
---@param place integer
local function sift(heap, task, place)
  local wake, count = task.wake, #heap
  while place > 1 and heap[math.floor(place / 2)].wake > wake do
    local parent = heap[math.floor(place / 2)]
    heap[place], parent.heap_place = parent, place
    place = math.floor(place / 2)
  end
  while place * 2 <= count do
    local below = place * 2
    if below < count and heap[below + 1].wake < heap[below].wake then
      below = below + 1
    end
    local child = heap[below]
    if child.wake >= wake then
      break
    end
    heap[place], child.heap_place = child, place
    place = below
  end
  heap[place], task.heap_place = task, place
end

---@param heap sg.Task[]
---@param task sg.Task
function sleepers.add(heap, task)
  heap[#heap + 1] = task
  sift(heap, task, #heap)
end

---@param heap sg.Task[]
---@param task sg.Task
function sleepers.remove(heap, task)
  local place = task.heap_place
  if place == 0 then
    return
  end
  local last = heap[#heap]
  heap[#heap], task.heap_place = nil, 0
  if last ~= task then
    sift(heap, last, place)
  end
end

return sleepers
