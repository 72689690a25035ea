-- A frame's changes and notes, in the making. flags.lua describes their format.

local native = require "scenegraph.cli.native"
local pack = require "scenegraph.cli.viewer.record.pack"

---@class sg.cli.Draft
---@field parts string[] Of its changes.
---@field head integer The part that begins the current run.
---@field flags integer Of that run.
---@field first integer Its first index.
---@field count integer
---@field last_id integer
---@field notes string[]
---@field note_numbers table<string, string> Packed.
---@field enabled integer
---@field disabled integer
local Draft = {}
Draft.__index = Draft

function Draft:end_run()
  if self.count > 0 then
    self.parts[self.head] = pack("<I2I2I2", self.flags, self.first, self.count)
  end
end

---Ends an entity's record, whose payloads follow an empty part at `head`.
---@param head integer
---@param index integer
---@param written integer Its flags.
function Draft:end_record(head, index, written)
  if written == 0 then
    self.parts[head] = nil
    return
  elseif written ~= self.flags or index ~= self.first + self.count then
    self:end_run()
    self.head, self.flags, self.first, self.count = head, written, index, 0
  end
  self.count = self.count + 1
end

---Entities that are alike share a note.
---@param note string
function Draft:add_note(note)
  if not self.note_numbers[note] then
    self.note_numbers[note] = pack("<I2", #self.notes)
    self.notes[#self.notes + 1] = note
  end
  self.parts[#self.parts + 1] = self.note_numbers[note]
end

---@return string changes In base64.
function Draft:finish()
  self:end_run()
  return native.base64(table.concat(self.parts))
end

---@return sg.cli.Draft
return function()
  return setmetatable({
    parts = {},
    head = 0,
    flags = 0,
    first = 0,
    count = 0,
    last_id = 0,
    notes = {},
    note_numbers = {},
    enabled = 0,
    disabled = 0,
  }, Draft)
end
