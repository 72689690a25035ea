-- Notes which files a scene reads and writes, by `Load` and `Save` or by Lua's own calls.

local compat = require "scenegraph.compat"

local files = {}

---The registry's keys for two sets of paths. `Load` and `Save` add to them from C.
local READ, WRITTEN = "scenegraph.files_read", "scenegraph.files_written"
local registry = debug.getregistry()

---@param holder table
---@param name string
---@param describe function From the same arguments, it gives READ or WRITTEN, and the path.
local function listen_to(holder, name, describe)
  local usual = holder[name]
  holder[name] = function(...)
    local how, path = describe(...)
    if registry[how] and type(path) == "string" then
      registry[how][path] = true
    end
    return usual(...)
  end
end

---@param path any
---@return string how
---@return any path
local function reading(path)
  return READ, path
end

---Call it once, before the scene runs.
function files.listen()
  listen_to(_G, "dofile", reading)
  listen_to(_G, "loadfile", reading)
  listen_to(io, "lines", reading)
  listen_to(io, "input", reading)
  listen_to(io, "open", function(path, mode)
    return type(mode) == "string" and mode:find("[wa+]") and WRITTEN or READ, path
  end)
  listen_to(io, "output", function(path)
    return WRITTEN, path
  end)
  listen_to(os, "rename", function(_, path)
    return WRITTEN, path
  end)
end

---The buffers and images beside a .gltf file. The library opens those only when it needs them.
---@param path string
---@return string[] paths
function files.named_by(path)
  local paths, file = {}, path:lower():find("%.gltf$") and io.open(path, "rb")
  if file then
    for uri in (file:read("*a") or ""):gmatch('"uri"%s*:%s*"([^":]*)"') do
      paths[#paths + 1] = (path:match("^.*[/\\]") or "")
        .. uri:gsub("\\.", "/"):gsub("%%(%x%x)", function(code)
          return string.char(tonumber(code, 16))
        end)
    end
    file:close()
  end
  return paths
end

local function stop_noting()
  registry[READ], registry[WRITTEN] = nil, nil
end

---Calls a function, and adds to the two sets whatever files it uses.
---@param read table<string, true>
---@param written table<string, true>
---@param f function
---@param ... any
---@return any ... Its results.
function files.noting(read, written, f, ...)
  registry[READ], registry[WRITTEN] = read, written
  return compat.finally(stop_noting, f, ...)
end

return files
