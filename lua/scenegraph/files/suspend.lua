-- What Save{Resume = true} adds to a level: the core's state, the runtime's, the entities outside
-- the scene, and the files to read again. An entity's id in such a file is its slot in the core.

local animations = require "scenegraph.files.animations"
local assets = require "scenegraph.files.assets"
local encoder = require "scenegraph.files.encoder"
local native = require "scenegraph.native"
local refusal = require "scenegraph.files.refusal"
local stored = require "scenegraph.runtime.stored"
local survey = require "scenegraph.files.survey"

local suspend = {}

local SLOTS = 0x100000000
local MOST_OWNERS_NAMED = 3

---@class sg.Suspension: sg.Game
---@field entities string
---@field records string
---@field state table The runtime's.
---@field waiting (sg.Component|sg.World)[] The owners of tasks.

---@param world sg.World
---@return sg.Suspension
function suspend.begin(world)
  local state, waiting = stored.suspend(world)
  local entities, records, list = native.write_game(world)
  if not entities then
    refusal.throw("%s%s", list and native.describe(list) .. ": " or "", records)
  end
  local game = { world = world, assets = {}, numbers = {}, sources = {} }
  game.entities, game.records, game.state, game.waiting = entities, records, state, waiting
  for _, asset in ipairs(list) do
    assets.number(game, asset)
  end
  return game
end

---The top of each tree that is outside the scene.
---@param world sg.World
---@return function, sg.World, integer
function suspend.outside(world)
  return native.next_outside, world, 1
end

---@param game sg.Suspension
---@param found sg.Survey Of all that the entities hold.
---@param all sg.Belongings[]
---@return table<sg.Entity, integer|string>
function suspend.assign_ids(game, found, all)
  survey.add(found, game.state, false, "the world's timers and events")
  local ids = {}
  for entity in next, found.referred do
    ids[entity] = entity.Id % SLOTS
  end
  for _, own in ipairs(all) do
    ids[own.entity] = (own.data or own.tags[1] or own.components[1]) and own.entity.Id % SLOTS
      or ids[own.entity]
  end
  ids[game.world:GetSimulationEntity()] = "simulation"
  return ids
end

---The `resume` of the scene's record, but for its `objects`. The records of entities outside the
---scene move there from `additions`.
---@param game sg.Suspension
---@param values sg.Encoder
---@param additions table<sg.Entity, table>
---@param path string
---@return table
function suspend.encode(game, values, additions, path)
  local outside, files = {}, {}
  for _, top in suspend.outside(game.world) do
    for _, entity in ipairs(native.select(top, additions)) do
      outside[#outside + 1], additions[entity] = additions[entity].extras.scenegraph, nil
    end
  end
  for place, asset in ipairs(game.assets) do
    files[place] = assets.entry(asset, path)
    animations.add_to_entry(files[place], asset, path)
  end
  return {
    entities = game.entities,
    records = game.records,
    runtime = encoder.table(values, game.state) or {},
    facing = game.world:GetSimulationEntity().Facing,
    outside = outside[1] and outside,
    assets = files[1] and files,
  }
end

---@param game sg.Suspension
---@param path string
function suspend.warn_of_tasks(game, path)
  local names = {}
  for place = 1, math.min(#game.waiting, MOST_OWNERS_NAMED) do
    local owner = game.waiting[place]
    names[place] = owner == game.world and "the world" or tostring(owner)
  end
  if names[1] then
    local more = #game.waiting - #names
    native.warn(
      string.format(
        "%s: a waiting task cannot be stored (%s%s): OnSimulate will start again, and any other "
          .. "is lost; a timer that names a method is kept",
        path,
        table.concat(names, ", "),
        more > 0 and string.format(" and %d more", more) or ""
      )
    )
  end
end

return suspend
