-- What the install specs share.
local shell = require("spec.support.shell")
local stringx = require("pl.stringx")
local tablex = require("pl.tablex")

local installed = {}

-- An environment in which nothing leads back to the checkout or to the make that runs the specs.
function installed.environment(variables)
  local cleared = {}
  for name in ("LUA_PATH LUA_PATH_5_4 LUA_CPATH LUA_CPATH_5_4 MAKEFLAGS MAKELEVEL"):gmatch("%S+") do
    cleared[name] = false
  end
  return tablex.update(cleared, variables or {})
end

-- Copies what a build needs.
function installed.copy_checkout(folder)
  shell.output({ "mkdir", "-p", folder })
  shell.output(
    "cp -R CMakeLists.txt LICENSE Makefile docs lua rockspec scripts src " .. shell.quote(folder)
  )
end

function installed.sorted_lines(text)
  local lines = stringx.splitlines(text)
  table.sort(lines)
  return lines
end

-- What scripts/examples/host prints.
installed.HOST_OUTPUT = [[
script: the player came in range at x 3.0
host: Player is at x -3.0, z 0.0, and faces x 0.0, z 1.0
host: Tower is at x 0.0, z 4.0, and faces x -0.6, z -0.8
host: Muzzle is at x -0.6, z 3.2, and faces x -0.6, z -0.8
host: 0 bytes are still allocated
]]

local SCENE = [[
local world = require("scenegraph").world()
local a = world:Spawn{ Name = "Anchor", Translation = { 750, 100, 0 } }
world:Spawn{ Name = "Buoy", Parent = a, Translation = { -250, 100, 0 } }
return world
]]

-- Tries each installed part through `command`, in `folder`: the module, the line editor, the
-- viewer's assets and the definitions.
function installed.assert_command_works(assert, command, folder, env)
  local function run(arguments, input)
    return shell.output({ command, table.unpack(arguments) }, {
      cwd = folder.root,
      env = installed.environment(env),
      input = input,
    })
  end
  folder:write("scene.lua", SCENE)
  assert.contains("2.0.0", run({ "--version" }))
  assert.contains({ "Anchor", "Buoy", "500" }, run({ "tree", "scene.lua" }))
  run({ "view", "scene.lua", "-o", "scene.html" })
  assert.contains({ "<canvas", "Buoy" }, folder:read("scene.html"))
  assert.contains("target", run({}, 'help("LookAt")\n'))
end

return installed
