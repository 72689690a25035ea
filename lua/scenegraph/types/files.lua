---@meta _
-- # Files
-- Scenes are read from and written to glTF 2.0, as `.gltf` or `.glb`. The examples' `door.gltf`
-- holds Door > Hinge > Panel, with the one-second clips Open and Close.

---@class sg.World
local World = {}

---Adds a file's scene to the world. On failure it adds nothing, and gives nil and a message that
---says where the fault is.
---```lua
---local door = assert(world:Load("door.gltf", { Parent = e }))
---print(door.Entities[1].EntityPath) --> Ship.Door
---```
---@param path string
---@param options? sg.LoadOptions
---@return sg.Model?
---@return string? message
function World:Load(path, options) end

---Writes the scene as a level: its entities, with their `Data`, tags and components. On failure it
---gives nil and a message, and any old file stays as it was.
---```lua
---assert(world:Save("level.glb"))
---```
---@param path string A name that ends in `.glb` gets the binary form, and any other gets JSON.
---@param options? sg.SaveOptions
---@return boolean?
---@return (string|string[])? message Why it failed; or, with `Partial`, a list of what was left out.
function World:Save(path, options) end

---@class sg.Entity
local Entity = {}

---As `World:Save`, for its subtree.
---```lua
---assert(e:Save("ship.gltf"))
---```
---@param path string
---@param options? sg.SaveOptions
---@return boolean?
---@return (string|string[])? message Why it failed.
function Entity:Save(path, options) end

---How to load.
---@class (exact) sg.LoadOptions
---@field Parent? sg.Entity Default the simulation entity.
---@field Translation? sg.Vector3Like Puts the top entities under a new `Holder`, at this position.
---@field Rotation? sg.RotationLike Puts the top entities under a new `Holder`, with this rotation.
---@field Scale? sg.ScaleLike Puts the top entities under a new `Holder`, with this scale.
---@field Scene? integer Which of the file's scenes, from 1. Default the file's own choice.
---A folder above the file's own, from which the files that it refers to may be read.
---@field Root? string
---Is called in place of reading the disk. It returns a file's bytes, or nil and a message.
---@field Read? fun(path: string): string?, string?
---@field Classes? sg.ComponentClass[] Your own component classes that the file may use.
---Gives every mesh a `"mesh"` collider, also in the copies that `Instantiate` makes.
---@field Colliders? boolean
---Resumes a saved game, in a new world with the same `FixedStep` and `Facing`.
---@field Resume? boolean
---Loads even if a clip, a class or the like is missing or damaged, and lists that in `Problems`.
---@field Partial? boolean

---How to save.
---@class (exact) sg.SaveOptions
---@field Overwrite? boolean Lets it replace a file that this library did not write.
---@field Resume? boolean For a world: stores the game in progress, for `Load` to resume.
---@field Partial? boolean Saves even if it must leave something out, such as a task or a timer.
---Is called with the file's bytes, in place of writing to the disk. To report a failure it raises,
---returns false, or returns nil and a message.
---@field Write? fun(path: string, bytes: string): boolean?, string?
