-- The format of a recording, which page/state.js plays back.
--
-- A frame is a JSON object. Its `changes` are digits (digits.lua), in runs: the flags below, the
-- distance from the index after the last run, a count, and then for that many indices in a row the
-- payload of each flag, in the order of this table. What a frame leaves out stays as it was. A
-- payload may give the number of one of the frame's `notes`, which are JSON, and a note the number
-- of one of the recording's `blobs`, which are bytes and come with the first frame that needs them.

return {
  GONE = 0x4000, -- the index is free again
  NEW = 0x2000, -- its id, less the last new one's. It starts at the identity transform
  LINKS = 0x1000, -- its parent's index and its previous sibling's, each less its own; 0 for none
  DESCRIPTION = 0x800, -- a note
  FIELDS = 0x400, -- a note; null if they are left out
  WEIGHTS = 0x200, -- a note: the morph weights
  LOCAL = 0x1, -- the position; the next two bits are the rotation and the scale
  GLOBAL = 0x10, -- likewise
  GLOBAL_IS_LOCAL = 0x8,
  ROUGH = 0x80, -- those are steps and turns, in place of doubles and singles
  MATRIX = 0x100, -- 1 and the axes and position as drawn, where there may be shear; or 0
}
