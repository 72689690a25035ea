-- The Lua that runs the specs. It has all of dialect.lua too.
local dialect = require("spec.support.dialect")
local running = require("spec.support.running")
local shell = require("spec.support.shell")

local host = setmetatable({ lua = shell.lua }, { __index = dialect })

-- Ends the running test as pending if this Lua lacks a feature that dialect.lacks names.
function host.needs(feature)
  if dialect.lacks[feature] then
    running.pend(dialect.lacks[feature])
  end
end

return host
