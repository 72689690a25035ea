-- The three Luas, each with the module that `make test-luas` has built for it.
local shell = require("spec.support.shell")

local luas = {
  { name = "Lua 5.4", command = shell.lua, build = shell.build },
  { name = "Lua 5.5", command = os.getenv("SCENEGRAPH_LUA_5_5"), build = shell.build .. "/5.5" },
  { name = "LuaJIT 2.1", command = "luajit", build = shell.build .. "/luajit" },
}
luas.luajit = luas[3]

-- The words that run `lua` with a module, which is its own unless another's is given.
function luas.words(lua, arguments, module_of)
  local paths = ("package.cpath = %q"):format((module_of or lua).build .. "/?.so")
  return { lua.command, "-e", paths, table.unpack(arguments) }
end

return luas
