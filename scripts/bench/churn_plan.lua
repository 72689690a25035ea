-- A seeded run of edits, planned ahead on plain arrays so that choosing them is not timed.
--
-- Each frame destroys 1% of the entities, as whole subtrees picked anywhere; spawns as many, which
-- take their numbers; and gives 1% a new parent, subtree and all. A parent is any entity, or the
-- root as often as in the forest.

local scenes = require("scenes")

---@class bench.ChurnFrame
---@field destroy integer[]
---@field spawn integer[] entity, parent, entity, parent...
---@field reparent integer[] the same
---@field tops integer[] after the edits

---@param scene bench.Scene
---@param count integer
---@return bench.ChurnFrame[] frames
---@return bench.Scene result
return function(scene, count)
  local size, random = #scene.parents, scenes.random(4)
  local quota = math.ceil(size / 100)
  local parents, places, children = {}, {}, {} -- a destroyed entity's parent is false

  local function attach(i, parent)
    local siblings = children[parent]
    local place = #siblings + 1
    parents[i], places[i], siblings[place] = parent, place, i
  end

  local function detach(i)
    local siblings = children[parents[i]]
    local last = siblings[#siblings]
    siblings[places[i]], places[last] = last, places[i]
    siblings[#siblings] = nil
  end

  local function pick_entity()
    local i = random(size)
    return parents[i] and i or pick_entity()
  end

  local function pick_parent()
    return random(size) <= #scene.tops and 0 or pick_entity()
  end

  local function is_within(i, top)
    while i ~= 0 and i ~= top do
      i = parents[i]
    end
    return i == top
  end

  local function subtree(top, limit)
    local list = { top }
    for _, i in ipairs(list) do
      table.move(children[i], 1, #children[i], #list + 1, list)
      if #list > limit then
        return nil
      end
    end
    return list
  end

  local function plan_frame()
    local destroy, spawn, reparent, dead = {}, {}, {}, {}
    while #dead < quota do
      local top = pick_entity()
      local doomed = subtree(top, quota - #dead)
      if doomed then
        detach(top)
        destroy[#destroy + 1] = top
        for _, i in ipairs(doomed) do
          parents[i], children[i], dead[#dead + 1] = false, {}, i
        end
      end
    end
    for k, i in ipairs(dead) do
      attach(i, pick_parent())
      spawn[2 * k - 1], spawn[2 * k] = i, parents[i]
    end
    while #reparent < 2 * quota do
      local i, parent = pick_entity(), pick_parent()
      if not is_within(parent, i) then
        detach(i)
        attach(i, parent)
        table.insert(reparent, i)
        table.insert(reparent, parent)
      end
    end
    local tops = table.move(children[0], 1, #children[0], 1, {})
    return { destroy = destroy, spawn = spawn, reparent = reparent, tops = tops }
  end

  for i = 0, size do
    children[i] = {}
  end
  for i, parent in ipairs(scene.parents) do
    attach(i, parent)
  end
  local frames = {}
  for frame = 1, count do
    frames[frame] = plan_frame()
  end
  return frames, scenes.from_parents(parents)
end
