-- The navigation meshes, as the tiles that each frame gains and loses.
--
-- A level that keeps changing would have its tiles built again for every frame. So after building
-- many, the recording waits some frames before it builds more, and tells the page that it is
-- behind.

local failure = require "scenegraph.cli.failure"
local json = require "scenegraph.cli.json"
local native = require "scenegraph.cli.native"
local text = require "scenegraph.cli.text"

local MOST_POLYGONS = 20000
local TILES_A_FRAME, LONGEST_WAIT = 2, 30

---@alias sg.cli.Navmesh {hash: string?, tiles: string[], polygons: integer}

---@class sg.cli.Ground
---@field world sg.World
---@field meshes table<sg.Entity, sg.cli.Navmesh>
---@field numbers table<string, integer> Of the tiles that the page has, by their bytes.
---@field count integer Of all the tiles so far.
---@field wait integer Frames until tiles may be built.
---@field is_behind boolean
---@field problem string? Why some of it is not shown.
local Ground = {}
Ground.__index = Ground

---@param navigation sg.Entity
---@param room integer For polygons.
---@param may_build boolean
---@return sg.cli.Navmesh mesh
---@return boolean is_behind
function Ground:read(navigation, room, may_build)
  local last = self.meshes[navigation] or { tiles = {}, polygons = 0 }
  local ok, hash, tiles, left, built =
    pcall(native.ground, navigation, last.hash, may_build and room or 0)
  if not ok then
    local cause = failure.without_folders(failure.message(hash))
    self.problem = "A navigation mesh is not shown: " .. text.escape(cause)
    self.wait = may_build and LONGEST_WAIT or self.wait
    return { tiles = {}, polygons = 0 }, false
  elseif not tiles then
    return last, hash ~= last.hash and not may_build
  elseif left < 0 then
    self.problem = ("Showing the first %s polygons of navigation."):format(
      text.number(MOST_POLYGONS)
    )
  end
  if last.hash then
    self.wait = math.min(self.wait + math.floor(built / TILES_A_FRAME), LONGEST_WAIT)
  end
  return { hash = hash, tiles = tiles, polygons = room - math.max(left, 0) }, false
end

---@param meshes sg.cli.Navmesh[]
---@return table[] added Each is a number and the tile's bytes.
---@return integer[] gone
function Ground:renumber(meshes)
  local numbers, added, gone = {}, {}, {}
  for _, mesh in ipairs(meshes) do
    for _, tile in ipairs(mesh.tiles) do
      numbers[tile] = numbers[tile] or self.numbers[tile]
      if not numbers[tile] then
        numbers[tile], self.count = self.count, self.count + 1
        added[#added + 1] = { numbers[tile], native.base64(tile) }
      end
    end
  end
  for tile, number in pairs(self.numbers) do
    gone[#gone + 1] = not numbers[tile] and number or nil
  end
  table.sort(gone)
  self.numbers = numbers
  return added, gone
end

---@param members string[] Of the frame.
---@param is_whole boolean It must hold everything.
---@param thorough boolean? It must not be behind.
function Ground:add_member(members, is_whole, thorough)
  self.wait = math.max(self.wait - 1, 0)
  local meshes, list, room, may_build = {}, {}, MOST_POLYGONS, thorough or self.wait == 0
  local was_behind, has_changed = self.is_behind, is_whole
  self.is_behind = false
  for place, navigation in ipairs(native.navigations(self.world)) do
    local mesh, is_behind = self:read(navigation, room, may_build)
    has_changed = has_changed or mesh ~= self.meshes[navigation]
    meshes[navigation], list[place], self.meshes[navigation] = mesh, mesh, nil
    room, self.is_behind = math.max(room - mesh.polygons, 0), self.is_behind or is_behind
  end
  local added, gone = {}, {}
  if has_changed or next(self.meshes) then
    self.numbers = is_whole and {} or self.numbers
    added, gone = self:renumber(list)
  end
  self.meshes = meshes
  if added[1] or gone[1] or self.is_behind ~= was_behind then
    local ground = { added = added, gone = gone, isBehind = self.is_behind }
    members[#members + 1] = '"ground":' .. json(ground)
  end
end

---@param world sg.World
---@return sg.cli.Ground
return function(world)
  return setmetatable(
    { world = world, meshes = {}, numbers = {}, count = 0, wait = 0, is_behind = false },
    Ground
  )
end
