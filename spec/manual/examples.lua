-- Runs the manual's Lua examples in a folder of their own.
local checker = require("spec.manual.checker")
local lfs = require("lfs")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

local examples = {}

-- A temporary folder to run examples in. It holds the one file that they may count on.
function examples.folder()
  local folder = temp.folder()
  folder:write("door.gltf", assert(utils.readfile("docs/door.gltf")))
  return folder
end

-- As checker.run, in that folder.
function examples.run(folder, name, page)
  local home = lfs.currentdir()
  assert(lfs.chdir(folder.root))
  local succeeded, message = pcall(checker.run, name, page)
  assert(lfs.chdir(home))
  if not succeeded then
    error(message, 0)
  end
end

return examples
