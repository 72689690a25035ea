-- The first pass over the values to be saved. It refuses what cannot be stored, by its place, and
-- finds the tables that are shared and the entities that are referred to. It does not recurse.

local native = require "scenegraph.native"
local objects = require "scenegraph.files.objects"
local refusal = require "scenegraph.files.refusal"
local stored = require "scenegraph.runtime.stored"

local survey = {}

local MOST_STEPS_SHOWN = 12
local MOST_BYTES = 536870912 -- SGF_MAX_JSON_BYTES
local VALUE_TYPES = { vector3 = true, rotation = true, transform = true, matrix = true }

---Where a value is: under `key` in what is at `up`. The first step has a label in place of a key.
---@class sg.Step
---@field up? sg.Step
---@field key? any
---@field is_key? boolean It is the key itself.
---@field entity? sg.Entity
---@field label? string

---@class sg.Survey
---@field top sg.Entity
---@field uses table<table, integer>
---@field places table<any, sg.Step> Where each table and entity was first met.
---@field referred table<sg.Entity, true>
---@field pending table[]
---@field owners table<table, sg.Entity|false> The one entity that reaches each table, or false.
---@field classes table<sg.ComponentClass, true> Those that values are.
---@field game? sg.Game Nil for a level.
---@field objects table<any, table> The description of each value that only a game can hold.
---@field bytes integer Of the strings, each as often as it will be written.

---@param top sg.Entity What is being saved.
---@param game sg.Game?
---@return sg.Survey
function survey.new(top, game)
  return {
    top = top,
    uses = {},
    places = {},
    referred = {},
    pending = {},
    owners = {},
    classes = {},
    game = game,
    objects = {},
    bytes = 0,
  }
end

---@param step sg.Step
---@return string
local function show_step(step)
  local key = step.key
  if step.is_key then
    return " (one of its keys)"
  elseif type(key) == "string" then
    return string.find(key, "^[%a_][%w_]*$") and "." .. key or string.format("[%q]", key)
  elseif type(key) == "number" or type(key) == "boolean" then
    return "[" .. tostring(key) .. "]"
  end
  return "[" .. (native.type(key) == "entity" and native.describe(key) or type(key)) .. "]"
end

---@param step sg.Step
---@param what string
function survey.refuse(step, what)
  local path, count = "", 0
  while step.up do
    count = count + 1
    if count <= MOST_STEPS_SHOWN then
      path = show_step(step) .. path
    end
    step = step.up --[[@as sg.Step]]
  end
  refusal.throw(
    "%s: %s%s%s is %s, which cannot be stored",
    native.describe(step.entity),
    step.label,
    count > MOST_STEPS_SHOWN and ".." or "",
    path,
    what
  )
end

---What sort of value it is, and the entity that it refers to, if any.
---@param value any
---@return string? kind Nil if it cannot be stored.
---@return sg.Entity|string? entity_or_why
function survey.classify(value)
  local kind = type(value)
  if kind == "table" then
    local class, entity = stored.class_of(value)
    if entity then
      return "component", entity
    elseif class then
      return nil, "a component that is on no entity"
    elseif stored.facts(value) then
      return "class"
    elseif getmetatable(value) == nil or native.is_clip(value) then
      return "table"
    elseif not rawequal(stored.thaw(value), value) then
      return "view"
    end
    return nil, "a table with a metatable"
  elseif kind == "userdata" then
    local name = native.type(value)
    if name == "entity" then
      return name, value
    elseif name == "entity_origin" then
      return name, value.Entity
    elseif VALUE_TYPES[name] then
      return name
    end
    return nil, (string.find(name or kind, "^[aeio]") and "an " or "a ") .. (name or kind)
  elseif kind == "function" or kind == "thread" then
    return nil, kind == "thread" and "a coroutine" or "a function"
  end
  return kind
end

---Any save can refer to the simulation entity, but only the world's holds its components.
---@param self sg.Survey
---@param owner any
---@return boolean
local function lacks_components_of(self, owner)
  return owner ~= self.top and owner == self.top.World:GetSimulationEntity()
end

---A table that two entities reach belongs to neither, and nor does anything in it.
---@param self sg.Survey
---@param first table
local function share(self, first)
  local pending, owners = { first }, self.owners
  owners[first] = false
  while pending[1] do
    for key, part in next, table.remove(pending) do
      if owners[key] then
        owners[key], pending[#pending + 1] = false, key
      end
      if owners[part] then
        owners[part], pending[#pending + 1] = false, part
      end
    end
  end
end

---@param self sg.Survey
---@param value any
---@param step sg.Step
---@param entity sg.Entity|false
local function meet(self, value, step, entity)
  if self.objects[value] and step.up then
    return
  end
  local object = self.game
    and step.up
    and getmetatable(value)
    and objects.describe(self.game, value)
  if object then
    self.objects[value] = object
    return meet(self, object, step, false)
  end
  local kind, detail = survey.classify(value)
  if not kind then
    survey.refuse(step, detail --[[@as string]])
  elseif kind ~= "table" and not step.up then
    survey.refuse(step, "a " .. kind .. " in place of a plain table")
  elseif kind == "component" and lacks_components_of(self, detail) then
    survey.refuse(step, "a component of the simulation entity, outside what is being saved")
  elseif kind == "view" then
    meet(self, stored.thaw(value), step, entity)
  elseif kind == "table" then
    self.uses[value] = (self.uses[value] or 0) + 1
    if self.uses[value] == 1 then
      self.places[value], self.pending[#self.pending + 1] = step, value
      self.owners[value] = entity
    elseif self.owners[value] and self.owners[value] ~= entity then
      share(self, value)
    end
  elseif kind == "class" then
    self.classes[value] = true
  elseif detail and not self.referred[detail] then
    ---@cast detail sg.Entity
    if not detail:IsValid() then
      survey.refuse(step, "a reference to a destroyed entity")
    elseif detail.World ~= self.top.World then
      survey.refuse(step, "a reference to an entity of another world")
    end
    self.referred[detail], self.places[detail] = true, step
  end
end

---Whether it holds nothing to go over. A string is counted.
---@param self sg.Survey
---@param value any
---@return boolean
local function is_simple(self, value)
  local kind = type(value)
  if kind == "string" then
    self.bytes = self.bytes + #value
    if self.bytes > MOST_BYTES then
      refusal.throw("its strings are past the limit of %d bytes of JSON", MOST_BYTES)
    end
  end
  return kind == "number" or kind == "string" or kind == "boolean"
end

---Goes over a table and all that it holds.
---@param self sg.Survey
---@param value table
---@param entity sg.Entity|false Whose it is, or false for the world's.
---@param label string
function survey.add(self, value, entity, label)
  meet(self, value, { entity = entity or self.top, label = label }, entity)
  while self.pending[1] do
    local owner = table.remove(self.pending)
    local up, holder = self.places[owner], self.owners[owner]
    for key, part in next, owner do
      if not is_simple(self, key) then
        meet(self, key, { up = up, is_key = true }, holder)
      end
      if not is_simple(self, part) then
        meet(self, part, { up = up, key = key }, holder)
      end
    end
  end
end

return survey
