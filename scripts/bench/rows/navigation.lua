-- The rows of paths and walks, on yard.glb.

---@param sheet bench.Sheet
return function(sheet)
  sheet.contender("recast", { title = "Recast", native = "recast" })
  sheet.contender("detour", { title = "Detour", native = "recast", tolerance = 0.03 })
  -- Its answer is the number of arrivals, which depends on how each steers.
  sheet.contender("crowd", { title = "`dtCrowd`", native = "recast", tolerance = 0.35 })

  local function yard(job, name, size)
    local figure = sheet.figure("navigation." .. job, name, "yard", size or 1)
    figure.input = "../shared/levels/yard.glb"
    return figure
  end

  local work = "200 characters under `GoTo`, collision included; each a tick"
  sheet.versus("go_to", work, yard("crowd", "time", 200), { "crowd", 1.5, 1, kind = "within" })
  sheet.versus("find_path", "`FindPath`", yard("paths"), { "detour", 1.5, 1.1, kind = "within" })
  local prepare = yard("prepare")
  sheet.versus("prepare", "The first `Prepare`", prepare, { "recast", 2, 1, kind = "within" })
  work = "The first path after a door moves"
  sheet.row("door_path", work, "share", yard("door"), prepare, "that `Prepare`", 0.1, 1 / 30)
end
