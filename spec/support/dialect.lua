-- What the running Lua can do, and stand-ins for what it cannot. It needs no test framework.
local compat = require("scenegraph.compat")

local dialect = {}

local is_luajit = not compat.has_integers

-- Why a feature is missing, or nil if it is there.
dialect.lacks = not is_luajit and {}
  or {
    integers = "LuaJIT has no integer type",
    close = "LuaJIT has no <close> variables or coroutine.close",
    ephemerons = "LuaJIT has no ephemerons",
    generational = "LuaJIT has no generational collector",
    library = "LuaJIT has no utf8 or string.pack to compare with",
    proxies = "under LuaJIT a read-only list holds its elements, so it cannot refuse an edit",
    pairs = "LuaJIT ignores __pairs, and a table's __len",
  }

-- Calls `finalize(holder)` when the collector finds `holder`, a new table, unreachable.
function dialect.finalizer(finalize)
  if not is_luajit then
    return setmetatable({}, { __gc = finalize })
  end
  local holder, proxy = {}, newproxy(true)
  getmetatable(proxy).__gc = function()
    finalize(holder)
  end
  return setmetatable(holder, { proxy = proxy })
end

-- Calls `body`, and `on_close` when that ends or its coroutine is closed. LuaJIT never does.
dialect.closing = load([[
  local on_close, body = ...
  local _ <close> = setmetatable({}, { __close = on_close })
  body()
]]) or function(_, body)
  body()
end

-- Calls `work` with LuaJIT's compiler off: compiled code calls no hook, and takes memory.
function dialect.interpreted(work)
  if not (is_luajit and jit.status()) then
    return work()
  end
  compat.interpret_only()
  return compat.finally(jit.on, work)
end

-- Makes the collector finish a whole cycle at nearly every allocation, or work as usual again.
function dialect.hurry_collector(hurried)
  if is_luajit then
    collectgarbage("setpause", hurried and 0 or 200)
    collectgarbage("setstepmul", hurried and 0 or 200) -- 0 is a step without limit
  elseif _VERSION == "Lua 5.4" then
    collectgarbage(
      "incremental",
      hurried and 1 or 200,
      hurried and 1000 or 100,
      hurried and 40 or 13
    )
  else
    collectgarbage("incremental")
    collectgarbage("param", "pause", hurried and 0 or 250)
    collectgarbage("param", "stepmul", hurried and 0 or 200)
  end
end

return dialect
