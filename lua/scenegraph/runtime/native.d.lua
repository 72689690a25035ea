---@meta scenegraph.native
-- What C offers to the library's own Lua, which is built into the module and has a private
-- `require`. What raises does so at the script's line.

---@class sg.Native
---@field module table The public module, to add to.
---@field entity_members table<string, function> An entity's methods, to add to.
---@field callbacks sg.NativeCallbacks
---@field inspect table The calls that are for the command alone, to add to.
local native = {}

---What C calls in Lua, by name.
---@class sg.NativeCallbacks
---@field [string] function

---Raises "script.lua:12: Method on 'Entity.Path': message".
---@param entity sg.Entity?
---@param message string
function native.raise(entity, message) end

---Sends it to the warning handler.
---@param message string
function native.warn(message) end

---Raises "<name> must be <expected>, got <value>".
---@param entity sg.Entity?
---@param value any
---@param name string
---@param expected string
function native.raise_type(entity, value, name, expected) end

---Raises "unknown <what> 'key'", with the nearest of the keys of `known`.
---@param entity sg.Entity?
---@param what string
---@param key any
---@param known table
function native.raise_unknown(entity, what, key, known) end

---"entity", "world", "vector3", "entity_origin" and so on, or nil for what is not our userdata.
---@param value any
---@return string?
function native.type(value) end

---An entity's path in quotes, shortened if long, or what else tells it apart. Never raises.
---@param entity sg.Entity
---@return string
function native.describe(entity) end

---Raises unless `value` is a live entity, of `world` if that is given.
---@param value any
---@param name string
---@param world sg.World?
---@param subject sg.Entity? The entity whose method it is, for the error.
function native.check_entity(value, name, world, subject) end

---As `pcall`, but the function cannot yield across it.
---@param fn function
---@param ... any
---@return boolean ok
---@return any ...
function native.pcall(fn, ...) end

return native
