-- Notices when the scene's file, or a module that it requires, has been saved.
--
-- It compares contents, so it needs no clock of the file system's, and it waits until they hold
-- still from one look to the next, since an editor may save in several steps.

local sg = require "scenegraph"

---@class sg.cli.Source
---@field path string
---@field module string? Nil for the scene.
---@field loaded string? The content that is running.
---@field seen string? At the last look.

---@class sg.cli.Sources
---@field list sg.cli.Source[]
---@field known table<string, boolean> The modules in the list.
local Sources = {}
Sources.__index = Sources

---@param path string
---@return string?
local function read(path)
  local file = io.open(path, "rb")
  local content = file and file:read("*a")
  if file then
    file:close()
  end
  return content
end

---@param path string
---@param module string?
function Sources:add(path, module)
  local content = read(path)
  table.insert(self.list, { path = path, module = module, loaded = content, seen = content })
end

---@param name string A module that is about to be loaded, or to fail.
function Sources:note_module(name)
  local is_new = not self.known[name] and not name:find("^scenegraph%f[.%z]")
  local path = is_new and package.searchpath(name, package.path)
  if path then
    self.known[name] = true
    self:add(path, name)
  end
end

---@return sg.cli.Source[] saved Since they were last returned, with the scene first.
function Sources:poll()
  local saved = {}
  for _, source in ipairs(self.list) do
    local content = read(source.path)
    if content and content == source.seen and content ~= source.loaded then
      saved[#saved + 1], source.loaded = source, content
    end
    source.seen = content
  end
  return saved
end

---Runs a module again, so that its classes change in place.
---@param name string
---@return string? problem Then all is as it was.
function Sources.reload(name)
  local old = package.loaded[name]
  local ok, problem = sg.Reload(function()
    package.loaded[name] = nil
    require(name)
  end)
  if not ok then
    package.loaded[name] = old
    return tostring(problem)
  end
end

---Calls `open` with the scene's modules unloaded, and puts them back if it raises.
---@param open function
---@return boolean ok
---@return any ... As from `pcall`.
function Sources:afresh(open)
  local old = {}
  for _, source in ipairs(self.list) do
    if source.module then
      old[source.module], package.loaded[source.module] = package.loaded[source.module], nil
    end
  end
  local ok, world, model = pcall(open)
  for name, module in pairs(ok and {} or old) do
    package.loaded[name] = module
  end
  return ok, world, model
end

---Call it before the scene is opened, to see what that requires.
---@param scene_path string
---@return sg.cli.Sources
return function(scene_path)
  local sources = setmetatable({ list = {}, known = {} }, Sources)
  sources:add(scene_path)
  local searchers = rawget(package, "searchers") or rawget(package, "loaders") -- LuaJIT's name
  table.insert(searchers, 1, function(name)
    sources:note_module(name)
  end)
  return sources
end
