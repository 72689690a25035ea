-- What the jobs of components share: one small script, and the two ways to give it to a crowd.
-- The contender "plain" drives it by hand, over plain tables that hold the same entities.

local measure = require("measure")

local scripts = { STEP = 1 / 64 }

---@param who string a contender
---@return boolean
function scripts.is_plain(who)
  return who:find("plain") ~= nil
end

---Reads a default, writes a field, and moves its entity.
---@param dt number
function scripts.walk(self, dt)
  self.Age = self.Age + dt
  self.Entity:MoveForward(self.Speed * dt)
end

---A class with these members and the default `Speed`: ours, or a plain metatable.
---@param name string
---@param members table
---@return table
function scripts.class(sg, who, name, members)
  local class = { Speed = 2 }
  if scripts.is_plain(who) then
    class.__index = class
  else
    class = sg.component:Extend(name, class)
  end
  for key, member in pairs(members) do
    class[key] = member
  end
  return class
end

---Spawns an entity with one component, and returns the component.
---@param fields table
---@return table
function scripts.spawn(world, who, class, fields, parent)
  if scripts.is_plain(who) then
    fields.Entity = world:Spawn { Parent = parent }
    return setmetatable(fields, class)
  end
  local component = class(fields)
  world:Spawn { Parent = parent, Components = { component } }
  return component
end

---The best time of one `step`, from passes that are long enough for the clock.
---@param step function
---@param size integer how much work a step is
---@param least? integer the fewest steps that make a fair pass
---@return number
function scripts.time_steps(step, size, least)
  local steps = (least or 1) * math.ceil(20000 / size / (least or 1))
  return (
    measure.best(function()
      local start = measure.now()
      for _ = 1, steps do
        step()
      end
      return (measure.now() - start) / steps
    end)
  )
end

---Times `tick` per component. The answer is where their entities are after the first `cycle` ticks.
---@param components { Entity: any }[]
---@param tick function
---@param cycle? integer after how many ticks the work repeats
---@return table figures
function scripts.time_ticks(components, tick, cycle)
  local function digest()
    return measure.digest(components, function(component)
      return component.Entity:GetGlobalPosition()
    end)
  end
  for _ = 1, cycle or 2 do
    tick()
  end
  local answer = digest()
  local time = scripts.time_steps(tick, #components, cycle)
  assert(digest() ~= answer, "nothing moved while it was timed")
  return { time = time / #components, answer = answer }
end

return scripts
