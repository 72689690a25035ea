---@meta scenegraph
-- # The module
-- Axes are right-handed: X is left, Y is up, Z is forward. `a * b` applies `a` first. Angles are in
-- radians unless a name says Degrees. A call that is misused raises an error and changes nothing. A
-- look-up that finds nothing gives nil.

---What `require "scenegraph"` returns.
---```lua
---local level = sg.world()
---print(level:Spawn{ Name = "Hero" }.EntityPath) --> Hero
---```
---@class sg
---@field Version string The release, such as `"2.0.0"`.
local sg = {}

---Sends the library's warnings to a function in place of standard error.
---```lua
---sg.SetWarningHandler(print)
---sg.component:Extend("door", { OnPrePhysic = print }) --> door.OnPrePhysic is no hook (did you mean 'OnPrePhysics'?)
---sg.SetWarningHandler(nil)
---```
---@param fn? fun(message: string) Gets each warning. Nil goes back to standard error.
function sg.SetWarningHandler(fn) end

return sg
