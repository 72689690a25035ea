-- An order for table keys that have none of their own, such as tables. They keep the order in which
-- they were first loaded or saved, so that saving again gives the same bytes.

local ranks = {}

local WEAK = { __mode = "k" }

---@type table<table, { last: integer, of: table<any, integer> }>
local orders = setmetatable({}, WEAK)

---@param owner table
---@param key table|userdata
---@return integer
function ranks.of(owner, key)
  local order = orders[owner] or { last = 0, of = setmetatable({}, WEAK) }
  orders[owner] = order
  if not order.of[key] then
    order.last = order.last + 1
    order.of[key] = order.last
  end
  return order.of[key]
end

return ranks
