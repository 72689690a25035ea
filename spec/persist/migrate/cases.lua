-- The files of this folder that have a transcript, and how a transcript is made: the file is
-- loaded, described, played on, and described again.
local classes = require("spec.persist.migrate.classes")
local describe = require("spec.persist.migrate.describe")
local sg = require("scenegraph")

local cases = {
  { name = "version1_level", file = "version1_level.gltf", version = 1 },
  { name = "version1_prefab", file = "version1_prefab.glb", version = 1 },
  { name = "version2_level", file = "version2_level.gltf", version = 2 },
  { name = "version2_prefab", file = "version2_prefab.glb", version = 2 },
  { name = "version2_scene_game", file = "version2_scene_game.gltf", version = 2, resume = true },
  { name = "version2_scene_game_as_level", file = "version2_scene_game.gltf", version = 2 },
  { name = "version2_model_game", file = "version2_model_game.glb", version = 2, resume = true },
  { name = "version2_model_game_as_level", file = "version2_model_game.glb", version = 2 },
  { name = "version3_level", file = "version3_level.gltf", version = 3 },
  { name = "version3_prefab", file = "version3_prefab.glb", version = 3 },
  { name = "version3_game", file = "version3_game.glb", version = 3, resume = true, walks = true },
}

cases.FOLDER = "spec/persist/migrate/"

function cases.new_world()
  return sg.world { FixedStep = 1 / 8 }
end

-- Returns the world and the model.
function cases.load(case, path)
  local world, options =
    cases.new_world(), { Classes = { table.unpack(classes) }, Resume = case.resume }
  if case.version == 1 then
    table.remove(options.Classes, 1) -- it could not tell the two classes named "iron" apart
  end
  return world, assert(world:Load(path or cases.FOLDER .. case.file, options))
end

-- What is shown at first, and after each of three stretches of play.
function cases.play(case, world)
  local stages = { describe(world, case.version, case.resume) }
  for stage = 2, 4 do
    for _ = 1, 2 * stage - 3 do
      world:Advance(0.11)
    end
    stages[stage] = describe(world, case.version, case.resume)
  end
  if case.resume then
    local last, kept = stages[#stages], world:GetSimulationEntity().Data
    for _ = 1, 4 do
      last[#last + 1] = ("next id #%.0f"):format(world:Spawn({}).Id)
    end
    if kept.finished_task then
      local done, first, second = kept.finished_task:Await()
      last[#last + 1] = ("task gave %s %s %s"):format(tostring(done), first, second)
      last[#last + 1] = "tweens gave "
        .. tostring(kept.finished_tween:Await())
        .. " "
        .. tostring(kept.cancelled_tween:Await())
    end
    if kept.spare_mesh then
      world:Spawn { Components = { kept.spare_mesh } }
      last[#last + 1] = "joints of the spare mesh " .. #kept.spare_mesh:GetJoints()
    end
    if kept.props then
      local copy = kept.props:Instantiate()
      local top = copy.Entities[1]
      last[#last + 1] = ("instance %s %d %d"):format(top.Name, top.Data.hp, #top:GetComponents())
    end
  end
  return stages
end

return cases
