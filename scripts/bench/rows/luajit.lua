-- The rows of this module under LuaJIT, beside what LuaJIT does without it.

local contenders = require("contenders")

---@param sheet bench.Sheet
return function(sheet)
  local function add_contender(who, title, tolerance, version)
    local build = contenders.build_of(version or "ours") .. "/luajit"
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
  if contenders.HAS_BASE then
    add_contender("base_under_luajit", contenders.title("base") .. ", under LuaJIT", 1e-9, "base")
  end
  sheet.contender("table_game", {
    title = "the game in LuaJIT tables",
    command = "luajit scripts/bench/worker.lua",
    library = "peers.table_game",
    needs = "command -v luajit",
    tolerance = 1e-9,
  })

  local function add(id, work, kind, figure, peer, must, aim)
    local ours, other = sheet.by("under_luajit", figure), sheet.by(peer, figure)
    work = "Under LuaJIT: " .. work
    sheet.row("luajit/" .. id, work, kind, ours, other, contenders.title(peer), must, aim)
  end

  local frame = sheet.figure("update.frame")
  add("frame", "moving all through a group, then `Update`", "faster", frame, "luajit", 5)
  local hooks = sheet.figure("hooks.hooks", "time", "forest", math.min(sheet.size, 10000))
  add("hooks", "a tick of hooks", "within", hooks, "plain_under_luajit", 1.5)

  local position, transform = sheet.figure("calls.position"), sheet.figure("calls.transform")
  add("position", "`SetLocalPosition`, `GetGlobalPosition`", "faster", position, "luajit", 1.1, 2)
  add("transform", "`SetLocalTransform`, `GetGlobalTransform`", "faster", transform, "luajit")

  for _, hook in ipairs {
    { "steer", "hooks that steer by vectors", 3 },
    { "forward", "hooks that call `MoveForward`", 1.7 },
  } do
    local id, work = hook[1], hook[2]
    local figure = sheet.figure("gameplay." .. id, "time", "forest", math.min(sheet.size, 10000))
    add(id, work, "faster", figure, "table_game", nil, 1)
    if contenders.HAS_BASE then
      local must = contenders.BASE_RELEASE == "1.1.0" and hook[3] or 1
      add(id .. "/base", work, "faster", figure, "base_under_luajit", must)
    end
  end
end
