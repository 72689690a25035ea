-- The keys of a table that is being saved: their order, and whether JSON can hold them as they are.

local compat = require "scenegraph.compat"
local native = require "scenegraph.native"
local ranks = require "scenegraph.files.ranks"

local byte, find, utf8_length = string.byte, string.find, compat.utf8.len

local keys = {}

local DOLLAR = byte("$")
local KEY_ORDER = { boolean = 1, number = 2, entity = 3 }

---Strings come last.
---@param ids table<sg.Entity, integer|string>
---@param owner table
---@return any[]
function keys.sorted(ids, owner)
  local list, strings, groups, weights = {}, {}, {}, {}
  for key in next, owner do
    local group = KEY_ORDER[native.type(key) or type(key)]
    if type(key) == "string" then
      strings[#strings + 1] = key
    else
      list[#list + 1], groups[key] = key, group or math.huge
      weights[key] = not group and ranks.of(owner, key)
        or group == KEY_ORDER.entity and type(ids[key]) == "number" and ids[key]
        or key == true and 1
        or type(key) == "number" and key
        or 0
    end
  end
  table.sort(list, function(a, b)
    if groups[a] ~= groups[b] then
      return groups[a] < groups[b]
    end
    return weights[a] < weights[b]
  end)
  return (table.move(native.sorted_strings(strings), 1, #strings, #list + 1, list))
end

---How JSON can hold it.
---@param owner table
---@return "list"|"object"|"pairs"
function keys.shape_of(owner)
  local count, names = 0, 0
  for key in next, owner do
    count = count + 1
    if type(key) ~= "string" then
      if rawget(owner, count) == nil then
        return "pairs"
      end
    elseif byte(key) == DOLLAR or find(key, "\0", 1, true) or not utf8_length(key) then
      return "pairs"
    else
      names = names + 1
    end
  end
  return names == count and "object" or names == 0 and "list" or "pairs"
end

return keys
