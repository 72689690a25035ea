---@meta scenegraph
-- # The module
-- Axes are right-handed: X is left, Y is up, Z is forward. `a * b` applies `a` first. Angles are in
-- radians unless a name says Degrees. Misuse raises and changes nothing; a look-up that finds
-- nothing gives nil.

---What `require "scenegraph"` returns.
---```lua
---local level = sg.world()
---print(level:Spawn{ Name = "Hero" }.EntityPath) --> Hero
---```
---@class sg
---@field Version string The release, such as `"2.0.0"`.
local sg = {}

---Sends the library's warnings to `fn` in place of standard error. `nil` undoes that.
---```lua
---sg.SetWarningHandler(print)
---sg.component:Extend("door", { OnPrePhysic = print }) --> door.OnPrePhysic is no hook (did you mean 'OnPrePhysics'?)
---sg.SetWarningHandler(nil)
---```
---@param fn? fun(message: string)
function sg.SetWarningHandler(fn) end

return sg
