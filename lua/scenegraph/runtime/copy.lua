-- Deep copies, without recursion and without running a metamethod.

local native = require "scenegraph.native"

local copy = {}

---Fills the twin of each table in `pending` with copies of its keys and values. A table that is
---reached twice is copied once, so cycles and sharing come out as they were. `twins` says what
---stands for what in the copy, and is added to.
---@type fun(pending: table[], twins: table<any, any>)
copy.fill = native.fill_twins

return copy
