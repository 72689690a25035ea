-- The rows of the transform core: updates, single calls, memory, files, and growth with size.

local contenders = require("contenders")
local inputs = require("inputs")
local report = require("report")

local FOX = "../shared/gltf/Fox.glb"

local function scene_file(run)
  return inputs.gltf(contenders.OUTPUT .. "/scene.gltf", run.shape, run.size)
end

local function memory_program(run)
  return contenders.build_of(run.who) .. "/bench/memory"
end

---@param sheet bench.Sheet
return function(sheet)
  local size, figure, by = sheet.size, sheet.figure, sheet.by
  local tenth_size = math.floor(size / 10)

  -- Each of our figures is also held to the base commit's, once.
  local held = {}
  local function hold(id, work, ours, must, aim)
    local key = table.concat({ ours.job, ours.name, ours.shape, ours.size }, " ")
    if ours.who == "ours" and not held[key] then
      held[key] = true
      sheet.versus_1_0(id, work, ours, must, aim)
    end
  end

  local function row(id, work, kind, ours, ...)
    sheet.row(id, work, kind, ours, ...)
    hold(id, work, ours)
  end

  local function versus(id, work, ours, ...)
    sheet.versus(id, work, ours, ...)
    hold(id, work, ours)
  end

  local full = figure("update.full")
  local function beside_full(id, work, kind, ours, must, aim)
    row(id, work, kind, ours, full, "a full `Update`", must, aim)
  end

  local function bulk()
    local work = "`Update`, everything moved"
    versus("update", work, full, { "tables" }, { "luajit" }, { "three" })
    versus("update", work, full, { "three_auto" }, { "scalar", 2, 3 }, { "cglm" }, { "copy" })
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
    add("worst", "Worst `Update` during churn")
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
    work = "`Update`, then `UpdateLocalToWorld`"
    hold("render/both", work, both, 1.35, 1.7)
    versus("render/both", work, both, { "cglm", figure = "time" })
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
        counted.input, resident.input = memory_program, memory_program
        local id = "bytes/" .. shape .. "/" .. naming
        row(id, work, "bytes", counted, resident, "resident size", must, aim)
      end
    end
    add("forest", "entity", 256, 224)
    add("props", "static prop", 176, 144)
  end

  -- Linear work gives 10, and somewhat more once it leaves a cache. Quadratic work gives 100.
  local function growth(id, work, job, input)
    for _, name in ipairs { "time", "bytes" } do
      local ours, tenth = figure(job, name), figure(job, name, "forest", tenth_size)
      ours.input, tenth.input = input, input
      row(id .. "/" .. name, work, "within", ours, tenth, "a tenth the size", 20, 12)
    end
  end

  local function files()
    local work = "`Load`, " .. report.count(size) .. " nodes"
    local load = figure("files.load")
    load.input = scene_file
    versus("load", work, load, { "three", 1 })
    growth("load", work, "files.load", scene_file)
    local foxes = figure("files.foxes", "time", "fox", math.floor(size / 100))
    foxes.input = FOX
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
end
