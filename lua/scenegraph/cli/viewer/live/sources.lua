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
---@field known table<any, boolean> The keys of `package.loaded` that have been looked at.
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

---A scene may require a module at any time.
function Sources:find_modules()
  local names = {}
  for name in pairs(package.loaded) do
    if not self.known[name] and type(name) == "string" and not name:find("^scenegraph%f[.%z]") then
      names[#names + 1] = name
    end
    self.known[name] = true
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local path = package.searchpath(name, package.path)
    if path then
      self:add(path, name)
    end
  end
end

---@return sg.cli.Source[] saved Since they were last returned, with the scene first.
function Sources:poll()
  self:find_modules()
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

---Call it before the scene is opened: what is loaded by then is not the scene's.
---@param scene_path string
---@return sg.cli.Sources
return function(scene_path)
  local sources = setmetatable({ list = {}, known = {} }, Sources)
  for name in pairs(package.loaded) do
    sources.known[name] = true
  end
  sources:add(scene_path)
  return sources
end
