---@meta _
-- # Worlds
-- A world owns its entities and shares none with other worlds.

---@class sg
local sg = {}

---Makes an empty world.
---```lua
---local level = sg.world{ FixedStep = 1 / 30 }
---print(level:Stats().Entities) --> 0
---```
---@param options? sg.WorldOptions
---@return sg.World
function sg.world(options) end

---The settings of a world, fixed for its life.
---@class (exact) sg.WorldOptions
---@field FixedStep? number The seconds in a tick. Default 1/60.
---@field Facing? sg.Facing The `Facing` of new entities. Default `"+Z"`.
---@field Interpolate? boolean Keeps the last two ticks' poses for blending. Default false.
---The most entities that it may hold. Default 16,777,216, and 2^30 at most.
---@field MaxEntities? integer
---@field Seed? integer The seed of `Random`. Default 0.

---A scene and its clock. It is collected once nothing refers to it or to any of its live entities.
---```lua
---print(world:Find("Ship.Gun").Name) --> Gun
---```
---@class sg.World
local World = {}

---Makes an entity with a transform, under `Parent` or at the top of the scene.
---```lua
---local tower = world:Spawn{ Name = "Tower", Children = { { Name = "Flag" } } }
---print(tower:FindChild("Flag").EntityPath) --> Tower.Flag
---```
---@param spec? sg.EntitySpec
---@return sg.Entity
function World:Spawn(spec) end

---Makes an entity outside the scene. It has no transform unless `spec` has `Translation`,
---`Rotation` or `Scale`.
---```lua
---local crate = world:entity{ Name = "Crate" }
---print(crate.EntityPath) --> nil
---```
---@param spec? sg.EntitySpec
---@return sg.Entity
function World:entity(spec) end

---The root of the scene, which cannot be moved or destroyed.
---```lua
---print(e.Parent == world:GetSimulationEntity()) --> true
---```
---@return sg.Entity
function World:GetSimulationEntity() end

---The live entity with that `Id`.
---```lua
---print(world:GetEntity(e.Id) == e) --> true
---```
---@param id integer
---@return sg.Entity?
function World:GetEntity(id) end

---Finds an entity by its path. If there is none, it gives nil and a message that names the step
---that failed.
---```lua
---print(world:Find(".Gun", e) == world:Find("Ship.Gun")) --> true
---```
---@param path string
---@param source? sg.Entity Where a relative path starts.
---@return sg.Entity?
---@return string? message
function World:Find(path, source) end

---Recomputes the global transforms of all that has moved, in one pass. Reads are right without it,
---and cheaper after it.
---```lua
---e:SetLocalPosition(1, 0, 0)
---world:Update()
---```
function World:Update() end

---Works as `math.random` does. With no arguments it gives a number from 0 up to 1. The generator is
---saved and rewound with the world, and is the same on every Lua.
---```lua
---print(sg.world{ Seed = 7 }:Random(100) == sg.world{ Seed = 7 }:Random(100)) --> true
---```
---@param m? integer Alone, it asks for an integer from 1 to `m`.
---@param n? integer Asks for an integer from `m` to `n`.
---@return number
function World:Random(m, n) end

---Counts and diagnostics.
---```lua
---print(world:Stats().Entities) --> 2
---```
---@return sg.Stats
function World:Stats() end

---The names in the scene, indented by depth.
---```lua
---print(world:Dump())
-----> Ship
----->   Gun
---```
---@return string
function World:Dump() end

---Runs every component's end hooks, and frees the world now. A `<close>` variable does the same,
---and so does the collector, some time after the world is dropped.
---```lua
---world:Close()
---print(e:IsValid()) --> false
---```
function World:Close() end

---What a new entity starts with.
---@class (exact) sg.EntitySpec
---@field Name? string Default `""`.
---@field Parent? sg.Entity Where `Spawn` or `Clone` puts it.
---@field Translation? sg.Vector3Like The local position.
---@field Rotation? sg.RotationLike The local rotation.
---@field Scale? sg.ScaleLike The local scale.
---@field Affine? boolean Default false.
---@field Facing? sg.Facing Default the world's.
---@field Enabled? boolean Default true.
---@field Data? table The script's own state.
---@field Tags? string[] Its tags.
---@field Components? sg.AnyComponent[] Its components.
---@field Children? sg.EntitySpec[] Its children, each made as by `Spawn`.

---What `Stats` returns. `Bytes`, `Kernel` and `Recomposed` are diagnostics, whose values may differ
---between machines and releases.
---@class (exact) sg.Stats
---@field Entities integer How many there are, not counting the root.
---@field Detached integer How many of them are outside the scene.
---The native memory held. After a level is built, `Update` frees what is spare.
---@field Bytes integer
---@field Kernel string The vector code in use: `"avx512"`, `"avx2"` or `"portable"`.
---@field Recomposed integer How many entities the last `Update` composed.
