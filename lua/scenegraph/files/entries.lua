-- A component as an entry of a file: its class, its fields, and how far a movement has got.

local catalogue = require "scenegraph.files.catalogue"
local check = require "scenegraph.runtime.check"
local decoder = require "scenegraph.files.decoder"
local fields = require "scenegraph.runtime.fields"
local instances = require "scenegraph.runtime.instances"
local refusal = require "scenegraph.files.refusal"

local entries = {}

local MOVEMENT = catalogue.built_in("keyframed_movement_component")

---The fields to store. A class's own defaults for built-in fields are among them, so that a light
---or a camera stays the same when it is loaded without its class.
---@param record sg.Record
---@return table
function entries.fields(record)
  local stored = instances.stored_fields(record)
  for key, field in next, record.class.kind.fields do
    local default = record.class.members[key]
    if stored[key] == nil and not rawequal(default, field.default) then
      stored[key] = fields.thaw(default)
    end
  end
  return stored
end

---@param record sg.Record
---@return table?
function entries.playback(record)
  local playback = record.playback
  return playback
    and {
      time = playback.time,
      start = playback.start,
      playing = record.animate ~= nil,
      finished = playback.finished or nil,
    }
end

---Gives a component that is on no entity its fields, checked as its class checks them.
---@param record sg.Record
---@param given table
local function fill(record, given)
  if given.Entity ~= nil then
    refusal.throw("Entity is not a field that can be stored")
  end
  local made = instances.new(record.class, given)
  record.values = made.values
  for key, value in next, made.object do
    rawset(record.object, key, value)
  end
end

---@param record sg.Record
---@param saved any
local function resume(record, saved)
  local start = refusal.expect(saved, "table", "playback").start
  MOVEMENT.members.Play(record.object)
  record.playback.time = check.seconds(nil, saved.time, "playback.time")
  record.playback.start = start and { decoder.transform(start):Unpack() }
  record.playback.finished = saved.finished == true
  if record.playback.finished or not saved.playing then
    MOVEMENT.members.Pause(record.object)
  end
end

---@param record sg.Record Blank.
---@param entry table
---@param values sg.Decoder
function entries.restore(record, entry, values)
  if not record.class.parent then
    refusal.throw("sg.component itself has no instances")
  end
  local given = decoder.unshared(values, entry.fields or {})
  for key, field in next, record.class.kind.fields do
    if values.is_apart[given[key]] and field ~= fields.asset then
      refusal.throw("%s must not be a shared table", key)
    end
  end
  fill(record, given)
  if entry.playback ~= nil and record.class.is[MOVEMENT] then
    resume(record, entry.playback)
  end
end

---@param records sg.Record[]
---@param class sg.Class
---@return sg.Record?
---@return integer place Where it is, or where one would go.
function entries.find(records, class)
  for place, record in ipairs(records) do
    if record.class.family == class.family then
      return record, place
    end
  end
  return nil, #records + 1
end

---Sets some fields of the component of that class. One is made if there is none, and takes the
---place of another of its family.
---@param records sg.Record[]
---@param class sg.Class
---@param given table
---@param keys table? The fields to set, even to nil. By default those of `given`.
function entries.merge(records, class, given, keys)
  local record, place = entries.find(records, class)
  if not (record and record.class.is[class]) then
    records[place] = instances.new(class, given)
    return
  end
  local stored = instances.stored_fields(record)
  for key in next, keys or given do
    stored[key] = given[key]
  end
  fill(record, stored)
end

return entries
