-- The benchmark's rows: what is compared with what, and what each must reach and aims for.

local contenders = require("contenders")
local report = require("report")

---@class bench.Figure : bench.Run
---@field name string which of the job's figures

---@class bench.Row
---@field id string what ONLY matches
---@field work string
---@field kind "faster"|"within"|"share"|"bytes" other / ours; ours / other, twice; the larger
---@field ours bench.Figure
---@field other bench.Figure
---@field against string
---@field must? number
---@field aim? number

---@param size integer
---@return bench.Row[]
return function(size)
  local rows = {}

  local function figure(job, name, shape, count)
    shape, count = shape or "forest", count or size
    return { who = "ours", job = job, name = name or "time", shape = shape, size = count }
  end

  local function by(who, ours)
    local theirs = figure(ours.job, ours.name, ours.shape, ours.size)
    theirs.who, theirs.tolerance = who, ours.peer_tolerance
    return theirs
  end

  local function row(id, work, kind, ours, other, against, must, aim)
    local added = { id = id, work = work, kind = kind, ours = ours, other = other }
    added.against, added.must, added.aim = against, must, aim
    rows[#rows + 1] = added
  end

  -- A row for each peer, given as { contender, must, aim }.
  local function versus(id, work, ours, ...)
    for _, peer in ipairs { ... } do
      local who, must, aim = table.unpack(peer, 1, 3)
      local theirs = by(who, ours)
      theirs.name = peer.figure or ours.name
      row(id .. "/" .. who, work, "faster", ours, theirs, contenders.title(who), must, aim)
    end
  end

  local full = figure("update.full")
  local function beside_full(id, work, kind, ours, must, aim)
    row(id, work, kind, ours, full, "a full `Update`", must, aim)
  end

  local function bulk()
    local work = "`Update`, everything moved"
    versus("update", work, full, { "tables", 120 }, { "luajit" }, { "three", 60 })
    versus("update", work, full, { "three_auto", 60 }, { "scalar", 2, 3 }, { "cglm" }, { "copy" })
    versus("avx2", "`Update`, forced to AVX2", by("avx2", full), { "scalar", 1.5 })
    versus("portable", "`Update`, portable kernel", by("portable", full), { "scalar" })
    local moving = figure("update.full", "with_moves")
    work = "Moving the top-level entities, then `Update`"
    versus("moving", work, moving, { "tables" }, { "luajit" }, { "three" })
    beside_full("moving/full", work, "within", moving)
    for _, shape in ipairs { "random", "skeletons" } do
      local shaped = figure("update.full", "time", shape)
      work = shape == "random" and "`Update`, random parents" or "`Update`, skeletons"
      row("shape/" .. shape, work, "within", shaped, full, "the forest", 1.5, 1.2)
    end
    local large = figure("update.full", "time", "forest", size * 10)
    work = "`Update`, " .. report.count(large.size) .. " entities"
    row("large", work, "within", large, by("copy", large), contenders.title("copy"), 2, 1.3)
    beside_full(
      "some",
      "`Update`, 1% of the trees moved",
      "share",
      figure("update.some"),
      0.05,
      0.02
    )
    beside_full("idle", "`Update`, nothing moved", "share", figure("update.idle"), 0.002)
    beside_full(
      "first",
      "The first `Update` after spawning",
      "within",
      figure("update.full", "first")
    )
  end

  local function churn()
    local function add(name, work, must, aim)
      beside_full("churn/" .. name, work, "within", figure("churn.run", name), must, aim)
    end
    add("after", "`Update` after 1,000 frames of churn", 1.5, 1.2)
    add("worst", "Worst `Update` during churn", 4, 2)
    add("mean", "Mean `Update` during churn")
    add("worst_frame", "Worst frame of churn, edits included")
    add("mean_frame", "Mean frame of churn, edits included")
  end

  local function frames()
    local work = "Moving all through a group, then `Update`"
    versus("frame", work, figure("update.frame"), { "tables", 30 }, { "luajit", 5, 20 })
    work = "`UpdateLocalToWorld`, everything moved"
    versus("render", work, figure("update.render"), { "cglm", 2, 4 })
    local both = figure("update.render", "with_update")
    versus("render/both", "`Update`, then `UpdateLocalToWorld`", both, { "cglm", figure = "time" })
    for _, place in ipairs { "top_level", "nested" } do
      local job = "tick." .. place
      work = "`Tick`, 100 " .. place:gsub("_", "-") .. " entities with hooks"
      row("tick/" .. place, work, "within", figure(job), figure(job, "alone"), "those 100 alone", 2)
    end
  end

  local function calls()
    local function add(name, work, must, aim, shape)
      local ours = figure("calls." .. name, "time", shape)
      versus(name, work, ours, { "tables", must, aim }, { "luajit" })
    end
    add("position", "`SetLocalPosition`, `GetGlobalPosition`", 3, 5)
    add("transform", "`SetLocalTransform`, `GetGlobalTransform`", 2, 4)
    add("spawn", "`Spawn`, one table reused", 2, 4)
    add("spawn_named", "`Spawn`, a new table and name each time", 2, 4)
    add("clone", "`Clone` of 100 entities", 10, 20, "skeletons")
    add("find", "`Find`, five steps", 2, 4)
  end

  local function memory()
    local function add(shape, what, must, aim)
      for _, naming in ipairs { "unnamed", "named" } do
        local job, work = "memory." .. naming, "Native bytes per " .. naming .. " " .. what
        local counted, resident = figure(job, "counted", shape), figure(job, "resident", shape)
        local id = "bytes/" .. shape .. "/" .. naming
        row(id, work, "bytes", counted, resident, "resident size", must, aim)
      end
    end
    add("forest", "entity", 256, 224)
    add("props", "static prop", 176, 144)
  end

  -- Linear work gives 10, and somewhat more once it leaves a cache. Quadratic work gives 100.
  local function growth(id, work, job)
    for _, name in ipairs { "time", "bytes" } do
      local ours, tenth = figure(job, name), figure(job, name, "forest", size // 10)
      row(id .. "/" .. name, work, "within", ours, tenth, "a tenth the size", 20, 12)
    end
  end

  local function files()
    local work = "`Load`, " .. report.count(size) .. " nodes"
    versus("load", work, figure("files.load"), { "three", 1 })
    growth("load", work, "files.load")
    local foxes = figure("files.foxes", "time", "fox", size // 100)
    foxes.peer_tolerance = 1e-6 -- three.js samples clips in float32
    work = "A frame of " .. report.count(foxes.size) .. " running foxes"
    versus("foxes", work, foxes, { "three", 5 })
  end

  local function scaling()
    for _, case in ipairs {
      { "chain_down", "Chain: build from the top" },
      { "chain_up", "Chain: build from the leaf" },
      { "chain_read", "Chain: move the top, read all" },
      { "chain_path", "Chain: the leaf's path, and `Find`" },
      { "chain_clone", "Chain: `Clone`" },
      { "chain_save", "Chain: `Save`" },
      { "chain_load", "Chain: `Load`" },
      { "chain_destroy", "Chain: `Destroy`" },
      { "origins_down", "Chain of origins: build from the top" },
      { "origins_up", "Chain of origins: build from the leaf" },
      { "wide_by_entity", "Wide parent: fill, remove by entity" },
      { "wide_by_name", "Wide parent: fill, remove by name" },
      { "namesakes", "Namesakes: fill, remove by name" },
      { "self_destroy", "Namesakes: a tenth destroy themselves in a hook" },
      { "past_crowd", "Queries for a tag that a crowd once had" },
      { "edited_load", "Deep tree: `Load` after another tool's edits" },
      { "edit_and_update", "A spawn and a destroy between updates" },
    } do
      growth("scaling/" .. case[1], case[2], "scaling." .. case[1])
    end
  end

  for _, section in ipairs { bulk, churn, frames, calls, memory, files, scaling } do
    section()
  end
  return rows
end
