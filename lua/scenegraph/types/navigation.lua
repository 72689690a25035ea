---@meta _
-- # Finding the way
-- There is nothing to bake, and a path is never stale. A point is a vector3, a table, three numbers
-- or an entity. In a build without Recast, each of these calls raises and says so.

---@class sg
---@field navigation_component sg.NavigationComponent Makes the colliders under it ground for paths.

---Makes the colliders at or under its entity the ground to walk on, for walkers of one size.
---Triggers never count, and neither do characters or what is under them.
---```lua
---local level = world:Spawn{ Components = { sg.navigation_component{ Radius = 0.5 } } }
---print(level:GetComponent(sg.navigation_component).CellSize) --> 0.25
---```
---@class sg.NavigationComponent: sg.Component
---@overload fun(fields?: table): sg.NavigationComponent
---@field Radius number How far paths keep from walls and ledges. Default 0.4.
---@field Height number The headroom that a walker needs. Default 1.8.
---@field StepHeight number The highest step that it climbs or descends. Default 0.35.
---@field MaxSlope number The steepest ground, in radians. Default 50 degrees.
---The detail of the ground. Smaller cells find narrower gaps, and take longer. Default half of
---`Radius`.
---@field CellSize number
---@field Filter? sg.Filter Which colliders count. Default all.
local NavigationComponent = {}

---Finds a path between two points. It gives nil if there is no ground within `Height` of `from`.
---```lua
---local navigation = sg.navigation_component()
---world:Spawn{ Components = { navigation, sg.collider_component{ Size = { 20, 2, 20 } } } }
---local path, reaches = navigation:FindPath({ 0, 1, 0 }, { 0, 1, 50 })
---print(#path, reaches) --> 2 false
---```
---@param from sg.Target
---@param to sg.Target
---@param out? sg.Vector3[] An array to empty and fill, in place of a new one.
---@return sg.Vector3[]? corners The points of the path, from start to end.
---@return boolean reaches False if `to` cannot be reached. The path then ends as near as it can.
---@overload fun(self: sg.NavigationComponent, x: number, y: number, z: number, ...): sg.Vector3[]?, boolean
---@overload fun(self: sg.NavigationComponent, from: sg.Target, x: number, ...): sg.Vector3[]?, boolean
function NavigationComponent:FindPath(from, to, out) end

---The nearest point of the ground, or nil.
---```lua
---local navigation = sg.navigation_component()
---world:Spawn{ Components = { navigation, sg.collider_component{ Size = { 20, 2, 20 } } } }
---print(navigation:GetNearest({ 3, 9, 4 }).Up) --> 1.0
---```
---@param point sg.Target
---@param maxDistance? number How far to look, in world units. Default `math.huge`.
---@return sg.Vector3?
---@overload fun(self: sg.NavigationComponent, x: number, y: number, z: number, maxDistance?: number): sg.Vector3?
function NavigationComponent:GetNearest(point, maxDistance) end

---A point of the ground, drawn from `world:Random`, or nil if there is none.
---```lua
---local navigation = sg.navigation_component()
---world:Spawn{ Components = { navigation, sg.collider_component{ Size = { 20, 2, 20 } } } }
---print(navigation:GetRandomPoint({ 0, 1, 0 }, 5).Up) --> 1.0
---```
---@param center? sg.Target With this, only ground that can be reached from there counts.
---@param radius? number How far from `center` the point may be. Default `math.huge`.
---@return sg.Vector3?
---@overload fun(self: sg.NavigationComponent, x: number, y: number, z: number, radius?: number): sg.Vector3?
function NavigationComponent:GetRandomPoint(center, radius) end

---Builds the whole navigation mesh now, say behind a loading screen, so that later queries need
---not build any of it. It changes no answer.
---```lua
---local navigation = sg.navigation_component()
---world:Spawn{ Components = { navigation, sg.collider_component{ Size = { 20, 2, 20 } } } }
---navigation:Prepare()
---```
function NavigationComponent:Prepare() end

---How to walk.
---@class (exact) sg.WalkOptions
---@field Speed? number In units a second. Default 3.5.
---The distance at which it has arrived. Default 0.1. If the target is a character, touching it also
---counts.
---@field Within? number
---@field Navigation? sg.NavigationComponent The one to ask, if the scene has several.

---@class sg.CharacterComponent
local CharacterComponent = {}

---Walks to a point, or follows an entity until it is near. It sets `Velocity`, faces the way, steps
---round other characters, and finds a new way when the level changes. It replaces any earlier walk.
---```lua
---local floor = sg.collider_component{ Size = { 9, 2, 9 } }
---world:Spawn{ Components = { floor, sg.navigation_component() } }
---local body = sg.character_component()
---world:Spawn{ Translation = { 0, 1, 0 }, Components = { body } }
---local walk = body:GoTo({ 0, 1, 2 }, { Speed = 2 })
---for _ = 1, 70 do world:Tick() end
---print(walk.Done) --> true
---```
---@param target sg.Target
---@param options? sg.WalkOptions
---@return sg.Walk
---@overload fun(self: sg.CharacterComponent, x: number, y: number, z: number, options?: sg.WalkOptions): sg.Walk
function CharacterComponent:GoTo(target, options) end

---What `GoTo` returns. The character walks on whether or not a script keeps this.
---```lua
---local floor = sg.collider_component{ Size = { 9, 2, 9 } }
---world:Spawn{ Components = { floor, sg.navigation_component() } }
---local body = sg.character_component()
---world:Spawn{ Translation = { 0, 1, 0 }, Components = { body } }
---print(body:GoTo({ 0, 1, 2 }).Done) --> false
---```
---@class sg.Walk
---@field Done boolean It has arrived, given up, or been cancelled or replaced.
local Walk = {}

---Ends it. The character then stands still.
---```lua
---local floor = sg.collider_component{ Size = { 9, 2, 9 } }
---world:Spawn{ Components = { floor, sg.navigation_component() } }
---local body = sg.character_component()
---world:Spawn{ Translation = { 0, 1, 0 }, Components = { body } }
---body:GoTo({ 0, 1, 2 }):Cancel()
---```
function Walk:Cancel() end

---In a task: waits until it is done. Returns true on arrival, and false if there is no way, it is
---stuck, its target is gone, or it was cancelled or replaced.
---```lua
---local floor = sg.collider_component{ Size = { 9, 2, 9 } }
---world:Spawn{ Components = { floor, sg.navigation_component() } }
---local body = sg.character_component()
---world:Spawn{ Translation = { 0, 1, 0 }, Components = { body } }
---sg.Start(world, function() print(body:GoTo({ 0, 1, 50 }):Await()) end)
---for _ = 1, 2 do world:Tick() end --> false
---```
---@return boolean
function Walk:Await() end
