-- Notes which files a scene reads and writes, by `Load` and `Save` or by Lua's own calls.

local compat = require "scenegraph.compat"

local files = {}

---The module looks in the registry for these two sets of paths.
local READ, WRITTEN = "scenegraph.files_read", "scenegraph.files_written"
local registry = debug.getregistry()

---@param holder table
---@param name string Of a function whose first argument is a path.
---@param has_mode boolean?
local function listen_to(holder, name, has_mode)
  local usual = holder[name]
  holder[name] = function(...)
    local path, mode = ...
    local writes = has_mode and type(mode) == "string" and mode:find("[wa+]")
    local paths = registry[writes and WRITTEN or READ]
    if paths and type(path) == "string" then
      paths[path] = true
    end
    return usual(...)
  end
end

---Call it once, before the scene runs.
function files.listen()
  listen_to(_G, "dofile")
  listen_to(_G, "loadfile")
  listen_to(io, "lines")
  listen_to(io, "open", true)
end

---Calls a function, and adds to the two sets whatever files it uses.
---@param read table<string, true>
---@param written table<string, true>
---@param f function
---@param ... any
---@return any ... Its results.
function files.noting(read, written, f, ...)
  registry[READ], registry[WRITTEN] = read, written
  return compat.finally(files.stop_noting, f, ...)
end

function files.stop_noting()
  registry[READ], registry[WRITTEN] = nil, nil
end

return files
