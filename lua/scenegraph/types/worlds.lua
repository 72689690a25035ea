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
---@field MaxEntities? integer Making more raises. Default 16,777,216, and 2^30 at most.
---@field Seed? integer Where `Random` starts. Default 0.

---A scene and its clock. It is collected once nothing refers to it or to a live entity of it.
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

---Makes an entity outside the scene. It has no transform unless `spec` gives a part of one.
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

---Follows a path, which starts at `source` if it is relative. The message names the step that
---failed.
---```lua
---print(world:Find(".Gun", e) == world:Find("Ship.Gun")) --> true
---```
---@param path string
---@param source? sg.Entity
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

---Works as `math.random` does: a number from 0 up to 1, or an integer from 1 to `m`, or from `m` to
---`n`. The generator is saved and rewound with the world, and is the same on every Lua.
---```lua
---print(sg.world{ Seed = 7 }:Random(100) == sg.world{ Seed = 7 }:Random(100)) --> true
---```
---@param m? integer
---@param n? integer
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

---Ends every component and frees the world now. A `<close>` variable does the same, and so does
---the collector, some time after the world is dropped.
---```lua
---world:Close()
---print(e:IsValid()) --> false
---```
function World:Close() end

---What a new entity starts with.
---@class (exact) sg.EntitySpec
---@field Name? string Default `""`.
---@field Parent? sg.Entity For `Spawn` and `Clone`.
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

---The last three are diagnostics, whose values may differ between machines and releases.
---@class (exact) sg.Stats
---@field Entities integer Not counting the root.
---@field Detached integer How many of them are outside the scene.
---@field Bytes integer The native memory held. After a level is built, `Update` frees the slack.
---@field Kernel string `"avx512"`, `"avx2"` or `"portable"`.
---@field Recomposed integer How many entities the last `Update` composed.
