-- Lays a scene out for the C loops of native/, which need each parent before its children.

local native = require("bench_native")
local scenes = require("scenes")

-- Spawn order where that will do, else level by level.
local function parents_first(scene)
  local order, sorted = {}, true
  for i, parent in ipairs(scene.parents) do
    order[i], sorted = i, sorted and parent < i
  end
  if sorted then
    return order
  end
  local children = scenes.children(scene)
  order = children[0]
  for _, parent in ipairs(order) do
    local more = children[parent] or {}
    table.move(more, 1, #more, #order + 1, order)
  end
  return order
end

---@param name "scalar"|"cglm"|"copy"
return function(name)
  local library = {}

  ---Returns the loop, a function that lifts the top-level entities, and the rows in use.
  ---@param scene bench.Scene
  function library.loop(scene)
    local loop, row_of, rows = native.loop(name, #scene.parents), { [0] = 0 }, {}
    local function store(i, lift)
      local pose = scenes.pose(i)
      local t, q, s = pose.Translation, pose.Rotation, pose.Scale
      local parent = row_of[scene.parents[i]]
      loop:set(row_of[i], parent, t[1], t[2] + lift, t[3], q[1], q[2], q[3], q[4], s, s, s)
    end
    for row, i in ipairs(parents_first(scene)) do
      row_of[i], rows[row] = row, row
      store(i, 0)
    end
    local function move(lift)
      for _, i in ipairs(scene.tops) do
        store(i, lift)
      end
    end
    return loop, move, rows
  end

  return library
end
