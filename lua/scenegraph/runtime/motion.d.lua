---@meta
-- What src/lua/api/movement adds to `scenegraph.native`.

---@class sg.Native
local native = {}

---How far a keyframed movement has got, or nil if it has not been played.
---@param movement sg.Component
---@return { time: number, playing: boolean, finished: boolean, start?: sg.Transform }?
function native.get_run(movement) end

---@param movement sg.Component
---@param run table As from `get_run`.
function native.set_run(movement, run) end

---The id of a tween's entity, which it first sets if one is given.
---@param tween sg.Tween
---@param id integer?
---@return integer
function native.tween_subject(tween, id) end

---A tween with no entity yet.
---@param world sg.World
---@param serial integer
---@param finished boolean
---@return sg.Tween
function native.make_tween(world, serial, finished) end
