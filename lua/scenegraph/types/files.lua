---@meta _
-- # Files and animation
-- Scenes are read from and written to glTF 2.0, as `.gltf` or `.glb`. The examples' `door.gltf`
-- holds Door > Hinge > Panel, with the one-second clips Open and Close.

---@class sg.World
local World = {}

---Adds a file's scene to the world. If it cannot, the message says where the fault is, and nothing
---is added.
---```lua
---local door = assert(world:Load("door.gltf", { Parent = e }))
---print(door.Entities[1].EntityPath) --> Ship.Door
---```
---@param path string
---@param options? sg.LoadOptions
---@return sg.Model?
---@return string? message
function World:Load(path, options) end

---Writes the scene as a level: its entities, with their `Data`, tags and components. If it cannot,
---any old file stays as it was.
---```lua
---assert(world:Save("level.glb"))
---```
---@param path string
---@param options? sg.SaveOptions
---@return boolean?
---@return string? message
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
---@return string? message
function Entity:Save(path, options) end

---How to load.
---@class (exact) sg.LoadOptions
---@field Parent? sg.Entity Default the simulation entity.
---@field Scene? integer Which of the file's scenes, from 1. Default the file's own choice.
---@field Root? string The folder that buffers must be in. Default the file's.
---@field Classes? sg.ComponentClass[] Your classes that the file may have instances of.

---How to save.
---@class (exact) sg.SaveOptions
---@field Overwrite? boolean Lets it replace a file that this library did not write.
---Gets the file's bytes in place of the disk. It fails by raising, or by returning false, or nil
---and a message.
---@field Write? fun(path: string, bytes: string): boolean?, string?

---One loaded copy of a file's scene, and the player of its clips.
---```lua
---local door = assert(world:Load("door.gltf"))
---print(door.Entities[1].Name, door.Nodes[3].Name, #door.Clips) --> Door Panel 2
---```
---@class sg.Model
---@field Entities sg.Entity[] Its topmost entities.
---The entity of glTF's node `i` is at `i + 1`, if that node is in the scene loaded.
---@field Nodes sg.Entity[]
---@field Clips sg.Clip[] The file's animations.
local Model = {}

---Poses the nodes as they are `time` seconds into a clip, which may be given by its name or its
---index.
---```lua
---local door = assert(world:Load("door.gltf"))
---door:Sample("Open", 0.5)
---print(math.deg(door.Nodes[2]:GetYaw())) --> about 45
---```
---@param clip sg.Clip|string|integer
---@param time number
function Model:Sample(clip, time) end

---Runs a clip as the world ticks, in place of any that is playing.
---```lua
---local door = assert(world:Load("door.gltf"))
---door:Play("Open", { Speed = 0.5 })
---world:Tick(1)
---print(math.deg(door.Nodes[2]:GetYaw())) --> about 45
---```
---@param clip sg.Clip|string|integer
---@param options? sg.PlayOptions
function Model:Play(clip, options) end

---Stops playing, and leaves the pose as it is.
---```lua
---assert(world:Load("door.gltf")):Stop()
---```
function Model:Stop() end

---Makes another copy, which plays on its own. The file is not read again.
---```lua
---local door = assert(world:Load("door.gltf"))
---print(door:Instantiate{ Parent = e }.Entities[1].EntityPath) --> Ship.Door
---```
---@param options? sg.InstantiateOptions
---@return sg.Model
function Model:Instantiate(options) end

---An animation.
---```lua
---local clip = assert(world:Load("door.gltf")).Clips[1]
---print(clip.Name, clip.Duration) --> Open 1.0
---```
---@class sg.Clip
---@field Name string As in the file.
---@field Duration number In seconds.

---How to play.
---@class (exact) sg.PlayOptions
---@field Loop? boolean Starts again at the end. By default it stops there.
---@field Speed? number Default 1. Below 0 it plays backwards from the end.
---@field Fade? number The seconds over which to blend in. Default 0.

---Where the copy goes.
---@class (exact) sg.InstantiateOptions
---@field Parent? sg.Entity Default the simulation entity.
