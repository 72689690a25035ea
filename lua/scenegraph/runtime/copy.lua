-- Deep copies, without recursion and without running a metamethod.

local native = require "scenegraph.native"

local copy = {}

---Fills the duplicate of each table in `pending` with copies of its keys and values. A table that
---is reached twice is copied once, so cycles and sharing come out as they were. `copies` says what
---stands for what in the copy, and is added to.
---@type fun(pending: table[], copies: table<any, any>)
copy.fill = native.fill_copies

return copy
