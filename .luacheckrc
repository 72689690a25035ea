-- Only what Lua 5.4, Lua 5.5 and LuaJIT all have. The rest comes from scenegraph.compat.
std = "min"
read_globals = {
  coroutine = { fields = { "isyieldable" } },
  package = { fields = { "searchpath" } },
  table = { fields = { "move" } },
}
max_line_length = 100

-- spec/support/standard.lua completes the library for tests.
files["spec"] = { std = "max+busted" }
files["tests"] = { std = "max" }
files["rockspec"] = { std = "+rockspec" }

-- Definitions for editors declare what they never use, and an annotation cannot wrap.
local definitions = { ignore = { "21.", "241" }, max_comment_line_length = 120 }
files["**/*.d.lua"] = definitions
files["lua/scenegraph/types"] = definitions

-- The game runs in LÖVE, which is LuaJIT.
files["scripts/examples/love"] = { std = "luajit+love" }
files["scripts/examples/physics/love"] = { std = "luajit+love" }
files["spec/game"] = { globals = { "love" } }
files["spec/luas/hot_calls.lua"] = { std = "luajit" }
