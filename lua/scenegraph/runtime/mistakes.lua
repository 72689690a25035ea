-- Catching members that are not what their author meant.

local native = require "scenegraph.native"

local mistakes = {}

---The hooks that are checked. The later ones are not, since a component may use any field name.
---@type table<any, boolean>
mistakes.HOOKS = {
  OnAddedToScene = true,
  OnBeginSimulation = true,
  OnSimulate = true,
  OnEndSimulation = true,
  OnRemovingFromScene = true,
  OnPrePhysics = true,
  OnPostPhysics = true,
  OnReceive = true,
}
local HOOKS = mistakes.HOOKS

local MOST_SLIPS = 2

---@type table<string, string>
local HOOK_BY_LOWER_CASE = {}
for name in next, HOOKS do
  HOOK_BY_LOWER_CASE[string.lower(name)] = name
end

---How many letters must be added, dropped or changed to turn one word into the other.
---@param a string
---@param b string
---@return integer
local function slips_between(a, b)
  local row = {}
  for j = 0, #b do
    row[j] = j
  end
  for i = 1, #a do
    local diagonal = row[0]
    row[0] = i
    for j = 1, #b do
      local changed = diagonal + (string.byte(a, i) == string.byte(b, j) and 0 or 1)
      diagonal, row[j] = row[j], math.min(changed, row[j] + 1, row[j - 1] + 1)
    end
  end
  return row[#b]
end

---@param class sg.Class
---@param key string
---@param advice string
local function warn_once(class, key, advice)
  if not class.warned[key] then
    class.warned[key] = true
    native.warn(string.format("%s.%s %s", class.name, key, advice))
  end
end

---@param class sg.Class
---@param key string
---@param lower string
local function warn_of_near_miss(class, key, lower)
  for spelling, hook in next, HOOK_BY_LOWER_CASE do
    if
      math.abs(#spelling - #lower) <= MOST_SLIPS
      and not class.members[hook]
      and slips_between(lower, spelling) <= MOST_SLIPS
    then
      warn_once(class, key, string.format("is no hook (did you mean '%s'?)", hook))
    end
  end
end

---Refuses a hook that could never run: one that cannot be called, or has its name in the wrong
---case. A name that is nearly a hook's gets a warning.
---@param class sg.Class
---@param entity sg.Entity?
---@param key any
---@param value any
function mistakes.check_hook(class, entity, key, value)
  if HOOKS[key] then
    if value and not native.is_callable(value) then
      native.raise_type(entity, value, key, "a function")
    end
  elseif type(value) == "function" and type(key) == "string" and string.find(key, "^[Oo][Nn]") then
    local lower = string.lower(key)
    local meant = HOOK_BY_LOWER_CASE[lower]
    if meant then
      native.raise(entity, string.format("unknown hook '%s' (did you mean '%s'?)", key, meant))
    elseif class.warned[key] == nil then
      warn_of_near_miss(class, key, lower)
      class.warned[key] = class.warned[key] or false
    end
  end
end

---For a key that has its meaning on a class alone.
---@param class sg.Class
---@param key "Order"|"Requires"
function mistakes.warn_of_class_key(class, key)
  warn_once(class, key, "is set on an instance, where it has no effect; set it on a class")
end

return mistakes
