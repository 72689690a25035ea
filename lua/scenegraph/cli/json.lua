-- JSON that is safe both on a terminal and inside an HTML script.

local native = require "scenegraph.cli.native"
local text = require "scenegraph.cli.text"

---@param code integer
---@return string?
local function escape_control(code)
  return text.is_control(code) and ("\\u%04x"):format(code) or nil
end

---@param value any Its strings are UTF-8.
---@return string
return function(value)
  return text.rewrite(native.json(value):gsub("<", "\\u003c"), escape_control, error)
end
