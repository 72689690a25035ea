-- Events and queries, in one tree with three children to a parent and a component on every entity.

local measure = require("measure")
local scripts = require("scripts")

local SENDERS = 1000

local jobs = {}

local function receive(self, event)
  self.Heard = self.Heard + event.Loudness
end

-- One in `one_in` has the tag "enemy" and the class `enemy`.
local function tree(sg, who, size, one_in)
  local world, components = sg.world(), {}
  local enemy = scripts.class(sg, who, "enemy", { OnReceive = receive })
  local friend = scripts.class(sg, who, "friend", { OnReceive = receive })
  for i = 1, size do
    local above, hostile = components[math.floor((i + 1) / 3)], i % (one_in or 1) == 0
    local class, parent = hostile and enemy or friend, above and above.Entity
    components[i] = scripts.spawn(world, who, class, { Heard = 0 }, parent)
    if scripts.is_plain(who) then
      components[i].Above, components[i].Tags = above or false, { enemy = hostile or nil }
    elseif hostile then
      components[i].Entity:AddTag("enemy")
    end
    components[i].Entity:SetLocalPosition(i % 5, 0, 0)
  end
  world:Tick()
  components.World = world -- which must outlive them
  return components, enemy
end

-- Times `send` per component that it reaches.
local function time_sending(components, send)
  send()
  local heard = 0
  for _, component in ipairs(components) do
    heard = heard + component.Heard
  end
  return { time = scripts.time_steps(send, heard) / heard, answer = heard }
end

function jobs.send_down(sg, _, size, _, who)
  local components = tree(sg, who, size)
  local top, event = components[1].Entity, { Loudness = 1 }
  if scripts.is_plain(who) then
    return time_sending(components, function()
      for i = 1, size do
        components[i]:OnReceive(event)
      end
    end)
  end
  return time_sending(components, function()
    top:SendDown(event)
  end)
end

function jobs.send_up(sg, _, size, _, who)
  local components = tree(sg, who, size)
  local senders, event = {}, { Loudness = 1 }
  for i = 1, SENDERS do
    senders[i] = components[math.ceil(i * size / SENDERS)]
  end
  if scripts.is_plain(who) then
    return time_sending(components, function()
      for i = 1, SENDERS do
        local component = senders[i]
        while component and not component:OnReceive(event) do
          component = component.Above
        end
      end
    end)
  end
  return time_sending(components, function()
    for i = 1, SENDERS do
      senders[i].Entity:SendUp(event)
    end
  end)
end

-- A job's shape says how many match. Times are per entity in the tree.
local ONE_IN = { all = 1, tenth = 10 }

local function query(ours, by_hand, entity_of)
  return function(sg, shape, size, _, who)
    local components, enemy = tree(sg, who, size, ONE_IN[shape])
    local find = scripts.is_plain(who) and by_hand or ours
    local time = scripts.time_steps(function()
      find(components, enemy)
    end, size)
    local answer = measure.digest(find(components, enemy), function(found)
      return entity_of(found):GetGlobalPosition()
    end)
    return { time = time / size, answer = answer }
  end
end

jobs.by_tag = query(function(components)
  return components[1].Entity:FindDescendantEntitiesWithTag("enemy")
end, function(components)
  local found, count = {}, 0
  for i = 1, #components do
    local component = components[i]
    if component.Tags.enemy then
      count = count + 1
      found[count] = component.Entity
    end
  end
  return found
end, function(entity)
  return entity
end)

jobs.by_class = query(function(components, enemy)
  return components[1].Entity:FindDescendantComponents(enemy)
end, function(components, enemy)
  local found, count, class_of = {}, 0, getmetatable
  for i = 1, #components do
    local component = components[i]
    if class_of(component) == enemy then
      count = count + 1
      found[count] = component
    end
  end
  return found
end, function(component)
  return component.Entity
end)

return jobs
