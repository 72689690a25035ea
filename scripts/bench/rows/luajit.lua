-- The rows of this module under LuaJIT, beside what LuaJIT does without it.

local contenders = require("contenders")

---@param sheet bench.Sheet
return function(sheet)
  local build = contenders.BUILD .. "/luajit"
  local function add_contender(who, title, tolerance)
    sheet.contender(who, {
      title = title,
      command = "luajit scripts/bench/worker.lua",
      build = build,
      needs = "command -v luajit && test -f " .. build .. "/scenegraph.so",
      tolerance = tolerance,
    })
  end
  add_contender("under_luajit", "under LuaJIT", 0)
  add_contender("plain_under_luajit", "a loop by hand, under LuaJIT", 1e-9)

  local function add(id, work, kind, figure, peer, must)
    local ours, other = sheet.by("under_luajit", figure), sheet.by(peer, figure)
    work = "Under LuaJIT: " .. work
    sheet.row("luajit/" .. id, work, kind, ours, other, contenders.title(peer), must)
  end

  local frame = sheet.figure("update.frame")
  add("frame", "moving all through a group, then `Update`", "faster", frame, "luajit", 5)
  local hooks = sheet.figure("hooks.hooks", "time", "forest", math.min(sheet.size, 10000))
  add("hooks", "a tick of hooks", "within", hooks, "plain_under_luajit", 1.5)

  -- A call into C ends one of LuaJIT's traces, so these have no target.
  for _, call in ipairs {
    { "position", "`SetLocalPosition`, `GetGlobalPosition`" },
    { "transform", "`SetLocalTransform`, `GetGlobalTransform`" },
  } do
    add(call[1], call[2], "faster", sheet.figure("calls." .. call[1]), "luajit")
  end
end
