-- The files that a saved game's models and meshes came from. A game holds their paths and hashes,
-- and reads them again when it resumes.

local compat = require "scenegraph.compat"
local native = require "scenegraph.native"
local refusal = require "scenegraph.files.refusal"
local sources = require "scenegraph.files.sources"
local text = require "scenegraph.files.text"

local expect = refusal.expect

local assets = {}

local MOST_ASSETS = 65536 -- SG_MAX_SHARED

---@param path string
---@return string folder With its last separator, or empty.
local function folder_of(path)
  return string.match(path, "^.*[/\\]") or ""
end

---The way from the folder of `base` to `path`, if their spelling shows it.
---@param base string
---@param path string
---@return string?
local function way_from(base, path)
  local folder, climb = folder_of(base), ""
  while string.sub(path, 1, #folder) ~= folder do
    local above = folder_of(string.sub(folder, 1, -2))
    if string.find(string.sub(folder, #above + 1), "^%.?%.?.$") then
      return nil
    end
    folder, climb = above, climb .. "../"
  end
  local rest = string.sub(path, #folder + 1)
  return not (string.find(rest, "^[/\\]") or string.find(rest, "^%a:")) and climb .. rest or nil
end

---The asset's place in the game's list, to which it is added if need be.
---@param game sg.Game
---@param asset userdata
---@return integer
function assets.number(game, asset)
  local key = native.identify_asset(asset)
  if not game.numbers[key] then
    if #game.assets == MOST_ASSETS then
      refusal.throw("its models' files are past the limit of %d", MOST_ASSETS)
    end
    game.assets[#game.assets + 1] = asset
    game.numbers[key] = #game.assets
  end
  return game.numbers[key]
end

---@param asset userdata
---@param base string The saved game's path.
---@return table
function assets.entry(asset, base)
  local key, scene, path, hash = native.identify_asset(asset)
  local way = way_from(base, path)
  return {
    path = text.encode(path),
    beside = way and text.encode(way),
    scene = scene > 0 and scene or nil,
    hash = hash,
    colliders = sources.known[key] and sources.known[key].colliders or nil,
  }
end

---@param json any
---@param name string
---@return string
local function read_path(json, name)
  local path = text.decode(json, name)
  return not string.find(path, "\0", 1, true) and path or refusal.throw("%s has a zero byte", name)
end

---It is looked for where it was, and then beside the game, in case both were moved together.
---@param saved sg.Source The game's own file.
---@param entry any
---@return userdata asset
---@return sg.Source? source Nil for a file that is known only by the name of a mesh.
function assets.read(saved, entry)
  local path = read_path(expect(entry, "table", "an asset").path, "an asset's path")
  if entry.hash == nil then
    local link = native.link_asset(saved.asset, path)
    if saved.read then
      native.keep_read(saved.world, link, saved.read)
    end
    return link
  end
  local scene = entry.scene and compat.tointeger(expect(entry.scene, "number", "an asset's scene"))
  local places =
    { path, entry.beside and folder_of(saved.path) .. read_path(entry.beside, "beside") }
  local first_cause
  for _, place in ipairs(places) do
    local source, cause = sources.read(place, scene, saved, saved.path)
    if source and source.hash == entry.hash then
      source.colliders = entry.colliders == true
      return source.asset, source
    end
    first_cause = source and "it has changed since the game was saved" or first_cause or cause
  end
  return refusal.throw("%s: %s", path, first_cause)
end

return assets
