-- The format of a recording, which page/state.js plays back.
--
-- A frame is a JSON object, and what it leaves out stays as it was. Its `changes` are little-endian
-- numbers in base64. They come in runs: the flags below, a first index and a count, and then for
-- each of those indices the payload of each flag, in the order of this table. Flags, indices,
-- counts and note numbers have 16 bits.
--
-- A payload may give the number of one of the frame's `notes`, which are JSON. A note may give the
-- number of one of the recording's `blobs`, which are bytes in base64 and come with the first frame
-- that needs them. traced.lua and ground.lua add members of their own.

return {
  GONE = 0x8000, -- the index is free again
  NEW = 0x4000, -- it starts at the identity transform. Its id follows the last new one's
  ID = 0x2000, -- unless that is given, as a double
  LINKS = 0x1000, -- its parent's index and its previous sibling's; its own for none
  DESCRIPTION = 0x800, -- a note
  FIELDS = 0x400, -- a note; null if they are left out
  STATUS = 0x200, -- a note: its morph weights and its activities
  LOCAL = 0x1, -- the position; the next two bits are the rotation and the scale. See poses.lua
  GLOBAL = 0x10, -- likewise
  GLOBAL_IS_LOCAL = 0x8,
  ROUGH = 0x80, -- those are steps and turns, in place of exact numbers
  MATRIX = 0x100, -- a byte, and if that is 1, the axes and position as drawn: there may be shear
}
