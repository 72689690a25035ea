-- Catching members that are not what their author meant.

local native = require "scenegraph.native"

local mistakes = {}

---The hooks whose names are reserved. Under the name of any other hook, a component may keep a
---field that is not a function.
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

local MOST_EDITS = 2

---@type table<string, string>
local HOOK_BY_LOWER_CASE = {}
for name in next, HOOKS do
  HOOK_BY_LOWER_CASE[string.lower(name)] = name
end

---How many letters must be added, dropped or changed to turn one word into the other.
---@param a string
---@param b string
---@return integer
local function edit_distance(a, b)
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
      math.abs(#spelling - #lower) <= MOST_EDITS
      and not class.members[hook]
      and edit_distance(lower, spelling) <= MOST_EDITS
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

local OTHER_HOOKS = { "OnOverlapBegin", "OnOverlapEnd", "OnClipEvent", "OnResume" }

---Our hook for each of other engines', whose names are here in lower case and without underscores.
---@type table<string, string>
local OUR_HOOKS = {}
for ours, theirs in
  next,
  {
    OnPrePhysics = "update onupdate ontick fixedupdate onfixedupdate physicsprocess",
    OnPostPhysics = "lateupdate onlateupdate",
    OnAddedToScene = "onawake oncreate entertree",
    OnBeginSimulation = "onstart onready beginplay onbeginplay onenable",
    OnEndSimulation = "endplay onendplay ondisable",
    OnRemovingFromScene = "ondestroy exittree",
    OnOverlapBegin = "ontriggerenter oncollisionenter",
    OnOverlapEnd = "ontriggerexit oncollisionexit",
  }
do
  for name in string.gmatch(theirs, "%S+") do
    OUR_HOOKS[name] = ours
  end
end

---Warns if a component that has no hook has a method that another engine would call.
---@param component table
function native.callbacks.review_hookless(component)
  local class = native.class_of(component)
  for _, hook in ipairs(OTHER_HOOKS) do
    if type(rawget(component, hook) or class.members[hook]) == "function" then
      return
    end
  end
  for key, value in next, class.members do
    if type(value) == "function" and type(key) == "string" then
      local ours = OUR_HOOKS[string.lower((string.gsub(key, "_", "")))]
      if ours then
        local advice = "is no hook, so the world never calls it (did you mean '%s'?)"
        warn_once(class, key, string.format(advice, ours))
      end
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
