-- What a script warns of. Lua's warnings cannot be caught from Lua, so it runs in another process.
local shell = require("spec.support.shell")

-- The script's stderr. It has `sg`, and a new `world`.
return function(script)
  local prelude = 'if warn then warn("@on") end sg = require("scenegraph") world = sg.world() '
  local result = shell.run { shell.lua, "-e", prelude .. script }
  assert(result.status == 0, result.stderr)
  return result.stderr
end
