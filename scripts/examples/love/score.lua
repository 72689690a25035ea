-- How the game stands. It is an ordinary Lua object, whose registered metatable lets it be saved
-- and rewound.
local sg = require "scenegraph"

---@class moonlight.Score
---@field Taken integer
---@field Left integer
---@field Outcome "won"|"caught"|nil
---@field Changed sg.Event Signalled when a gem is taken.
local Score = {}
Score.__index = Score
sg.Register("Score", Score)

function Score:Take()
  self.Taken, self.Left = self.Taken + 1, self.Left - 1
  self.Changed:Signal()
end

---@param outcome "won"|"caught"
function Score:End(outcome)
  self.Outcome = self.Outcome or outcome
end

---@return moonlight.Score
return function()
  return setmetatable({ Taken = 0, Left = 0, Changed = sg.event() }, Score)
end
