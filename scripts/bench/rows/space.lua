-- The rows of rays, overlaps, groups and culling.

---@param sheet bench.Sheet
return function(sheet)
  sheet.contender("embree", { title = "Embree", native = "embree", tolerance = 1e-3 })
  sheet.contender("bullet", { title = "Bullet's tree", native = "bullet", tolerance = 1e-3 })
  sheet.contender("lua_loop", { title = "a Lua loop", tolerance = 1e-9 })

  local function field(job, name)
    return sheet.figure("space." .. job, name, "field", math.min(sheet.size, 100000))
  end

  sheet.versus(
    "ray",
    "The nearest hit of a ray",
    field("rays"),
    { "embree", 1.4, 1, kind = "within" }
  )
  local peer = { "embree", 3, 1.5, kind = "within" }
  sheet.versus("ray_mesh", "A ray at a mesh of as many triangles", field("terrain"), peer)
  sheet.versus("overlap", "`OverlapSphere`", field("balls"), { "bullet", 3, 6 })
  sheet.versus("move_all", "Move all, then one query; a box", field("moves"), { "bullet", 4, 15 })

  local turns, alone = field("turns"), field("turns", "alone")
  sheet.row("move_one", "Move one, then one ray", "within", turns, alone, "a ray alone", 3)
  local worn, fresh = field("wander"), field("wander", "fresh")
  sheet.row("wander", "A ray after 1,000 ticks", "within", worn, fresh, "a fresh index", 1.5, 1.2)
  local bytes = field("bytes", "bytes")
  sheet.row("collider_bytes", "A collider and its index", "bytes", bytes, bytes, "", 200, 128)

  local function worst_frame(id, work, job, must, aim)
    local size = math.min(sheet.size, 100000)
    local worst = sheet.figure("frames." .. job, "worst", "field", size)
    local median = sheet.figure("frames." .. job, "median", "field", size)
    sheet.row(
      id,
      "The worst of 2,000 frames, " .. work,
      "within",
      worst,
      median,
      "the median",
      must,
      aim
    )
  end
  worst_frame("worst_frame", "collector stopped", "stopped", 2.5, 1.5)
  worst_frame("worst_frame_gc", "incremental collector", "collected", nil, 3)
  worst_frame(
    "worst_frame_paced",
    "incremental collector with a step multiplier of 4",
    "paced",
    nil,
    3
  )

  local few, many =
    sheet.figure("space.skins", "few", "herd", 300),
    sheet.figure("space.skins", "time", "herd", 300)
  few.input, many.input = "../shared/gltf/Fox.glb", "../shared/gltf/Fox.glb"
  sheet.row(
    "skinned_rays",
    "Move a skinned collider, then a ray, among 300",
    "within",
    many,
    few,
    "among 30",
    1.5,
    1
  )

  for _, call in ipairs { "Nearest", "Within" } do
    for _, shape in ipairs { "top", "nested" } do
      local ours = sheet.figure("space." .. call:lower(), "time", shape, 3000)
      local work = ("300 `%s` among 3,000 that moved, %s"):format(call, shape)
      sheet.versus(call:lower() .. "/" .. shape, work, ours, { "lua_loop", 30, 100 })
    end
  end

  sheet.versus_1_0("visible", "`GetVisible`, 4% of the field", field("visible"), 10, 30)

  local function herd(name)
    local figure = sheet.figure("space.herd", name, "herd", math.ceil(sheet.size / 100))
    figure.input = "../shared/gltf/Fox.glb"
    return figure
  end
  local work = "`GetVisible` among running foxes, half in view"
  sheet.row("visible_foxes", work, "share", herd("time"), herd("tick"), "their tick", 0.5)
end
