-- Reading a file for Load, or again for a game that resumes.

local native = require "scenegraph.native"

local sources = {}

---By the key of its asset. A model keeps its source, and a source its asset.
---@type table<lightuserdata, sg.Source>
sources.known = setmetatable({}, { __mode = "v" })

---How a Load reaches its files, and what it knows of the script. A source will do as one.
---@class sg.Access
---@field world sg.World
---@field root? string
---@field read? function
---@field classes sg.Catalogue

---@param path string
---@param scene integer?
---@param access sg.Access|sg.Source
---@param named_by string? The file that names it. It must be in that one's folder, or in the root.
---@return sg.Source?
---@return string? cause
function sources.read(path, scene, access, named_by)
  local source, cause = native.read_source(path, scene, access.root, access.read, named_by)
  if source and source.gap then
    return nil, source.gap
  elseif source then
    source.path, source.classes, source.root = path, access.classes, access.root
    source.world, sources.known[native.identify_asset(source.asset)] = access.world, source
    if access.read then
      native.keep_read(access.world, source.asset, access.read)
    end
  end
  return source, cause
end

---Warns of what has loaded, but probably not as the script meant.
---@param source sg.Source
function sources.warn_of_gaps(source)
  local function warn_that(what)
    native.warn(source.path .. ": " .. what)
  end
  local names, saved = {}, source.saved
  for name in next, source.classes.missing do
    names[#names + 1] = name
  end
  if names[1] then
    local list = table.concat(native.sorted_strings(names), "', '")
    warn_that("Classes lacks '" .. list .. "', so such components keep their fields and do nothing")
  end
  if source.incomplete and saved and saved.resume then
    warn_that("it is a saved game, so without {Resume = true} what a level cannot hold is nil")
  elseif source.incomplete or saved and saved.incomplete then
    warn_that("another tool has dropped something that the scene refers to")
  end
end

return sources
