-- The rows of characters.

---@param sheet bench.Sheet
return function(sheet)
  -- The answer is how far they walk. Two controllers differ a little at each step and wall.
  local title = "Bullet's character controller"
  sheet.contender("bullet_walkers", { title = title, native = "bullet_walkers", tolerance = 0.1 })

  local walking = sheet.figure("characters.walk", "time", "yard", 200)
  walking.input = "../shared/levels/yard.glb"
  sheet.versus(
    "characters",
    "A tick of 200 characters walking",
    walking,
    { "bullet_walkers", 1, 3 }
  )
end
