local sg = require("scenegraph")

-- A game that is in memory alone. Each Load of it needs a world that is new.
local function extend(names)
  local bytes
  function names.write(_, written)
    bytes = bytes or written
  end
  local file = assert(io.open("docs/door.gltf", "rb"))
  local door = file:read("*a")
  file:close()
  function names.read(path)
    return path == "docs/door.gltf" and door or bytes
  end
  local game = sg.world()
  local top = game:Spawn { Name = "Top", Tags = { "boss" }, Data = { pack = game:Group {} } }
  top.Data.prefab = game:Spawn({ Components = { sg.light_component {} } }):RemoveFromParent()
  top.Data.timer = sg.Every(game, 1, "Update")
  top.Data.door = assert(game:Load("docs/door.gltf", { Parent = top }))
  top.Data.playback, top.Data.ranks = top.Data.door:Play("Open"), { [sg.vector3(1, 2, 3)] = top }
  top:Tween({ Translation = { 1, 2, 3 } }, 2)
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
