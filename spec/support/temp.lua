-- Temporary folders.
local dir = require("pl.dir")
local path = require("pl.path")
local shell = require("spec.support.shell")
local utils = require("pl.utils")

local temp = {}

local Folder = {}
Folder.__index = Folder

-- A new, empty folder at `.root`. Pass it to `scoped`, or call :remove().
function temp.folder()
  return setmetatable({ root = shell.output("mktemp -d"):match("[^\n]+") }, Folder)
end

function Folder:path(name)
  return self.root .. "/" .. name
end

-- Makes any folders on the way, and returns the file's path.
function Folder:write(name, bytes)
  local file = self:path(name)
  assert(dir.makepath(path.dirname(file)))
  assert(utils.writefile(file, bytes, true))
  return file
end

function Folder:read(name)
  return assert(utils.readfile(self:path(name), true))
end

function Folder:remove()
  shell.output({ "rm", "-rf", self.root })
end
Folder.__close = Folder.remove

return temp
