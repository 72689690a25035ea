-- The rows of meshes and skins.

local report = require("report")

local FOX = "../shared/gltf/Fox.glb"

---@param sheet bench.Sheet
return function(sheet)
  local function figure(job, name)
    local made = sheet.figure(job, name, "fox", math.floor(sheet.size / 100))
    made.input = FOX
    return made
  end
  local ours, cglm = figure("meshes.skins"), figure("meshes.skins", "cglm")
  local work = "Skin matrices for " .. report.count(ours.size) .. " foxes, from C"
  sheet.row("skins/cglm", work, "faster", ours, cglm, "a cglm loop", 1, 2)
  sheet.versus_1_0("load/fox", "`Load` of a skinned, animated model", figure("meshes.load"))

  local function character(name)
    return sheet.figure("meshes.character", name, "fox", 1)
  end
  local load = character("time")
  sheet.versus_1_1("load/character", "`Load` of a 3.7 MB character with 76 clips", load)
  work = "Its first `GetGeometry`"
  sheet.row(
    "load/character/geometry",
    work,
    "share",
    character("geometry"),
    load,
    "its `Load`",
    0.1
  )
  work = "A second `Load` of it, while the first is in use"
  sheet.row("load/character/again", work, "faster", character("again"), load, "the first", 10)
end
