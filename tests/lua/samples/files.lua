local sg = require("scenegraph")

-- A game that is in memory alone. Each Load of it needs a world that is new.
local function extend(names)
  local bytes
  function names.write(_, written)
    bytes = bytes or written
  end
  local models = {}
  for _, path in ipairs { "docs/door.gltf", "docs/arm.gltf" } do
    local file = assert(io.open(path, "rb"))
    models[path] = file:read("*a")
    file:close()
  end
  function names.read(path)
    return models[path] or path == "game.glb" and bytes or nil
  end
  local game = sg.world()
  local top = game:Spawn { Name = "Top", Tags = { "boss" }, Data = { pack = game:Group {} } }
  top.Data.prefab = game:Spawn({ Components = { sg.light_component {} } }):RemoveFromParent()
  top.Data.timer = sg.Every(game, 1, "Update")
  top.Data.door = assert(game:Load("docs/door.gltf", { Parent = top }))
  top.Data.playback, top.Data.ranks = top.Data.door:Play("Open"), { [sg.vector3(1, 2, 3)] = top }
  top:Tween({ Translation = { 1, 2, 3 } }, 2)
  assert(top.Data.door:AddClips("spec/persist/migrate/models/door.gltf")) -- `read` lacks it
  local arm = assert(game:Load("docs/arm.gltf", { Parent = top }))
  top.Data.spare = arm.Nodes[1]:GetComponent(sg.mesh_component)
  top.Data.spare:RemoveFromEntity()
  assert(game:Save("game.glb", { Resume = true, Write = names.write }))
  names.playing, names.unused = game, sg.world()
end

return {
  calls = [[
playing:Save(files.output, { Resume = true, Write = write, Overwrite = true, Partial = true })
top:Save(files.output, { Write = write, Overwrite = true })
world:Load("game.glb", { Read = read, Partial = true }); get(model, "Problems")
unused:Load("game.glb", { Resume = true, Read = read })]],
  objects = "",
  extend = extend,
}
