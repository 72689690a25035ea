-- Run on Windows by windows_spec.lua, in a folder that holds models/door.gltf, whose clip is in
-- models/keys.bin, and the same model in files that name their keys in other ways.
local sg = require("scenegraph")

local here = ... -- with its drive letter

local function loads(path, options)
  local model = assert(sg.world():Load(path, options))
  assert(model.Nodes[1].Name == "Door", path)
end

local function refuses(cause, done, message)
  assert(
    not done and message:find(cause, 1, true),
    cause .. " was expected, not " .. tostring(message)
  )
end

local function load(path, options)
  return sg.world():Load(path, options)
end

loads([[models\door.gltf]])
loads(here .. [[\models\door.gltf]])
loads(here:gsub("\\", "/") .. "/models/door.gltf")
loads([[\\?\]] .. here .. [[\models\door.gltf]])
loads(here:sub(1, 2) .. [[models\door.gltf]])
loads([[MODELS\Door.GLTF]])
loads([[модели 門\door.gltf]])
loads([[models\backslash.gltf]])
refuses("No such file", load([[models\missing.gltf]]))
refuses("is a directory", load("models"))
refuses("not a regular file", load("NUL"))

refuses("outside the file's folder", load([[models\parent.gltf]]))
refuses("outside the file's folder", load([[models\sibling.gltf]]))
refuses("outside the file's folder and Root", load([[models\parent.gltf]], { Root = "models2" }))
refuses("not a path relative", load([[models\drive.gltf]], { Root = here }))
refuses("not a path relative", load([[models\rooted.gltf]], { Root = here }))
loads([[models\parent.gltf]], { Root = here })
loads([[models\parent.gltf]], { Root = here:upper() .. "\\" })
loads([[models\parent.gltf]], { Root = here:sub(1, 3) })

local world = sg.world()
local door = world:Spawn { Name = "Door" }
for _, path in ipairs { "saved.gltf", here .. [[\модели 門\sauvé.glb]] } do
  for x = 1, 2 do
    door:SetLocalPosition(x + 0.5, 0, 0)
    assert(world:Save(path))
    local copy = sg.world()
    assert(copy:Load(path))
    assert(copy:Find("Door"):GetLocalPosition() == x + 0.5, path)
  end
end
local long = ("long"):rep(60) .. ".gltf" -- with its folder, past Windows' usual 260 characters
assert(world:Save(long))
loads(long)
refuses("Overwrite", world:Save([[models\door.gltf]]))
refuses("No such file", world:Save([[missing\saved.gltf]]))

-- Windows does not replace a file that is held open like this, and the old one must stay whole.
local held = assert(io.open("saved.gltf", "rb"))
local before = held:read("*a")
door:SetLocalPosition(9, 0, 0)
refuses("cannot write", world:Save("saved.gltf"))
held:close()
held = assert(io.open("saved.gltf", "rb"))
assert(held:read("*a") == before)
held:close()

assert(os.setlocale("German", "numeric") and ("%.1f"):format(0.5) == "0,5")
door:SetLocalPosition(0.5, 1.25, 2)
assert(world:Save("german.gltf"))
loads("german.gltf")
assert(("%.1f"):format(0.5) == "0,5", "the host's locale was changed")
print("done")
