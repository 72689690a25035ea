-- Deep copies, without recursion and without running a metamethod.

local copy = {}

---A table with a metatable is an object: copies share it.
---@param value any
---@return boolean
function copy.is_plain(value)
  return type(value) == "table" and getmetatable(value) == nil
end

---Fills the twin of each table in `pending` with copies of its keys and values. A plain table that
---is reached twice is copied once, so loops and sharing come out as they were.
---@param pending table[] Is emptied.
---@param twins table<any, any> What stands for what in the copy. Is added to.
---@param translate? fun(value: userdata): any Gives what stands for a userdata outside `twins`.
function copy.fill(pending, twins, translate)
  local function twin_of(value)
    local twin = twins[value]
    if twin == nil and copy.is_plain(value) then
      twin = {}
      twins[value], pending[#pending + 1] = twin, value
    elseif twin == nil and translate and type(value) == "userdata" then
      twin = translate(value)
      twins[value] = twin
    end
    return twin or value
  end

  while pending[1] do
    local source = table.remove(pending)
    local twin = twins[source]
    for key, value in next, source do
      rawset(twin, twin_of(key), twin_of(value))
    end
  end
end

return copy
