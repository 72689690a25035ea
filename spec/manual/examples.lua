-- Runs the manual's Lua examples in a folder of their own.
local checker = require("spec.manual.checker")
local lfs = require("lfs")
local sg = require("scenegraph")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

local examples = {}

-- A temporary folder to run examples in. It holds the files that they may count on.
function examples.folder()
  local folder = temp.folder()
  for _, name in ipairs { "door.gltf", "arm.gltf", "hero.gltf", "biped.gltf" } do
    folder:write(name, assert(utils.readfile("docs/" .. name)))
  end
  return folder
end

function examples.has_any(page)
  return ("\n" .. page):find("\n%s*```lua") ~= nil
end

-- As checker.run, in that folder. A page without an example would pass whatever it said.
function examples.run(folder, name, page)
  assert(examples.has_any(page), name .. " has no example")
  local home = lfs.currentdir()
  assert(lfs.chdir(folder.root))
  local succeeded, message = pcall(checker.run, name, page)
  assert(lfs.chdir(home))
  sg.SetWarningHandler(function() end) -- an example may have replaced the specs' own
  if not succeeded then
    error(message, 0)
  end
end

return examples
