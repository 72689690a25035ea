-- The rows of components, beside the same script driven by hand, at three sizes.

local report = require("report")

---@param sheet bench.Sheet
return function(sheet)
  sheet.contender("plain", { title = "a loop by hand", tolerance = 1e-9 })

  local function at_size(count)
    local function figure(job, name, shape)
      return sheet.figure(job, name, shape, count)
    end
    local function named(id, work)
      return id .. "/" .. count, work .. ", " .. report.count(count)
    end
    local function add(name, what, job, must, aim, shape)
      local ours, id, work = figure(job, "time", shape), named(name, what)
      sheet.versus(id, work, ours, { "plain", must, aim, kind = "within" })
      sheet.versus_1_0(id, work, ours)
    end

    add("hooks", "A tick of hooks", "hooks.hooks", 1.3, 1)
    add("next_tick", "Coroutines that wait with `NextTick`", "hooks.next_tick", 1.6, 1)
    add("sleep", "Coroutines that sleep", "hooks.sleep", 1.6, 1)
    add("birth", "`Spawn` with a component", "lifecycle.spawn", 2.5, 1.5)
    add("death", "`Destroy` with a component", "lifecycle.destroy", 3, 2)
    add("prefab", "`Clone` with components", "lifecycle.clone", 3, 2)
    add("send_down", "`SendDown`", "messages.send_down", 2, 1)
    add("send_up", "`SendUp`", "messages.send_up", 2, 1)
    add("by_tag/tenth", "A tag that a tenth have", "messages.by_tag", 2, 1, "tenth")
    add("by_tag/all", "A tag that all have", "messages.by_tag", 2, 1, "all")
    add("by_class/tenth", "A class that a tenth have", "messages.by_class", 2, 1, "tenth")
    add("by_class/all", "A class that all have", "messages.by_class", 2, 1, "all")

    local toggle, id, work = figure("lifecycle.toggle"), named("toggle", "Disable and enable")
    sheet.row(id, work, "within", toggle, figure("lifecycle.bare_spawn"), "a bare `Spawn`", 2, 1)
    sheet.versus_1_0(id, work, toggle)

    local function bytes(name, what, ours, must, aim)
      id, work = named(name, what)
      sheet.row(id, work, "bytes", ours, ours, "", must, aim)
    end
    bytes("toggle/garbage", "Their garbage", figure("lifecycle.toggle", "garbage_bytes"), 0)
    bytes(
      "bytes/component",
      "An entity and component",
      figure("lifecycle.memory", "bytes"),
      640,
      500
    )

    local waits = { { "tick", "wait a tick", "next_tick" }, { "sleep", "sleep", "sleep" } }
    for _, wait in ipairs(waits) do
      local name, job = "routines/" .. wait[1], "hooks.routine_" .. wait[1]
      id, work = named(name, "Routines that " .. wait[2])
      sheet.row(id, work, "faster", figure(job), figure("hooks." .. wait[3]), "tasks", 1, 2)
      bytes(name .. "/garbage", "Their garbage", figure(job, "garbage_bytes"), 0)
    end

    id, work = named("movers", "Keyframed movers")
    local movers = figure("hooks.movers")
    sheet.row(id, work, "within", movers, figure("hooks.hooks"), "a tick of hooks")
    sheet.versus_1_0(id, work, movers, 5, 15)
  end

  for _, part in ipairs { 100, 10, 1 } do
    if sheet.size / part >= 1000 then
      at_size(math.floor(sheet.size / part))
    end
  end

  -- A hash table that is emptied and filled by turns is at its worst when exactly full.
  for _, count in ipairs { 4096, 65536 } do
    if count <= sheet.size then
      local ours = sheet.figure("lifecycle.turnover", "time", "forest", count)
      local other = sheet.figure("lifecycle.turnover", "time", "forest", 4000)
      local work = "A death and a birth among " .. report.count(count)
      sheet.row("turnover/" .. count, work, "within", ours, other, "among 4,000", 2, 1.2)
    end
  end
end
