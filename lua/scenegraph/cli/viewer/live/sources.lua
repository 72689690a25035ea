-- Notices when the scene's file, a module that it requires or a file that it reads has been saved.
--
-- It waits until a file holds still from one look to the next, since an editor may save in several
-- steps. A file that the scene itself writes, such as a saved game, is not watched.

local files = require "scenegraph.cli.viewer.live.files"
local native = require "scenegraph.cli.native"
local searchers = require("scenegraph.compat").searchers

---@class sg.cli.Source
---@field path string
---@field module string? Set if the scene uses the file only by requiring this one name.
---@field loaded string? The stamp of what is running.
---@field seen string? At the last look.
---@field problem string? Why it did not load when it was last saved.

---@class sg.cli.Sources
---@field list sg.cli.Source[] The scene is first.
---@field by_path table<string, sg.cli.Source>
---@field modules table<string, true> Every name by which the scene has required one of them.
---@field searched table<string, string> The stamps of files whose buffers and images are listed.
---@field written table<string, true> The paths that the scene has written.
local Sources = {}
Sources.__index = Sources

---@param path string
---@param module string?
function Sources:add(path, module)
  local source = self.by_path[path]
  if not source then
    local stamp = native.file_stamp(path)
    self.by_path[path] = { path = path, module = module, loaded = stamp, seen = stamp }
    table.insert(self.list, self.by_path[path])
  elseif source.module ~= module then
    source.module = nil -- reloading one name would miss the file's other uses
  end
end

---Watches a module's file. If it has none, this watches each place where one may be written.
---@param name string
function Sources:add_module(name)
  local path, tried = package.searchpath(name, package.path)
  if path then
    self.modules[name] = true
    return self:add(path, name)
  end
  for place in assert(tried):gmatch("no file '([^\n]*)'") do
    self:add(place, name)
  end
end

---Calls the scene's code, and from then on watches the files that it has read.
---@param f function
---@param ... any
---@return boolean ok
---@return any ... As from `pcall`.
function Sources:call(f, ...)
  local read = {}
  local ok, first, second = files.noting(read, self.written, pcall, f, ...)
  for path in pairs(read) do
    self:add(path)
    local stamp = native.file_stamp(path)
    for _, named in ipairs(stamp ~= self.searched[path] and files.named_by(path) or {}) do
      self:add(named)
    end
    self.searched[path] = stamp
  end
  return ok, first, second
end

---@return sg.cli.Source[] saved Since they were last returned.
function Sources:poll()
  local saved, own = {}, {}
  for path in pairs(self.written) do
    own[native.file_stamp(path) or ""] = true -- whatever name it was read by
  end
  for _, source in ipairs(self.list) do
    local stamp = native.file_stamp(source.path)
    if stamp and stamp == source.seen and stamp ~= source.loaded and not own[stamp] then
      saved[#saved + 1], source.loaded = source, stamp
    end
    source.seen = stamp
  end
  return saved
end

---Calls `open` with the scene's modules unloaded, and puts them back if it raises.
---@param open function
---@param ... any
---@return boolean ok
---@return any ... As from `pcall`.
function Sources:afresh(open, ...)
  local old = {}
  for name in pairs(self.modules) do
    old[name], package.loaded[name] = package.loaded[name], nil
  end
  local ok, world, model = self:call(open, ...)
  for name, module in pairs(ok and {} or old) do
    package.loaded[name] = module
  end
  return ok, world, model
end

---Call it before the scene is opened, to see what that requires.
---@param scene_path string
---@return sg.cli.Sources
return function(scene_path)
  local sources =
    setmetatable({ list = {}, by_path = {}, modules = {}, searched = {}, written = {} }, Sources)
  sources:add(scene_path)
  files.listen()
  table.insert(searchers(), 1, function(name)
    if not name:find("^scenegraph%f[.%z]") then
      sources:add_module(name)
    end
  end)
  return sources
end
