---@meta
-- What easing.c, movers.c and tweens.c add to `scenegraph.native`.

---@class sg.NativeCallbacks
---@field easing_of_key fun(movement: table, place: integer): function

---@class sg.Native
local native = {}

---Raises unless it is nil, a function or the name of an easing.
---@param entity sg.Entity?
---@param easing any
---@param name string
function native.check_easing(entity, easing, name) end

---Gives the entity a mover, in place of any that it had.
---@param entity sg.Entity
---@param keys sg.Keyframe[]
---@param mode string
---@param time number
---@param playing boolean
---@param finished boolean?
---@param start sg.TransformLike?
function native.start_mover(entity, keys, mode, time, playing, finished, start) end

---Nothing if the entity has no mover.
---@param entity sg.Entity
---@param with_start boolean?
---@return number? time
---@return boolean playing
---@return boolean finished
---@return sg.Transform? start
function native.get_mover(entity, with_start) end

---@param entity sg.Entity
---@param playing boolean
function native.set_mover_playing(entity, playing) end

---@param entity sg.Entity
---@param mode string
function native.set_mover_mode(entity, mode) end

---@param entity sg.Entity
---@param back_to_start boolean
function native.stop_mover(entity, back_to_start) end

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
