-- A frame's casts, overlaps and errors, from the trace that the world keeps for a recorder.

local failure = require "scenegraph.cli.failure"
local json = require "scenegraph.cli.json"
local native = require "scenegraph.cli.native"
local text = require "scenegraph.cli.text"

---@class sg.cli.Tracer
---@field world sg.World
---@field trace userdata
---@field casts string? As the page has them.
local Tracer = {}
Tracer.__index = Tracer

---@param entity {path: string}?
local function escape_path(entity)
  if entity then
    entity.path = text.escape(entity.path)
  end
end

---@param members string[] Of the frame.
---@param is_whole boolean It must hold everything.
---@return integer work
function Tracer:add_members(members, is_whole)
  local casts = native.casts(self.world, self.trace)
  local overlaps, errors = native.marks(self.world, self.trace)
  for _, cast in ipairs(casts.list) do
    cast.source = text.escape(cast.source:match("[^/\\]*$"))
    escape_path(cast.hit)
  end
  for _, overlap in ipairs(overlaps.list) do
    escape_path(overlap.trigger)
    escape_path(overlap.other)
  end
  for _, raised in ipairs(errors.list) do
    local message = failure.without_folders(raised.message .. failure.own_frames(raised.traceback))
    raised.message, raised.traceback = text.escape_lines(message), nil
  end
  local encoded = casts.count > 0 and json(casts) or "null"
  if encoded ~= (is_whole and "null" or self.casts) then
    members[#members + 1] = '"casts":' .. encoded
  end
  self.casts = encoded
  members[#members + 1] = overlaps.count > 0 and '"overlaps":' .. json(overlaps) or nil
  members[#members + 1] = errors.count > 0 and '"errors":' .. json(errors) or nil
  return 2 * #casts.list
end

function Tracer:close()
  native.detach(self.world, self.trace)
end

---@param world sg.World
---@return sg.cli.Tracer
return function(world)
  return setmetatable({ world = world, trace = native.attach(world) }, Tracer)
end
